"""What the opponent's moves have shown."""

from typing import NamedTuple

from bot.features.match.rules import hands
from bot.game import Action, Card, Cards, View


class Seen(NamedTuple):
    """Each in the order of play. A card that the solver has taken since is there too."""

    taken: Cards
    """From the discards, and still held."""
    refused: Cards
    thrown: Cards


def seen_in(view: View) -> Seen:
    thrown: list[Card] = []
    refused: list[Card] = []
    pile = [view.first_upcard]
    for step in view.history:
        is_theirs = step.seat != view.seat
        if step.action is Action.TAKE:
            pile.pop()
        elif step.card:
            pile.append(step.card)
            thrown += [step.card] * is_theirs
        elif is_theirs:
            refused += pile[-1:]
    taken = hands.taken_by_opponent(view)
    return Seen(tuple(taken), tuple(dict.fromkeys(refused)), tuple(dict.fromkeys(thrown)))
