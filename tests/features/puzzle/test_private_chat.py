"""Puzzles in the private chat, beside matches, and the mistakes that they are made from."""

import asyncio
import math
import re

import pytest

from bot.ai.puzzles import Theme
from bot.durations import DAY, MINUTE
from bot.features.coach.service import analyses
from bot.features.match.chat.presses import ReviewPress
from bot.features.match.service.thinking import Thinking
from bot.features.puzzle.chat.screens import AnswerPress, MistakePress
from bot.features.puzzle.rules.views import Source
from bot.features.puzzle.store import Notebooks
from bot.game import Move
from tests.support.game import daily, deals, quick
from tests.support.game.forgetting import forget
from tests.support.servers.replicas import two_replicas
from tests.support.snapshot import dump


@pytest.fixture(autouse=True)
def think_here(monkeypatch):
    async def put(thinking, question):
        return question.call()

    monkeypatch.setattr(Thinking, "_put", put)


async def notebook(stage, user):
    return await stage.app.store.of(Notebooks).of(user.id)


async def answers(stage, user):
    """The buttons of a right and a wrong answer to the latest puzzle."""
    dealt = (await notebook(stage, user)).dealt[-1]
    stem = AnswerPress(sitting=dealt.id).pack()
    moves = {one.data.removeprefix(stem): one for one in user.chat.last.buttons if one.data.startswith(stem)}
    by_marking = {Move.parse(move) in dealt.problem.puzzle.right: one for move, one in moves.items() if move}
    return by_marking[True], by_marking[False]


async def blunder(stage):
    """Аня breaks a meld in place of going gin, and goes gin a turn later."""
    stage.rig(*deals.GIN)
    await stage.begin()
    record, services = await stage.record(), stage.app.services
    for move in "take", "discard 7c", "draw", "discard 7s", "take", "knock 2d":
        user_id = record.players[record.round.turn].id
        await services.matches.play(record.id, user_id, record.number, Move.parse(move), sure=True)
        record = await services.match_records.get(record.id)
    await stage.settle()
    return record


async def test_only_the_first_answer_counts_and_no_old_button_answers_the_next_puzzle(stage):
    anya = stage.anya
    first = await stage.say(anya, "/задача нок")
    assert "Задача 1 из 5 · Ждать или нок" in first.text
    right, wrong = await answers(stage, anya)

    await asyncio.gather(anya.press(wrong), anya.press(wrong))
    assert "первый ответ" in (await stage.press(anya, right)).text
    assert "❌ Лучше" in first.text
    assert "вернётся завтра" in first.text
    for _ in range(2):
        await stage.press(anya, "Дальше", first)
    await stage.press(anya, right)

    assert [one.text.splitlines()[0][:15] for one in anya.chat.bot_messages[-2:]] == [
        "🧩 Задача 1 из 5",
        "🧩 Задача 2 из 5",
    ]
    assert all(one.silent for one in anya.chat.bot_messages[-2:])
    book = await notebook(stage, anya)
    assert (book.marks, book.dealt[-1].answer, book.dealt[-1].asked) == ((False,), None, Theme.KNOCK)
    assert "Ждать или нок — 0 из 1" in (await stage.say(anya, "/stats")).text
    assert (await stage.say(anya, "/puzzle что-нибудь")).find_button("Живые пары")
    assert "устарела" in (await stage.press(anya, first.forge(f"pz:{book.dealt[-1].id}:fold"))).text

    await forget(stage, anya)
    assert await notebook(stage, anya) == await notebook(stage, stage.vera)
    await stage.say(anya, "/start puzzle")
    assert "закрыта" in (await stage.press(anya, right)).text


async def test_two_replicas_show_one_puzzle_and_count_one_answer(stage):
    anya = stage.anya
    async with two_replicas(stage) as balancer:
        await anya.ask("/puzzle")
        await stage.settle()
        right, wrong = await answers(stage, anya)
        balancer.accepted.clear()
        await stage.press(anya, wrong)
        assert "первый ответ" in (await stage.press(anya, right)).text

        assert [balancer.accepted[port] for port in balancer.ports] == [1, 1]
        assert (await notebook(stage, anya)).marks == (False,)


