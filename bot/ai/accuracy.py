"""How well one decision was made, on a scale that is the same at any score and under any rules."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from statistics import fmean

from bot.ai.coach import Grade, Mistake, mistake_in
from bot.ai.contrasts import ABOUT_OUTS, ABOUT_SAFETY
from bot.ai.endings import ENDINGS
from bot.ai.evaluation import Evaluation
from bot.ai.judge import evaluate
from bot.game import Action, Move, Outcome, Phase, View

USUAL_SWING = 60
"""The points between a usual win of a round and a usual loss, at the default rules and an even score."""
HALF_MARKS = 3.0
"""The loss at which a decision gets half of its marks."""
STRICTNESS = 3
"""Most decisions are easy. So accuracy is 0 when one in this many of all the marks is lost."""
USUAL_ACCURACY = {"easy": 65, "normal": 90}
"""What `python -m benchmarks.accuracy` finds, to the nearest five. Players are given it to compare with."""


class Kind(StrEnum):
    """Of mistake. The values are part of the stored format."""

    MISSED_GIN = "missed gin"
    BROKEN_MELD = "broken meld"
    EARLY_KNOCK = "early knock"
    MISSED_KNOCK = "missed knock"
    MISSED_UPCARD = "missed upcard"
    NEEDLESS_TAKE = "needless take"
    RISKY_DISCARD = "risky discard"
    LOST_OUTS = "lost outs"
    KEPT_HIGH = "kept high"
    OTHER = "other"


@dataclass(frozen=True, slots=True)
class Decision:
    loss: float
    """What the move gave away, as if the round were for the usual stakes. So it is not in points."""
    mistake: Kind | None = None
    """Set if a review would report it."""
    grade: Grade | None = None
    """Of the mistake."""


def judge(view: View, played: Move, scores: tuple[int, int], opponent: str | None = None) -> Decision | None:
    """None if there was nothing to decide. `opponent` is the level of a computer."""
    if view.phase is Phase.STOCK_ONLY:
        return None
    evaluation = evaluate(view, scores, opponent)
    best = evaluation.best
    if evaluation.is_last_turn and played.action is best.action is Action.DISCARD:
        return None
    if played == best:
        return Decision(0)
    loss = max(evaluation.value(best) - evaluation.value(played), 0) * USUAL_SWING / _swing(evaluation)
    mistake = mistake_in(evaluation, played)
    if mistake and not mistake.depends:
        return Decision(max(loss, HALF_MARKS), _kind(evaluation, mistake), mistake.grade)
    # When to knock depends on the opponent, so what the coach lets pass there is sound.
    is_timing = {played.action, best.action} == {Action.KNOCK, Action.DISCARD}
    return Decision(0 if is_timing or mistake else loss)


def accuracy(decisions: Iterable[Decision]) -> float:
    """From 0 to 100. A close call costs next to nothing, and the worst blunder only its own marks."""
    lost = fmean(decision.loss**2 / (decision.loss**2 + HALF_MARKS**2) for decision in decisions)
    return max(100 * (1 - STRICTNESS * lost), 0)


def _swing(evaluation: Evaluation) -> float:
    """What winning this round is worth over losing it, in the units of `Evaluation.value`."""
    stakes = evaluation.stakes
    decided = [
        pair for pair in zip(ENDINGS, stakes.worth, strict=True) if pair[0].outcome is not Outcome.VOID
    ]
    won, lost = (fmean(worth for ending, worth in decided if ending.won is side) for side in (True, False))
    return (won - lost) * stakes.span


def _kind(evaluation: Evaluation, mistake: Mistake) -> Kind:
    """A discard counts as risky, or as losing outs, only if that is the review's reason."""
    played, better = mistake.played, mistake.better
    if evaluation.has_gin:
        return Kind.MISSED_GIN
    if played.card is None or better.card is None:
        return Kind.NEEDLESS_TAKE if played.action is Action.TAKE else Kind.MISSED_UPCARD
    if played.action is Action.DISCARD and evaluation.breaks_meld(played.card):
        return Kind.BROKEN_MELD
    if played.action is not better.action:
        return Kind.EARLY_KNOCK if played.action is Action.KNOCK else Kind.MISSED_KNOCK
    if isinstance(mistake.reason, ABOUT_SAFETY):
        return Kind.RISKY_DISCARD
    if isinstance(mistake.reason, ABOUT_OUTS):
        return Kind.LOST_OUTS
    return Kind.KEPT_HIGH if evaluation.left[played.card] > evaluation.left[better.card] else Kind.OTHER
