"""What someone with no finished match is offered and told, and a regular is spared."""

import re

from bot.features.match.service.tables import Tables
from tests.support.game import deals, players
from tests.support.game.quick import command, win

HOW = "📖 Как играть"
DEADWOOD, KNOCK = "Остаток — очки карт вне комбинаций", "Нок закончит раунд"


async def test_only_a_newcomers_invitation_and_table_offer_the_lesson(stage):
    await win(stage)
    regular, newcomer = stage.anya, stage.vera
    own = {user: await stage.say(user, "/play") for user in (regular, newcomer)}
    assert not own[regular].find_button(HOW)
    assert own[newcomer].labels[0] == HOW
    assert "https://" not in own[newcomer].text

    for author, friend, labels in (newcomer, regular, []), (regular, newcomer, [HOW]):
        friend.follow(players.invitation_link(own[author]))
        await stage.settle()
        assert friend.chat.last.labels == [*labels, "✅ Принять"]
    await stage.press(newcomer, "Принять")

    assert stage.table(newcomer).rows[0][0].data == f"how:{(await stage.record(newcomer)).id}"
    assert DEADWOOD in stage.table(newcomer).text
    assert not stage.table(regular).find_button(HOW)
    assert DEADWOOD not in stage.table(regular).text
    await stage.press(regular, "Ещё", stage.table(regular))
    assert stage.table(regular).find_button(HOW)


async def test_a_newcomer_who_is_called_in_private_is_offered_the_lesson(stage):
    await stage.say(stage.boris, "/start", stage.group)
    await stage.say(stage.boris, "/start")

    challenge = await command(stage, stage.anya, "/play @boris", stage.group)

    assert stage.boris.chat.last.labels[:2] == [HOW, "✅ Принять"]
    assert [len(row) for row in challenge.rows] == [2, 2]
    assert challenge.button(HOW).url.endswith("?start=learn")


async def test_deadwood_and_the_knock_are_explained_until_used_and_no_move_asks_who_is_new(
    stage, monkeypatch
):
    stage.rig(*deals.KNOCK)
    await stage.begin()
    anya, asked = stage.anya, []

    async def is_newcomer(_, user_id):
        asked.append(user_id)

    def told():
        table = stage.table(anya)
        return [words for words in (HOW, DEADWOOD, KNOCK) if words in table.text or words in table.labels]

    monkeypatch.setattr(Tables, "is_newcomer", is_newcomer)
    assert told() == [HOW, DEADWOOD]
    await stage.press(anya, "Взять")
    assert told() == [KNOCK]
    await stage.press(anya, re.compile(r"^\W*Нок:"))
    assert told() == []

    await deals.close_round(stage, stage.boris)
    await stage.press(anya, "Взять")
    assert stage.table(anya).find_button(players.KNOCK)
    assert told() == []
    assert not asked
