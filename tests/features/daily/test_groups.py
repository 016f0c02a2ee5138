"""The daily deal in groups: whom a table lists, what it costs, and the morning post."""

from collections import Counter
from contextvars import ContextVar

import pytest

from bot.durations import DAY, MINUTE
from bot.features.daily.rules.daily import QUIET_DAYS
from bot.features.daily.store import DailyStore
from bot.storage import keys
from bot.telegram.inbound.intake import Intake
from tests.support.game import players
from tests.support.game.daily import PLAY, attempt, begin, give_up, quick_days, skip_to, today
from tests.support.game.quick import command, win

POST = "Присылать сюда"


@pytest.fixture(autouse=True)
async def _quick(stage, monkeypatch):
    await quick_days(stage, monkeypatch)


async def ask_for_posts(stage, where):
    return await stage.press(stage.anya, POST, await command(stage, stage.anya, "/daily", where))


async def next_morning(stage, where):
    """The bot's new messages there."""
    before = len(where.bot_messages)
    await skip_to(stage, 9, 59)
    assert len(where.bot_messages) == before
    await stage.advance(2 * MINUTE)
    return where.bot_messages[before:]


async def is_posting(stage, club):
    return bool(await stage.app.store.of(DailyStore).subscriptions.load(str(club.id)))


async def test_a_table_lists_those_who_joined_from_the_chat_or_play_in_it(stage):
    anya, boris, vera, group = stage.anya, stage.boris, stage.vera, stage.group
    other = stage.telegram.group("Другой", vera, boris)
    await win(stage)
    await attempt(stage, anya)
    await attempt(stage, vera, other)
    await begin(stage, boris)
    await give_up(stage, boris)

    here = await command(stage, vera, "/daily", group)
    assert "\n1. Аня 0\n🏳 Борис: без результата\n\n" in here.text
    assert "Вера" not in here.text
    assert "80" not in here.text
    assert "чате\n1. Вера 0\n\n" in (await command(stage, boris, "/daily", other)).text

    await stage.press(vera, PLAY, here)
    assert "1. Вера 0" in here.text
    assert "1. Аня 0" in here.text

    await skip_to(stage, 0)
    assert "уже не начать" in (await stage.press(boris, PLAY, here)).text
    tomorrow = await command(stage, boris, "/daily", group)
    assert "результатов ещё нет" in tomorrow.text
    assert "Вчера лучше всех: Вера, Аня (0)" in tomorrow.text


async def test_the_pressed_table_is_edited_as_results_come_but_not_for_each(stage):
    table = await command(stage, stage.anya, "/daily", stage.group)
    for user in stage.anya, stage.boris:
        await stage.press(user, PLAY, table)
        assert players.tables(user)
    for user in stage.anya, stage.boris:
        await stage.play_out(user)
    assert ("Аня 0" in table.text, "Борис" in table.text) == (True, False)

    await stage.advance(MINUTE)
    assert "Борис 0" in table.text
    assert stage.group.last is table


async def test_a_name_on_a_table_stays_text(stage):
    odd = stage.telegram.user("<b>@all & {x}")
    stage.group.add(odd)
    await attempt(stage, odd, stage.group)

    assert "1. <b>@\N{WORD JOINER}all & {x} 0" in stage.group.last.text


