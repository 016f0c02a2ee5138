"""The computer's three levels. All share one evaluation, and the lower two have a learner's faults."""

from dataclasses import dataclass
from random import Random

from bot.ai.evaluation import Evaluation
from bot.ai.shapes import NEXT_TO, SAME_RANK, completers, loose_cards
from bot.game import Action, Card, Move, Phase, View
from bot.game.moves import TAKE


@dataclass(frozen=True, slots=True)
class Faults:
    haste: float = 0
    """The points by which a knock looks too good."""
    greed: float = 0
    """The points by which a discard looks too good, for each point of deadwood that it sheds."""
    clinging: float = 0
    """The points that splitting a pair seems to cost, however high or dead it is."""
    oversight: float = 0
    """The chance of leaving an upcard that is worth taking."""
    speculation: float = 0
    """The chance of taking an upcard just because it makes a pair."""


_FAULTS = {
    "easy": Faults(haste=25, greed=5, clinging=40, oversight=0.35, speculation=0.7),
    "normal": Faults(haste=20, greed=5, oversight=0.19),
    "strong": Faults(),
}
LEVELS = tuple(_FAULTS)


@dataclass(frozen=True, slots=True)
class Strategy:
    faults: Faults
    seed: int

    def choose(self, view: View, scores: tuple[int, int] = (0, 0)) -> Move:
        """A legal move for the seat whose turn it is. `scores` is the match score, this seat's first."""
        evaluation = Evaluation(view, scores)
        moves = evaluation.candidates()
        if len(moves) == 1:
            return moves[0]
        if view.phase is Phase.DISCARD:
            return max(moves, key=lambda move: evaluation.value(move) + self._bias(evaluation, move))
        return TAKE if self._takes(evaluation, view.discards[-1]) else moves[-1]

    def _takes(self, evaluation: Evaluation, upcard: Card) -> bool:
        view, hand = evaluation.view, evaluation.hand
        luck = Random(f"{self.seed} {hand} {len(view.history)}").random()
        only_pairs = loose_cards(hand) & SAME_RANK[upcard] and not completers(hand) >> upcard & 1
        if only_pairs and luck < self.faults.speculation:
            return True
        return luck < 1 - self.faults.oversight and evaluation.best == TAKE

    def _bias(self, evaluation: Evaluation, move: Move) -> float:
        view, faults = evaluation.view, self.faults
        if move.card is None:
            return 0
        if move.action is Action.KNOCK:
            return faults.haste
        # Shedding deadwood is the less tempting, the harder the rules make it to knock.
        extra = (evaluation.left[move.card] - min(evaluation.left.values())) * (view.knock_limit + 2) / 12
        partners = loose_cards(evaluation.hand) & (SAME_RANK[move.card] | NEXT_TO[move.card])
        just_made = view.just_taken is not None and partners >> view.just_taken & 1
        return -faults.greed * extra - faults.clinging * (bool(partners) + 2 * just_made)


def strategy(level: str, seed: int = 0) -> Strategy:
    """The computer player of one of `LEVELS`. Its move depends only on the seed, the view and the score."""
    if level not in LEVELS:
        raise ValueError(f"{level!r} is not a level: expected one of {', '.join(LEVELS)}")
    return Strategy(_FAULTS[level], seed)
