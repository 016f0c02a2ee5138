"""/forget leaves no trace of a player in Redis, and takes nothing from their opponents."""

import asyncio

import pytest

from bot.durations import MINUTE
from bot.features.match.chat.screens import reveal
from bot.features.match.store.lists import Lists
from bot.features.match.store.records import Records
from bot.features.people.store.people import People
from bot.features.ratings.store import Standings
from bot.local_telegram import Fault
from bot.storage import keys
from tests.support.game.forgetting import forget, traces, traces_in
from tests.support.game.quick import (
    GIN,
    GIN_IN_ONE,
    by_link,
    command,
    go_gin,
    posted_inline,
    resign,
    win,
    wind_up,
)


@pytest.fixture
async def zoya(stage):
    stage.rig(**GIN_IN_ONE)
    zoya = stage.telegram.user("Зоя", last_name="Незабудкина", username="Zoya_Z")
    stage.group.add(zoya)
    await stage.say(zoya, "/start")
    return zoya


async def under_way(stage, challenger, opponent, words=""):
    """A match in which both have moved, so that leaving it is a loss."""
    await stage.begin(words, challenger, opponent)
    for user in challenger, opponent:
        await stage.press(user, "Пас", stage.table(user))


def said_since(stage, start):
    """The words of the bot's calls from that one on: texts, captions and buttons."""
    parts = "text", "caption", "reply_markup"
    return " ".join(
        str(call.params.get(part, "")) for call in list(stage.telegram.calls)[start:] for part in parts
    )


async def in_a_group(stage, zoya):
    await win(stage, zoya)
    await win(stage, stage.boris, zoya)
    await under_way(stage, zoya, stage.vera)


async def in_private(stage, zoya):
    await stage.press(zoya, "По мастям", await stage.say(zoya, "/settings"))
    await by_link(stage, stage.boris, zoya, "раунд")
    await stage.settle()
    await go_gin(stage, stage.boris)
    await by_link(stage, zoya, stage.boris)
    await stage.say(zoya, "/play")


async def inline(stage, zoya):
    await stage.press(stage.boris, "Принять", await posted_inline(stage, zoya, stage.group, "раунд"))
    await go_gin(stage, zoya)
    await stage.press(zoya, "Принять", await posted_inline(stage, stage.boris, stage.group))
    await stage.press(zoya, "Правила", await posted_inline(stage, zoya, stage.group))


async def with_the_computer(stage, zoya):
    await stage.press(zoya, "Новичок", await stage.say(zoya, "/play раунд"))
    await go_gin(stage, zoya)
    await stage.press(zoya, "Новичок", await command(stage, zoya, "/play", stage.group.bot_messages[0]))


async def invited_by_reply(stage, zoya):
    await command(stage, stage.anya, "/play", zoya.say("Привет", stage.group))
    await command(stage, stage.boris, f"/play {zoya.name}", stage.group, mention=zoya)


async def invited_by_mention(stage, zoya):
    await under_way(stage, stage.anya, zoya, "@zoya_z")
    await command(stage, stage.boris, "/play @ZOYA_Z", stage.group)


async def mentioned_with_no_call(stage, zoya):
    """A call pins a challenge to its friend. Without one it holds only the @mention."""
    await stage.press(zoya, "Не звать", await stage.say(zoya, "/settings"))
    await command(stage, stage.boris, "/play @zoya_z", stage.group)


async def in_rematches(stage, zoya):
    for friend, offerer in (stage.boris, stage.boris), (stage.vera, zoya):
        await win(stage, zoya, friend)
        await stage.press(offerer, "Реванш")


async def in_a_migrated_group(stage, zoya):
    await win(stage, zoya)
    await stage.begin(challenger=zoya)
    await win(stage, stage.anya, zoya, stage.group.migrate())


@pytest.mark.parametrize(
    "play",
    [
        in_a_group,
        in_private,
        inline,
        with_the_computer,
        invited_by_reply,
        invited_by_mention,
        mentioned_with_no_call,
        in_rematches,
        in_a_migrated_group,
    ],
)
async def test_no_trace_is_left(stage, zoya, play):
    await play(stage, zoya)
    assert await traces(stage, zoya)
    question = await stage.say(zoya, "/forget")
    asked = len(stage.telegram.calls)
    await stage.press(zoya, "Да", question)
    await wind_up(stage)
    assert traces_in(said_since(stage, asked), zoya) == []
    assert await traces(stage, zoya) == []
    assert not await stage.app.store.redis.keys("*:live")


