"""The thinking process dies, hangs or is in demand, and everyone still gets an answer."""

import asyncio
import multiprocessing
import os
import random
import signal
from contextlib import closing
from functools import partial

import pytest

from bot.ai import advise, assess
from bot.features.coach.service import coaching
from bot.features.match.service import thinker, thinking
from bot.features.match.service.thinking import CannotThink, Thinking
from bot.game import Action, Move
from bot.game.round import MAX_DISCARDS
from tests.support.game import deals
from tests.support.waiting import until

SORRY = "Попробуйте ещё раз"
PATIENT = 60


def signal_thinker(number):
    [child] = multiprocessing.active_children()
    os.kill(child.pid, number)


@pytest.fixture(autouse=True)
def _no_hurry(monkeypatch):
    monkeypatch.setattr(thinking, "DEADLINES", (PATIENT,) * 3)
    monkeypatch.setattr(coaching, "HINT_SECONDS", PATIENT)
    for ending in multiprocessing.active_children():  # an earlier test's
        ending.join(PATIENT)


@pytest.fixture
async def process():
    with closing(Thinking()) as made:
        yield made


@pytest.fixture
def asked(monkeypatch):
    """The functions that are put to the process, in order."""
    functions, exchange = [], thinking._Process.exchange

    def spy(process, call):
        functions.append(call.func)
        return exchange(process, call)

    monkeypatch.setattr(thinking._Process, "exchange", spy)
    return functions


@pytest.fixture
async def solo(stage):
    """Вера is to discard against the computer, and has had a hint. Аня has a round to review."""
    stage.rig(*deals.KNOCK)
    await stage.begin("раунд")
    await deals.close_round(stage, stage.anya)
    await stage.say(stage.vera, "/play")
    await stage.press(stage.vera, "Мастер")
    await stage.press(stage.vera, "Взять")
    await gets_a_hint(stage)
    return stage


async def gets_a_hint(stage):
    assert "💡" in (await stage.press(stage.vera, "Подсказка")).text


async def gets_a_review(stage):
    reveal = stage.anya.chat.last
    await stage.press(stage.anya, "Разбор")
    assert stage.anya.chat.find("По ходам", after=reveal)


async def gets_the_computers_move(stage):
    await stage.press(stage.vera, "5♥️")
    assert stage.table(stage.vera).find_button("Из колоды")


async def play_the_longest_round(stage):
    """Both only ever take the discard, and throw at random. Returns the round as Аня reviews it."""
    stage.rig(*deals.KNOCK)
    await stage.begin()
    dice, matches, record = random.Random(1), stage.app.services.matches, await stage.record()
    while not record.played:
        legal = record.round.legal_moves()
        move = dice.choice([one for one in legal if one.action is Action.DISCARD] or [Move.parse("take")])
        await matches.play(record.id, record.players[record.round.turn].id, record.number, move, sure=True)
        record = await stage.app.services.match_records.get(record.id)
    await stage.settle()
    return await stage.app.services.coach.past_round(record.id, stage.anya.id, 0)


@pytest.mark.parametrize("mishap", [signal.SIGKILL, signal.SIGSTOP], ids=["killed", "stopped"])
async def test_a_process_that_died_or_hangs_is_replaced(solo, monkeypatch, mishap):
    monkeypatch.setattr(thinking, "DEADLINES", (0.2 if mishap == signal.SIGSTOP else PATIENT, PATIENT))

    for story in gets_a_hint, gets_a_review, gets_the_computers_move:
        await until(lambda: len(multiprocessing.active_children()) == 1)
        signal_thinker(mishap)
        await story(solo)


