"""Each player reads their own language, and the group the chat's."""

import re

from tests.support.game import deals, players
from tests.support.game.deals import close_round

RUSSIAN = re.compile("[А-Яа-яЁё]+")


def russian_in(message):
    return set(RUSSIAN.findall(str(message.content))) - {"Аня", "Борис", "Клуб", "Русский"}


async def choose_english(stage, user, where=None):
    await stage.press(user, "English", await stage.say(user, "/settings", where))


async def test_russian_is_the_default_whatever_the_clients_language(stage):
    john = stage.telegram.user("John", language="en")

    assert "карточная игра на двоих" in (await stage.say(john, "/start")).text


async def test_a_player_changes_language_in_mid_match_and_no_one_else_does(stage):
    stage.rig(*deals.KNOCK)
    await stage.begin()
    table = stage.table(stage.anya)

    await choose_english(stage, stage.anya)

    assert "Q♣️ 5♥️ 2♦️ A♣️ · deadwood 18" in table.text
    assert players.moves_on(table) == ["Take 3♠️", "Pass"]
    await stage.press(stage.anya, "Take")
    assert "You have just taken" in (await stage.press(stage.anya, "3♠️")).text
    await stage.press(stage.anya, "Knock")
    assert not russian_in(stage.anya.chat.find("Round 1: knock! Аня +19\n27 − 8"))
    assert stage.boris.chat.find("Раунд 1: нок! Аня +19\n27 − 8")
    assert "Раунд 1: нок!" in stage.group.last.text


async def test_the_group_reads_the_chats_language_and_players_their_own(stage):
    stage.rig(*deals.KNOCK)
    heading = await stage.begin()

    await choose_english(stage, stage.anya, stage.group)
    await close_round(stage, stage.anya)

    assert "Аня and Борис are playing to 100 points" in heading.text
    assert not russian_in(stage.group.last)
    assert "Раунд 2" in stage.table(stage.anya).text


async def test_every_command_answers_in_english(stage):
    await stage.stop()
    await stage.start(default_language="en")

    for command in "start help rules learn play score hand resign stats top history settings forget".split():  # noqa: SIM905
        await stage.advance(60)
        for where in None, stage.group:
            assert not russian_in(await stage.say(stage.anya, f"/{command}", where))
