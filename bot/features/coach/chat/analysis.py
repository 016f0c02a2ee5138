"""«Разбор» of a whole match."""

from dataclasses import replace

from bot.ai.analysis import Analysis
from bot.features.coach.chat.review import ReplayPress
from bot.features.coach.words import analysis as words
from bot.features.match.chat.presses import ReviewPress
from bot.features.match.chat.screens.reveal import review_buttons
from bot.features.match.rules.view import MatchView
from bot.features.match.words import phrases
from bot.features.people.chat import names
from bot.locale import Locale
from bot.phrases import lines
from bot.telegram.screen import Screen, button, folded, paragraphs

_CELLS = 10


def summing_up(t: Locale, match: MatchView, analysis: Analysis, *, under: Screen | None = None) -> Screen:
    """The summing-up for the player whose view it is. It continues `under`, the last round's review."""
    assert match.seat is not None
    shown, point, worst = names.shown(t, match.players), analysis.turning_point, analysis.worst[match.seat]
    reviewed = len(match.sheet.lines) - 1 if under else None
    text = paragraphs(
        under.text if under else None,
        lines(t("📊 <b>The match summed up</b>"), phrases.score(shown, match.sheet.scores)),
        *map(section_text, words.sections(t, match, analysis, shown, reviewed)),
    )
    keyboard = list(under.keyboard) if under else []
    if point and (point.moment or len(match.sheet.lines) > 1):
        press = ReplayPress(match=match.id, round=point.round, turn=point.turn, anew=True)
        keyboard.append([button(t("⚡ Show the turning point"), press)])
    if worst and worst.round != reviewed:
        label = t("🔍 My mistakes in round {number}", number=worst.round + 1)
        keyboard.append([button(label, ReviewPress(match=match.id, round=worst.round))])
    return Screen(text, keyboard)


def with_button(t: Locale, screen: Screen, match: MatchView) -> Screen:
    return replace(screen, keyboard=[*screen.keyboard, review_buttons(t, match)])


def section_text(section: words.Section) -> str:
    text = lines(f"<b>{section.title}</b>", *section.lines, _bar(section.bar) if section.bar else None)
    return folded(text) if section.is_detail else text


def _bar(bar: words.Bar) -> str:
    filled = round(bar.share * _CELLS)
    return f"{bar.left} {'▰' * filled}{'▱' * (_CELLS - filled)} {bar.right}"
