"""Which puzzle comes next, and what an answer changes."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from datetime import tzinfo
from random import Random

from bot.ai.puzzles import LEVELS, Problem, Theme
from bot.durations import day_at, time_of
from bot.features.coach.rules import Spot
from bot.features.puzzle.rules.record import (
    MOST_DEALT,
    MOST_SAVED,
    MOST_SEEN,
    Answer,
    Dealt,
    Notebook,
    Saved,
)
from bot.features.puzzle.rules.views import SET, Progress, PuzzleWhy, Source
from bot.game import Move
from bot.refusals import Refused

PAUSES = 1, 3, 7, 21
"""The days after each miss. The last one repeats."""
_UP, _DOWN = 0.15, 0.35
"""The steps of a player's skill. It settles where they solve seven puzzles in ten."""
_VARIETY = 2
"""A theme rests for so many puzzles."""


@dataclass(frozen=True, slots=True)
class Now:
    time: float
    zone: tzinfo

    @property
    def day(self) -> int:
        return day_at(self.time, self.zone)


def find(book: Notebook, dealt_id: str) -> Dealt:
    for dealt in book.dealt:
        if dealt.id == dealt_id:
            return dealt
    raise Refused(PuzzleWhy.GONE)


def ask(book: Notebook, theme: Theme | None, stock: Mapping[str, Problem], new_id: str, now: Now) -> Notebook:
    """Put a puzzle last: one that is still open, or else one that is due, or else one from the stock."""
    for dealt in reversed(book.dealt):
        if not dealt.answer and dealt.source is not Source.REVIEW and _fits(dealt.problem, theme):
            return _deal(book, replace(dealt, asked=theme))
    if due := [saved for saved in _due(book, now) if _fits(saved.problem, theme)]:
        # The freshest mistake is the best remembered. What was missed has waited, and goes first.
        lately = [dealt.problem.puzzle.theme for dealt in book.dealt[-_VARIETY:]]
        saved = max(reversed(due), key=lambda one: (one.misses > 0, one.problem.puzzle.theme not in lately))
        source = Source.AGAIN if saved.misses else Source.OWN
        return _deal(book, Dealt(text=saved.text, is_own=saved.is_own, id=new_id, source=source, asked=theme))
    problem = _from_stock(book, theme, stock, new_id)
    return _deal(book, Dealt(text=problem.dumps(), id=new_id, source=Source.STOCK, asked=theme))


def try_mistake(book: Notebook, problem: Problem, spot: Spot, new_id: str, *, is_sure: bool) -> Notebook:
    """Put a review's mistake last. If it has been asked lately, it is that asking, with its answer."""
    for dealt in reversed(book.dealt):
        if dealt.problem.id == problem.id:
            return _deal(book, replace(dealt, spot=spot))
    source = Source.OWN if is_sure else Source.REVIEW
    return _deal(book, Dealt(text=problem.dumps(), is_own=True, id=new_id, source=source, spot=spot))


def save(book: Notebook, mistakes: Iterable[Problem], due: float) -> Notebook:
    """Add the own mistakes that are new. The oldest that wait make room."""
    known = {*book.seen, *(saved.problem.id for saved in book.saved)}
    new = (Saved(text=one.dumps(), is_own=True, due=due) for one in mistakes if one.id not in known)
    return replace(book, saved=(*book.saved, *new)[-MOST_SAVED:])


def answer(book: Notebook, dealt_id: str, move: Move, now: Now) -> Notebook:
    """Only the first answer counts. Raises `IllegalMove`, which is no answer."""
    dealt = find(book, dealt_id)
    if dealt.answer:
        return book
    dealt.problem.position.round().play(move)
    marks = marks_of(book, now)
    if dealt.source is Source.REVIEW:
        given = Answer(str(move), marks, is_extra=True)
    else:
        is_right = move in dealt.problem.puzzle.right
        book, pause = _reschedule(_count(book, dealt, is_right), dealt, is_right, now)
        book = replace(book, day=now.day, marks=(*marks, is_right)[:SET])
        given = Answer(str(move), book.marks, len(marks) == SET, pause)
    return replace(
        book, dealt=tuple(replace(one, answer=given) if one is dealt else one for one in book.dealt)
    )


def marks_of(book: Notebook, now: Now) -> tuple[bool, ...]:
    return book.marks if book.day == now.day else ()


def progress(book: Notebook, now: Now) -> Progress:
    themes = {theme: book.themes[theme] for theme in Theme if theme in book.themes}
    return Progress(themes, marks_of(book, now), len(_due(book, now)), round(book.skill))


def _fits(problem: Problem, theme: Theme | None) -> bool:
    return theme in (None, problem.puzzle.theme)


def _due(book: Notebook, now: Now) -> list[Saved]:
    return [saved for saved in book.saved if saved.due <= now.time]


def _deal(book: Notebook, dealt: Dealt) -> Notebook:
    others = (one for one in book.dealt if one.id != dealt.id)
    return replace(book, dealt=(*others, dealt)[-MOST_DEALT:])


def _from_stock(book: Notebook, theme: Theme | None, stock: Mapping[str, Problem], luck: str) -> Problem:
    """A new one, of another theme than the last, near the player's level. With none left, the oldest."""
    seen = {problem_id: order for order, problem_id in enumerate(book.seen, 1)}
    pausing = {saved.problem.id for saved in book.saved}
    lately = [dealt.problem.puzzle.theme for dealt in book.dealt]

    def rank(problem_id: str) -> tuple[int, ...]:
        puzzle = stock[problem_id].puzzle
        return (
            not _fits(stock[problem_id], theme),
            problem_id in pausing,
            seen.get(problem_id, 0),
            puzzle.theme in lately[-_VARIETY:],
            # A theme with nothing at the player's level still gets its turn.
            abs(puzzle.level - round(book.skill)) + lately.count(puzzle.theme),
        )

    return stock[min(Random(luck).sample(list(stock), len(stock)), key=rank)]


def _count(book: Notebook, dealt: Dealt, is_right: bool) -> Notebook:
    problem, skill = dealt.problem, book.skill
    if dealt.source is Source.STOCK:  # the others weren't chosen by level, and have been seen before
        skill = min(max(round(skill + (_UP if is_right else -_DOWN), 2), LEVELS[0]), LEVELS[-1])
    solved, tried = book.themes.get(problem.puzzle.theme, (0, 0))
    themes = {**book.themes, problem.puzzle.theme: (solved + is_right, tried + 1)}
    problem_id = problem.id
    seen = (*(one for one in book.seen if one != problem_id), problem_id)[-MOST_SEEN:]
    return replace(book, skill=skill, themes=themes, seen=seen)


def _reschedule(book: Notebook, dealt: Dealt, is_right: bool, now: Now) -> tuple[Notebook, int | None]:
    """Drop a solved puzzle, or save a missed one. Also returns its pause."""
    others = {saved.problem.id: saved for saved in book.saved}
    before = others.pop(dealt.problem.id, None)
    if is_right:
        return replace(book, saved=tuple(others.values())), None
    misses = before.misses + 1 if before else 1
    pause = PAUSES[min(misses, len(PAUSES)) - 1]
    again = Saved(text=dealt.text, is_own=dealt.is_own, due=time_of(now.day + pause, now.zone), misses=misses)
    return replace(book, saved=(*others.values(), again)[-MOST_SAVED:]), pause
