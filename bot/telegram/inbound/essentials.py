"""Cuts an update down to what the handlers read, before aiogram parses it.

aiogram refuses a whole update over any part that it doesn't expect, and Telegram's parts keep changing. So a
field reaches a handler only if it is listed here. What aiogram requires and no handler reads is made up.
"""

from collections.abc import Callable
from typing import Any

Raw = dict[str, Any]

_SOME_DATE = 1
"""0 would mean a message that the bot can't see."""
_SOMEONE = {"id": 0, "is_bot": True, "first_name": ""}
_SOME_CHAT = {"id": 0, "type": "channel"}
_MARKS = {
    "sender_chat": _SOME_CHAT,
    "via_bot": _SOMEONE,
    "forward_origin": {"type": "hidden_user", "date": _SOME_DATE, "sender_user_name": ""},
    "forum_topic_created": {"name": "", "icon_color": 0},
    "forum_topic_reopened": {},
    "write_access_allowed": {},
}
"""Parts of a message of which only the presence matters, each with its stand-in."""


def of(update: Raw) -> Raw:
    """Cut an update down. One that lacks something which is read stays unreadable."""
    kept = _pick(update, update_id=int)
    for kind, cut in _KINDS.items():
        if (event := update.get(kind)) is not None:
            kept[kind] = cut(event) if isinstance(event, dict) else event
    return kept


def _message(raw: Raw) -> Raw:
    kept = _place(raw) | _authorship(raw)
    kept |= _pick(raw, date=int, text=str, caption=str, migrate_to_chat_id=int, migrate_from_chat_id=int)
    for name, entities in _pick(raw, entities=list, caption_entities=list).items():
        kept[name] = [mention for entity in entities if (mention := _mention(entity))]
    if isinstance(reply := raw.get("reply_to_message"), dict):
        place = {"message_id": 0, "date": _SOME_DATE, "chat": _SOME_CHAT} | _pick(reply, message_id=int)
        kept["reply_to_message"] = place | _authorship(reply)
    return kept


def _press(raw: Raw) -> Raw:
    kept = {"chat_instance": ""} | _pick(raw, id=str, data=str, inline_message_id=str) | _user(raw, "from")
    place = _place(message := raw.get("message"))
    if "chat" in place and "message_id" in place:
        kept["message"] = {"date": _SOME_DATE} | _pick(message, date=int) | place
    return kept


def _inline_query(raw: Raw) -> Raw:
    return {"query": "", "offset": ""} | _pick(raw, id=str, query=str) | _user(raw, "from")


def _membership(raw: Raw) -> Raw:
    """Any status but "left" and "kicked" becomes "member": the bot asks only whether it is in the chat."""
    kept = {"date": _SOME_DATE} | _pick(raw, date=int) | _chat(raw) | _user(raw, "from")
    for name, member in _pick(raw, old_chat_member=dict, new_chat_member=dict).items():
        status = member["status"] if member.get("status") in ("left", "kicked") else "member"
        kept[name] = {"status": status, "user": _SOMEONE, "until_date": 0}
    return kept


_KINDS: dict[str, Callable[[Raw], Raw]] = {
    "message": _message,
    "callback_query": _press,
    "inline_query": _inline_query,
    "my_chat_member": _membership,
}


def _place(message: Any) -> Raw:
    return _pick(message, message_id=int, message_thread_id=int, is_topic_message=bool) | _chat(message)


def _authorship(message: Raw) -> Raw:
    marks = {name: stand_in for name, stand_in in _MARKS.items() if message.get(name) is not None}
    return marks | _pick(message, is_automatic_forward=bool) | _user(message, "from")


def _mention(entity: Any) -> Raw | None:
    kept = _pick(entity, type=str, offset=int, length=int)
    is_mention = len(kept) == 3 and kept["type"] in ("mention", "text_mention")
    return kept | _user(entity, "user") if is_mention else None


def _chat(holder: Any) -> Raw:
    chat = _pick(_pick(holder, chat=dict).get("chat"), id=int, type=str, title=str, is_forum=bool)
    return {"chat": chat} if "id" in chat and "type" in chat else {}


def _user(holder: Raw, name: str) -> Raw:
    user = _pick(holder.get(name), id=int, is_bot=bool, first_name=str, last_name=str, username=str)
    return {name: {"is_bot": False, "first_name": ""} | user} if "id" in user else {}


def _pick(raw: Any, /, **types: type) -> Raw:
    """Those of the named fields that are there, and of the right type."""
    if not isinstance(raw, dict):
        return {}
    return {name: raw[name] for name, kind in types.items() if isinstance(raw.get(name), kind)}
