"""Leaving a tournament, being removed from one and coming back, and the questions that come first."""

import json

import pytest

from bot.durations import MINUTE
from bot.features.match.rules.outline import Ending
from bot.features.tournament.rules.view import Exit
from tests.support import snapshot
from tests.support.game import cups, players, quick

pytestmark = pytest.mark.usefixtures("no_reveals")
no_reveals = cups.no_reveals

TIME_UP = 2 * MINUTE + 1


async def ask(stage, label, post):
    """Аня presses a button of the organiser's panel. Returns the question."""
    await stage.press(stage.anya, "Управление", post)
    await stage.press(stage.anya, label, stage.group.last)
    return stage.group.last


async def test_a_no_show_comes_back_for_the_very_next_tour_with_one_tap(stage):
    anya, boris, vera = await cups.begin(stage, 3)  # Борис — Вера, then Аня — Вера, then Аня — Борис
    await cups.play_tour(stage)
    await stage.advance(TIME_UP)
    assert "за неявку" in anya.chat.last.text
    assert "Следующий тур скоро" in vera.chat.last.text

    back = anya.chat.last.button("Вернуться")
    await stage.press(anya, back)
    assert cups.pairs(await cups.stored(stage)) == [(0, 1)]
    await stage.press(anya, back)
    assert (await stage.record(boris)).is_playing
    assert (await cups.play_out(stage)).withdrawn == set()


async def test_one_who_has_gone_is_awaited_once_and_a_removal_ends_the_way_back(stage):
    anya, boris, vera, _ = await cups.begin(stage, 4)  # Аня — Гость4, Борис — Вера
    await quick.go_gin(stage, anya)
    await stage.advance(TIME_UP)
    back = boris.chat.last.button("Вернуться")
    await stage.advance(MINUTE)
    assert cups.pairs(await cups.stored(stage)) == [(0, 2)]

    await stage.press(anya, "Да", await ask(stage, "Борис", stage.group.last))
    assert "так решил организатор" in boris.chat.last.text
    assert "так решил организатор" in (await stage.press(boris, back)).text
    await cups.play_tour(stage)
    assert players.tables(vera)
    assert not players.tables(boris)


async def test_an_organiser_who_removes_themself_resigns(stage):
    anya, *_, guest = await cups.begin(stage, 4)
    await quick.both_pass(stage, anya, guest)
    await stage.press(anya, "Да", await ask(stage, "Аня", stage.group.last))

    match = await stage.latest_result(anya)
    assert (match.ending, match.winner, match.origin.rated) == (Ending.RESIGNED, 1, True)
    assert (await cups.stored(stage)).entrants[0].exit is Exit.LEFT


async def test_podiums_won_by_removals_push_no_champion_out_of_the_top(stage):
    await cups.begin(stage, 3, "вылет")
    earned = await cups.play_out(stage)
    await stage.advance(MINUTE)
    await cups.begin(stage, 3, "вылет")
    await cups.play_tour(stage)
    await stage.press(stage.anya, "Да", await ask(stage, "Борис", stage.group.last))

    assert "/top" in stage.group.find("выигрывает турнир").text
    assert await stage.app.services.tournaments.champions(stage.group.id, 1) == [earned.champion]


async def test_someone_removed_from_a_sign_up_is_told_once_stays_out_and_can_be_forgotten(stage):
    *users, guest = cups.cast(stage, 4)
    post = await cups.sign_up(stage, [*users, guest])
    question = await ask(stage, guest.name, post)
    yes = question.button("Да")
    for _ in range(2):
        await stage.press(stage.anya, yes)
    assert "так решил организатор" in guest.chat.last.text
    assert "так решил организатор" in (await stage.press(guest, "Участвовать", post)).text

    await stage.press(stage.anya, "Начать", post)
    assert len((await cups.stored(stage)).entrants) == 3
    assert guest.chat.transcript().count("так решил организатор") == 1
    await stage.press(guest, "Да", await stage.say(guest, "/forget"))
    await quick.wind_up(stage)
    assert str(guest.id) not in json.dumps(await snapshot.dump(stage.app.store.redis))


@pytest.mark.parametrize("label", ["Борис", "Отменить турнир"])
async def test_a_yes_to_a_question_about_the_sign_up_ends_no_match(stage, label):
    post = await cups.sign_up(stage, cups.cast(stage, 3))
    yes = (await ask(stage, label, post)).button("Да")
    await stage.press(stage.anya, "Начать", post)
    before = await cups.stored(stage)

    for _ in range(2):
        assert "новый тур" in (await stage.press(stage.anya, yes)).text
    assert await cups.stored(stage) == before


async def test_a_yes_to_leaving_loses_no_match_that_began_after_the_question(stage):
    await cups.begin(stage, 3)
    await stage.press(stage.anya, "Выйти", stage.group.last)
    question = stage.group.last
    await cups.play_tour(stage)

    assert "новый тур" in (await stage.press(stage.anya, "Да", question)).text
    assert (await stage.record(stage.anya)).is_playing
    await stage.press(stage.anya, "Нет", question)
    assert question in stage.group.bot_messages  # or a second tap would land on the message above
    assert not question.buttons


async def test_a_yes_from_the_last_release_does_no_more_than_it_can_have_said(stage):
    await cups.begin(stage, 4)
    cup, tour = await cups.stored(stage), stage.group.last
    await stage.press(stage.anya, "Управление", tour)
    old = stage.group.last
    await stage.press(stage.anya, old.forge(f"cup:{cup.id}:cancelled:0"))
    assert "Недоигранные матчи" in old.text
    assert await cups.stored(stage) == cup

    await stage.press(stage.boris, old.forge(f"cup:{cup.id}:left:{stage.boris.id}"))
    assert (await cups.stored(stage)).withdrawn == {1}


async def test_a_block_reaches_a_sign_up_behind_twenty_later_ones(stage):
    await cups.sign_up(stage, [stage.boris])
    await cups.enter_others(stage, stage.boris, 20)
    stage.boris.block()
    await stage.settle()
    assert not (await cups.stored(stage)).entrants[0].is_ready
