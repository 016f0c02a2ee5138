"""/score and /history: score sheets."""

from collections.abc import Sequence
from functools import partial

from bot.art import draw_chart
from bot.features.match.chat.screens import reveal, rich
from bot.features.match.rules.outline import Ending
from bot.features.match.rules.view import MatchView
from bot.features.match.words import contests, phrases, results
from bot.features.people.chat import names
from bot.features.people.rules.names import plain
from bot.features.terms import words as terms
from bot.locale import Locale
from bot.phrases import date, lines
from bot.telegram.screen import Picture, Screen, paragraphs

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
    title = f"📜 {date(t, match.ended_at)} · {terms.preset_title(t, terms.preset_of(match.terms.rules))}"
    text = lines(title, _sheet(t, match, _MOST_ROUNDS))
    keyboard = [reveal.key_buttons(t, match)]
    if len(text.encode("utf-16-le")) // 2 <= _CAPTION:
        return [Screen(text, keyboard, chart)]
    return [Screen(title, picture=chart), Screen(text, keyboard)]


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
    heading = f"{phrases.mark(match)} <b>{phrases.standing(t, shown, sheet)}</b>"
    return lines(heading, contests.title(t, match), *by_round, state)


def early_ending(t: Locale, match: MatchView, shown: Sequence[str]) -> str | None:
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
