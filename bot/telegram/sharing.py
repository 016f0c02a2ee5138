"""A message that a player sends from the Mini App to a chat of their choice."""

from bot.errors import TryLater
from bot.telegram.api import Api, Rejected
from bot.telegram.screen import Screen


async def prepare(api: Api, user_id: int, title: str, screen: Screen) -> str | None:
    """Have Telegram hold a message ready for this person's share sheet. None if it won't just now."""
    result = {
        "type": "article",
        "id": "shared",
        "title": title,
        "input_message_content": {"message_text": screen.text, "parse_mode": "HTML"},
        "reply_markup": {"inline_keyboard": screen.keyboard} if screen.keyboard else None,
    }
    chats = dict.fromkeys(["allow_user_chats", "allow_group_chats"], True)
    try:
        saved = await api.call("savePreparedInlineMessage", within=3, user_id=user_id, result=result, **chats)
    except (Rejected, TryLater):
        return None
    return str(saved["id"])
