"""/score and /history: score sheets."""

from collections.abc import Sequence
from functools import partial

from bot.art import draw_chart
from bot.match.names import plain
from bot.match.outline import Ending
from bot.match.view import MatchView
from bot.telegram.ui import names, reveal, rich
from bot.telegram.ui.presses import HistoryPress, SheetPress
from bot.telegram.ui.screen import Picture, Screen, button, lines, paragraphs, rows
from bot.words import billing, phrases, results, terms
from bot.words.locale import Locale

PAGE = 5
MOST_MATCHES = 10
_MOST_ROUNDS = 30
"""Lines of rounds in one message, so that it stays under Telegram's limit with the longest names."""
_CAPTION = 1024


def running(t: Locale, matches: Sequence[MatchView], *, by_round: bool, with_chats: bool = False) -> Screen:
    shown = matches[-MOST_MATCHES:]
    # Each further match gives up a line, for the sake of its heading.
    rounds = (_MOST_ROUNDS + 1) // len(shown) - 1 if by_round else 0
    hidden = len(matches) - len(shown)
    more = t.plural("And {n} more match.", "And {n} more matches.", hidden) if hidden else None
    sheets = (lines(rich.chat(t, match) if with_chats else None, _sheet(t, match, rounds)) for match in shown)
    return Screen(paragraphs(*sheets, more))


def last_result(t: Locale, match: MatchView | None, *, in_group: bool) -> Screen:
    play = t("No match is running. Start one: {play}", play=t.command("play", in_group=in_group))
    last = lines(t("The last result:"), _sheet(t, match, _MOST_ROUNDS)) if match else None
    return Screen(paragraphs(play, last))


def history(t: Locale, matches: Sequence[MatchView], page: int, total: int, *, in_group: bool) -> Screen:
    if not total:
        return Screen(
            t("No match has been finished yet. Start one: {play}", play=t.command("play", in_group=in_group))
        )
    numbered = list(enumerate(matches, page * PAGE + 1))
    pages = -(-total // PAGE)
    turn = [
        button(label, HistoryPress(page=to))
        for label, to in ((t("← Newer"), page - 1), (t("Older →"), page + 1))
        if 0 <= to < pages
    ]
    text = paragraphs(
        t("📜 <b>Finished matches</b> · page {page} of {pages}", page=page + 1, pages=pages),
        *(_entry(t, number, match) for number, match in numbered),
        t("Press a match's number for its score sheet and chart."),
    )
    sheets = [button(f"№ {number}", SheetPress(match=match.id)) for number, match in numbered]
    return Screen(text, [*rows(sheets, PAGE), turn])


def full_sheet(t: Locale, match: MatchView) -> list[Screen]:
    """A finished match with its chart: one message, or two if the sheet is too long for a caption."""
    first, second = plain(t, match.players)
    draw = partial(
        draw_chart,
        match.sheet.running_scores,
        (first, second),
        target=None if match.terms.rounds else match.terms.rules.target,
        lettering=t.lettering,
    )
    chart = Picture(f"{match.id} chart {first} {second} {t.language}", draw)
    title = (
        f"📜 {phrases.date(t, match.ended_at)} · {terms.preset_title(t, terms.preset_of(match.terms.rules))}"
    )
    text = lines(title, _sheet(t, match, _MOST_ROUNDS), reveal.key_to_the_decks(t, match))
    if len(text.encode("utf-16-le")) // 2 <= _CAPTION:
        return [Screen(text, picture=chart)]
    return [Screen(title, picture=chart), Screen(text)]


def _sheet(t: Locale, match: MatchView, most_rounds: int) -> str:
    shown, sheet = names.shown(t, match.players), match.sheet
    by_round = [
        f"{phrases.round_result(t, number, line, shown, sheet.rounds)} ({first}:{second})"
        for number, (line, (first, second)) in enumerate(
            zip(sheet.lines, sheet.running_scores[1:], strict=True), 1
        )
    ]
    if len(by_round) > most_rounds:
        by_round = ["…", *by_round[-most_rounds:]] if most_rounds else []
    if match.ending:
        state = lines(
            rich.verdict(t, match, shown), results.tally(t, sheet, shown), results.uncounted(t, match)
        )
    else:
        state = t(
            "Round {number} is on, and {name} is to move.",
            number=len(sheet.lines) + 1,
            name=shown[match.turn],
        )
    heading = (
        f"{phrases.mark(match)} <b>{phrases.standing(t, shown, sheet.scores, sheet.rules, sheet.rounds)}</b>"
    )
    return lines(heading, billing.title(t, match), *by_round, state)


def _entry(t: Locale, number: int, match: MatchView) -> str:
    shown = names.shown(t, match.players)
    undecided = t("a draw") if match.ending is Ending.WON else t("no result")
    result = undecided if match.winner is None else f"🏆 {shown[match.winner]}"
    return lines(
        f"№ {number} {phrases.mark(match)} {phrases.score(shown, match.sheet.scores)}",
        f"{phrases.date(t, match.ended_at)} · {result}",
        billing.title(t, match),
        _early_ending(t, match, shown),
        results.uncounted(t, match),
    )


def _early_ending(t: Locale, match: MatchView, shown: Sequence[str]) -> str | None:
    """Why the score doesn't tell the result."""
    causes = {
        Ending.CANCELLED: t("The match is cancelled, with no result."),
        Ending.ABORTED: t("One of the players never opened the bot."),
        Ending.ABANDONED: t("No one moved for two weeks."),
        Ending.CLOSED: t("It wasn't finished in time."),
        Ending.AGREED: t("Called off by agreement."),
        Ending.LEFT: t("One of the players left at the very start."),
        Ending.NO_SHOW: t("Time ran out at the very start."),
    }
    return phrases.forfeit(t, match, shown) or causes.get(match.ending or Ending.WON)