async def test_calls_and_lists_of_recent_opponents_leave_no_trace(stage, zoya):
    await win(stage, zoya)
    for user in zoya, stage.boris:
        await stage.press(user, "Вызвать", await stage.say(user, "/play"))
    assert (await stage.say(stage.boris, "/play")).find_button("Вызвать: Зоя")
    await forget(stage, zoya)
    assert await traces(stage, zoya) == []


async def test_nothing_is_erased_without_a_confirmation_in_private(stage, zoya):
    await win(stage, zoya)
    before = await traces(stage, zoya)
    assert "в личном чате" in (await command(stage, zoya, "/forget", stage.group)).text
    question = await stage.say(zoya, "/forget")
    assert "для другого" in (await stage.press(stage.boris, question.button("Да"))).text
    await stage.press(zoya, "Отмена", question)
    await wind_up(stage)
    assert await traces(stage, zoya) == before


async def test_the_opponent_keeps_the_matches_with_no_name_on_them(stage, zoya):
    await win(stage, zoya)
    await under_way(stage, zoya, stage.boris)
    await forget(stage, zoya)
    assert "Аноним сдаётся" in stage.boris.chat.last.text
    assert "больше не играет" in (await stage.press(stage.boris, "Реванш")).text
    assert "Выиграно матчей: 1 из 2" in (await stage.say(stage.boris, "/stats")).text

    for where in stage.group, None:
        await stage.press(stage.boris, "№ 2", history := await command(stage, stage.boris, "/history", where))
        assert "Аноним 80 : 0 Борис" in history.chat.last.text
    top = await command(stage, stage.boris, "/top", stage.group)
    assert "\n1. Борис — " in top.text
    assert "Зоя" not in top.text


async def test_a_forgotten_player_starts_afresh(stage, zoya):
    await win(stage, zoya)
    await forget(stage, zoya)
    assert "пока нет" in (await stage.say(zoya, "/history")).text
    await win(stage, stage.boris, zoya)
    duel = await command(stage, zoya, "/stats", stage.boris.say("Ну как?", stage.group))
    assert "Зоя 0 : 1 Борис" in duel.text


async def test_the_chats_last_table_is_forgotten(stage, zoya):
    async def tables():
        redis = stage.app.store.redis
        return [found for key in await redis.keys("*:bottom:*") if (found := await redis.hget(key, "table"))]

    await under_way(stage, zoya, stage.boris)
    assert len(await tables()) == 2
    await forget(stage, zoya)
    assert await tables() == []


async def test_a_match_that_no_history_shows_any_more_is_deleted(stage, zoya):
    await by_link(stage, zoya, stage.boris)
    await resign(stage, zoya)
    match = await stage.record(zoya)
    await forget(stage, zoya)
    assert await stage.app.store.of(Records).load(match.id)
    await forget(stage, stage.boris)
    assert await stage.app.store.of(Records).load(match.id) is None


async def test_an_opponent_who_blocked_the_bot_holds_nothing_up(stage, zoya):
    await under_way(stage, zoya, stage.boris)
    stage.boris.block()
    await forget(stage, zoya)
    assert await traces(stage, zoya) == []

    stage.boris.unblock()
    await stage.settle()
    assert "Аноним сдаётся" in stage.boris.chat.last.text


@pytest.mark.parametrize("play", [in_a_group, invited_by_mention])
async def test_erasure_waits_for_a_flooded_chat_and_outlives_a_restart(stage, zoya, play):
    await play(stage, zoya)
    question = await stage.say(zoya, "/forget")
    flood = stage.telegram.faults.add(Fault.FLOOD, chat=stage.group, share=1, seconds=50)
    await zoya.press("Да", question)
    await stage.telegram.until(lambda: flood.hits)
    await zoya.chat.wait_for("ещё стираются", after=zoya.say("/play"))

    await stage.stop()
    flood.off()
    await stage.advance(MINUTE)
    await stage.start()
    await wind_up(stage)
    assert stage.group.find("Аноним сдаётся")
    assert await traces(stage, zoya) == []


