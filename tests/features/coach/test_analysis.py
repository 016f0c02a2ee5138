"""A finished match is summed up when asked, and for /stats by stored work that gives way to play."""

import asyncio
import json
import math
import re

import pytest

from bot.ai import advise, assess
from bot.features.coach import store as forms
from bot.features.coach.rules import Form
from bot.features.coach.service import analyses
from bot.features.coach.service.analyses import DELAY_SECONDS
from bot.features.coach.store import BACKLOG, Forms
from bot.features.match.chat.presses import AnalysisPress
from bot.features.match.service.thinking import Thinking
from bot.features.match.store.records import MATCH
from bot.game import Move
from bot.game.moves import TAKE
from bot.storage import keys
from tests.support.game import daily, deals
from tests.support.game.forgetting import forget, traces
from tests.support.game.quick import GIN_IN_ONE, command, go_gin, resign, win
from tests.support.waiting import until

WAITING = keys.key(BACKLOG.subject, "matches")


@pytest.fixture(autouse=True)
def asked(stage, monkeypatch):
    """The questions for the thinking process, which are answered here to save starting it."""
    questions = []

    async def think_here(thinking, question):
        questions.append(question)
        return question.call()

    monkeypatch.setattr(Thinking, "_put", think_here)
    monkeypatch.setattr(analyses, "BUSY", math.inf)
    stage.has_backlog = True
    return questions


def analyses_of(stage):
    return stage.app.services.coach._analyses


async def dither(stage):
    """Three cards go round between the players, and Аня throws gin away twice before she wins."""
    stage.rig(*deals.GIN)
    await stage.begin("раунд")
    record, matches = await stage.record(), stage.app.services.matches
    moves = [move for card in ["2d", "2h", "Th"] * 4 for move in (TAKE, Move.parse(f"discard {card}"))]
    for move in *moves, TAKE, Move.parse("knock 2d"):
        await matches.play(record.id, record.players[record.round.turn].id, record.number, move, sure=True)
        record = await stage.app.services.match_records.get(record.id)
    await stage.settle()
    return record


async def test_the_last_rounds_review_sums_the_match_up_and_opens_the_turning_point(stage):
    stage.rig(*deals.GIN[:2], "Kc", "Th")
    await stage.begin("100")
    await stage.play_out()
    anya, record = stage.anya, await stage.record()

    await stage.press(anya, "Разбор")
    review = anya.chat.last
    assert review.text.startswith(f"🔍 Разбор раунда {len(record.played)}")
    assert "Ход 3: Аня удачно берёт из колоды 10♥️ (подходящих было 3 из 31)." in review.text

    await stage.press(anya, "Показать перелом")
    assert re.search("ход 3 из 3\nАня берёт из колоды 10♥️", anya.chat.last.text)

    await stage.press(anya, review.forge(f"review:{record.id}:0"))
    assert "Итоги матча" not in anya.chat.last.text
    await stage.press(anya, "Разбор матча")
    summing_up, caveat = anya.chat.last.text.rsplit("\n", 1)
    assert review.text.endswith(summing_up)
    assert review.text.count(caveat) == 1


async def test_a_resigned_or_old_match_is_summed_up_for_its_players_alone(stage):
    stage.has_backlog = False
    stage.rig(*deals.KNOCK)
    await stage.begin()
    press = AnalysisPress(match=(await stage.record()).id).pack()
    assert "после игры" in (await stage.press(stage.anya, stage.table(stage.anya).forge(press))).text
    await resign(stage, stage.boris)

    assert not stage.group.find_button("Разбор")
    assert "не играете" in (await stage.press(stage.vera, stage.group.last.forge(press))).text
    assert "устарела" in (await stage.press(stage.anya, stage.group.last.forge(press))).text
    await stage.press(stage.boris, "Разбор матча")
    assert "Борис: слишком мало решений" in stage.boris.chat.last.text
    await stage.press(stage.anya, "№ 1", await stage.say(stage.anya, "/history"))
    await stage.press(stage.anya, "Разбор матча", stage.anya.chat.last)
    assert "Итоги матча" in stage.anya.chat.last.text


async def test_a_move_with_a_hint_is_left_out(stage):
    stage.rig(*deals.GIN)
    await stage.say(stage.anya, "/play раунд")
    await stage.press(stage.anya, "Мастер")
    for _ in range(2):
        await stage.press(stage.anya, "Подсказка")
    await go_gin(stage, stage.anya)

    await stage.press(stage.anya, "Разбор")

    assert "Решений с подсказкой: 1" in stage.anya.chat.last.text
    analysis = await analyses_of(stage).of(await stage.record(), stage.anya.id)
    assert analysis.plays[0].decisions == 1


