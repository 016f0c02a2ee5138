"""A puzzle on the chat's own table, its verdict, and the themes.

A second tap lands as far from the bottom as the first. So a puzzle's bottom row holds no move, and a verdict
has only that row: an answer's second tap meets the verdict's text, and that of «Дальше» the next one's dots.
"""

from collections.abc import Sequence
from dataclasses import replace
from html import escape
from typing import Literal

from aiogram.filters.callback_data import CallbackData

from bot.ai.accuracy import Kind
from bot.ai.puzzles import Theme, theme_of
from bot.features.coach.words.advice import bars
from bot.features.match.chat.screens import other_matches, table, table_buttons
from bot.features.match.rules import hands
from bot.features.match.rules.view import MatchView
from bot.features.match.words import phrases, play
from bot.features.puzzle import words
from bot.features.puzzle.rules.views import Progress, Sitting, Source, Verdict
from bot.game import Layout
from bot.locale import Locale
from bot.phrases import dotted, lines
from bot.telegram.screen import Button, Index, Picture, Screen, ShortId, button, opening_app, paragraphs, rows


class AnswerPress(CallbackData, prefix="pz"):
    sitting: ShortId
    move: str = ""
    """Last, as in a match's. Empty for the row of dots."""


class NextPress(CallbackData, prefix="pznext"):
    sitting: ShortId


class PuzzlePress(CallbackData, prefix="puzzle"):
    """The same as /puzzle, perhaps with a theme."""

    theme: Theme | Literal["menu"] | None = None


class MistakePress(CallbackData, prefix="pzown"):
    """A review's «Найдите ход лучше»."""

    match: ShortId
    round: Index
    place: Index


def screen(t: Locale, sitting: Sitting, waiting: MatchView | None = None) -> Screen:
    """`waiting` is a match in which it is the player's turn, and whose table the puzzle covers."""
    return _verdict(t, sitting, sitting.verdict) if sitting.verdict else _question(t, sitting, waiting)


def themes(t: Locale, progress: Progress) -> Screen:
    text = paragraphs(t("<b>Which puzzles would you like?</b>"), _progress(t, progress))
    choices = [button(words.theme_name(t, theme), PuzzlePress(theme=theme)) for theme in Theme]
    return Screen(text, [*rows(choices, 2), [button(t("🎲 A mix of all"), PuzzlePress(), "primary")]])


def with_progress(t: Locale, stats: Screen, progress: Progress, commonest: Kind | None) -> Screen:
    """/stats, with the way from the commonest mistake to its puzzles."""
    theme = commonest and theme_of(commonest)
    label = t("🧩 Puzzles: {theme}", theme=words.theme_name(t, theme).lower()) if theme else t("🧩 Puzzles")
    keyboard = [*stats.keyboard, [button(label, PuzzlePress(theme=theme))]]
    return replace(stats, text=paragraphs(stats.text, _progress(t, progress)), keyboard=keyboard)


def _question(t: Locale, sitting: Sitting, waiting: MatchView | None) -> Screen:
    view, layout = sitting.view, _layout(sitting)
    text = paragraphs(
        lines(
            f"<b>{words.title(t, sitting)}</b>",
            words.score(t, sitting),
            play.house_rules(t, view),
            play.their_move(t, view, [t("Opponent")] * 2),
            play.own_card(t, view),
        ),
        table.hand(t, view, layout),
        lines(*words.history(t, view), table.discards(t, view), phrases.piles(t, view)),
        f"<b>{words.question(t, view)}</b>",
    )
    stem = AnswerPress(sitting=sitting.id).pack()
    keyboard: list[Sequence[Button]] = [
        [other_matches.open_button(t, waiting)] if waiting else [],
        [opening_app(t("📱 In the app"), f"{t.app_url}?puzzle={sitting.id}")] if t.app_url else [],
        *table_buttons.moves(t, view, layout, stem),
        [button("🧩" if sitting.source is Source.REVIEW else words.dots(sitting), stem)],
    ]
    return Screen(text, keyboard, _picture(t, sitting))


def _verdict(t: Locale, sitting: Sitting, verdict: Verdict) -> Screen:
    view = sitting.view
    happened = lines(
        t("<b>What happened</b>"),
        t("Your opponent holds:"),
        phrases.hand(t, verdict.opponent),
        *words.what_happened(t, sitting),
    )
    closing = words.closing(t, sitting)
    text = paragraphs(
        lines(
            words.title(t, replace(sitting, asked=verdict.theme)),
            dotted(words.score(t, sitting), phrases.upcard(t, view)),
            table.hand(t, view, _layout(sitting)),
            table.memory(t, view),
        ),
        lines(f"<b>{words.headline(t, sitting)}</b>", escape(words.why(t, sitting), quote=False)),
        bars(t, view, verdict.advice.options, verdict.move),
        f"<blockquote>{happened}</blockquote>",
        words.comes_back(t, sitting),
        closing and lines(words.dots(sitting), closing),
    )
    onward = button(t("More puzzles →") if closing else t("Next →"), NextPress(sitting=sitting.id), "primary")
    return Screen(text, [[button(t("Themes"), PuzzlePress(theme="menu")), onward]], _picture(t, sitting))


def _progress(t: Locale, progress: Progress) -> str:
    total = t("🧩 <b>Puzzles solved: {solved} of {tried}</b>", solved=progress.solved, tried=progress.tried)
    return lines(
        total if progress.tried else None,
        *(f"• {name} — {count}" for _, name, count in words.progress_rows(t, progress)),
        t("Mistakes to work on: {count}", count=progress.waiting) if progress.waiting else None,
    )


def _layout(sitting: Sitting) -> Layout:
    return hands.ordered(sitting.view.layout(), sitting.match.players[sitting.view.seat].prefs)


def _picture(t: Locale, sitting: Sitting) -> Picture | None:
    return table.picture(t, sitting.view, sitting.match.players[sitting.view.seat].prefs, _layout(sitting))
