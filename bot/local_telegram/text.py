"""Formatted text as Telegram keeps it: plain characters, and entities at UTF-16 offsets."""

import html
import re
from dataclasses import dataclass

from bot.local_telegram.wire import Json

# Telegram knows every top-level domain. Here, any two Latin letters pass for a country's.
_TOP_LEVEL = (
    "[a-z]{2}|com|org|net|edu|gov|info|biz|name|pro|app|dev|bot|xyz|top|site|online|club|shop|game|games"
    "|casino|poker|bet|win|рф|рус|укр|бел|срб|қаз|москва|онлайн|сайт|дети|ком|орг"
)
_DOMAIN = rf"(?:[\w-]+\.)+(?:{_TOP_LEVEL}|{_TOP_LEVEL.upper()})(?![\w-])"
_PATH = r"[^\s<>«»]*[^\s<>«».,:;!?)]"
# U+2060 is no letter, so one after the "@", the "/" or the "." leaves the text plain.
_DETECTED = re.compile(
    rf"(?P<url>https?://{_PATH}|(?<![\w@-]){_DOMAIN}(?!@)(?:/{_PATH})?)"
    rf"|(?<![\w.+-])(?P<email>[A-Za-z0-9_.+-]+@{_DOMAIN})"
    r"|(?<![\w/<>])(?P<bot_command>/[A-Za-z0-9_]{1,64}(?:@[A-Za-z0-9_]{3,32})?)(?![\w/<>])"
    r"|(?<!\w)(?P<mention>@[A-Za-z0-9_]{3,32})(?!\w)"
)
_WORTH_A_LOOK = re.compile(r"[/@]|\.\w")
_OPAQUE = frozenset({"code", "pre", "text_link", "text_mention", "date_time"})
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
    "date_time": 'tg-time unix="{unix}" format="{shape}"',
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
        for found in _DETECTED.finditer(trimmed) if _WORTH_A_LOOK.search(trimmed) else ():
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
                unix, shape = each.get("unix_time"), each.get("date_time_format", "")
                tag = _TAGS[each["type"]].format(url=url, user=user, unix=unix, shape=shape)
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