async def test_it_costs_the_same_however_many_results_there_are(stage, monkeypatch):
    redis, club, day = stage.app.store.redis, keys.club(stage.group.id), today(stage)
    await attempt(stage, stage.anya, stage.group)
    await stage.advance(DAY)
    await attempt(stage, stage.anya, stage.group)
    execute, handle, sent = redis.execute_command, Intake.handle, []
    # The heartbeat, the pulse, the worker's polling and the storing of a slow update go by the clock.
    is_for_a_command = ContextVar("whether a command has caused this", default=False)

    async def marked(*args):
        is_for_a_command.set(True)
        return await handle(*args)

    async def watched(*args, **options):
        reply = await execute(*args, **options)
        if is_for_a_command.get() and keys.key("pulse") not in args:
            sent.append((args[0], len(reply) if isinstance(reply, list | dict | set) else 1))
        return reply

    async def cost():
        await stage.advance(MINUTE)
        sent.clear()
        for where in None, stage.group:
            assert await command(stage, stage.anya, "/daily", where)
        return Counter(name for name, _ in sent), max(size for _, size in sent)

    monkeypatch.setattr(redis, "execute_command", watched)
    monkeypatch.setattr(Intake, "handle", marked)
    few, _ = await cost()
    tables = [keys.key(club, f"daily:{one}") for one in (day, day + 1)]
    for name in *tables, keys.key(f"day:{day + 1}", "results"):
        assert await redis.zcard(name) == 1
        await redis.eval("for i = 1, 200 do redis.call('ZADD', KEYS[1], i % 50, -i) end", 1, name)
    many, longest_reply = await cost()

    assert "И ещё 191 игрок" in stage.group.last.text
    assert many == few
    assert few["ZREVRANGE"] >= 2
    assert longest_reply <= 10


async def test_only_an_admin_switches_the_post_which_comes_silently_in_its_topic(stage):
    forum = stage.telegram.group("Форум", stage.anya, stage.boris, forum=True)
    topic = forum.topic("Карты")
    table = await command(stage, stage.boris, "/daily", topic)
    assert "админ" in (await stage.press(stage.boris, POST, table)).text
    assert not await is_posting(stage, forum)
    switch = table.button(POST)
    for _ in range(2):
        assert "10:00" in (await stage.press(stage.anya, switch)).text
    await stage.stop()
    await stage.start()

    [post] = await next_morning(stage, topic)
    assert post.silent
    assert post.find_button(PLAY)
    assert "админ" in (await stage.press(stage.boris, "Не присылать", post)).text
    await stage.press(stage.anya, "Не присылать", post)
    assert await next_morning(stage, topic) == []


async def test_the_post_stops_after_a_week_with_no_players(stage):
    await ask_for_posts(stage, stage.group)
    for _ in range(2):
        await next_morning(stage, stage.group)
    await attempt(stage, stage.boris, stage.group)

    posts = [await next_morning(stage, stage.group) for _ in range(QUIET_DAYS + 2)]
    assert [len(day) for day in posts] == [1] * (QUIET_DAYS + 1) + [0]
    assert "Вчера лучше всех: Борис" in posts[0][0].text
    assert "перестаю" in posts[QUIET_DAYS][0].text
    assert not await is_posting(stage, stage.group)


@pytest.mark.parametrize("is_told", [True, False])
async def test_the_post_and_the_table_follow_a_migration(stage, is_told):
    await attempt(stage, stage.boris, stage.group)
    await ask_for_posts(stage, stage.group)
    new = stage.group.migrate()
    await stage.settle()
    if not is_told:
        await stage.app.store.redis.delete(*(keys.key(keys.club(chat.id)) for chat in (stage.group, new)))

    await skip_to(stage, 10)
    assert (await new.wait_for("Вчера лучше всех: Борис")).silent


async def test_the_post_waits_a_week_for_a_kicked_bot(stage):
    await attempt(stage, stage.boris, stage.group)
    await ask_for_posts(stage, stage.group)
    stage.group.kick_bot()
    assert await next_morning(stage, stage.group) == []
    stage.group.add_bot()
    await stage.settle()
    assert len(await next_morning(stage, stage.group)) == 1

    stage.group.kick_bot()
    for day in range(QUIET_DAYS + 1):
        assert await is_posting(stage, stage.group)
        if day == 3:
            await attempt(stage, stage.boris)
        await next_morning(stage, stage.group)
    assert not await is_posting(stage, stage.group)


async def test_an_outage_brings_no_post_at_night_and_no_heap_of_them(stage):
    await ask_for_posts(stage, stage.group)
    last = stage.group.last
    await stage.stop()
    await stage.advance(2 * DAY)
    await skip_to(stage, 23)
    await stage.start()
    await stage.settle()

    assert stage.group.last is last
    assert len(await next_morning(stage, stage.group)) == 1
