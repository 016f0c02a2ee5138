"""The bot is killed, or Redis goes away. test_chaos.py does both at random moments."""

import asyncio
import itertools
import re
import subprocess

import pytest
from redis.exceptions import ConnectionError as RedisIsAway

from bot.durations import MINUTE
from bot.features.ratings.rules import AGAINST_PEOPLE
from bot.features.ratings.store import Standings
from bot.local_telegram import Fault
from bot.storage import keys
from bot.storage.redis.clients import ServerClient
from tests.support.game import deals, players, quick
from tests.support.servers.process import BotProcess
from tests.support.servers.redis_servers import RedisServer
from tests.support.stage import Stage
from tests.support.waiting import until


def ps(*columns):
    listing = subprocess.check_output(["ps", "-A", "-ww", *(f"-o{name}=" for name in columns)], text=True)
    return [line.split(maxsplit=len(columns) - 1) for line in listing.splitlines()]


def python_children(bot):
    return {
        pid: command
        for pid, parent, command in ps("pid", "ppid", "args")
        if int(parent) == bot.process.pid and "multiprocessing" in command
    }


async def test_the_computers_turn_survives_a_kill_and_its_thinker_does_not(telegram, tmp_path):
    anya = telegram.user("Аня")

    def thinking():
        return any("spawn_main" in command for command in python_children(bot).values())

    with BotProcess(tmp_path, telegram) as bot:
        await bot.start()
        anya.say("/play")
        await anya.press("Мастер")
        await until(lambda: thinking() or players.next_press(anya))
        if not thinking():  # the computer deals
            await anya.press("Пас")
            await until(thinking)
        children = python_children(bot)

        bot.kill()

        await until(lambda: not any(pid in children and "Z" not in state for pid, state in ps("pid", "stat")))
        await bot.start()
        await anya.chat.wait_for(re.compile("Компьютер (пасует|берёт)|Раунд 1:"))


@pytest.fixture
async def fragile(telegram, tmp_path, monkeypatch):
    """A stage in mid-match, and its Redis, which is its own."""
    with RedisServer(tmp_path) as server:
        stage = Stage(telegram, server.url, tmp_path, monkeypatch)
        await stage.start()
        stage.rig(*deals.KNOCK)
        await stage.begin()
        yield stage, server
        await stage.stop()


async def test_while_redis_is_away_a_press_is_told_so_and_a_command_waits(fragile, caplog):
    stage, server = fragile
    server.kill()

    asked = stage.boris.say("/score")
    assert "Попробуйте ещё раз" in (await stage.anya.press("Взять")).text
    await until(lambda: "Redis is away" in caplog.text)
    assert stage.telegram.updates.pending

    server.start()

    await stage.boris.chat.wait_for("Аня 0 : 0 Борис", after=asked)
    await deals.close_round(stage, stage.anya)
    assert stage.group.find("Аня 19 : 0 Борис")
    assert "ERROR" not in caplog.text


async def test_a_reveal_that_goes_out_while_redis_is_away_is_not_repeated(fragile):
    stage, server = fragile
    await stage.press(stage.anya, "Взять")
    slow = stage.telegram.faults.add(Fault.SLOW, method="sendPhoto", chat=stage.boris.chat, seconds=0.3)
    await stage.anya.press("Нок")
    await stage.telegram.until(lambda: slow.hits)

    server.kill()
    await stage.boris.chat.wait_for("27 − 8 = 19")
    await asyncio.sleep(0.1)
    server.start()
    await stage.settle()

    for chat in stage.anya.chat, stage.boris.chat, stage.group:
        assert chat.transcript().count("27 − 8 = 19") == 1
    assert "Раунд 2" in stage.table(stage.boris).text


@pytest.mark.parametrize("lost", ["command", "reply"])
async def test_whichever_call_to_redis_is_lost_a_match_ends_once(stage, monkeypatch, lost):
    exchange, calls_left = ServerClient.execute_command, None

    async def unreliable(client, *command, **options):
        nonlocal calls_left
        calls_left = calls_left and calls_left - 1
        if calls_left != 0:
            return await exchange(client, *command, **options)
        calls_left = None
        if lost == "reply":
            await exchange(client, *command, **options)
        raise RedisIsAway

    monkeypatch.setattr(ServerClient, "execute_command", unreliable)
    monkeypatch.setattr(
        "bot.features.match.chat.screens.reveal.draw_reveal", lambda *_, **__: b""
    )  # only for speed
    stage.rig(**quick.GIN_IN_ONE)
    for matches in itertools.count(1):
        await stage.begin("раунд")
        await stage.press(stage.anya, "Взять", stage.table(stage.anya))
        gin = stage.table(stage.anya).button(quick.GIN)

        calls_left = matches
        answer = await stage.anya.press(gin)
        await until(lambda: stage.app.worker.is_idle)
        every_call_was_tried, calls_left = calls_left is not None, None
        stage.skipped += MINUTE  # past any lease that is left
        if answer.text:
            await stage.anya.press(gin)
        await stage.settle()

        for chat in stage.anya.chat, stage.boris.chat, stage.group:
            assert chat.transcript().count("Аня выигрывает матч") == matches
        assert not players.tables(stage.anya) + players.tables(stage.boris)
        [standing] = await stage.app.store.of(Standings).read(keys.user(stage.anya.id), [AGAINST_PEOPLE])
        assert standing.wins == matches
        if every_call_was_tried:
            break
    assert matches > 20


async def test_an_update_is_confirmed_only_after_its_commit(stage, monkeypatch):
    stage.rig(*deals.KNOCK)
    await stage.begin()
    monkeypatch.setattr("bot.app._FINISH_SECONDS", 0.05)
    await stage.stop()
    await stage.start()
    monkeypatch.setattr(stage.app.store.queue, "commit", lambda *_: asyncio.Future())

    polls = stage.telegram.counts["getUpdates"]
    stage.anya.tap(stage.table(stage.anya).button("Взять"))
    await stage.telegram.until(lambda: stage.telegram.counts["getUpdates"] > polls + 3)
    await stage.stop()
    assert stage.telegram.updates.pending == 1

    await stage.start()
    await stage.anya.chat.wait_for_button("Нок")


@pytest.mark.logs_errors
async def test_a_second_poller_gets_a_clear_line(stage, caplog):
    await stage.telegram.updates.confirmed()
    while "Another process is taking this bot's updates" not in caplog.text:
        await stage.telegram.updates.poll(offset=0, limit=1, seconds=0)
        await asyncio.sleep(0.05)

    assert await stage.say(stage.anya, "/start")
