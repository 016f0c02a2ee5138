"""Cards and names as the page gets them."""

from collections.abc import Iterable

from bot.features.match.rules import hands
from bot.features.match.rules.outline import Outline
from bot.features.people.rules.names import plain
from bot.features.people.rules.players import Prefs
from bot.game import Card, Layout, View
from bot.locale import Locale
from bot.text import has_right_to_left
from bot.web.gate import Json


def spelled(cards: Iterable[Card]) -> list[str]:
    return list(map(str, cards))


def optional(card: Card | None) -> str | None:
    return None if card is None else str(card)


def laid_out(layout: Layout) -> Json:
    return {
        "melds": list(map(spelled, layout.melds)),
        "loose": spelled(layout.loose),
        "deadwood": layout.deadwood,
    }


def held(view: View, prefs: Prefs) -> Json:
    """A player's own hand. In mid-turn its deadwood is what the best discard would leave."""
    return laid_out(hands.ordered(view.layout(), prefs)) | {"deadwood": hands.least_deadwood(view)}


def names_in_sentences(t: Locale, match: Outline) -> list[str]:
    """The players' names. A right-to-left one is isolated, or it would reorder what is beside it."""
    return [
        f"\N{FIRST STRONG ISOLATE}{name}\N{POP DIRECTIONAL ISOLATE}" if has_right_to_left(name) else name
        for name in plain(t, match.players)
    ]
