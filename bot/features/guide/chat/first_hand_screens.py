"""The first hand on the chat's own table. Nothing is stored: each button names its step.

A second tap lands as far from the bottom as the first. The row of dots stands where a table has «Ещё», and
takes that tap as it does.
"""

from collections.abc import Sequence
from typing import Annotated

from aiogram.filters.callback_data import CallbackData
from pydantic import Field

from bot.features.guide.chat import tutorial
from bot.features.guide.rules import COUNT, Step
from bot.features.guide.words import first_hand as words
from bot.features.match.chat.presses import MovePress, PlayPress
from bot.features.match.chat.screens.reveal import reveal
from bot.features.match.chat.screens.table import table
from bot.features.match.rules.view import MatchView
from bot.locale import Locale
from bot.telegram.screen import Button, Screen, ShortId, button, paragraphs


class StepPress(CallbackData, prefix="first"):
    step: Annotated[int, Field(ge=0, le=COUNT)]
    match: ShortId | None
    """The match or invitation that waits meanwhile."""
    move: str = ""
    """Empty for the row of dots."""


class OnwardPress(CallbackData, prefix="onward"):
    """Leaves the first hand, at any step."""

    match: ShortId | None


class EasyGamePress(CallbackData, prefix="easygame"):
    """Begins a match against the computer's lowest level."""


def screen(t: Locale, step: Step, waiting: MatchView | None) -> Screen:
    match_id = waiting.id if waiting else None
    dots = [button(tutorial.dots(step.number + 1, COUNT + 1), StepPress(step=step.number, match=match_id))]
    label = words.way_back(t, waiting) if waiting else t("Skip")
    way_out = button(label, OnwardPress(match=match_id), None if step.move else "primary")
    if step.move:
        real = table(t, step.match)
        rows = [moves for row in real.keyboard if (moves := _moves(row, step, match_id))]
        below = [*rows, dots] if step.view.new_card else [dots, *rows]
        keyboard = [[way_out], *below]
    else:
        real = reveal(t, step.match, private=True)
        first = [way_out] if waiting else _games(t)
        keyboard = [first, dots, [tutorial.opening(t("🎓 The finer points: gin, undercut…"))]]
    title = t("🎓 <b>A practice hand</b>")
    return Screen(
        paragraphs(title, real.text, f"<blockquote>{words.teaching(t, step)}</blockquote>"), keyboard
    )


def skipped(t: Locale) -> Screen:
    """Where the way out leads when no match waits."""
    more = tutorial.opening(t("🎓 The finer points: gin, undercut…"))
    return Screen(t("Ready? Try the computer first, or invite a friend."), [_games(t), [more]])


def _games(t: Locale) -> list[Button]:
    return [
        button(t("🤖 With the computer"), EasyGamePress(), "primary"),
        button(t("👥 With a friend"), PlayPress()),
    ]


def _moves(row: Sequence[Button], step: Step, match_id: str | None) -> list[Button]:
    """The moves in a row of a real table, made to answer to the lesson. The one to make stands out."""
    stem = MovePress(match=step.match.id, number=step.match.number).pack()
    made = []
    for real in row:
        if (data := real.get("callback_data", "")).startswith(stem):
            move = data.removeprefix(stem)
            press = StepPress(step=step.number, match=match_id, move=move)
            made.append(button(real["text"], press, "success" if move == str(step.move) else None))
    return made