@pytest.mark.logs_errors
async def test_when_thinking_keeps_failing_the_player_is_told_and_can_ask_again(solo, monkeypatch, caplog):
    with monkeypatch.context() as broken:
        broken.setattr(thinking._Process, "exchange", lambda *_: multiprocessing.Pipe()[0].recv())

        assert SORRY in (await solo.press(solo.vera, "Подсказка")).text
        await solo.press(solo.anya, "Разбор")
        assert SORRY in solo.anya.chat.last.text
        await solo.vera.press("5♥️")
        await until(lambda: any(record.name == "bot.storage.worker" for record in caplog.records))

    await solo.vera.chat.wait_for_button("Из колоды")
    await gets_a_hint(solo)
    await gets_a_review(solo)


@pytest.mark.logs_errors
async def test_a_hint_gives_up_while_its_press_can_still_be_answered(solo, monkeypatch):
    signal_thinker(signal.SIGSTOP)
    with monkeypatch.context() as hurried:
        hurried.setattr(coaching, "HINT_SECONDS", 0.05)
        assert SORRY in (await solo.press(solo.vera, "Подсказка")).text

    signal_thinker(signal.SIGCONT)
    await gets_a_hint(solo)


async def test_25_presses_make_one_review_which_lets_a_hint_and_a_move_go_first(solo, asked):
    past = await play_the_longest_round(solo)
    anya, vera, computer = solo.anya, solo.vera, solo.app.services.computer
    button, last = anya.chat.find_button("Разбор"), anya.chat.last

    signal_thinker(signal.SIGSTOP)  # it holds the first piece until everyone has asked
    for _ in range(25):
        assert not (await anya.press(button)).text
    hint = vera.tap(vera.chat.find_button("Подсказка"))
    await until(lambda: computer.thinking._urgent)
    await vera.press("5♥️")
    await until(lambda: len(computer.thinking._urgent[vera.id]) == 2)
    signal_thinker(signal.SIGCONT)
    await solo.settle()

    assert "💡" in hint.answered.text
    assert asked[:3] == [assess, advise, thinker.choose]
    assert [one.id > last.id for one in anya.chat.bot_messages].count(True) == 1
    decisions = [
        (at.view(0), move) for at, move in zip(past.positions, past.moves, strict=False) if not at.turn
    ]
    assert len(decisions) == MAX_DISCARDS
    assert list((await solo.app.services.coach.review(past)).assessments.values()) == assess(decisions)
    assert asked.count(assess) == 34
    assert thinker.choose not in asked[6:]


async def test_players_take_turns_and_the_urgent_go_first(process):
    answers = []

    async def ask(name, player, urgent):
        answers.append(await process.ask(partial(str, name), player, urgent=urgent))

    await asyncio.gather(
        *(ask(f"review {number}", 1, urgent=False) for number in range(3)),
        ask("other review", 2, urgent=False),
        *(ask(f"hint {number}", 3, urgent=True) for number in range(2)),
        ask("move", 4, urgent=True),
    )

    assert answers == ["hint 0", "move", "hint 1", "review 0", "other review", "review 1", "review 2"]


async def test_a_question_that_kills_the_process_fails_alone(process, asked):
    fatal, harmless = await asyncio.gather(
        process.ask(partial(os._exit, 1), 1, urgent=True),
        process.ask(partial(abs, -7), 2, urgent=True),
        return_exceptions=True,
    )

    assert isinstance(fatal, CannotThink)
    assert harmless == 7
    assert asked == [os._exit, abs, os._exit, os._exit]


async def test_a_questions_own_error_reaches_the_asker_with_no_retry(process, asked):
    with pytest.raises(ValueError, match="seven"):
        await process.ask(partial(int, "seven"), 1, urgent=True)

    assert asked == [int]


async def test_closing_ends_a_process_that_hangs_and_the_waits_for_it(process, asked):
    waits = [asyncio.create_task(process.ask(partial(signal.pause), 1, urgent=True)) for _ in range(2)]
    await until(lambda: asked)

    process.close()

    await asyncio.wait(waits)
    assert all(wait.cancelled() for wait in waits)
    await until(lambda: not multiprocessing.active_children())