async def test_the_computer_is_not_graded_and_the_coach_is_told_its_level(stage, asked):
    stage.rig(*deals.GIN)
    await stage.say(stage.anya, "/play раунд")
    await stage.press(stage.anya, "Новичок")
    for label in "Подсказка", "Взять", "7♣️", "Да":
        await stage.press(stage.anya, label)
    await stage.play_out()

    await stage.press(stage.anya, "Разбор")

    assert "Компьютер" not in re.search("🎯.*?\n\n", stage.anya.chat.last.text, re.DOTALL)[0]
    analysis = await analyses_of(stage).of(await stage.record(), stage.anya.id)
    assert analysis.plays[0].decisions > analysis.plays[1].decisions == 0
    calls = [question.call for question in asked if question.call.func in (advise, assess)]
    assert {(call.func, call.args[2]) for call in calls} == {(advise, "easy"), (assess, "easy")}


async def test_stats_get_a_match_once_after_a_restart_and_forget_takes_it_away(stage, asked):
    zoya = stage.anya = stage.telegram.user("Зоя", last_name="Незабудкина", username="Zoya_Z")
    stage.group.add(zoya)
    record = await dither(stage)
    assert not asked
    assert "Точность" not in (await stage.say(zoya, "/stats")).text

    await stage.stop()
    await stage.start()
    await stage.advance(DELAY_SECONDS)
    stats = (await stage.say(zoya, "/stats")).text
    assert "Точность за 1 матч" in stats
    assert "Самая частая ошибка: упущенный джин" in stats
    assert "Точность" not in (await command(stage, zoya, "/stats", stage.group)).text

    await analyses_of(stage).expect(record)
    await stage.advance(DELAY_SECONDS)
    assert (await stage.say(zoya, "/stats")).text == stats

    await forget(stage, zoya)
    await analyses_of(stage).of(record, None)  # as if it had been under way
    assert await traces(stage, zoya) == []
    assert "Точность за 1 матч" in (await stage.say(stage.boris, "/stats")).text


async def test_work_that_is_cut_short_is_done_by_the_next_process(stage, monkeypatch):
    await dither(stage)
    with monkeypatch.context() as stuck:
        stuck.setattr(Thinking, "_put", lambda *_: asyncio.Event().wait())
        stuck.setattr("bot.app._FINISH_SECONDS", 0.01)
        await stage.stop()
        stage.skipped += DELAY_SECONDS
        await stage.start()
        await until(lambda: analyses_of(stage)._once.running)
        await stage.stop()

    await stage.start()
    await stage.advance(5)

    assert len(await stage.app.store.of(Forms).of(stage.anya.id)) == 1


async def test_a_busy_bot_leaves_the_backlog_alone_and_owes_nothing(stage, asked, monkeypatch):
    monkeypatch.setattr(analyses, "BUSY", 0)
    await win(stage)
    await win(stage)
    assert not asked
    assert await stage.app.store.redis.zcard(WAITING) == 2
    assert await stage.app.store.queue.backlog() == (0, 0)

    monkeypatch.setattr(analyses, "BUSY", math.inf)
    for _ in range(2):
        await stage.advance(DELAY_SECONDS)
    assert asked
    assert not await stage.app.store.redis.exists(WAITING)


async def test_the_backlog_and_a_players_forms_keep_only_the_latest(stage, monkeypatch):
    monkeypatch.setattr(forms, "MOST_WAITING", 2)
    monkeypatch.setattr(forms, "KEPT", 2)
    store = stage.app.store
    for ended_at in 2, 4, 3, 1:
        await store.of(Forms).add_waiting(f"m{ended_at}", ended_at, stage.wall() + ended_at * 100)
        await store.redis.zadd(keys.key(keys.user(1), "history"), {f"m{ended_at}": ended_at})
        await store.of(Forms).keep(1, f"m{ended_at}", Form(ended_at, 10, 50, {}, 0, 0))

    assert await store.redis.zrange(WAITING, 0, -1) == ["m3", "m4"]
    assert [form.ended_at for form in await store.of(Forms).of(1)] == [3, 4]
    due_at = await store.redis.zscore(keys.tagged(keys.tag_of(BACKLOG.subject), "due"), str(BACKLOG))
    assert due_at == pytest.approx(stage.wall() + 200, abs=50)


@pytest.mark.logs_errors
async def test_a_damaged_match_holds_up_no_other(stage, monkeypatch, caplog):
    monkeypatch.setattr(analyses, "BUSY", 0)
    await dither(stage)
    await dither(stage)
    redis, key = stage.app.store.redis, keys.key(MATCH.subject((await stage.record()).id))
    stored = json.loads(await redis.hget(key, "record"))
    stored["played"][0][0] = "aa"
    await redis.hset(key, "record", json.dumps(stored))

    monkeypatch.setattr(analyses, "BUSY", math.inf)
    for _ in range(2):
        await stage.advance(DELAY_SECONDS)

    assert "is left out of /stats" in caplog.text
    assert len(await stage.app.store.of(Forms).of(stage.anya.id)) == 1


async def test_the_daily_deal_is_summed_up_but_counts_in_no_statistics(stage):
    stage.rig(**GIN_IN_ONE)
    await daily.skip_to(stage, 12)
    await daily.attempt(stage, stage.anya)

    await stage.press(stage.anya, "Разбор 3")

    assert "Итоги матча" in stage.anya.chat.last.text
    assert not await stage.app.store.redis.exists(keys.key(BACKLOG.subject))
