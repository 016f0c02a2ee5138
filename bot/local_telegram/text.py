"""Formatted text as Telegram keeps it: plain characters, and entities at UTF-16 offsets."""

import html
import re
from dataclasses import dataclass

from bot.local_telegram.wire import Json

_DETECTED = re.compile(
    r"(?P<url>(?:https?://|(?<![\w.])t\.me/)[^\s<>«»]*[^\s<>«».,:;!?)])"
    r"|(?<![\w/<>])(?P<bot_command>/[A-Za-z0-9_]{1,64}(?:@[A-Za-z0-9_]{3,32})?)(?![\w/<>])"
    r"|(?<!\w)(?P<mention>@[A-Za-z0-9_]{3,32})(?!\w)"
)
_OPAQUE = frozenset({"code", "pre", "text_link", "text_mention"})
_TAGS = {
    "bold": "b",
    "italic": "i",
    "underline": "u",
    "strikethrough": "s",
    "spoiler": "tg-spoiler",
    "code": "code",
    "pre": "pre",
    "blockquote": "blockquote",
    "expandable_blockquote": "blockquote expandable",
    "text_link": 'a href="{url}"',
    "text_mention": 'a href="tg://user?id={user}"',
}


def utf16_length(text: str) -> int:
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def entity(kind: str, offset: int, length: int, **details: object) -> Json:
    return {"type": kind, "offset": offset, "length": length, **details}


@dataclass(frozen=True, slots=True)
class Text:
    plain: str
    entities: list[Json]

    @classmethod
    def of(cls, plain: str, entities: list[Json]) -> "Text":
        """Trim the text and mark its commands, mentions and links, as Telegram does to every message."""
        trimmed = plain.strip(" \n\r\t")
        shift = plain.find(trimmed)
        size = utf16_length(trimmed)
        kept = []
        for each in entities:
            start = max(each["offset"] - shift, 0)
            end = min(each["offset"] + each["length"] - shift, size)
            if start < end:
                kept.append(each | {"offset": start, "length": end - start})
        opaque = [(e["offset"], e["offset"] + e["length"]) for e in kept if e["type"] in _OPAQUE]
        for found in _DETECTED.finditer(trimmed) if "/" in trimmed or "@" in trimmed else ():
            offset, length = utf16_length(trimmed[: found.start()]), utf16_length(found[0])
            marked = entity(str(found.lastgroup), offset, length)
            if marked not in kept and not any(a < offset + length and offset < b for a, b in opaque):
                kept.append(marked)
        return cls(trimmed, sorted(kept, key=lambda each: (each["offset"], -each["length"])))

    def part(self, start: int, end: int | None = None) -> str:
        """The characters between two UTF-16 offsets."""
        units = self.plain.encode("utf-16-le")
        return units[start * 2 : None if end is None else end * 2].decode("utf-16-le")

    @property
    def command(self) -> str | None:
        """The command that the text starts with, such as "/play@some_bot"."""
        first = next((each for each in self.entities if each["type"] == "bot_command"), None)
        return self.part(0, first["length"]) if first and first["offset"] == 0 else None

    @property
    def html(self) -> str:
        """The text in one canonical markup, however it was sent."""
        marks: dict[int, tuple[str, str]] = {}
        for each in self.entities:
            if each["type"] in _TAGS:
                url, user = html.escape(each.get("url", "")), each.get("user", {}).get("id")
                tag = _TAGS[each["type"]].format(url=url, user=user)
                start, end = each["offset"], each["offset"] + each["length"]
                closing, opening = marks.get(start, ("", ""))
                marks[start] = closing, f"{opening}<{tag}>"
                closing, opening = marks.get(end, ("", ""))
                marks[end] = f"</{tag.split()[0]}>{closing}", opening
        pieces, at = [], 0
        for offset in sorted(marks):
            pieces += [html.escape(self.part(at, offset), quote=False), *marks[offset]]
            at = offset
        return "".join(pieces) + html.escape(self.part(at), quote=False)
