"""A tournament through lost calls to Redis, and on two replicas."""

import asyncio
import itertools
import time
from contextlib import suppress
from functools import partial

import pytest
from redis.exceptions import ConnectionError as RedisIsAway

from bot.features.match.store.lists import Lists
from bot.features.people.rules.players import Club, Group, Player, Profile
from bot.features.terms.rules import Terms
from bot.features.tournament.rules.games import System
from bot.features.tournament.rules.view import Stage
from bot.features.tournament.service.changes import TournamentChanges
from bot.features.tournament.service.tournaments import Caller, Tournaments
from bot.features.tournament.store import TournamentRecords
from bot.refusals import Refused
from bot.storage import keys
from bot.storage.redis.clients import ServerClient
from bot.storage.redis.connection import open_redis
from bot.storage.store import Store
from tests.support.game import cups, quick
from tests.support.servers.replicas import two_replicas

pytestmark = pytest.mark.usefixtures("no_reveals")
no_reveals = cups.no_reveals


@pytest.mark.parametrize("lost", ["command", "reply"])
async def test_whichever_call_to_redis_is_lost_no_one_is_paired_twice(stage, monkeypatch, lost):
    """Every call of a tournament's own jobs fails once, the first time that it is made."""
    exchange, tried = ServerClient.execute_command, set()
    counts = {}

    async def unreliable(client, *call, **options):
        task = asyncio.current_task()
        if task in counts:
            key = (counts[task][0], next(counts[task][1]))
            if key not in tried:
                tried.add(key)
                if lost == "reply":
                    await exchange(client, *call, **options)
                raise RedisIsAway
        return await exchange(client, *call, **options)

    def watched(job):
        async def run(lease):
            counts[asyncio.current_task()] = (lease.task.kind, lease.stored["rev"]), itertools.count()
            try:
                return await job(lease)
            finally:
                del counts[asyncio.current_task()]

        return run

    users = cups.cast(stage, 3)
    post = await cups.sign_up(stage, users, "вылет")
    monkeypatch.setattr(ServerClient, "execute_command", unreliable)
    monkeypatch.setattr("bot.storage.worker._AWAY_SECONDS", 0.001)
    monkeypatch.setattr("bot.storage.queue.LEASE_SECONDS", 0.3)
    jobs = stage.app.worker.jobs["tournament"]
    stage.app.worker.jobs["tournament"] = {kind: watched(job) for kind, job in jobs.items()}

    await stage.press(stage.anya, "Начать", post)
    tournament = await cups.play_out(stage)

    assert [[game.winner for game in tour] for tour in tournament.tours] == [[0, 1], [0]]
    assert await stage.app.store.of(Lists).history_length(keys.club(stage.group.id)) == 2
    assert not await stage.app.store.of(Lists).live(keys.club(stage.group.id))
    for text in "полуфинал", "Турнир, финал", "выигрывает турнир":
        assert stage.group.transcript().count(text) == 1
    assert len(tried) > 30


@pytest.mark.parametrize("lost", ["command", "reply"])
async def test_whichever_call_to_redis_is_lost_one_sign_up_opens_and_starts_once(
    redis_url, tmp_path, monkeypatch, lost
):
    exchange, calls_left = ServerClient.execute_command, None

    async def unreliable(client, *call, **options):
        nonlocal calls_left
        calls_left = calls_left and calls_left - 1
        if calls_left != 0:
            return await exchange(client, *call, **options)
        calls_left = None
        if lost == "reply":
            await exchange(client, *call, **options)
        raise RedisIsAway

    async def persist(step, call):
        """As a person does when told to try again. Returns whether that call was made at all."""
        nonlocal calls_left
        calls_left = call
        with suppress(RedisIsAway):
            await step()
        was_made, calls_left = calls_left is None, None
        with suppress(Refused):
            await step()
        return was_made

    async with open_redis(redis_url, tmp_path) as redis:
        store, club = Store(redis, time.time), Club(-1, -1, Profile())
        tournaments = Tournaments(store, TournamentChanges(store, is_paced=False), is_admin=None)
        monkeypatch.setattr(ServerClient, "execute_command", unreliable)
        for call in itertools.count(1):
            venue = Group(-1, topic=call)
            made = [await persist(partial(tournaments.open, venue, Player(1), System.LEAGUE, Terms()), call)]
            [opened] = await tournaments.live_at(venue)
            for user_id in 1, 2, 3:
                made.append(
                    await persist(
                        partial(tournaments.join, opened.id, Caller(user_id, club), Player(user_id)), call
                    )
                )
                made.append(await persist(partial(tournaments.confirm, opened.id, user_id), call))
            made.append(await persist(partial(tournaments.start, opened.id, Caller(1)), call))

            [started], _ = await store.of(TournamentRecords).live_at(venue)
            assert (started.serial, started.stage, started.user_ids) == (1, Stage.PLAYING, {1, 2, 3})
            assert len(started.entrants) == 3
            if not any(made):
                break
    assert call > 4


async def test_two_replicas_open_one_sign_up_and_run_it_once(stage):
    stage.rig(**quick.GIN_IN_ONE)
    users = cups.cast(stage, 4)
    async with two_replicas(stage) as balancer:
        for user in users:
            user.say(f"/tournament@{stage.telegram.username} вылет раунд", stage.group)
        await stage.group.until(lambda: stage.group.transcript().count("уже идёт запись") == 3)
        post = await stage.group.wait_for("Пока никого")
        await asyncio.gather(*(user.press("Участвовать", post) for user in users))
        await stage.group.until(lambda: "4 игрока" in post.text)
        start = post.button("Начать")
        await asyncio.gather(stage.anya.press(start), stage.anya.press(start))
        tournament = await cups.play_out(stage)
        await stage.group.wait_for("выигрывает турнир")

    assert all(balancer.accepted[port] for port in balancer.ports)
    assert len(tournament.podium) == 3
    assert await stage.app.store.of(Lists).history_length(keys.club(stage.group.id)) == 3
    for text in "Правила:", "полуфинал", "Турнир, финал", "выигрывает турнир":
        assert stage.group.transcript().count(text) == 1
