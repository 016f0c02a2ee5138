"""A group's quiz: how often it may have one, which puzzle comes next, and the moves to choose from.

Stored field names never change.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from random import Random

from bot.ai.puzzles import Problem, Puzzle, Theme
from bot.durations import HOUR, MINUTE
from bot.game import Move

PER_HOUR = 10
MOST_OPTIONS = 4
_REMEMBERED = 300
_PATIENCE_SECONDS = 10 * MINUTE
"""After an outage or a restore that is longer, no one is waiting for the quiz any more."""


@dataclass(frozen=True, slots=True)
class Request:
    """A quiz that is yet to be posted."""

    key: str
    """The same for a repeated command. No one can guess it, so it also seeds the choices."""
    problem: str
    topic: int | None = None
    reply_to: int | None = None
    picture: tuple[int, int] | None = None
    """The chat and the message, once the picture is out."""
    is_sending: bool = False
    """Whether its next message has been handed to Telegram, and so may be out."""


@dataclass(frozen=True, slots=True)
class ClubQuizzes:
    """A chat's quizzes, under the club's id. It names no person."""

    id: str
    rev: int = 0
    asked: tuple[tuple[str, float], ...] = ()
    """The key and the Unix time of the last requests, the latest first."""
    shown: tuple[str, ...] = ()
    """The ids of its puzzles, the latest first."""
    request: Request | None = None

    def has_taken(self, key: str) -> bool:
        return any(key == taken for taken, _ in self.asked)

    def due(self, now: float) -> Request | None:
        return self.request if self.request and now - self.asked[0][1] < _PATIENCE_SECONDS else None

    def wait(self, now: float) -> float:
        """The seconds until the chat may have another: one a minute, and `PER_HOUR` in an hour."""
        if self.due(now):
            return MINUTE
        ages = [abs(now - at) for _, at in self.asked]
        return max([0, *(MINUTE - age for age in ages[:1]), *(HOUR - age for age in ages[PER_HOUR - 1 :])])

    def taking(self, request: Request, now: float) -> "ClubQuizzes":
        return replace(self, request=request, asked=((request.key, now), *self.asked)[:PER_HOUR])

    def noting(self, request: Request) -> "ClubQuizzes":
        return replace(self, request=request) if self._holds(request) else self

    def posted(self, request: Request) -> "ClubQuizzes":
        shown = (request.problem, *(one for one in self.shown if one != request.problem))[:_REMEMBERED]
        return replace(self, request=None if self._holds(request) else self.request, shown=shown)

    def given_up(self, request: Request) -> "ClubQuizzes":
        """A quiz that never came doesn't count, so the chat may ask again as soon as the cause is mended."""
        return replace(self, request=None, asked=self.asked[1:]) if self._holds(request) else self

    def next_of(self, problems: Mapping[str, Problem], theme: Theme | None, key: str) -> str:
        """The id of a puzzle that the chat hasn't had, or else of the one that it had longest ago."""
        fitting = [one for one in problems if problems[one].puzzle.theme is theme] or list(problems)
        shown = set(self.shown)
        if fresh := [one for one in fitting if one not in shown]:
            return Random(key).choice(fresh)
        return max(fitting, key=self.shown.index)

    def _holds(self, request: Request) -> bool:
        return self.request is not None and self.request.key == request.key


def options(puzzle: Puzzle, key: str) -> list[Move]:
    """The best move among wrong ones only, in an order that tells nothing.

    Where the question is whether to knock, there are two: one knock among discards would stand out.
    """
    wrong = [puzzle.lure]
    if puzzle.lure.action is puzzle.best.action:
        others = (move for move in puzzle.values if move not in (*puzzle.right, puzzle.lure))
        wrong += (move for move in others if move.action is puzzle.best.action)
    moves = [puzzle.best, *wrong][:MOST_OPTIONS]
    Random(f"order {key}").shuffle(moves)
    return moves
