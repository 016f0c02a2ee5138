"""With several matches in one chat, nothing takes the place of a table on which its player has a move."""

import random
import re
from dataclasses import replace

import aiohttp
import pytest

from bot.durations import MINUTE
from bot.features.match.chat.delivery import private_chat
from bot.features.match.rules.start import MARKS
from bot.features.match.store.deliveries import SEATS, delivery_state
from bot.features.match.store.presence import MatchSeat, Presence, Presences
from bot.features.match.store.records import MATCH
from bot.storage import keys
from bot.storage.queue import Task
from bot.telegram.signer import Signer
from tests.support.game import deals, players, quick
from tests.support.pages import Visitor, app_settings

OPEN = re.compile("Открыть")


@pytest.fixture(autouse=True)
def _rigged(stage, monkeypatch):
    stage.rig(*deals.KNOCK)
    monkeypatch.setattr(private_chat, "SECOND_TAP_SECONDS", 0)


def spots(user):
    """What the buttons of the chat's last message do, from the bottom row up."""
    return [[button.data for button in row] for row in reversed(user.chat.last.rows)]


def assert_same_spots(user, before):
    assert spots(user)[: len(before)] == before


async def two_matches(stage, words=""):
    """Борис is to move against Аня, who is to move at the bottom table, against Вера."""
    await stage.begin(words, stage.boris, stage.anya)
    await stage.begin("", stage.anya, stage.vera)
    assert "Вера" in stage.anya.chat.last.text


@pytest.mark.parametrize("own_moves", [[], ["Взять"]])
@pytest.mark.parametrize("their_moves", [["Пас"], ["Взять", "Нок"]])
async def test_a_turn_elsewhere_is_a_line_and_its_table_comes_after_ones_move(stage, own_moves, their_moves):
    anya = stage.anya
    await two_matches(stage)
    for label in own_moves:
        await stage.press(anya, label, anya.chat.last)
    before = spots(anya)

    for label in their_moves:
        await stage.press(stage.boris, label)

    assert_same_spots(anya, before)
    assert "Борис ждёт вашего хода · срок" in anya.chat.last.text.splitlines()[0]
    heard = len(anya.chat.sounds)
    await stage.press(anya, "Д♣️" if own_moves else "Пас", anya.chat.last)
    assert re.match("Ваш ход.*\n.*Борис", anya.chat.last.text)
    assert bool(anya.chat.find("Раунд 1: нок")) == ("Нок" in their_moves)
    assert len(anya.chat.sounds) == heard
    assert not [table for table in players.tables(anya) if "🔔" in table.text]


async def test_a_call_from_elsewhere_sends_the_same_table_anew_and_its_clock_runs(stage):
    anya = stage.anya
    await two_matches(stage, "2 минуты")
    await stage.advance(MINUTE + 1)
    before, heard = spots(anya), len(anya.chat.sounds)

    await stage.press(stage.boris, "Пас")

    assert anya.chat.sounds[heard:] == [anya.chat.last]
    assert "Борис ждёт вашего хода" in anya.chat.last.text.splitlines()[0]
    assert_same_spots(anya, before)
    await stage.advance(2 * MINUTE + 1)
    assert anya.chat.sounds[heard + 2 :] == [anya.chat.last]  # after the reminder, the end
    assert "Другой матч окончен" in anya.chat.last.text.splitlines()[0]
    assert_same_spots(anya, before)


async def test_the_lines_button_changes_tables_and_the_first_waits_in_its_turn(stage):
    anya = stage.anya
    await two_matches(stage)
    await stage.press(stage.boris, "Пас")
    heard = len(anya.chat.sounds)

    for waiting in "Вера", "Борис":
        button = anya.chat.last.button(OPEN)
        for _ in range(2):
            assert not (await stage.press(anya, button)).text
        assert f"{waiting} ждёт вашего хода" in anya.chat.last.text.splitlines()[0]

    assert len(players.tables(anya)) == 2
    assert len(anya.chat.sounds) == heard
    assert "не играете" in (await stage.press(stage.vera, anya.chat.last.button(OPEN))).text


async def test_a_result_and_a_rematch_wait_too_and_come_above_the_table(stage):
    anya, boris = stage.anya, stage.boris
    await stage.begin("раунд", boris, anya)
    await stage.begin("", anya, stage.vera)
    before, heard = spots(anya), len(anya.chat.sounds)

    await deals.close_round(stage, boris)
    assert "Борис выигрывает у вас матч" in anya.chat.last.text
    assert anya.chat.last.find_button(re.compile("Открыть итог: Борис"))
    await stage.press(boris, "Реванш")
    assert "Борис предлагает вам реванш" in anya.chat.last.text
    assert_same_spots(anya, before)
    assert len(anya.chat.sounds[heard:]) == 2

    await stage.press(anya, re.compile("Открыть вызов"))
    assert anya.chat.find_button("Принять")
    assert anya.chat.find("Борис выигрывает матч")
    assert spots(anya) == before
    assert len(anya.chat.sounds[heard:]) == 2


