"""The button beside a private chat's input field, which opens the Mini App unless the operator has set it.

The bot's own is known by its address, which ends with a digest of its label. So it is still known after the
address or the language has changed, or the data has been lost.
"""

from typing import Any

from bot.ids import id_from
from bot.telegram.api import Api


async def keep(api: Api, label: str, app_url: str | None) -> None:
    """Have the button open the app, or with no app, list the commands again."""
    current = await api.call("getChatMenuButton")
    if is_operators(current):
        return
    if app_url:
        wanted = {"type": "web_app", "text": label, "web_app": {"url": app_url + _mark(label)}}
        if current != wanted:
            await api.call("setChatMenuButton", menu_button=wanted)
    elif address_of(current):
        await api.call("setChatMenuButton", menu_button={"type": "default"})


def address_of(button: dict[str, Any]) -> str | None:
    """What a button opens. None if it lists the commands."""
    return str(button["web_app"]["url"]) if button["type"] == "web_app" else None


def is_operators(button: dict[str, Any]) -> bool:
    address = address_of(button)
    return address is not None and not address.endswith(_mark(button["text"]))


def _mark(label: str) -> str:
    return f"?menu={id_from(label)}"
