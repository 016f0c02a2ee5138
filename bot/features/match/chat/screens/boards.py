"""What each chat should have been shown of a match by now."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from bot.features.match.chat.screens import challenge, opening, reveal
from bot.features.match.chat.screens.table import table
from bot.features.match.chat.screens.watching import watch_button
from bot.features.match.rules.outline import Ending, Inline
from bot.features.match.rules.view import MatchView
from bot.features.match.words import phrases
from bot.features.people.chat import names
from bot.features.people.rules.players import Player
from bot.game import Seat
from bot.locale import Locale
from bot.phrases import lines
from bot.telegram.screen import Screen, paragraphs


def announcements(
    t: Locale,
    match: MatchView,
    after_round: Callable[[int], MatchView],
    *,
    private: bool,
    reveals: bool = True,
    scorecard: Callable[[Locale, MatchView], Screen] | None = None,
) -> list[Callable[[], Screen | None]]:
    """The messages that are sent once and stay. The list only ever grows at its end.

    Without `reveals` a round keeps its place and gives no message, so that a chat can change its mind.
    """

    def round_end(index: int) -> Screen | None:
        seen = after_round(index)
        if reveals:
            return reveal.reveal(t, seen, private=private)
        return reveal.early_end(t, seen) if seen.ending else None

    if match.offer:
        return []
    news: list[Callable[[], Screen | None]] = (
        [partial(opening.opening, t, match, private=True)] if private else []
    )
    news += (partial(round_end, index) for index in range(len(match.sheet.lines)))
    if match.origin.has_scorecard:
        news += [partial(scorecard, t, match)] if match.scorecard and scorecard else []
    elif match.ending not in (None, Ending.WON):
        news.append(partial(reveal.early_end, t, match))
    return news


def private_board(
    t: Locale,
    match: MatchView,
    recent: Mapping[str, Player] | None = None,
    waiting: Sequence[MatchView] = (),
    *,
    is_newcomer: bool = False,
) -> Screen | None:
    """The message that is edited in place in a player's chat, if there should be one."""
    if match.offer:
        return challenge.private(t, match, match.offer, recent, is_newcomer=is_newcomer)
    return None if match.ending else table(t, match, waiting, is_newcomer=is_newcomer)


def public_board(t: Locale, match: MatchView, absent: Sequence[Seat]) -> Screen:
    """The challenge, and later the heading. An inline message stands alone, so it keeps the score too."""
    if match.offer:
        return challenge.public(t, match, match.offer)
    inline = isinstance(match.venue, Inline)
    first = opening.opening(t, match)
    text = paragraphs(first.text, _progress(t, match) if inline else None)
    if match.ending and inline:
        return Screen(text, [reveal.rematch_buttons(t, match), *first.keyboard, reveal.key_buttons(t, match)])
    if match.ending:
        return first
    keyboard = [opening.my_cards(t, match), watch_button(t, match.ticket), *first.keyboard]
    return Screen(lines(text, opening.absentees(t, match, absent)), keyboard)


def _progress(t: Locale, match: MatchView) -> str:
    shown, sheet = names.shown(t, match.players), match.sheet
    return lines(
        phrases.round_result(t, len(sheet.lines), sheet.lines[-1], shown) if sheet.lines else None,
        f"<b>{phrases.standing(t, shown, sheet)}</b>",
        reveal.final_result(t, match, shown) if match.ending else None,
    )
