"""Presses that come together: each is decided on the same record, and all but one must lose the commit."""

import asyncio

import pytest

from bot.features.match.store.lists import Lists
from bot.features.match.store.records import Records
from bot.storage import keys
from tests.support.game import players
from tests.support.game.quick import GIN, GIN_IN_ONE, both_pass, command, win, wind_up


@pytest.fixture(autouse=True)
def _rigged(stage):
    stage.rig(**GIN_IN_ONE)


@pytest.fixture
def together(stage, monkeypatch):
    """Press at once, and let no one commit until everyone is about to. Returns the toasts."""

    async def press(*presses):
        records, everyone, waiting = stage.app.store.of(Records), asyncio.Event(), []
        commit = records.commit

        async def held(record, due, **how):
            waiting.append(record)
            if len(waiting) == len(presses):
                everyone.set()
            await everyone.wait()
            return await commit(record, due, **how)

        with monkeypatch.context() as patch:
            patch.setattr(records, "commit", held)
            taps = [user.tap(button) for user, button in presses]
            answers = [await tap.answer() for tap in taps]
        await stage.settle()
        return [answer.text or "" for answer in answers]

    return press


async def test_two_people_accept_at_once(stage, together):
    challenge = await command(stage, stage.anya, "/play", stage.group)
    accept = challenge.button("Принять")
    toasts = await together((stage.boris, accept), (stage.vera, accept))

    assert sorted(toasts) == ["", "Этот вызов уже принят."]
    seated, late = (stage.vera, stage.boris) if toasts[0] else (stage.boris, stage.vera)
    assert f"Аня и {seated.name} играют" in challenge.text
    assert not await stage.app.store.of(Lists).live(keys.user(late.id))


async def test_an_accept_and_a_cancel_cannot_both_win(stage, together):
    challenge = await command(stage, stage.anya, "/play", stage.group)
    refused, _ = toasts = await together(
        (stage.boris, challenge.button("Принять")), (stage.anya, challenge.button("Отмена"))
    )
    assert toasts.count("") == 1
    assert ("Вызов отменён" if refused else "Аня и Борис играют") in challenge.text


async def test_a_double_press_plays_one_move(stage):
    await stage.begin()
    await stage.press(stage.anya, "Пас")
    await stage.press(stage.boris, "Пас")
    draw = stage.table(stage.anya).button("Из колоды")
    taps = [stage.anya.tap(draw), stage.anya.tap(draw)]
    assert sorted([(await tap.answer()).text or "" for tap in taps]) == ["", ""]
    await stage.settle()
    assert "В колоде 30 карт" in stage.table(stage.anya).text


async def test_a_double_press_does_not_confirm_a_slip(stage):
    await stage.begin()
    await stage.press(stage.anya, "Взять")
    card = stage.table(stage.anya).button("7♣️")
    await asyncio.gather(stage.anya.tap(card).answer(), stage.anya.tap(card).answer())
    await stage.settle()
    assert stage.table(stage.anya).find_button("Да, сбросить 7♣️")


async def test_both_players_resign_at_once(stage, together):
    await stage.begin()
    await both_pass(stage)
    pair = stage.anya, stage.boris
    toasts = await together(*[(user, (await stage.say(user, "/resign")).button("Да")) for user in pair])
    assert sorted(toasts) == ["", "Этот матч уже закончен."]
    top = await command(stage, stage.vera, "/top", stage.group)
    assert f"\n1. {pair[1 - toasts.index('')].name} — " in top.text
    assert (top.text.count("из 1"), top.text.count(" · 2 очка")) == (2, 1)


async def test_a_winning_move_meets_a_resignation(stage, together):
    stage.rig(**GIN_IN_ONE | {"upcard": "Ks", "stock": "6s"})
    await stage.begin("раунд")
    await both_pass(stage)
    await stage.press(stage.anya, "Из колоды")
    give_up = (await stage.say(stage.boris, "/resign")).button("Да")
    toasts = await together((stage.anya, stage.table(stage.anya).button(GIN)), (stage.boris, give_up))
    assert sorted(toasts) == ["", "Этот матч уже закончен."]
    assert sum("выигрывает матч" in message.text for message in stage.group.messages) == 1


async def test_both_players_press_rematch_at_once(stage, together):
    await win(stage)
    await together(*[(user, user.chat.find_button("Реванш")) for user in (stage.anya, stage.boris)])
    [rematch] = await stage.app.services.match_records.live(keys.club(stage.group.id))
    assert rematch.is_playing
    assert [len(players.tables(user)) for user in (stage.anya, stage.boris)] == [1, 1]


async def test_a_challenge_that_dies_while_it_is_being_listed_stays_on_no_list(stage):
    challenge = await command(stage, stage.anya, "/play", stage.group)
    stale = await stage.record()
    await stage.press(stage.anya, "Отмена", challenge)
    await wind_up(stage)

    await stage.app.services.ledger.enlist_early(stale)
    assert not await stage.app.store.redis.keys("*:live")


async def test_the_computer_cannot_take_the_seat_of_an_invited_friend(stage):
    challenge = await command(stage, stage.anya, "/play", stage.boris.say("Привет", stage.group))
    forged = challenge.forge(f"computer:{(await stage.record()).id}:easy")
    assert "устарела" in (await stage.press(stage.anya, forged)).text
    assert challenge.find_button("Принять")
