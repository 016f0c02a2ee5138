"""One thing that can't be read stops nothing else."""

import asyncio
import json

import pytest

from bot.errors import Unreadable
from bot.features.match.store.records import MATCH, Records
from bot.storage import keys
from bot.storage.codec import FORMAT
from tests.support.game import deals

pytestmark = pytest.mark.logs_errors


@pytest.fixture
async def key(stage):
    """Of a match in which Аня is to take the upcard."""
    stage.rig(*deals.KNOCK)
    await stage.begin()
    return keys.key(MATCH.subject((await stage.record()).id))


async def change_record(redis, key, **fields):
    record = json.loads(await redis.hget(key, "record")) | fields
    await redis.hset(key, "record", json.dumps(record, separators=(",", ":")))


async def others_play_on(stage):
    await stage.begin(challenger=stage.boris, opponent=stage.vera)
    await deals.close_round(stage, stage.boris)
    assert stage.group.find("Борис 19 : 0 Вера")
    assert "Борис 19 : 0 Вера" in (await stage.say(stage.boris, "/score")).text


DAMAGE = {
    "cut short": lambda redis, key: redis.hset(key, "record", '{"format":1,"id":"'),
    "not text": lambda redis, key: redis.hset(key, "record", b"\xff\xfe\x00"),
    "no version": lambda redis, key: redis.hset(key, "record", '{"format":Infinity}'),
    "illegal moves": lambda redis, key: change_record(redis, key, moves="aa"),
    "another id": lambda redis, key: change_record(redis, key, id="a" * 16),
    "another revision": lambda redis, key: redis.hset(key, "rev", 99),
    "no revision": lambda redis, key: redis.hdel(key, "rev"),
    "wrong type": lambda redis, key: redis.set(key, "a string"),
}


@pytest.mark.parametrize("damage", DAMAGE.values(), ids=DAMAGE)
async def test_a_damaged_record_is_reported_and_left_as_it_is(stage, key, redis, caplog, damage):
    seed = (await stage.record()).seed
    await damage(redis, key)
    before = await redis.type(key) == "hash" and await redis.hget(key, "record")

    assert "повреждена" in (await stage.press(stage.anya, "Взять")).text
    await stage.advance(120)  # its alarm falls due
    await others_play_on(stage)

    assert before == (await redis.type(key) == "hash" and await redis.hget(key, "record"))
    assert "is damaged" in caplog.text
    assert seed not in caplog.text
    assert "Traceback" not in caplog.text


@pytest.mark.parametrize("moves", ["", "aa", "?"])
async def test_a_damaged_earlier_round_is_reported_where_it_is_needed(stage, key, redis, caplog, moves):
    stage.boris.block()
    await deals.close_round(stage, stage.anya)
    [[_, *outcome]] = json.loads(await redis.hget(key, "record"))["played"]
    await change_record(redis, key, played=[[moves, *outcome]])

    assert "повреждена" in (await stage.press(stage.anya, "Разбор")).text
    stage.boris.unblock()
    await stage.settle()  # his reveal is set aside, and not tried for ever
    assert "round 1 of match" in caplog.text
    assert "Traceback" not in caplog.text


async def test_no_value_in_any_field_gets_past_as_another_kind_of_error(stage, key, redis):
    await deals.close_round(stage, stage.anya)
    stored = await redis.hget(key, "record")
    record, refused = json.loads(stored), 0
    await stage.app.worker.finish(1)

    def spoiled(value):
        yield from (None, -1, 10**30, "?", [], {})
        for name in (
            value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
        ):
            for inner in spoiled(value[name]):
                copy = value.copy()
                copy[name] = inner
                yield copy

    for each in spoiled(record):
        await redis.hset(key, "record", json.dumps(each, separators=(",", ":")))
        try:
            await stage.app.store.of(Records).load(record["id"])
        except Unreadable:
            refused += 1
    assert refused > 200


async def test_a_record_of_a_newer_format_is_refused_and_left_as_it_is(stage, key, redis, caplog):
    await change_record(redis, key, format=FORMAT + 1, players="in a new shape")
    newer = await redis.hmget(key, "record", "rev")

    assert "более новой версией" in (await stage.press(stage.anya, "Взять")).text
    await stage.advance(120)
    await others_play_on(stage)

    assert await redis.hmget(key, "record", "rev") == newer
    assert f"has format {FORMAT + 1}" in caplog.text


@pytest.mark.parametrize("state", ['{"format":1,"board":[]}', b"\xff"])
async def test_a_damaged_delivery_state_costs_only_repeated_messages(stage, key, redis, caplog, state):
    await redis.hset(key, mapping={f"note:{kind}": state for kind in ("seat0", "seat1", "public")})

    await deals.close_round(stage, stage.anya)

    for chat in stage.anya.chat, stage.boris.chat, stage.group:
        assert chat.find("27 − 8 = 19")
    assert "starting it afresh" in caplog.text


@pytest.mark.parametrize("name", ["due", "owed"])
async def test_a_queue_of_the_wrong_type_is_set_aside(stage, key, redis, name):
    names = [keys.tagged(tag, name) for tag in keys.TAGS]
    await redis.mset(dict.fromkeys(names, "a string"))

    while await redis.exists(*(f"{each}:damaged" for each in names)) < len(names):  # noqa: ASYNC110
        await asyncio.sleep(0.05)

    await deals.close_round(stage, stage.anya)
    assert stage.group.find("Аня 19 : 0 Борис")


@pytest.mark.parametrize(
    "update",
    [
        {"message": {"text": "Т♠️ К♠️"}},
        {"message": "Т♠️"},
        {"callback_query": {"from": {"id": [1]}}},
    ],
)
async def test_an_unreadable_update_is_set_aside(stage, caplog, update):
    number = stage.telegram.updates.push(update)["update_id"]

    assert await stage.say(stage.anya, "/start")

    assert not stage.telegram.updates.pending
    assert f"Update {number} is unreadable" in caplog.text
    assert "♠" not in caplog.text


async def test_an_update_of_an_unknown_kind_is_not_quoted(stage, recwarn):
    stage.telegram.updates.push({"message": None, "novelty": "Т♠️"})

    assert await stage.say(stage.anya, "/start")

    assert not [warning for warning in recwarn if "♠" in str(warning.message)]


async def test_an_update_that_hangs_is_set_aside(stage, key, monkeypatch, caplog):
    with monkeypatch.context() as patch:
        patch.setattr("bot.telegram.inbound.intake.LONGEST_SECONDS", 0.1)
        patch.setattr(stage.app.store.queue, "commit", lambda *_: asyncio.Future())
        stage.anya.tap(stage.table(stage.anya).button("Взять"))
        await stage.settle()

    await deals.close_round(stage, stage.anya)

    assert stage.group.find("Аня 19 : 0 Борис")
    assert "is set aside" in caplog.text
