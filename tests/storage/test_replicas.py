"""Replicas of the bot behind one address, on one Redis."""

import asyncio
import json
import sys
import time
from dataclasses import replace

from bot.durations import DAY
from bot.features.match.store.deliveries import SEATS
from bot.features.match.store.records import MATCH, Records
from bot.local_telegram import Fault
from bot.storage import keys
from bot.storage.queue import LEASE_SECONDS, NOW, JobKind, Task
from bot.storage.store import Store
from tests.support.game import deals, players
from tests.support.servers.process import BotProcess
from tests.support.servers.replicas import Balancer, metrics, post, two_replicas

# A real clock or computer job is over too soon for a kill to land in it.
BOT_WITH_ENDLESS_JOBS = """
import asyncio
from bot.cli import main
from bot.features.match.service.computer import Computer
from bot.features.match.service.turn_clocks import TurnClocks
TurnClocks.run = Computer.run = lambda *_: asyncio.Event().wait()
main([])
"""


async def test_two_replicas_play_a_match_between_them_and_say_everything_once(stage):
    async with two_replicas(stage) as balancer:
        await stage.begin("25")
        await stage.play_out()

        record = await stage.record()
        assert max(record.sheet.scores) >= 25
        for chat in stage.group, stage.anya.chat, stage.boris.chat:
            assert sum(message.photo is not None for message in chat.messages) == len(record.played)
        presses = [(await metrics(port))["gin_presses_total"] for port in balancer.ports]
        assert min(presses) >= sum(presses) // 3 > 0


async def test_a_press_that_reaches_both_replicas_at_once_is_one_move(stage):
    stage.rig(*deals.KNOCK)
    async with two_replicas(stage) as balancer:
        await stage.begin()
        balancer.accepted.clear()

        stage.anya.tap(stage.table(stage.anya).button("Взять"))
        # Telegram would keep one person's presses in order, so the twin is posted past its queue.
        twin, secret = json.dumps(stage.telegram.updates.recent[-1]), stage.telegram.updates.webhook.secret
        assert await post(balancer.url, twin, secret) == 200
        await stage.settle()

        assert [balancer.accepted[port] for port in balancer.ports] == [1, 1]
        assert (await stage.record()).number == 1
        assert len(players.hand_on(stage.table(stage.anya))) == 11


async def test_a_replica_that_stops_leaves_the_webhook_to_the_other(stage):
    async with two_replicas(stage):
        await stage.stop()

        for _ in range(3):
            assert await stage.anya.ask("/help")


async def test_a_killed_replicas_delivery_clock_and_computer_turn_are_finished_by_the_other(
    stage, redis, redis_url, tmp_path
):
    anya, boris, vera, telegram = stage.anya, stage.boris, stage.vera, stage.telegram
    await stage.begin()
    await stage.say(vera, "/play")
    await stage.press(vera, "Новичок")
    challenge = await stage.say(boris, f"/play@{telegram.username}", stage.group)
    duel, solo, unanswered = [await stage.record(user) for user in (anya, vera, boris)]
    mover, store = (anya, boris)[duel.round.turn], Store(redis, time.time)
    await stage.stop()

    async with Balancer() as balancer:
        command = [sys.executable, "-c", BOT_WITH_ENDLESS_JOBS]
        with BotProcess(
            tmp_path, telegram, command=command, redis_url=redis_url, **balancer.settings(0)
        ) as bot:
            await bot.start()
            while not (await store.of(Records).load(solo.id)).computer_to_move:
                await vera.press(await vera.chat.until(lambda: players.next_press(vera)))
            await store.of(Records).commit(
                replace(unanswered, since=unanswered.since - DAY), {JobKind.CLOCK: NOW}
            )
            hang = telegram.faults.add(
                Fault.HANG_BEFORE, method="editMessageText", chat=mover.chat, share=1, seconds=60
            )
            await mover.press("Взять")
            await telegram.until(lambda: hang.hits)
            held = [
                Task(MATCH.subject(duel.id), SEATS[duel.round.turn]),
                Task(MATCH.subject(solo.id), JobKind.COMPUTER),
                Task(MATCH.subject(unanswered.id), JobKind.CLOCK),
            ]
            for task in held:
                while not await redis.hget(keys.key(task.subject), f"lease:{task.kind}"):  # noqa: ASYNC110
                    await asyncio.sleep(0.02)
            bot.kill()
            hang.off()

        for task in held:
            due = await redis.zscore(keys.tagged(keys.tag_of(task.subject), "due"), str(task))
            assert due <= time.time() + LEASE_SECONDS
        await stage.start(**balancer.settings(1))

        await mover.chat.until(lambda: len(players.hand_on(stage.table(mover))) == 11)
        await stage.group.until(lambda: not challenge.find_button("Принять"))
        await stage.settle()
        assert not (await store.of(Records).load(solo.id)).computer_to_move
        assert await stage.move(vera)
        assert await stage.move(mover)
