"""/history: a page of finished matches."""

from collections.abc import Sequence

from aiogram.filters.callback_data import CallbackData

from bot.features.match.chat.screens.scores import early_ending
from bot.features.match.chat.screens.watching import replay_button
from bot.features.match.rules.outline import Ending
from bot.features.match.rules.view import MatchView
from bot.features.match.words import contests, phrases, results
from bot.features.people.chat import names
from bot.locale import Locale
from bot.phrases import date, lines
from bot.telegram.screen import Index, Screen, ShortId, button, page_turns, paragraphs, rows

PAGE = 5


class HistoryPress(CallbackData, prefix="history"):
    page: Index


class SheetPress(CallbackData, prefix="sheet"):
    match: ShortId


def history(t: Locale, matches: Sequence[MatchView], page: int, total: int, *, in_group: bool) -> Screen:
    if not total:
        return Screen(
            t("No match has been finished yet. Start one: {play}", play=t.command("play", in_group=in_group))
        )
    numbered = list(enumerate(matches, page * PAGE + 1))
    pages = -(-total // PAGE)
    replays = [
        one for number, match in numbered if in_group for one in replay_button(t, match, f"🎞 {number}")
    ]
    text = paragraphs(
        t("📜 <b>Finished matches</b> · page {page} of {pages}", page=page + 1, pages=pages),
        *(_entry(t, number, match) for number, match in numbered),
        lines(
            t("Press a match's number for its score sheet and chart."),
            t("🎞 replays it move by move.") if replays else None,
        ),
    )
    sheets = [button(f"№ {number}", SheetPress(match=match.id)) for number, match in numbered]
    return Screen(text, [*rows(sheets, PAGE), replays, page_turns(t, page, pages, HistoryPress)])


def _entry(t: Locale, number: int, match: MatchView) -> str:
    shown = names.shown(t, match.players)
    undecided = t("a draw") if match.ending is Ending.WON else t("no result")
    result = undecided if match.winner is None else f"🏆 {shown[match.winner]}"
    return lines(
        f"№ {number} {phrases.mark(match)} {phrases.score(shown, match.sheet.scores)}",
        f"{date(t, match.ended_at)} · {result}",
        contests.title(t, match),
        early_ending(t, match, shown),
        results.uncounted(t, match),
    )