async def test_a_loss_on_time_behind_another_table_is_named_as_one(stage):
    await stage.begin("2 минуты", stage.anya, stage.boris)
    await stage.press(stage.anya, "Пас")
    await stage.begin("", stage.anya, stage.vera)
    await stage.press(stage.boris, "Пас")

    for _ in range(3):
        await stage.advance(MINUTE)
    await stage.press(stage.boris, "Забрать")

    assert "Ваше время вышло: Борис выигрывает матч" in stage.anya.chat.last.text.splitlines()[0]


async def test_a_table_that_was_asked_for_stays_though_it_has_no_move(stage):
    anya = stage.anya
    await two_matches(stage)

    await stage.press(anya, re.compile("Борис"), await stage.say(anya, "/hand"))
    await stage.advance(15 * MINUTE)

    assert re.match("🔔 . Вера ждёт вашего хода.*\n\n⏳", anya.chat.last.text)


async def test_a_game_with_the_computer_keeps_the_bottom_between_turns(stage):
    anya = stage.anya
    await stage.begin("", stage.boris, anya)
    await stage.press(anya, "Новичок", await stage.say(anya, "/play"))
    await stage.press(stage.boris, "Пас")

    await stage.press(anya, "Взять", anya.chat.last)
    await stage.press(anya, "Д♣️", anya.chat.last)

    assert "Компьютер" in anya.chat.last.text
    assert "Борис ждёт вашего хода" in anya.chat.last.text


async def test_a_table_that_was_left_and_buried_holds_no_other_back(stage):
    anya = stage.anya
    await two_matches(stage)
    await stage.advance(3 * MINUTE)
    await stage.say(anya, "/help")

    await stage.press(stage.boris, "Пас")

    assert re.match("🔔 . Вера ждёт вашего хода.*\n\nВаш ход.*\n.*Борис", anya.chat.last.text)


async def test_a_player_who_blocks_the_bot_runs_out_of_time_behind_another_table(stage):
    await two_matches(stage, "2 минуты")
    stage.anya.block()
    await stage.press(stage.boris, "Пас")

    await stage.advance(5)
    await stage.advance(2 * MINUTE + 1)

    assert stage.boris.chat.find("Аня не делает первого хода")


async def test_every_one_of_many_matches_is_named_and_gets_its_turn(stage):
    anya = stage.anya
    for _ in range(6):
        await stage.begin()
        await stage.advance(10)

    assert len([line for line in anya.chat.last.text.splitlines() if "🔔" in line]) == 3
    assert len({mark for sound in anya.chat.sounds for mark in sound.text if mark in MARKS}) == 6
    for _ in range(6):
        await stage.press(anya, "Пас", anya.chat.last)
    assert [match.number for match in await stage.app.services.match_records.running(keys.user(anya.id))] == [
        1
    ] * 6


@pytest.mark.parametrize("seed", range(3))
async def test_whatever_others_do_the_buttons_under_the_finger_stay(stage, seed):
    dice, anya = random.Random(seed), stage.anya
    for opponent in stage.boris, stage.vera:
        await stage.begin("", *dice.sample([anya, opponent], 2))
    for _ in range(30):
        table = anya.chat.last
        own_move = players.is_table(table) and players.choose(table)
        before = [row for row in spots(anya) if row[0].startswith("m:")]
        match dice.choice(["own", "own", "theirs", "theirs", "theirs", "wait"]):
            case "own" if own_move:
                await stage.press(anya, own_move)
                continue
            case "wait":
                await stage.advance(MINUTE + 1)
            case _:
                await stage.move(*dice.sample([stage.boris, stage.vera], 2))
        if own_move:
            assert [row for row in spots(anya) if row[0].startswith("m:")] == before
        due = [one for one in await stage.app.services.matches.agenda(anya.id) if one.turn == one.seat]
        assert all(MARKS[match.mark] in anya.chat.last.text for match in due)


async def test_forgetting_leaves_no_match_in_the_chats_key(stage):
    await two_matches(stage)
    await stage.press(stage.boris, "Пас")
    key = keys.key(f"bottom:{Signer(stage.telegram.token).id_for('bottom', stage.anya.id)}")
    assert len(await stage.app.store.redis.hgetall(key)) == 4

    await stage.press(stage.anya, "Да", await stage.say(stage.anya, "/forget"))
    await quick.wind_up(stage)

    stored = await stage.app.store.redis.hgetall(key)
    assert {name for name, value in stored.items() if value} == {"message"}


async def test_a_match_from_before_presses_were_noted_comes_when_asked_for(stage):
    anya = stage.anya
    await two_matches(stage)
    subject, redis = MATCH.subject((await stage.record(stage.boris)).id), stage.app.store.redis
    for name, text in (await redis.hgetall(keys.key(subject))).items():
        await redis.hset(keys.key(subject), name, re.sub(r',\s*"answered":[^,}]*', "", text))
    assert (
        delivery_state(await stage.app.store.queue.peek(Task(subject, SEATS[1])), SEATS[1]).answered is None
    )
    await stage.stop()
    await stage.advance(10)
    await stage.start()
    await stage.press(stage.boris, "Пас")
    assert "Борис ждёт вашего хода" in anya.chat.last.text

    await stage.press(anya, OPEN, anya.chat.last)

    assert "Вера ждёт вашего хода" in anya.chat.last.text.splitlines()[0]


