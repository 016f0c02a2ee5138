"""The bot's command menus and descriptions, set at each start."""

from functools import partial

from bot.telegram.api import Api
from bot.telegram.outbound.replies import Replies
from bot.telegram.ui import guide
from bot.telegram.ui.locale import Locale

_SCOPES = {"all_private_chats": False, "all_group_chats": True}


def publish(api: Api, replies: Replies, t: Locale) -> None:
    """In the default language, since that is what people read whatever their Telegram client's is."""
    for scope, in_group in _SCOPES.items():
        replies.put(partial(api.call, "setMyCommands", commands=_menu(t, in_group), scope={"type": scope}))
    replies.put(partial(api.call, "setMyDescription", description=guide.about(t)))
    replies.put(partial(api.call, "setMyShortDescription", short_description=guide.about(t)))


def translate(api: Api, replies: Replies, t: Locale, chat_id: int, *, in_group: bool) -> None:
    """Give one chat its menu in the language that it has chosen."""
    scope = {"type": "chat", "chat_id": chat_id}
    replies.put(partial(api.call, "setMyCommands", commands=_menu(t, in_group), scope=scope))


def reset(api: Api, replies: Replies, chat_id: int) -> None:
    """Take a chat's own menu away, so that it has the default one again."""
    replies.put(partial(api.call, "deleteMyCommands", scope={"type": "chat", "chat_id": chat_id}))


def _menu(t: Locale, in_group: bool) -> list[dict[str, str]]:
    return [
        {"command": name, "description": text} for name, text in guide.commands(t, in_group=in_group).items()
    ]
