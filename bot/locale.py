"""How the bot speaks to one reader: their language, its cards, and the bot's own links."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import tzinfo
from functools import cached_property
from zoneinfo import ZoneInfo

from bot.art import Lettering
from bot.game import DECK, Card
from bot.i18n import LANGUAGES, Translator

_SUITS = ("♣️", "♦️", "♥️", "♠️")


@dataclass(eq=False)
class Locale(Translator):
    language: str
    username: str
    zone: tzinfo
    support: str | None = None
    """How to reach whoever runs the bot."""
    app_url: str | None = None
    """The Mini App's address, if there is one."""
    has_main_app: bool = False
    """Whether a link can open the Mini App, as it can once that is the bot's Main Mini App."""

    def card(self, card: Card) -> str:
        return self._labels[card]

    def cards(self, cards: Iterable[Card]) -> str:
        return " ".join(map(self._labels.__getitem__, cards))

    def command(self, name: str, *, in_group: bool) -> str:
        """A command to show. In a group it names the bot, or it might not reach it."""
        return f"/{name}@{self.username}" if in_group else f"/{name}"

    def deep_link(self, payload: str) -> str:
        return f"https://t.me/{self.username}?start={payload}"

    def way_in(self, payload: str) -> str:
        """A link that opens the Mini App where it can, and otherwise the private chat."""
        if self.app_url and self.has_main_app:
            return f"https://t.me/{self.username}?startapp={payload}"
        return self.deep_link(payload)

    def _fill(self, message: str, values: dict[str, object]) -> str:
        """Fill a message in. A card is shown as this language writes it."""
        shown = {name: self.card(one) if isinstance(one, Card) else one for name, one in values.items()}
        return message.format_map(shown)

    @cached_property
    def lettering(t) -> Lettering:  # noqa: N805
        return Lettering(
            ranks=tuple(t("A 2 3 4 5 6 7 8 9 10 J Q K").split()),
            stand_ins=(t("Player {number}", number=1), t("Player {number}", number=2)),
            deadwood=t("Deadwood"),
            layoff=t("laid off"),
            discard=t("Discard pile"),
            rounds=t("Rounds"),
        )

    @cached_property
    def _labels(self) -> list[str]:
        return [self.lettering.ranks[card.rank] + _SUITS[card.suit] for card in DECK]


class Locales:
    def __init__(self, default: Locale) -> None:
        self.all = {language: replace(default, language=language) for language in LANGUAGES}
        self.default = self.all[default.language]
        self._zoned: dict[tuple[str, str], Locale] = {}

    def describe_bot(self, username: str, *, has_main_app: bool) -> None:
        """Note what Telegram says of the bot, which its owner may change at any time."""
        for locale in (*self.all.values(), *self._zoned.values()):
            locale.username, locale.has_main_app = username, has_main_app

    def of(self, language: str | None, zone: str | None = None) -> Locale:
        """The locale that a player or a chat has chosen, if they have."""
        locale = self.all.get(language or "", self.default)
        if zone is None:
            return locale
        if (key := (locale.language, zone)) not in self._zoned:
            self._zoned[key] = replace(locale, zone=ZoneInfo(zone))
        return self._zoned[key]