async def test_erasure_is_not_over_while_a_dead_challenge_still_holds_the_mention(stage):
    """The bot hasn't met her yet, so the challenge knows her only by the mention."""
    await command(stage, stage.boris, "/play @zoya_z", stage.group)
    zoya = stage.telegram.user("Зоя", last_name="Незабудкина", username="Zoya_Z")
    await stage.say(zoya, "/start")
    question, store = await stage.say(zoya, "/forget"), stage.app.store
    flood = stage.telegram.faults.add(Fault.FLOOD, chat=stage.group, share=1, seconds=50)
    asked = len(stage.telegram.calls)
    await zoya.press("Да", question)
    await stage.telegram.until(lambda: flood.hits)
    assert traces_in(said_since(stage, asked), zoya) == []
    assert await store.of(Lists).live(keys.handle(zoya.username))
    assert await store.of(People).is_being_erased(zoya.id)


async def test_a_result_that_was_held_up_comes_with_no_name_in_its_text_or_picture(stage, zoya, monkeypatch):
    await stage.begin("раунд", zoya)
    await stage.press(zoya, "Взять", stage.table(zoya))
    flood = stage.telegram.faults.add(Fault.FLOOD, chat=stage.group, share=1, seconds=50)
    await zoya.press(GIN, stage.table(zoya))
    await stage.telegram.until(lambda: flood.hits and zoya.chat.find("80 : 0"))
    await zoya.press("Да", await zoya.ask("/forget"))
    async with asyncio.timeout(stage.telegram.patience):
        while await stage.app.store.of(Standings).place(stage.group.id, zoya.id):  # noqa: ASYNC110
            await asyncio.sleep(0.02)

    await stage.stop()
    flood.off()
    drawn, draw, start = [], reveal.draw_reveal, len(stage.telegram.calls)
    monkeypatch.setattr(
        reveal, "draw_reveal", lambda *args, **how: drawn.append(args[1]) or draw(*args, **how)
    )
    await stage.advance(MINUTE)
    await stage.start()
    await wind_up(stage)
    assert stage.group.find("Аноним 80 : 0 Борис")
    assert set(drawn) == {("Аноним", "Борис")}
    assert traces_in(said_since(stage, start), zoya) == []


async def test_an_unpressed_inline_challenge_stays_dead(stage, zoya):
    old = await posted_inline(stage, zoya, stage.group)
    await stage.advance(1)
    await forget(stage, zoya)
    new = await posted_inline(stage, zoya, stage.group, "150")  # not the query that Telegram has cached
    await stage.advance(1)
    await zoya.inline("200", stage.group)

    await stage.press(stage.boris, "Принять", old)
    assert not old.buttons
    assert await stage.record(stage.boris) is None
    await stage.press(stage.boris, "Принять", new)
    assert (await stage.record(stage.boris)).is_playing


async def test_the_command_menu_is_back_in_the_default_language(stage, zoya):
    def menu():
        return [entry["description"] for entry in stage.telegram.profile.menu(zoya, zoya.chat)]

    await stage.press(zoya, "English", await stage.say(zoya, "/settings"))
    assert "Erase my data" in menu()
    await stage.press(zoya, "Yes", await stage.say(zoya, "/forget"))
    assert "Стереть мои данные" in menu()


@pytest.fixture
async def embedded(stage):
    await stage.stop()
    await stage.start(redis_url=None)


def files_of(stage):
    """All that the embedded server has on disk. A rewrite may remove a file in mid-read."""
    while True:
        try:
            paths = [path for path in stage.settings["data_dir"].rglob("*") if path.is_file()]
            return b"".join(path.read_bytes() for path in paths).decode(errors="ignore")
        except FileNotFoundError:
            continue


async def cleared(stage, user):
    async with asyncio.timeout(stage.telegram.patience):
        while traces_in(files_of(stage), user):
            await stage.advance(1)
            await asyncio.sleep(0.02)


async def test_the_embedded_servers_files_are_cleared(stage, embedded, zoya):
    await win(stage, zoya)
    await invited_by_mention(stage, zoya)
    assert len(traces_in(files_of(stage), zoya)) == 4
    await forget(stage, zoya)
    await cleared(stage, zoya)
    assert "Борис" in files_of(stage)


async def test_the_embedded_servers_files_are_cleared_even_during_an_earlier_rewrite(stage, embedded, zoya):
    await win(stage, zoya)
    question, redis = await stage.say(zoya, "/forget"), stage.app.store.redis
    await redis.config_set("rdb-key-save-delay", 1_500_000 // await redis.dbsize())
    await redis.bgrewriteaof()
    await redis.config_set("rdb-key-save-delay", 0)
    await stage.press(zoya, "Да", question)
    await cleared(stage, zoya)
    assert await traces(stage, zoya) == []