async def test_a_match_calls_past_a_puzzle_and_comes_only_by_a_press(stage):
    stage.rig(**quick.GIN_IN_ONE)
    await stage.begin()
    boris = stage.boris
    puzzle = await stage.say(boris, "/puzzle")
    right, _ = await answers(stage, boris)

    await stage.press(stage.anya, "Пас")
    assert ["Открыть матч" in button.label for button in boris.chat.last.buttons] == [True]
    await stage.press(boris, right)
    assert "✅ Верно" in puzzle.text
    assert (await stage.record()).number == 1

    await stage.press(boris, "Дальше", puzzle)
    await stage.press(boris, "Открыть матч", boris.chat.last)
    assert "Ваш ход" in boris.chat.last.text


async def test_a_reviewed_mistake_is_a_puzzle_that_keeps_no_seed_and_no_name(stage):
    anya, record = stage.anya, await blunder(stage)
    assert record.is_playing
    await stage.press(anya, "Разбор")
    review = anya.chat.last
    running = MistakePress(match=record.id, round=1, place=0).pack()
    assert (await stage.press(anya, review.forge(running))).text
    [saved] = (await notebook(stage, anya)).saved
    assert saved.problem.position.played == Move.parse("discard 7c")

    await stage.press(anya, "Найдите ход лучше", review)
    puzzle = anya.chat.last
    assert "из вашего матча" in puzzle.text
    await stage.press(anya, quick.GIN, puzzle)

    assert "✅ Верно" in puzzle.text
    assert "Ваш ход тогда: сбросить 7♣️" in puzzle.text
    assert not (await notebook(stage, anya)).saved
    [stored] = (str(one) for key, one in (await dump(stage.app.store.redis)).items() if ":puzzles" in key)
    for secret in record.seed, "Борис", str(stage.boris.id):
        assert secret not in stored + puzzle.text


async def test_a_reviews_unsure_mistake_is_only_tried(stage, monkeypatch):
    monkeypatch.setattr("bot.ai.puzzles.posing.pose", lambda *_: None)
    await blunder(stage)
    for label in "Разбор", "Найдите ход лучше", re.compile("^7♣"):
        await stage.press(stage.anya, label)

    assert "Тренер советует сбросить 2♦️ и объявить джин" in stage.anya.chat.last.text
    book = await notebook(stage, stage.anya)
    assert (book.saved, book.marks) == ((), ())


async def test_the_backlog_finds_mistakes_but_keeps_none_of_a_forgotten_player(stage, monkeypatch):
    monkeypatch.setattr(analyses, "BUSY", math.inf)
    stage.has_backlog = True
    await blunder(stage)
    await quick.resign(stage, stage.boris)
    anya, record = stage.anya, await stage.record()
    await stage.advance(MINUTE + 1)
    assert "из вашего матча" in (await stage.say(anya, "/puzzle")).text

    await forget(stage, anya)
    # An analysis that read the match before that ends only now.
    late = stage.app.services.analyses
    for listener in late.listeners:
        await listener(record, (await late._findings(record, None)).mistakes)
    assert not [key for key in await dump(stage.app.store.redis) if f"{anya.id}:puzzles" in key]


async def test_a_daily_deal_gives_no_puzzle_until_it_closes(stage, monkeypatch):
    anya = stage.anya
    await daily.quick_days(stage, monkeypatch)
    await daily.begin(stage, anya)
    record, services = await stage.record(), stage.app.services
    for number, move in enumerate(["take", "discard 7c"]):
        await services.matches.play(record.id, anya.id, number, Move.parse(move), sure=True)
    await stage.settle()
    await stage.play_out(anya)
    await stage.press(anya, anya.chat.last.forge(ReviewPress(match=record.id, round=0).pack()))
    assert "Разбор раунда 1" in anya.chat.last.text
    assert not [one for one in anya.chat.last.buttons if "Найдите" in one.label]
    press = MistakePress(match=record.id, round=0, place=1).pack()

    assert "ещё играют" in (await stage.press(anya, anya.chat.last.forge(press))).text
    await stage.say(anya, "/puzzle")
    assert (await notebook(stage, anya)).dealt[-1].source is Source.STOCK
    await stage.press(anya, (await answers(stage, anya))[0])

    await stage.advance(DAY)
    assert "из вашего матча" in (await stage.say(anya, "/puzzle")).text
