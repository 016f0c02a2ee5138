"""The chat of a player who has the match open in the Mini App."""

import asyncio
from unittest.mock import AsyncMock

import pytest
from redis.exceptions import ConnectionError as RedisConnectionError

from bot.features.match.rules.outline import Alarm
from bot.features.match.service.feeds import table as table_feed
from bot.features.match.store.presence import PRESENCE_SECONDS, MatchSeat, Presences
from bot.features.match.store.records import MATCH, Records
from bot.storage import keys
from tests.support.game import players, quick
from tests.support.pages import eventually


async def here(stage, match):
    """The seats that are present, once the pages have done all that they are going to."""
    for _ in range(3):
        await asyncio.sleep(0.01)
        await eventually(lambda: not any("Feed._catch_up" in repr(task) for task in asyncio.all_tasks()))
        await stage.settle()
    stored = await stage.app.store.redis.hkeys(keys.key(MATCH.subject(match)))
    return {int(field[-1]) for field in stored if field.startswith(("here:", "until:"))}


async def wait_at(stage, match, seconds, *pages):
    """Let time pass with these pages alive."""
    for _ in range(seconds // 30):
        await stage.advance(30)
        for page in pages:
            await page.ping()
        await stage.app.services.watchers.sweep()
        await here(stage, match)


async def leave(stage, match, page):
    await page.socket.close()
    await here(stage, match)


@pytest.fixture
def calls(stage):
    """The calls since it was last asked that sent or changed a message, as (method, chat, sounds)."""
    last = [0.0]

    def calls():
        made = [call for call in stage.telegram.calls if call.at > last[0] and call.chat_id]
        last[0] = made[-1].at if made else last[0]
        return [
            (call.method, call.chat_id, call.method[:4] == "send" and not _is_silent(call)) for call in made
        ]

    return calls


def _is_silent(call):
    return str(call.params.get("disable_notification")).lower() == "true"


def sounds(made):
    return [chat for _, chat, sound in made if sound]


async def test_with_both_here_a_round_costs_no_call_and_each_chat_is_right_on_leaving(
    stage, match, visit, calls
):
    anya, boris = visit(stage.anya), visit(stage.boris)
    hers, his = await anya.open(match), await boris.open(match)
    assert await here(stage, match) == {0, 1}
    calls()
    await anya.play(match, "take", "discard Kc")
    await boris.play(match, "draw", "discard Ks")
    await anya.play(match, "draw", "discard Jh")
    await anya.post(f"matches/{match}/reactions", reaction=0)
    await wait_at(stage, match, 60, hers, his)
    assert (await stage.record()).alarm is Alarm.NUDGED
    assert calls() == []
    assert {table["number"] for table in his.tables} <= {0, 2, 3, 4, 6}, "a pick-up isn't shown by itself"

    await leave(stage, match, hers)
    assert calls() == [("editMessageText", stage.anya.id, False)]
    assert not players.moves_on(stage.table(stage.anya))
    await his.socket.send_json({"type": "watch", "match": match, "visible": False})
    assert await here(stage, match) == set()
    assert sounds(calls()) == [stage.boris.id]
    assert stage.table(stage.boris).find_button("Взять В♥")


async def test_a_call_that_was_answered_here_makes_no_sound_later(stage, match, visit, calls):
    anya = visit(stage.anya)
    page = await anya.open(match)
    await wait_at(stage, match, 60, page)
    assert (await stage.record()).alarm is Alarm.NUDGED
    await anya.play(match, "pass")
    await here(stage, match)
    calls()
    await leave(stage, match, page)
    assert calls() == [("editMessageText", stage.anya.id, False)]


async def test_a_turn_shown_here_runs_its_clock_before_the_chat_shows_it(stage, match, visit):
    await quick.both_pass(stage)
    page = await visit(stage.boris).open(match)
    await here(stage, match)
    await quick.draw_and_discard(stage, stage.anya)
    await page.reaches(4)
    await here(stage, match)
    await wait_at(stage, match, 60, page)
    assert not players.moves_on(stage.table(stage.boris))
    await wait_at(stage, match, 60, page)
    await visit(stage.anya).post(f"matches/{match}/claim")
    await stage.settle()
    assert (await stage.record()).winner == 0


@pytest.mark.parametrize(("clock", "quiet"), [("2 минуты", 60), ("", 150)])
async def test_a_page_that_no_one_attends_lets_the_chat_call_its_player(stage, visit, calls, clock, quiet):
    stage.rig(**quick.GIN_IN_ONE)
    await stage.begin(clock)
    match, anya = (await stage.record()).id, visit(stage.anya)
    page = await anya.open(match)
    await here(stage, match)
    calls()
    await wait_at(stage, match, quiet, page)
    assert calls() == []
    await wait_at(stage, match, 30, page)
    assert sounds(calls()) == [stage.anya.id]

    await anya.play(match, "pass")
    assert await here(stage, match) == {0}


async def test_whoever_has_turned_to_the_chat_is_called_there_though_the_page_is_open(
    stage, match, visit, calls
):
    page = await visit(stage.anya).open(match)
    await wait_at(stage, match, 60, page)
    calls()
    await stage.say(stage.anya, "/hand")
    assert sounds(calls()) == []

    await stage.press(stage.anya, "Пас", stage.table(stage.anya))
    await stage.press(stage.boris, "Пас", stage.table(stage.boris))
    await here(stage, match)
    calls()
    await wait_at(stage, match, 60, page)
    assert sounds(calls()) == [stage.anya.id]


async def test_a_renewal_puts_off_only_the_wait_for_the_presence_to_run_out(stage, match, visit):
    page = await visit(stage.boris).open(match)
    await here(stage, match)
    redis, task = stage.app.store.redis, MatchSeat(match, 1).task
    due = keys.tagged(keys.tag_of(task.subject), "due")

    async def due_after_a_ping():
        await page.ping()
        await stage.app.services.watchers.sweep()
        return await redis.zscore(due, str(task))

    assert await redis.zscore(due, str(task)) < await due_after_a_ping()
    await redis.zadd(due, {str(task): (sooner := stage.wall() + 20)})
    assert await due_after_a_ping() == sooner


@pytest.mark.parametrize("seconds", [0, 210])
async def test_a_rematch_is_silent_while_the_result_is_fresh_on_the_page(stage, match, visit, calls, seconds):
    anya, boris = visit(stage.anya), visit(stage.boris)
    pages = await anya.open(match), await boris.open(match)
    await here(stage, match)
    await anya.post(f"matches/{match}/resign")
    await here(stage, match)
    await wait_at(stage, match, seconds, *pages)
    calls()
    await anya.post(f"matches/{match}/rematch")
    await stage.settle()
    await stage.press(stage.boris, "Принять", stage.boris.chat.last)
    assert (await stage.record()).is_playing
    called = [chat for chat in sounds(calls()) if chat != stage.group.id]
    assert called == ([stage.boris.id, stage.anya.id] if seconds else [])


async def test_a_page_that_is_dead_starts_no_clock_and_soon_gives_way_to_the_chat(stage, match, visit):
    await visit(stage.boris).open(match, autoping=False)
    await here(stage, match)
    await stage.press(stage.anya, "Пас", stage.table(stage.anya))
    assert await here(stage, match) == {1}
    assert (await stage.app.store.of(Records).delivery_state(match, 1)).shown != 1

    await stage.advance(table_feed.ANSWER_SECONDS + 1)
    await stage.app.services.watchers.sweep()
    assert await here(stage, match) == set()
    assert stage.table(stage.boris).find_button("Пас")
    assert (await stage.app.store.of(Records).delivery_state(match, 1)).shown == 1


async def test_a_presence_that_its_replica_never_ended_runs_out(stage, match, visit, calls):
    page = await visit(stage.boris).open(match)
    await wait_at(stage, match, 90, page)
    await stage.stop()
    assert await page.closed() == 1001
    await stage.start()
    await stage.press(stage.anya, "Пас", stage.table(stage.anya))
    assert await here(stage, match) == {1}
    assert not players.moves_on(stage.table(stage.boris))

    calls()
    await stage.advance(PRESENCE_SECONDS)
    assert await here(stage, match) == set()
    assert sounds(calls()) == [stage.boris.id]
    assert stage.table(stage.boris).find_button("Пас")


async def test_whoever_uses_the_chat_with_the_page_open_has_it_until_they_move_on_the_page(
    stage, match, visit, calls
):
    anya, boris = visit(stage.anya), visit(stage.boris)
    await anya.open(match)
    await here(stage, match)
    await stage.press(stage.anya, "Взять", stage.table(stage.anya))
    await anya.play(match, "discard Kc")
    await boris.play(match, "draw", "discard Ks")
    await here(stage, match)

    await stage.advance(10)
    assert "устарела" in (await stage.press(stage.anya, "Д♦", stage.table(stage.anya))).text
    assert stage.table(stage.anya).find_button("Взять К♠")

    await anya.play(match, "draw")
    await here(stage, match)
    calls()
    assert "🆕" in str(players.moves_on(await stage.say(stage.anya, "/hand")))
    assert sounds(calls()) == []


async def test_a_page_that_closes_leaves_the_presence_of_the_one_that_replaced_it(stage, match, visit):
    old = await visit(stage.boris).open(match)
    await here(stage, match)
    new = await visit(stage.boris).open(match)
    await here(stage, match)
    await leave(stage, match, old)
    assert await here(stage, match) == {1}

    await leave(stage, match, await visit(stage.boris).open(match))
    await wait_at(stage, match, 30, new)
    assert await here(stage, match) == {1}


async def test_a_result_seen_here_comes_to_the_chat_silently(stage, visit, calls):
    stage.rig(**quick.GIN_IN_ONE)
    await stage.begin("раунд")
    match = (await stage.record()).id
    await visit(stage.boris).open(match)
    await here(stage, match)
    calls()
    await quick.go_gin(stage, stage.anya)
    await here(stage, match)
    assert "выигрывает матч" in stage.boris.chat.last.text
    assert not players.tables(stage.boris)
    assert stage.boris.id not in sounds(calls())


async def test_someone_who_is_forgotten_loses_the_page_and_leaves_no_presence(stage, match, visit):
    page = await visit(stage.boris).open(match)
    assert await here(stage, match) == {1}
    await stage.press(stage.boris, "Да", await stage.say(stage.boris, "/forget"))
    await quick.wind_up(stage)
    await page.until(lambda: page.messages[-1].get("error") == "not_found")
    assert await here(stage, match) == set()


async def test_a_page_that_closes_while_redis_is_away_gives_the_chat_back_soon(
    stage, match, visit, monkeypatch
):
    page = await visit(stage.boris).open(match)
    await here(stage, match)
    await stage.press(stage.anya, "Пас", stage.table(stage.anya))
    assert not players.moves_on(stage.table(stage.boris))

    with monkeypatch.context() as outage:
        outage.setattr(Presences, "leave", away := AsyncMock(side_effect=RedisConnectionError))
        await page.socket.close()
        await eventually(lambda: away.called)
    await stage.app.services.watchers.sweep()

    assert await here(stage, match) == set()
    assert stage.table(stage.boris).find_button("Пас")
