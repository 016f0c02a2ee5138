"""A puzzle, its verdict and a player's progress, as they go to the page."""

from collections.abc import Sequence

from bot.ai.accuracy import Kind
from bot.ai.puzzles import Theme, theme_of
from bot.features.coach.web import choices
from bot.features.match.web.payloads.hands import laid_out
from bot.features.match.web.payloads.table import table
from bot.features.puzzle import words
from bot.features.puzzle.rules.views import SET, Progress, Sitting, Verdict
from bot.game import Move
from bot.locale import Locale
from bot.phrases import dotted, lines
from bot.web.gate import Json


def puzzle(t: Locale, sitting: Sitting, tried: Move | None = None) -> Json:
    """`tried` is the answer that has just been sent."""
    facts, verdict = words.history(t, sitting.view), sitting.verdict
    return {
        "id": sitting.id,
        "title": words.title(t, sitting).removeprefix("🧩 "),
        "marks": [] if sitting.is_extra else _marks(sitting.marks),
        "facts": facts,
        "table": _table(t, sitting, facts),
        "verdict": _verdict(t, sitting, verdict, tried) if verdict else None,
    }


def progress(t: Locale, made: Progress) -> Json:
    solved = {theme: figure for theme, _, figure in words.progress_rows(t, made)}
    themes = [
        {
            "theme": theme,
            "name": words.theme_name(t, theme),
            "solved": solved.get(theme),
            # The kinds of mistake that it trains.
            "kinds": [kind.value for kind in Kind if theme_of(kind) is theme],
        }
        for theme in Theme
    ]
    return {"marks": _marks(made.marks), "waiting": made.waiting, "themes": themes}


def _marks(marks: Sequence[bool]) -> list[bool | None]:
    return [*marks, *[None] * (SET - len(marks))]


def _table(t: Locale, sitting: Sitting, facts: Sequence[str]) -> Json:
    """A match's table, less the help that would give the answer away."""
    shown = table(t, words.seated(t, sitting))
    turn = shown["round"]
    # The knock's button comes only with a lifted card.
    question = t("Knock or not? Choose a card") if turn["best_knock"] else words.question(t, sitting.view)
    unaided = {
        "discards": {card: one | {"warning": None} for card, one in turn["discards"].items()},
        "knock_warnings": {},
        "best_knock": None,
        "waiting": "",
    }
    return shown | {
        # The score has no rounds behind it that could be opened.
        "sheet": [],
        "round": turn | unaided,
        # A table with a lesson says the lesson's words, and has no hints and no discard at one tap.
        "lesson": {"words": lines(question, *facts), "move": None},
    }


def _verdict(t: Locale, sitting: Sitting, verdict: Verdict, tried: Move | None) -> Json:
    theme, closing = verdict.theme and words.theme_name(t, verdict.theme), words.closing(t, sitting)
    return {
        "is_right": verdict.is_right,
        "move": str(verdict.move),
        "best": str(verdict.best),
        "headline": words.headline(t, sitting),
        "why": lines(words.too_late(t, sitting, tried), words.why(t, sitting)),
        "choices": choices(
            t, sitting.view, verdict.advice.options, verdict.move, is_wrong=not verdict.is_right
        ),
        "footnote": dotted(theme, words.comes_back(t, sitting)),
        "opponent": laid_out(verdict.opponent),
        "happened": words.what_happened(t, sitting),
        # A heading, and what follows it.
        "closing": closing and closing.splitlines(),
    }
