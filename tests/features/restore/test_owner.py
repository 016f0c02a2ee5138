"""The data belongs to one bot."""

import pytest

from bot.errors import StartupError
from bot.features.match.store.records import MATCH
from bot.features.restore.store import keyspace
from bot.local_telegram.world import BOT_ID
from bot.storage import keys
from bot.storage.codec import FORMAT
from tests.support import snapshot
from tests.support.game import deals, players

OTHER = "555000111:the-token-of-another-bot"


async def restart(stage, token, **settings):
    await stage.stop()
    stage.telegram.token = stage.settings["bot_token"] = token
    await stage.start(**settings)
    await stage.settle()


def looks(messages):
    return [(message.text, message.labels, message.deleted) for message in messages]


@pytest.mark.parametrize("previous", [None, 12345, 555000111])
async def test_another_bot_is_refused_and_changes_nothing(stage, redis, previous):
    await stage.begin()
    await stage.stop()
    before = await snapshot.dump(redis)

    with pytest.raises(StartupError, match=f"belongs to bot {BOT_ID}.* set PREVIOUS_BOT_ID={BOT_ID}$"):
        await restart(stage, OTHER, previous_bot_id=previous)

    after = await snapshot.dump(redis)
    assert {key: after[key]["value"] for key in after} == {key: before[key]["value"] for key in before}


async def test_a_new_token_of_the_same_bot_plays_on_at_the_same_tables(stage):
    stage.rig(*deals.KNOCK)
    await stage.begin()
    table = stage.table(stage.anya)

    await restart(stage, f"{BOT_ID}:a-new-token")

    await stage.press(stage.anya, "Взять", table)
    assert table.find_button("Нок")


async def test_data_with_no_owner_is_adopted(stage, redis):
    await stage.begin()
    await redis.delete(keyspace.OWNER)

    await restart(stage, stage.telegram.token)

    assert len(players.tables(stage.anya)) == 1
    with pytest.raises(StartupError, match=f"belongs to bot {BOT_ID}"):
        await restart(stage, OTHER)


async def test_on_purpose_another_bot_plays_on_and_leaves_the_firsts_messages_alone(stage, monkeypatch):
    monkeypatch.setattr(keyspace, "_AT_ONCE", 2)
    anya, boris, first_token = stage.anya, stage.boris, stage.telegram.token
    stage.rig(*deals.KNOCK)
    await stage.begin()
    await stage.say(stage.vera, "/play", stage.group)
    await stage.say(stage.vera, "/play")
    chats = anya.chat, boris.chat, stage.vera.chat, stage.group
    old = [message for chat in chats for message in chat.bot_messages]
    before = looks(old)

    await restart(stage, OTHER, previous_bot_id=BOT_ID)

    for player in anya, boris:
        assert stage.table(player) not in old
    assert stage.vera.chat.last not in old
    assert stage.group.find_button("Принять").message not in old
    table = stage.table(anya)
    await restart(stage, OTHER, previous_bot_id=BOT_ID)  # the setting may stay
    assert stage.table(anya) is table
    await stage.press(anya, "Взять", table)
    await stage.press(anya, "Нок", table)
    assert stage.group.transcript().count("27 − 8 = 19") == 1
    assert looks(old) == before
    with pytest.raises(StartupError, match="belongs to bot 555000111"):
        await restart(stage, first_token)


async def test_an_inline_match_goes_on_in_private(stage):
    anya, boris = stage.anya, stage.boris
    stage.rig(*deals.KNOCK)
    await stage.say(anya, "/start")
    posted = anya.post((await anya.inline("", stage.group)).results[0], stage.group)
    await stage.press(boris, "Принять", posted)
    before = looks([posted])

    await restart(stage, OTHER, previous_bot_id=BOT_ID)
    await stage.press(anya, "Взять", stage.table(anya))
    await stage.press(anya, "Нок", stage.table(anya))

    assert boris.chat.find("27 − 8 = 19")
    assert looks([posted]) == before


async def test_a_finished_match_that_still_owes_a_deletion_does_not_make_it(stage):
    await stage.begin()
    record, table = await stage.record(), stage.table(stage.boris)
    flood = stage.telegram.faults.flood(stage.boris.chat, seconds=600)
    await stage.app.services.matches.resign(record.id, stage.anya.id)
    await stage.telegram.until(lambda: flood.hits)
    await stage.stop()
    flood.off()
    stage.skipped += 601

    await restart(stage, OTHER, previous_bot_id=BOT_ID)

    assert stage.boris.chat.last is not table
    assert not table.deleted


async def test_data_of_a_newer_version_is_not_taken_over(stage, redis):
    await stage.begin()
    key = keys.key(MATCH.subject((await stage.record()).id))
    await stage.stop()
    await redis.hset(key, "note:seat0", f'{{"format":{FORMAT + 1},"board":7}}')

    with pytest.raises(StartupError, match="upgrade the bot"):
        await restart(stage, OTHER, previous_bot_id=BOT_ID)

    assert await redis.get(keyspace.OWNER) == str(BOT_ID)


async def test_a_damaged_owner_is_named(stage, redis):
    await redis.set(keyspace.OWNER, "junk")
    with pytest.raises(StartupError, match="owner in Redis is damaged"):
        await restart(stage, stage.telegram.token)
