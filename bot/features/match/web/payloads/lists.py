"""Lists of a player's matches: all of them, and those that need the player. They hold no cards."""

import math
from collections.abc import Iterable, Sequence
from datetime import datetime

from babel.dates import format_date

from bot.features.match.rules.outline import Ending
from bot.features.match.rules.view import MatchView
from bot.features.match.service.tables import need_in, running_deadline
from bot.features.match.words import contests, phrases
from bot.features.people.rules.names import plain
from bot.features.terms import words as terms_words
from bot.locale import Locale
from bot.phrases import duration
from bot.web.gate import Json


def matches(t: Locale, running: Sequence[MatchView], finished: Sequence[MatchView], now: float) -> Json:
    """The page's list of matches. Each view is of the reader's own seat."""
    return {
        "running": [_entry(t, match) | _running(t, match, now) for match in running],
        "finished": [finished_match(t, match) for match in finished],
    }


def finished_match(t: Locale, match: MatchView) -> Json:
    return _entry(t, match) | _finished(t, match)


def _entry(t: Locale, match: MatchView) -> Json:
    assert match.seat is not None
    mine, theirs = match.seat, 1 - match.seat
    level = match.players[theirs].level
    return {
        "id": match.id,
        "mark": phrases.mark(match),
        "opponent": plain(t, match.players)[theirs],
        "is_computer": level is not None,
        "scores": [match.sheet.scores[mine], match.sheet.scores[theirs]],
        "billing": contests.title(t, match) or (level and phrases.level(t, level)),
    }


def _running(t: Locale, match: MatchView, now: float) -> Json:
    sheet, number = match.sheet, len(match.sheet.lines) + 1
    if sheet.rounds:
        progress = t("Round {number} of {rounds}", number=number, rounds=sheet.rounds)
    else:
        progress = t("Round {number}", number=number) + f" · {terms_words.target(t, sheet.rules)}"
    return {
        "state": "mine" if match.turn == match.seat else "theirs",
        "progress": progress,
        "time_left": None if match.deadline is None else _time_left(t, match.deadline - now),
    }


def _time_left(t: Locale, seconds: float) -> str:
    if seconds <= 0:
        return t("The time is up")
    return t("Time left: {duration}", duration=duration(t, seconds))


def _finished(t: Locale, match: MatchView) -> Json:
    if match.winner is None:
        state, outcome = "undecided", t("Drawn") if match.ending is Ending.WON else t("No result")
    elif match.winner == match.seat:
        state, outcome = "won", t("Victory")
    else:
        state, outcome = "lost", t("Defeat")
    day = format_date(datetime.fromtimestamp(match.ended_at, t.zone), "d MMM", t.language)
    # Without it, a win from behind looks like a mistake in the score.
    forfeit = phrases.forfeit(t, match, plain(t, match.players))
    return {"state": state, "outcome": outcome, "progress": day, "forfeit": forfeit}


def news(t: Locale, matches: Iterable[MatchView]) -> Json:
    """What an open page is told: its player's calls, and open challenges, so that a list can follow them."""
    views = list(matches)
    return {"calls": calls(t, views), "challenges": sorted(one.id for one in views if one.is_open)}


def calls(t: Locale, matches: Iterable[MatchView]) -> list[Json]:
    """The matches that need a player, the most pressing first. Each view is of the reader's own seat."""
    found = [
        {
            "id": match.id,
            "need": need,
            "mark": phrases.mark(match),
            "opponent": plain(t, match.players)[1 - match.seat],
            "clock": match.terms.clock,
            # Set while the player's own time is running.
            "deadline": running_deadline(match),
        }
        for match in matches
        if match.seat is not None and (need := need_in(match))
    ]
    return sorted(found, key=lambda call: (call["deadline"] or math.inf, call["clock"] is None, call["id"]))
