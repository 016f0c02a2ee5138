"""What people do to their private chat in the middle of a match."""

import pytest

from tests.support.game import players
from tests.support.game.quick import GIN_IN_ONE, both_pass, draw_and_discard, go_gin, resign, win


@pytest.fixture(autouse=True)
def _rigged(stage):
    stage.rig(**GIN_IN_ONE)


async def test_a_player_who_blocks_the_bot_gets_what_they_missed_on_coming_back(stage):
    await stage.begin("500")
    stage.boris.block()
    await go_gin(stage, stage.anya)
    assert "Раунд 1: джин!" in stage.group.last.text
    assert not stage.boris.chat.find("джин!")

    stage.boris.unblock()
    await stage.say(stage.boris, "/start")
    assert sum(bool(message.photo) for message in stage.boris.chat.messages) == 1
    assert players.tables(stage.boris) == [stage.boris.chat.last]
    assert "Раунд 2" in stage.boris.chat.last.text
    assert await stage.move()


async def test_a_result_and_a_rematch_offer_wait_for_a_player_who_blocked_the_bot(stage):
    await stage.begin("раунд")
    stage.boris.block()
    await go_gin(stage, stage.anya)
    await stage.press(stage.anya, "Реванш")

    stage.boris.unblock()
    await stage.settle()
    assert stage.boris.chat.find("Аня выигрывает матч")
    await stage.press(stage.boris, "Принять")
    assert "Раунд 1" in stage.table(stage.boris).text


async def test_a_deleted_table_comes_back_with_the_next_turn(stage):
    await stage.begin()
    stage.boris.delete(stage.table(stage.boris))
    await stage.press(stage.anya, "Пас")
    assert stage.table(stage.boris).find_button("Пас")


@pytest.mark.parametrize("text", ["/start", "/hand"])
@pytest.mark.parametrize("cleared", [True, False])
async def test_the_table_comes_again_just_as_it_was(stage, text, cleared, monkeypatch):
    await stage.begin()
    # The deadline moves on by the time that a table takes to arrive.
    for name in "now", "wall":
        moment = getattr(stage.app.store.clock, name)()
        monkeypatch.setattr(stage.app.store.clock, name, lambda moment=moment: moment)
    await stage.press(stage.anya, "Взять")
    before = stage.table(stage.anya).content
    if cleared:
        stage.anya.clear_chat()

    table = await stage.say(stage.anya, text)
    assert table.content == before
    assert players.tables(stage.anya) == [table]


async def test_start_brings_back_every_table(stage):
    await stage.begin()
    await stage.begin(opponent=stage.vera)
    stage.anya.clear_chat()
    await stage.say(stage.anya, "/start")
    assert sorted("Вера" in table.text for table in players.tables(stage.anya)) == [False, True]


async def test_a_deleted_account_holds_up_no_one(stage):
    stage.rig(**GIN_IN_ONE)
    await stage.begin()
    await both_pass(stage)
    stage.boris.delete_account()
    await draw_and_discard(stage, stage.anya)
    await resign(stage, stage.anya)
    assert "Борис выигрывает матч" in stage.group.last.text


async def test_a_player_who_leaves_the_group_plays_on(stage):
    await stage.begin("раунд", stage.boris, stage.anya)
    stage.group.remove(stage.boris)
    await go_gin(stage, stage.boris)
    assert "Борис выигрывает матч" in stage.group.last.text


async def test_a_new_name_shows_from_the_next_match(stage):
    await win(stage)
    stage.anya.first_name = "Анна"
    await win(stage)
    assert "\n1. Анна — " in (await stage.say(stage.vera, "/top", stage.group)).text
