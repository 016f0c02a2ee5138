"""Telegram's HTML: a few tags, four named entities, and no mercy for anything else."""

import re
from collections.abc import Callable
from typing import NamedTuple

from bot.local_telegram.text import Text, entity, utf16_length
from bot.local_telegram.wire import ApiError, Json, bad_request

_KINDS = {
    "b": "bold",
    "strong": "bold",
    "i": "italic",
    "em": "italic",
    "u": "underline",
    "ins": "underline",
    "s": "strikethrough",
    "strike": "strikethrough",
    "del": "strikethrough",
    "tg-spoiler": "spoiler",
    "span": "spoiler",
    "a": "text_link",
    "code": "code",
    "pre": "pre",
    "blockquote": "blockquote",
    "tg-time": "date_time",
}
_ATTRIBUTE = r"""\s+([\w-]+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|([\w.-]+)))?"""
_START_TAG = re.compile(rf"<([^\s>]*)((?:{_ATTRIBUTE})*)\s*(>?)")
_END_TAG = re.compile(r"</([^\s>]*)\s*(>?)")
_ESCAPE = re.compile(r"&(?:(lt|gt|amp|quot)(?![A-Za-z])|#(\d{1,7})|#x([0-9a-fA-F]{1,6}));?")
_NAMED = {"lt": "<", "gt": ">", "amp": "&", "quot": '"'}
_USER_LINK = re.compile(r"tg://user\?id=(\d+)")
_DATE_FORMAT = re.compile(r"r|w?[dD]?[tT]?")
_LINK = re.compile(r"(https?|tg)://\S+|[\w-]+(\.[\w-]+)+(/\S*)?")

FindUser = Callable[[int], Json | None]


class _Open(NamedTuple):
    tag: str
    attributes: dict[str, str]
    offset: int


def parse_html(source: str, find_user: FindUser) -> Text:
    pieces: list[str] = []
    entities: list[Json] = []
    opened: list[_Open] = []
    at = offset = 0
    while True:
        bracket = source.find("<", at)
        pieces.append(_unescape(source[at:] if bracket < 0 else source[at:bracket]))
        offset += utf16_length(pieces[-1])
        if bracket < 0:
            break
        if source.startswith("</", bracket):
            at = _read_end_tag(source, bracket, opened)
            if closed := _entity(opened.pop(), offset, find_user):
                entities.insert(0, closed)  # Of two over the same characters, the outer comes first.
        else:
            tag, attributes, at = _read_start_tag(source, bracket)
            opened.append(_Open(tag, attributes, offset))
    if opened:
        raise _unparsable(f'Can\'t find end tag corresponding to start tag "{opened[-1].tag}"')
    return Text.of("".join(pieces), entities)


def _read_start_tag(source: str, at: int) -> tuple[str, dict[str, str], int]:
    found = _START_TAG.match(source, at)
    assert found, "the pattern needs nothing but the bracket"
    tag = found[1].lower()
    if tag not in _KINDS and found.end(1) < len(source):
        raise _unparsable(f'Unsupported start tag "{tag}" {_place(source, at)}')
    if not found[0].endswith(">"):
        raise _unparsable(f"Unclosed start tag {_place(source, at)}")
    attributes = {name: _unescape("".join(value)) for name, *value in re.findall(_ATTRIBUTE, found[2])}
    if tag == "span" and attributes.get("class") != "tg-spoiler":
        raise _unparsable(f'Tag "span" must have class "tg-spoiler" {_place(source, at)}')
    return tag, attributes, found.end()


def _read_end_tag(source: str, at: int, opened: list[_Open]) -> int:
    found = _END_TAG.match(source, at)
    assert found, "the pattern needs nothing but the bracket and the slash"
    if not opened:
        raise _unparsable(f"Unexpected end tag {_place(source, at)}")
    if not found[2]:
        raise _unparsable(f"Unclosed end tag {_place(source, at)}")
    if found[1].lower() not in ("", opened[-1].tag):
        raise _unparsable(
            f'Unmatched end tag {_place(source, at)}, expected "</{opened[-1].tag}>", found "</{found[1]}>"'
        )
    return found.end()


def _entity(start: _Open, end: int, find_user: FindUser) -> Json | None:
    kind, span = _KINDS[start.tag], (start.offset, end - start.offset)
    if kind == "blockquote" and "expandable" in start.attributes:
        return entity("expandable_blockquote", *span)
    if kind == "date_time":
        return _date(start.attributes, *span)
    if kind != "text_link":
        return entity(kind, *span)
    # A link that leads nowhere is no error: it is shown as plain text.
    url = start.attributes.get("href", "")
    if mentioned := _USER_LINK.fullmatch(url):
        user = find_user(int(mentioned[1]))
        return entity("text_mention", *span, user=user) if user else None
    return entity(kind, *span, url=url) if is_link(url) else None


def _date(attributes: dict[str, str], offset: int, length: int) -> Json | None:
    unix, shape = attributes.get("unix", ""), attributes.get("format", "")
    if not _DATE_FORMAT.fullmatch(shape):
        raise _unparsable("Invalid date format used")
    if not re.fullmatch(r"[1-9][0-9]{0,9}", unix):
        return None
    return entity("date_time", offset, length, unix_time=int(unix), date_time_format=shape)


def is_link(url: str) -> bool:
    return bool(_LINK.fullmatch(url))


def _unescape(text: str) -> str:
    return _ESCAPE.sub(_character, text) if "&" in text else text


def _character(escape: re.Match[str]) -> str:
    if escape[1]:
        return _NAMED[escape[1]]
    code = int(escape[2]) if escape[2] else int(escape[3], 16)
    return chr(code) if 0 < code < 0xD800 or 0xDFFF < code < 0x10FFFF else escape[0]


def _place(source: str, at: int) -> str:
    return f"at byte offset {len(source[:at].encode())}"


def _unparsable(reason: str) -> ApiError:
    return bad_request(f"can't parse entities: {reason}")
