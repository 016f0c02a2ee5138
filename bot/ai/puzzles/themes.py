"""The beginner's questions, and which of them a choice between two moves comes down to."""

from enum import StrEnum

from bot.ai.accuracy import Kind
from bot.ai.evaluation import Evaluation
from bot.ai.outs import gin_outs, melding_draws
from bot.game import Action, Card, Move

RISKIER = 0.15
"""The gap between two cards' chances of helping the opponent that can decide a discard."""


class Theme(StrEnum):
    """The values are part of the stored format."""

    TAKE = "take"
    SAFE = "safe"
    PAIRS = "pairs"
    KNOCK = "knock"
    SCORE = "score"


_PRACTICE = {
    Kind.MISSED_UPCARD: Theme.TAKE,
    Kind.NEEDLESS_TAKE: Theme.TAKE,
    Kind.RISKY_DISCARD: Theme.SAFE,
    Kind.BROKEN_MELD: Theme.PAIRS,
    Kind.LOST_OUTS: Theme.PAIRS,
    Kind.KEPT_HIGH: Theme.PAIRS,
    Kind.MISSED_GIN: Theme.KNOCK,
    Kind.EARLY_KNOCK: Theme.KNOCK,
    Kind.MISSED_KNOCK: Theme.KNOCK,
}


def theme_of(kind: Kind) -> Theme | None:
    """The puzzles that help against a kind of mistake."""
    return _PRACTICE.get(kind)


def theme_between(evaluation: Evaluation, best: Move, wrong: Move) -> Theme | None:
    """What sets the moves apart, the score aside. None if it is no theme, or two at once."""
    if Action.TAKE in (best.action, wrong.action):
        return Theme.TAKE
    if (best.action is Action.DISCARD) != (wrong.action is Action.DISCARD):
        return Theme.KNOCK
    if best.action is not Action.DISCARD or best.card is None or wrong.card is None:
        return None
    risk = evaluation.danger(wrong.card) - evaluation.danger(best.card)
    if evaluation.breaks_meld(wrong.card) or _draws(evaluation, best.card) > _draws(evaluation, wrong.card):
        return Theme.PAIRS if risk < RISKIER else None
    sheds_more = evaluation.left[best.card] < evaluation.left[wrong.card]
    return Theme.SAFE if risk >= RISKIER and not sheds_more else None


def _draws(evaluation: Evaluation, discard: Card) -> tuple[int, int]:
    """After a discard, how many live cards would give gin, and how many a meld."""
    hand, live = evaluation.hand ^ 1 << discard, evaluation.clues.unseen
    return len(gin_outs(hand, live)), len(melding_draws(hand, live))
