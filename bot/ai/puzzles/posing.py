"""What makes a position a puzzle: each move is either as good as the best, or surely worse.

`python -m benchmarks.puzzles` checks the margins by playing the answers on.
"""

from collections.abc import Collection
from dataclasses import replace
from statistics import fmean

from bot.ai.coach import NOTICEABLE
from bot.ai.evaluation import Evaluation
from bot.ai.explanation import advised, gin_wins_match
from bot.ai.judge import SURE, Style, Verdict
from bot.ai.outs import gin_outs
from bot.ai.puzzles.problem import Position, Problem, Puzzle
from bot.ai.puzzles.themes import Theme, theme_between
from bot.ai.shapes import NEXT_TO, SAME_RANK, completers, loose_cards
from bot.game import Action, Move, Phase, Rules, View

# All in points, at the usual stakes.
AS_GOOD = NOTICEABLE
"""A move that loses less is right, as a review would let it pass."""
MARGIN = 4.0
"""The least that a wrong move loses. A position with a move between the two is no puzzle."""
AGAINST_ANYONE = 2.0
"""The least that it loses by the judge, against the style that punishes it least."""
ON_AVERAGE = {Theme.TAKE: 5.0, Theme.SAFE: 6.0, Theme.PAIRS: 4.0, Theme.KNOCK: 5.0, Theme.SCORE: 7.0}
"""The same over all the styles. The judge errs more in some themes than in others."""
SWAYED = 1.5
"""What the answer must lose at 0 : 0, for the score to be what decides."""
SWAPPED = 3.0
"""The same by the judge, since the verdict tells the solver to play the lure there."""
FALLS_SHORT = 0.25
"""A knock with a smaller chance of winning the match at once is no way to end it."""
SUBTLE, GLARING = 7.0, 11.0
"""A lure that loses less than the first is hard to see through, and one that loses the second is easy."""

_PAIR = 4
"""The points of deadwood that a learner will hold on to for the sake of a pair."""


def problem_at(position: Position, own: bool = False) -> Problem | None:
    """`own` asks for a puzzle about the mistake that was made there."""
    puzzle = pose(position.view(), position.own_scores, position.played if own else None)
    return Problem(position, puzzle) if puzzle else None


def pose(view: View, scores: tuple[int, int], played: Move | None = None) -> Puzzle | None:
    """None unless the answer is sure, one theme decides it, and the move played, if given, is wrong."""
    if view.phase is Phase.STOCK_ONLY:
        return None
    choice = _Choice(view, scores)
    if played == choice.best or not (marked := choice.marked()):
        return None
    right, wrong = marked
    if played in right:
        return None
    lure = played or max(wrong, key=choice.appeal)
    if lure.action is not choice.best.action and any(move.action is lure.action for move in right):
        return None  # it would ask whether to knock, and accept either answer
    if not (theme := _theme(choice, scores, lure, {wrong[0], lure})):
        return None
    loss = choice.loss(lure)
    level = max((loss < GLARING) + (loss < SUBTLE) + choice.tempts(lure, right), 1)
    values = {move: min(0, -round(choice.loss(move), 1)) for move in (*right, *wrong)}
    return Puzzle(theme, level, tuple(right), lure, values)


