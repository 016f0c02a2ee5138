"""/score and /history: score sheets."""

from collections.abc import Sequence
from datetime import UTC, datetime
from functools import partial

from babel.dates import format_date

from bot.art import draw_chart
from bot.match.record import Record
from bot.telegram.ui import names, phrases, reveal, terms
from bot.telegram.ui.locale import Locale
from bot.telegram.ui.presses import HistoryPress, SheetPress
from bot.telegram.ui.screen import Picture, Screen, button, lines, paragraphs, rows

PAGE = 5
MOST_MATCHES = 10
_MOST_ROUNDS = 30
"""Lines of rounds in one message, so that it stays under Telegram's limit with the longest names."""
_CAPTION = 1024


def running(t: Locale, records: Sequence[Record], *, by_round: bool, with_chats: bool = False) -> Screen:
    shown = records[-MOST_MATCHES:]
    rounds = _MOST_ROUNDS // len(shown) if by_round else 0
    hidden = len(records) - len(shown)
    more = t.plural("And {n} more match.", "And {n} more matches.", hidden) if hidden else None
    sheets = (
        lines(phrases.chat(t, record) if with_chats else None, _sheet(t, record, rounds)) for record in shown
    )
    return Screen(paragraphs(*sheets, more))


def last_result(t: Locale, record: Record | None, *, in_group: bool) -> Screen:
    play = t("No match is running. Start one: {play}", play=t.command("play", in_group=in_group))
    last = lines(t("The last result:"), _sheet(t, record, _MOST_ROUNDS)) if record else None
    return Screen(paragraphs(play, last))


def history(t: Locale, records: Sequence[Record], page: int, total: int, *, in_group: bool) -> Screen:
    if not total:
        return Screen(
            t("No match has been finished yet. Start one: {play}", play=t.command("play", in_group=in_group))
        )
    numbered = list(enumerate(records, page * PAGE + 1))
    pages = -(-total // PAGE)
    turn = [
        button(label, HistoryPress(page=to))
        for label, to in ((t("← Newer"), page - 1), (t("Older →"), page + 1))
        if 0 <= to < pages
    ]
    text = paragraphs(
        t("📜 <b>Finished matches</b> · page {page} of {pages}", page=page + 1, pages=pages),
        *(_entry(t, number, record) for number, record in numbered),
        t("Press a match's number for its score sheet and chart."),
    )
    sheets = [button(f"№ {number}", SheetPress(match=record.id)) for number, record in numbered]
    return Screen(text, [*rows(sheets, PAGE), turn])


def full_sheet(t: Locale, record: Record) -> list[Screen]:
    """A finished match with its chart: one message, or two if the sheet is too long for a caption."""
    first, second = names.plain(t, record.players)
    draw = partial(
        draw_chart,
        record.sheet.running_scores,
        (first, second),
        target=record.terms.rules.target,
        lettering=t.lettering,
    )
    chart = Picture(f"{record.id} chart {first} {second} {t.language}", draw)
    title = f"📜 {_date(t, record)} · {terms.preset_title(t, terms.preset_of(record.terms.rules))}"
    text = lines(title, _sheet(t, record, _MOST_ROUNDS), reveal.key_to_the_decks(t, record))
    if len(text.encode("utf-16-le")) // 2 <= _CAPTION:
        return [Screen(text, picture=chart)]
    return [Screen(title, picture=chart), Screen(text)]


def _sheet(t: Locale, record: Record, most_rounds: int) -> str:
    shown, sheet = names.shown(t, record.players), record.sheet
    by_round = [
        f"{phrases.round_result(t, number, line, shown)} ({first}:{second})"
        for number, (line, (first, second)) in enumerate(
            zip(sheet.lines, sheet.running_scores[1:], strict=True), 1
        )
    ]
    if len(by_round) > most_rounds:
        by_round = ["…", *by_round[-most_rounds:]] if most_rounds else []
    if record.ending:
        state = lines(phrases.verdict(t, record, shown), reveal.tally(t, sheet, shown))
    else:
        state = t(
            "Round {number} is on, and {name} is to move.",
            number=len(sheet.lines) + 1,
            name=shown[record.round.turn],
        )
    return lines(f"<b>{phrases.standing(t, shown, sheet.scores, sheet.rules)}</b>", *by_round, state)


def _entry(t: Locale, number: int, record: Record) -> str:
    shown = names.shown(t, record.players)
    result = t("no result") if record.winner is None else f"🏆 {shown[record.winner]}"
    return f"№ {number} · {phrases.score(shown, record.sheet.scores)}\n{_date(t, record)} · {result}"


def _date(t: Locale, record: Record) -> str:
    return format_date(datetime.fromtimestamp(record.ended_at, UTC), "medium", t.language)
