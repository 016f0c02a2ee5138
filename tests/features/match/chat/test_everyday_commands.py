"""Commands as people type them, in updates as Telegram may send them."""

import math

import pytest

from bot.durations import MINUTE
from bot.features.match.store.challengers import Challengers
from tests.support.game.quick import command

COMPUTER = "с компьютером|против компа|с ботом|с тобой|с Мастером|vs computer|against the bot|с ИИ"


@pytest.mark.parametrize("in_group", [True, False])
async def test_asking_for_the_computer_offers_its_levels(stage, in_group):
    stage.anya.start()
    where = stage.group if in_group else None
    for words in [*COMPUTER.split("|"), f"с @{stage.telegram.username}"]:
        offer = await command(stage, stage.anya, f"/play в джин {words} до 50", where)
        assert "выберите уровень" in offer.text, words
        await stage.press(stage.anya, "Отмена", offer)
        await stage.advance(MINUTE)

    await stage.press(stage.anya, "Новичок", await command(stage, stage.anya, "/play с компом до 50", where))
    match = await stage.record()
    assert (match.against_computer, match.terms.rules.target, match.terms.rules.gin_bonus) == (True, 50, 25)
    assert stage.table(stage.anya) is stage.anya.chat.last


async def test_an_inline_query_may_name_the_game(stage):
    [result] = (await stage.anya.inline("в джин до 200", stage.group)).results
    assert "до 200" in result.title


def raw_user(user):
    return {"id": user.id, "is_bot": False, "first_name": user.name}


def raw_chat(stage):
    return {"id": stage.group.id, "type": "supergroup"}


async def push(stage, **update):
    stage.telegram.updates.push(update)
    await stage.settle()


async def test_a_command_is_answered_whatever_else_its_message_holds(stage):
    boris = {"message_id": 1, "date": 1, "chat": raw_chat(stage), "from": raw_user(stage.boris)}
    named = "Борис, принимаете"
    oddities = [
        ({"reply_to_message": boris | {"poll": {"id": "1"}}}, named),
        ({"reply_to_message": boris | {"sticker": {}, "entities": [{"type": "new"}]}}, named),
        ({"reply_to_message": boris | {"forward_origin": {"type": "new"}}}, named),
        ({"reply_to_message": {"from": {"id": stage.boris.id, "first_name": "Борис"}}}, named),
        ({"reply_to_message": boris | {"forum_topic_created": {}}}, "Аня предлагает"),
        ({"reply_to_message": boris | {"sender_chat": {}}}, "канал"),
        ({"reply_to_message": boris | {"from": {}}}, "Аня предлагает"),
        ({"external_reply": {}, "quote": 5, "photo": [{}], "entities": [{}]}, "Аня предлагает"),
        ({"chat": raw_chat(stage) | {"is_direct_messages": {}}}, "Аня предлагает"),
    ]
    for number, (oddity, answer) in enumerate(oddities, 1000):
        before = stage.group.last
        said = {"message_id": number, "date": int(stage.wall()), "chat": raw_chat(stage), "text": "/play"}
        await push(stage, message=said | {"from": raw_user(stage.anya)} | oddity, poll={})
        assert stage.group.last is not before, oddity
        assert answer in stage.group.last.text, oddity
        await stage.app.services.lobby.call_off_all(stage.anya.id)
        await stage.advance(MINUTE)


async def test_other_kinds_of_update_need_only_what_is_used(stage):
    anya = {"id": stage.anya.id, "first_name": "Аня", "is_premium": {}}
    challenge = await command(stage, stage.anya, "/play", stage.group)
    pressed = {"message_id": challenge.id, "chat": raw_chat(stage)}
    press = {"id": "1", "from": anya, "message": pressed, "data": challenge.button("Отмена").data}
    await push(stage, callback_query=press)
    assert "отменён" in challenge.text

    await push(stage, inline_query={"id": "2", "from": anya, "query": "", "location": {}})
    assert await stage.app.store.of(Challengers).author(stage.anya.id, math.inf)

    await stage.advance(2 * MINUTE)
    statuses = {"old_chat_member": {"status": "kicked"}, "new_chat_member": {"status": "administrator"}}
    await push(stage, my_chat_member={"chat": raw_chat(stage), "from": anya, "invite_link": {}, **statuses})
    assert stage.group.last.text == stage.group.bot_messages[0].text


async def test_the_link_to_a_new_match_is_a_bare_play(stage):
    assert "С кем" in (await stage.say(stage.anya, "/start new")).text
