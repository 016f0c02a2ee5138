"""What has to happen once a backup's keys are written.

A backup is of one moment, so to the bot it is the state after a crash. The difference is that the chats have
moved on since.
"""

import asyncio
import logging
import secrets
from collections.abc import Callable, Iterable

from bot.errors import Unreadable
from bot.features.match.rules.record import Record
from bot.features.match.store.deliveries import DELIVERY_STATES, SEATS
from bot.features.match.store.records import MATCH, Records
from bot.features.people.rules.players import Group
from bot.features.restore.store import keyspace, pending
from bot.features.restore.store.pending import PendingRestore, Play, RestoreNews
from bot.features.tournament.rules.record import Tournament
from bot.features.tournament.rules.view import Stage
from bot.features.tournament.store import TOURNAMENT, TournamentRecords
from bot.storage import keys
from bot.storage.queue import JobKind, Task
from bot.storage.store import Store

log = logging.getLogger(__name__)


async def finish(
    store: Store, on_match: Callable[[int], None], lost_since: float | None, kept_days: Iterable[str]
) -> int:
    """Have the chats brought back to the data, and mark it as whole. Returns how many matches are running.

    `lost_since` is when the backup was made, unless nothing has been played since.
    """
    redis, running, live = store.redis, 0, _Live()
    game_time = await keyspace.last_game_time(redis)
    async for batch in keyspace.live_subjects(redis):
        running += sum(await asyncio.gather(*(_redraw(store, one, game_time or 0, live) for one in batch)))
        on_match(running)
    if lost_since is not None and game_time is not None:
        await pending.write(redis, PendingRestore(lost_since, dict.fromkeys(kept_days, "") | live.subjects))
        for task, plays in live.chats.values():
            await pending.leave_news(redis, task, RestoreNews(lost_since, frozenset(plays)))
    await keyspace.mark_whole(redis)
    return running


class _Live:
    """What was going on at the backup, and in which chats."""

    def __init__(self) -> None:
        self.subjects: dict[str, str] = {}
        """As in `PendingRestore`."""
        self.chats: dict[tuple[int, int | None], tuple[Task, set[Play]]] = {}
        """By chat and topic: the one task that will tell it, and what it has going."""

    def add_match(self, match: Record) -> None:
        subject, contest = MATCH.subject(match.id), match.origin.contest
        play: Play = "match" if contest is None else "daily" if contest.kind == "daily" else "tournament"
        self.subjects[subject] = ""
        for kind, player in zip(SEATS, match.players, strict=True):
            if player.id is not None:
                self._chat(player.id, None, Task(subject, kind)).add(play)
        if isinstance(match.venue, Group) and match.origin.public:
            self._chat(match.venue.club, match.venue.topic, Task(subject, JobKind.PUBLIC)).add(play)

    def add_tournament(self, tournament: Tournament) -> None:
        subject = TOURNAMENT.subject(tournament.id)
        self.subjects[subject] = secrets.token_hex(16)
        plays = self._chat(tournament.venue.club, tournament.venue.topic, Task(subject, JobKind.PUBLIC))
        if tournament.stage is Stage.PLAYING:
            plays.add("tournament")

    def _chat(self, chat: int, topic: int | None, task: Task) -> set[Play]:
        return self.chats.setdefault((chat, topic), (task, set()))[1]


async def _redraw(store: Store, subject: str, game_time: float, live: _Live) -> bool:
    """Have a subject's chats redrawn, and add it to `live`. True for a running match."""
    try:
        if keys.kind_of(subject) == TOURNAMENT.name:
            await store.queue.mark(Task(subject, JobKind.PUBLIC), doubt=True)
            tournament = await store.of(TournamentRecords).load(keys.id_of(subject))
            if tournament and tournament.is_live:
                live.add_tournament(tournament)
        if keys.kind_of(subject) != MATCH.name:
            return False
        record = await store.of(Records).load(keys.id_of(subject))
    except Unreadable as error:
        log.warning("%s. It is restored as it was", error)
        live.subjects[subject] = secrets.token_hex(16)  # for a newer version, which can read it
        return False
    if record is None or record.ending:
        return False
    if record.is_playing:
        live.add_match(record)
        await keyspace.resend_tables(store.redis, record, game_time)
    for kind in keyspace.CHATS:
        await store.queue.mark(Task(subject, kind), doubt=True)
    return record.is_playing


async def drop_calls(store: Store, record: Record) -> None:
    """Take back the sound that `finish` gave a match's table, since the match is off."""
    for seat, kind in enumerate(SEATS):
        state = await store.of(Records).delivery_state(record.id, seat)
        if state.calls != record.calls[seat]:
            state.calls = record.calls[seat]
            await store.redis.hset(
                keys.key(MATCH.subject(record.id)), f"note:{kind}", DELIVERY_STATES.dump(state)
            )
