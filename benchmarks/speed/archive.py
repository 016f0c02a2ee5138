"""Fills Redis with other people's matches, written in bulk as the bot would have left them.

Each pair of friends has a group with ten matches: nine finished, and one that waits for a move.
"""

import asyncio
import hashlib
import time
from collections import defaultdict
from dataclasses import replace
from functools import cache

from redis.asyncio import Redis
from redis.asyncio.client import Pipeline

from bot.durations import HOUR
from bot.features.match.rules import turns
from bot.features.match.rules.outline import Alarm
from bot.features.match.rules.record import Record
from bot.features.match.store.deliveries import DELIVERY_STATES, SEATS, DeliveryState
from bot.features.match.store.records import MATCH, RECORDS
from bot.features.people.rules.players import Group, Player
from bot.features.ratings import rules as ratings
from bot.features.ratings.rules import AGAINST_PEOPLE, Standing, row_of
from bot.features.terms.rules import Terms
from bot.ids import short_id
from bot.storage import keys
from bot.storage.codec import Codec
from bot.storage.queue import JobKind, Task
from tests.support.game.records import seed_of, sensible_move

PER_GROUP = 10
_GROUPS_AT_ONCE = 50
_STANDINGS = Codec(Standing)
_FRIENDS = Player(name="Александра", aka="Иванова"), Player(name="Константин", aka="kostya_1990")


async def fill(redis: Redis, matches: int) -> None:
    groups = range(matches // PER_GROUP)
    for start in range(0, len(groups), _GROUPS_AT_ONCE):
        pipeline = redis.pipeline(transaction=False)
        for number in groups[start : start + _GROUPS_AT_ONCE]:
            _write_group(pipeline, number)
        await pipeline.execute()
    # So much writing sets off a rewrite of the append-only file, which would compete with what is measured.
    while True:
        await asyncio.sleep(0.2)
        state = await redis.info("persistence")
        if not (state["aof_rewrite_in_progress"] or state["aof_rewrite_scheduled"]):
            return


def people_of(number: int) -> tuple[int, int, int]:
    """The ids of a group and of its two friends. The local Telegram hands out none like them."""
    return -(2 * 10**12) - number, 6 * 10**9 + 2 * number, 6 * 10**9 + 2 * number + 1


def _write_group(pipeline: Pipeline, number: int) -> None:
    club, *friends = people_of(number)
    players = tuple(replace(player, id=user) for player, user in zip(_FRIENDS, friends, strict=True))
    owners, venue, now = [keys.club(club), *map(keys.user, friends)], Group(club, title="Клуб"), time.time()
    lists: dict[str, dict[str, float]] = defaultdict(dict)
    for index, model in enumerate(_models()):
        match_id = short_id(hashlib.sha256(f"{number} {index}".encode()).digest())
        at = now - HOUR * (PER_GROUP - 1 - index)
        record = replace(model, id=match_id, players=players, venue=venue, since=at, pressed=(at, at))
        _write_match(pipeline, replace(record, ended_at=at) if record.ending else record)
        lists["history" if record.ending else "live"][match_id] = at
    for owner in owners:
        for name, members in lists.items():
            pipeline.zadd(keys.key(owner, name), members)

    in_club, own = _standings()
    rows = [*map(row_of, friends), row_of(*friends), row_of(*reversed(friends))]
    pipeline.hset(
        keys.key(owners[0], "standings"), mapping=dict(zip(rows, map(_STANDINGS.dump, in_club), strict=True))
    )
    for seat, owner in enumerate(owners[1:]):
        pipeline.zadd(keys.key(owners[0], "top"), {rows[seat]: in_club[seat].rating})
        pipeline.hset(keys.key(owner, "standings"), AGAINST_PEOPLE, _STANDINGS.dump(own[seat]))
        pipeline.hset(keys.key(owner, "clubs"), str(club), venue.title)


def _write_match(pipeline: Pipeline, record: Record) -> None:
    subject = MATCH.subject(record.id)
    state = DELIVERY_STATES.dump(
        DeliveryState(len(record.played) + 1, board=123_456, drawn="0" * 16, dealt_at=record.since)
    )
    states = {f"note:{kind}": state for kind in (JobKind.PUBLIC, *SEATS)}
    pipeline.hset(keys.key(subject), mapping={"rev": record.rev, "record": RECORDS.dump(record), **states})
    if record.is_playing:
        tag = keys.tag_of(subject)
        pipeline.sadd(keys.tagged(tag, "running"), record.id)
        pipeline.zadd(keys.tagged(tag, "due"), {str(Task(subject, JobKind.CLOCK)): record.since + 18 * HOUR})


@cache
def _models() -> list[Record]:
    """The matches that every group has a copy of, really played."""
    *finished, running = (
        _played(seed, rounds=3 if seed == PER_GROUP - 1 else None) for seed in range(PER_GROUP)
    )
    return [*finished, replace(running, alarm=Alarm.NUDGED)]


def _played(seed: int, rounds: int | None) -> Record:
    record = Record(id="", terms=Terms(), players=_FRIENDS, seed=seed_of(seed), since=0)
    while record.is_playing and len(record.played) != rounds:
        record = replace(turns.play(record, sensible_move(record), now=0), rev=record.rev + 1)
    return record


@cache
def _standings() -> tuple[list[Standing], list[Standing]]:
    in_club, own = [Standing()] * 4, [Standing()] * 2
    for record in _models():
        if record.ending:
            in_club = ratings.count_for_club(record, in_club)
            own = [ratings.count_for_player(record, seat, [row])[0] for seat, row in enumerate(own)]
    return in_club, own
