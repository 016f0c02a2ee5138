"""Adds to a counted match what it did to its players' ratings and their head-to-head."""

from dataclasses import replace
from datetime import tzinfo

from bot.durations import day_at
from bot.features.match.rules.outline import Summary
from bot.features.match.rules.record import Record
from bot.features.match.store.deliveries import SEATS
from bot.features.match.store.lists import Lists
from bot.features.match.store.records import Records
from bot.features.ratings.rules.standings import row_of
from bot.features.ratings.store import Standings
from bot.storage import keys
from bot.storage.queue import NOW, JobKind
from bot.storage.store import Store

_LONGEST_HISTORY = 200
"""Outside a group the head-to-head is counted from the two histories, unless one is longer than this."""


async def discount_repeat(store: Store, record: Record, zone: tzinfo) -> Record:
    """Make a match unrated if no round of it was played out, and its pair has had such a win that day.

    It comes before any counting and is stored in the record, so a repeated job finds the same answer.
    """
    first, second = (player.id for player in record.players)
    if record.played or not record.needs_summary or first is None or second is None:
        return record
    if await store.of(Standings).claim_forfeit((first, second), day_at(record.ended_at, zone), record.id):
        return record
    return await _conclude(store, record, Summary(is_repeat=True))


async def sum_up(store: Store, record: Record) -> None:
    first, second = (player.id for player in record.players)
    if first is None or second is None:
        summary = Summary()
    elif record.club is None:
        summary = Summary(head_to_head=await _from_history(store, first, second))
    else:
        summary = await _in_club(store, record, first, second)
    await _conclude(store, record, summary)


async def _conclude(store: Store, record: Record, summary: Summary) -> Record:
    """The commit marks the chats, whose last message waits for it."""

    def decide(latest: Record) -> Record:
        if not latest.needs_summary:
            return latest
        return replace(latest, summary=summary, origin=replace(latest.origin, rated=not summary.is_repeat))

    chats = dict.fromkeys((JobKind.PUBLIC, *SEATS), NOW)
    return await store.of(Records).change(record.id, decide, lambda *_: chats) or record


async def _in_club(store: Store, record: Record, first: int, second: int) -> Summary:
    rows = [row_of(first), row_of(second), row_of(first, second)]
    one, other, duel = await store.of(Standings).read(keys.club(record.club or 0), rows)
    summary = Summary(head_to_head=(duel.wins, duel.matches - duel.wins))
    match one.last_change, other.last_change:
        case (record.id, change), (record.id, others_change) if one.rating and other.rating:
            return replace(summary, ratings=(one.rating, other.rating), changes=(change, others_change))
    return summary  # a later match has been rated already


async def _from_history(store: Store, first: int, second: int) -> tuple[int, int] | None:
    owners = keys.user(first), keys.user(second)
    ours, theirs = [await store.of(Lists).history(owner, _LONGEST_HISTORY + 1) for owner in owners]
    if max(len(ours), len(theirs)) > _LONGEST_HISTORY:
        return None
    shared = await store.of(Records).readable(set(ours) & set(theirs))
    winners = [one.players[one.winner].id for one in shared if one.winner is not None and one.origin.rated]
    return winners.count(first), winners.count(second)