async def test_a_match_that_is_open_in_the_app_keeps_no_other_waiting(stage):
    anya, gleb = stage.anya, stage.telegram.user("Глеб")
    club = stage.telegram.group("Дача", gleb, anya)
    await stage.begin("", gleb, anya, club)
    await two_matches(stage, "1 час")
    for user in stage.boris, gleb:
        await stage.press(user, "Пас")
    store, record = stage.app.store, await stage.record(stage.boris)
    await store.of(Presences).arrive(
        MatchSeat(record.id, 1), Presence("page", store.clock.now(), 1, stage.wall() + 45)
    )
    await stage.settle()

    await stage.press(anya, "Пас", anya.chat.last)

    assert re.search("^Ваш ход.*\n.*Глеб", anya.chat.last.text, re.MULTILINE)


async def test_a_table_that_was_deleted_does_not_come_back_under_the_finger(stage):
    anya = stage.anya
    await two_matches(stage)
    before = spots(anya)
    anya.delete(players.tables(anya)[1])

    record = await stage.record(stage.boris)
    await stage.app.services.match_records.change(
        record.id, lambda record: replace(record, reactions=("👍", "👍"))
    )
    await stage.settle()

    assert_same_spots(anya, before)


async def test_a_rematch_that_is_declined_moves_no_table(stage):
    anya, boris = stage.anya, stage.boris
    await stage.begin("раунд", boris, anya)
    await deals.close_round(stage, boris)
    await stage.press(anya, "Реванш")
    await stage.begin("", anya, stage.vera)
    before = spots(anya)

    await stage.press(boris, "Отмена", boris.chat.last)

    assert_same_spots(anya, before)


@pytest.mark.parametrize("how", ["accepts", "daily", "rematch"])
async def test_a_match_that_the_player_begins_comes_at_once_and_silently(stage, how):
    anya, boris = stage.anya, stage.boris
    await stage.begin("раунд", boris, anya)
    await deals.close_round(stage, boris)
    await stage.begin("", anya, stage.vera)
    if how == "rematch":
        await stage.press(boris, "Реванш")
    offer = await stage.say(anya, "/daily") if how == "daily" else None
    heard = len(anya.chat.sounds)

    if how == "accepts":
        await stage.begin("", boris, anya)
    else:
        await stage.press(anya, "Играть" if offer else "Реванш", offer)

    assert len(players.tables(anya)) == 2
    assert "Вера" in anya.chat.last.text
    assert len(anya.chat.sounds) == heard


async def test_a_table_that_its_player_turned_from_stays_a_line_until_the_other_match_ends(stage):
    anya, boris = stage.anya, stage.boris
    await two_matches(stage, "раунд")
    await stage.press(boris, "Пас")
    await stage.press(anya, OPEN)

    await stage.press(anya, "Пас", anya.chat.last)
    assert re.match("🔔 . Вера ждёт вашего хода.*\n\n⏳ Ходит Борис", anya.chat.last.text)

    await quick.resign(stage, boris)
    assert re.match("Ваш ход.*\n.*Вера", anya.chat.last.text)


async def test_a_game_with_the_computer_that_its_player_turned_from_gets_no_line(stage):
    anya = stage.anya
    await stage.press(anya, "Новичок", await stage.say(anya, "/play"))

    await stage.begin("", stage.boris, anya)

    assert anya.chat.last.text.startswith("⏳ Матч начался")


async def test_a_turn_that_comes_while_an_old_result_is_on_its_way_ends_up_below_it(stage, monkeypatch):
    anya, vera = stage.anya, stage.vera
    await stage.begin("раунд", stage.boris, anya)
    await stage.begin("", anya, vera)
    await deals.close_round(stage, stage.boris)
    monkeypatch.setattr(private_chat, "SECOND_TAP_SECONDS", 0.3)

    await anya.press("Пас", anya.chat.last)
    await vera.chat.wait_for_button("Пас")
    await stage.press(vera, "Пас")

    assert anya.chat.find("Борис выигрывает матч")
    assert anya.chat.last.find_button("Из колоды")


async def test_a_match_that_is_taken_up_in_the_mini_app_loses_its_line(stage):
    await stage.stop()
    await stage.start(**(settings := app_settings()))
    await two_matches(stage)
    await stage.press(stage.boris, "Пас")
    match = (await stage.record(stage.boris)).id

    async with aiohttp.ClientSession() as http:
        visitor = Visitor(http, settings["web_app_url"], stage.anya.init_data())
        await (await visitor.open(match)).ping()
        await visitor.play(match, "pass")
        await stage.settle()

        assert "Борис" not in stage.anya.chat.last.text
