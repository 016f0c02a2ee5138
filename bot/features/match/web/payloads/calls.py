"""The matches that need a player, as a page that shows something else is told of them. They hold no cards."""

import math
from collections.abc import Iterable
from typing import TypedDict

from bot.features.match.rules.outline import Alarm
from bot.features.match.rules.view import MatchView
from bot.features.match.service.tables import Need, need_in
from bot.features.match.words import phrases
from bot.features.people.rules.names import plain
from bot.locale import Locale


class Call(TypedDict):
    id: str
    need: Need
    mark: str
    opponent: str
    clock: int | None
    deadline: float | None
    """Set while the player's own time is running."""


def calls(t: Locale, matches: Iterable[MatchView]) -> list[Call]:
    """The most pressing first. Each view is of the reader's own seat."""
    found = [
        Call(
            id=match.id,
            need=need,
            mark=phrases.mark(match),
            opponent=plain(t, match.players)[1 - match.seat],
            clock=match.terms.clock,
            deadline=match.deadline if need == "move" and match.alarm is not Alarm.OVERDUE else None,
        )
        for match in matches
        if match.seat is not None and (need := need_in(match))
    ]
    return sorted(found, key=lambda call: (call["deadline"] or math.inf, call["clock"] is None, call["id"]))