class _Choice:
    """The moves of a position, set against the best."""

    def __init__(self, view: View, scores: tuple[int, int]) -> None:
        self.evaluation = evaluation = Evaluation(view, scores)
        self.value, self.sensible, self.best = evaluation.value, evaluation.candidates(), advised(evaluation)
        self.top = self.value(self.best)
        self._scale = evaluation.stakes.scale

    def loss(self, move: Move) -> float:
        return (self.top - self.value(move)) / self._scale

    def marked(self) -> tuple[list[Move], list[Move]] | None:
        """The right moves and the wrong ones, each best first, if there is a clear gap between them."""
        if self.evaluation.is_last_turn and self.best.action is Action.DISCARD:
            return None
        right, wrong = [], []
        # The sensible moves are priced already, and rule most positions out.
        for move in dict.fromkeys([*self.sensible, *self.evaluation.view.legal_moves()]):
            if self._is_right(move):
                right.append(move)
            elif self.loss(move) >= MARGIN:
                wrong.append(move)
            else:
                return None
        right.sort(key=lambda move: (move != self.best, self.loss(move)))
        return (right, sorted(wrong, key=self.loss)) if wrong else None

    def is_sure(self, better: Move, worse: Collection[Move], theme: Theme) -> bool:
        return all(self._is_plain(Verdict.of(self.evaluation, move, better), theme) for move in worse)

    def gain(self, better: Move, worse: Move) -> float:
        """By the judge, on average over the styles."""
        verdict = Verdict.of(self.evaluation, worse, better)
        return verdict.on_average / verdict.point_at(self._scale)

    def appeal(self, move: Move) -> float:
        """To a learner, who takes what melds, knocks at once, and throws the highest card outside a pair."""
        evaluation, hand = self.evaluation, self.evaluation.hand
        if move.action is Action.TAKE:
            return 1 if completers(hand) >> evaluation.view.discards[-1] & 1 else -1
        if move.card is None:
            return 0
        if move.action is Action.KNOCK:
            return 100 if move in self.sensible else -1000
        is_paired = loose_cards(hand) & (SAME_RANK[move.card] | NEXT_TO[move.card])
        return -evaluation.left[move.card] - _PAIR * bool(is_paired) - 100 * evaluation.breaks_meld(move.card)

    def tempts(self, lure: Move, right: Collection[Move]) -> bool:
        evaluation = self.evaluation
        if self.best.action is Action.KNOCK and lure.card and not evaluation.has_gin:
            return bool(gin_outs(evaluation.hand ^ 1 << lure.card, evaluation.clues.unseen))
        return self.appeal(lure) >= max(map(self.appeal, right))

    def _is_right(self, move: Move) -> bool:
        best, left = self.best, self.evaluation.left
        if move.card and best.card and move.action is best.action is Action.KNOCK:
            # The question is whether to knock, so the card counts only if it is surely the wrong one.
            return left[move.card] == left[best.card] or self.loss(move) < MARGIN
        # The networks have no practice with moves that the computer never makes, so can't vouch for them.
        return move in self.sensible and self.loss(move) < AS_GOOD

    def _is_plain(self, verdict: Verdict, theme: Theme) -> bool:
        if theme is Theme.SCORE and verdict.chance is None:
            return False
        point = verdict.point_at(self._scale)
        # Against a novice nearly any move wins, so they would leave few puzzles about the score.
        costs = [verdict.costs[style] / point for style in Style if style is not Style.EASY]
        least = max(AGAINST_ANYONE, SURE * verdict.against_an_equal / point)
        return min(costs) >= least and fmean(costs) >= ON_AVERAGE[theme]


def _theme(choice: _Choice, scores: tuple[int, int], lure: Move, doubted: set[Move]) -> Theme | None:
    """None unless the answer is sure.

    The score must change nothing, or swap the answer and the lure, or leave only a gin to win the match.
    """
    view, best = choice.evaluation.view, choice.best
    theme = theme_between(choice.evaluation, best, lure)
    if not theme or not choice.is_sure(best, doubted, theme):
        return None
    if view.rules.target and not any(scores):
        return theme
    if _only_gin_will_do(choice, lure) and choice.is_sure(best, doubted, Theme.SCORE):
        return Theme.SCORE
    # A match of one round has no 0 : 0 at which points count, so it is set against a usual match.
    rules = replace(view.rules, target=view.rules.target or Rules().target)
    even = _Choice(replace(view, rules=rules), (0, 0))
    if even.loss(best) < SWAYED:
        return theme if even.is_sure(best, doubted, theme) else None
    is_swapped = view.rules.target and even.loss(lure) < SWAYED / 2 and even.gain(lure, best) >= SWAPPED
    return Theme.SCORE if is_swapped and choice.is_sure(best, doubted, Theme.SCORE) else None


def _only_gin_will_do(choice: _Choice, lure: Move) -> bool:
    best, evaluation = choice.best, choice.evaluation
    if not (best.card and lure.card and (best.action, lure.action) == (Action.DISCARD, Action.KNOCK)):
        return False
    found = gin_wins_match(evaluation, best.card, lure.card)
    return bool(found and found.chance < FALLS_SHORT and evaluation.view.rules.target)
