"""How the bot speaks to one reader: their language, its cards, and the bot's own links."""

from collections.abc import Iterable
from datetime import tzinfo
from functools import cached_property

from bot.art import Lettering
from bot.game import DECK, Card
from bot.i18n import LANGUAGES, Translator

_SUITS = ("♣️", "♦️", "♥️", "♠️")


class Locale(Translator):
    def __init__(
        self,
        language: str,
        username: str,
        zone: tzinfo,
        support: str | None = None,
        app_url: str | None = None,
    ) -> None:
        super().__init__(language)
        self.username = username
        self.zone = zone
        self.support = support
        """How to reach whoever runs the bot."""
        self.app_url = app_url
        """The Mini App's address, if there is one."""

    def card(self, card: Card) -> str:
        return self._labels[card]

    def cards(self, cards: Iterable[Card]) -> str:
        return " ".join(map(self._labels.__getitem__, cards))

    def command(self, name: str, *, in_group: bool) -> str:
        """A command to show. In a group it names the bot, or it might not reach it."""
        return f"/{name}@{self.username}" if in_group else f"/{name}"

    def deep_link(self, payload: str) -> str:
        return f"https://t.me/{self.username}?start={payload}"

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
    def __init__(
        self,
        default: str,
        username: str,
        zone: tzinfo,
        support: str | None = None,
        app_url: str | None = None,
    ) -> None:
        self.all = {language: Locale(language, username, zone, support, app_url) for language in LANGUAGES}
        self.default = self.all[default]

    def rename(self, username: str) -> None:
        for locale in self.all.values():
            locale.username = username

    def of(self, language: str | None) -> Locale:
        """The locale that a player or a chat has chosen, if they have."""
        return self.all.get(language or "", self.default)
