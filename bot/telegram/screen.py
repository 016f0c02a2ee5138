"""A message as data: its HTML, its buttons, and perhaps a picture."""

import hashlib
import json
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import Annotated, Any, Literal, TypeVar
from urllib.parse import quote, urlencode

from aiogram.filters.callback_data import CallbackData
from babel.dates import format_datetime
from pydantic import Field

from bot.locale import Locale

T = TypeVar("T")

_MOMENT = re.compile("<tg-time.*?</tg-time>")

Button = dict[str, Any]
"""In the Bot API's own shape, since building aiogram's models would cost more than handling a press."""
Keyboard = Sequence[Sequence[Button]]

ShortId = Annotated[str, Field(pattern="^[a-z2-7]{16}$")]
Index = Annotated[int, Field(ge=0, lt=1_000_000)]


@dataclass(frozen=True)
class Picture:
    key: str
    """Equal keys promise equal pictures, which are then drawn and uploaded once."""
    draw: Callable[[], bytes]


@dataclass(frozen=True)
class Quiz:
    """A poll with one right answer. All its words are plain text."""

    question: str
    options: Sequence[str]
    right: int
    """The place of the right option."""
    explanation: str
    """Telegram takes 200 characters, with two line feeds at most."""
    keyboard: Keyboard = ()

    @property
    def markup(self) -> str | None:
        return _markup(self.keyboard)


@dataclass(frozen=True)
class Screen:
    text: str
    keyboard: Keyboard = ()
    picture: Picture | None = None
    caption: str | None = None
    """In place of the text under the picture, which says much of it."""

    @cached_property
    def markup(self) -> str | None:
        return _markup(self.keyboard)

    @property
    def fingerprint(self) -> str:
        """A digest of what is shown. A `moment` is left out: each delay moves it, which is worth no edit."""
        shown = f"{_MOMENT.sub('', self.text)}{self.markup}{self.picture and self.picture.key}"
        return hashlib.blake2b(shown.encode(), digest_size=8).hexdigest()


def _markup(keyboard: Keyboard) -> str | None:
    rows = [row for row in keyboard if row]
    return json.dumps({"inline_keyboard": rows}, ensure_ascii=False, separators=(",", ":")) if rows else None


def button(
    label: str, press: CallbackData | str, style: Literal["primary", "success", "danger"] | None = None
) -> Button:
    made = {"text": label, "callback_data": press if isinstance(press, str) else press.pack()}
    return made | {"style": style} if style else made


def link(label: str, url: str) -> Button:
    return {"text": label, "url": url}


def opening_app(label: str, url: str) -> Button:
    return {"text": label, "web_app": {"url": url}}


def copying(label: str, text: str) -> Button:
    return {"text": label, "copy_text": {"text": text}}


def folded(text: str) -> str:
    return f"<blockquote expandable>{text}</blockquote>"


def ticked(label: str, chosen: bool) -> str:
    return f"✓ {label}" if chosen else label


def rows(items: Sequence[T], width: int) -> list[Sequence[T]]:
    """As few rows as the width allows, and as even as they can be."""
    count = -(-len(items) // width)
    edges = [-(-len(items) * row // count) for row in range(count)] + [len(items)]
    return [items[edges[row] : edges[row + 1]] for row in range(count)]


def paragraphs(*parts: str | None) -> str:
    return "\n\n".join(filter(None, parts))


def moment(t: Locale, at: float) -> str:
    """A time, which Telegram shows in the reader's zone. The words inside are for clients that can't."""
    words = format_datetime(datetime.fromtimestamp(at, t.zone), "d MMMM, HH:mm", locale=t.language)
    return f'<tg-time unix="{int(at)}" format="dt">{words}</tg-time>'


def share_link(url: str, text: str) -> str:
    return f"https://t.me/share/url?{urlencode({'url': url, 'text': text}, quote_via=quote)}"


def sharing(label: str, url: str, text: str) -> Button:
    return link(label, share_link(url, text))


def page_turns(t: Locale, page: int, pages: int, press: Callable[..., CallbackData]) -> list[Button]:
    """The buttons to the pages beside this one, in a list that has the latest first."""
    beside = (t("← Newer"), page - 1), (t("Older →"), page + 1)
    return [button(label, press(page=to)) for label, to in beside if 0 <= to < pages]
