"""A cluster's node that is down or hangs costs no command, and slows no table that lives on another."""

import asyncio

from redis.exceptions import ConnectionError as RedisIsAway

from bot.features.match.store.records import Records
from bot.storage.redis.clients import ServerClient
from bot.telegram.inbound.routes import Pace
from tests.support.game import deals


async def test_a_command_that_is_tried_again_counts_once_against_its_sender(stage, monkeypatch):
    monkeypatch.setattr("bot.telegram.inbound.inbox._RETRY_SECONDS", 0.001)
    await stage.begin()
    records, failures = stage.app.store.of(Records), [RedisIsAway] * 2 * max(Pace.COMMAND.value)
    load = records.load

    async def away_for_long(match_id):
        if failures:
            raise failures.pop()
        return await load(match_id)

    monkeypatch.setattr(records, "load", away_for_long)

    assert "0 : 0" in (await stage.anya.ask(f"/score@{stage.telegram.username}", stage.group)).text


async def test_a_table_does_not_wait_to_learn_what_is_at_the_bottom_of_its_chat(stage, monkeypatch):
    stage.rig(*deals.KNOCK)
    await stage.begin()
    execute = ServerClient.execute_command

    async def hanging(client, *command, **options):
        if any(":bottom:" in str(word) for word in command):
            await asyncio.Event().wait()
        return await execute(client, *command, **options)

    monkeypatch.setattr(ServerClient, "execute_command", hanging)

    await stage.anya.press("Взять")
    assert await stage.anya.chat.wait_for_button("Нок")
