"""An update that can't finish holds up no other chat, and is not lost."""

import asyncio

import pytest
from redis.exceptions import ConnectionError as RedisIsAway

from bot.database.clients import ServerClient
from bot.local_telegram import Fault, Pace
from bot.store import keys
from tests.support import deals, quick
from tests.support.redis_servers import free_port


@pytest.fixture(params=["polling", "webhook"])
async def served(request, stage):
    """A stage on which getUpdates punishes a repeated offset, or one with a webhook."""
    await stage.stop()
    stage.telegram.pace = Pace(latency=(0, 0), limits=False)
    if request.param == "webhook":
        port = free_port()
        stage.settings |= {"webhook_url": f"http://127.0.0.1:{port}/", "http_port": port}
    await stage.start()
    await stage.settle()
    return stage


@pytest.fixture
def dead_tags(monkeypatch):
    """The hash tags whose node is down."""
    dead, execute = set(), ServerClient.execute_command

    async def partly(client, *command, **options):
        if any(str(word).startswith(keys.tagged(tag, "")) for word in command for tag in dead):
            raise RedisIsAway
        return await execute(client, *command, **options)

    monkeypatch.setattr(ServerClient, "execute_command", partly)
    return dead


async def test_taps_that_hang_hold_up_neither_a_stranger_nor_their_players_table(served):
    stage = served
    stage.rig(*deals.KNOCK)
    await stage.begin()
    menu = await quick.command(stage, stage.anya, "/settings", stage.group)
    hang = stage.telegram.faults.add(Fault.HANG_BEFORE, method="getChatMember", share=1, seconds=600)

    taps = [stage.anya.tap(menu.button("English")) for _ in range(10)]
    await stage.telegram.until(lambda: hang.hits)
    await stage.vera.ask("/help")
    await stage.anya.press("Взять")
    await stage.anya.chat.wait_for_button("Нок")

    assert sum(tap.answered is not None for tap in taps) < 5
    hang.off()
    await stage.settle()
    assert all(tap.answered for tap in taps)
    assert len(stage.vera.chat.bot_messages) == 1


async def test_a_command_that_needs_a_dead_node_is_kept_through_a_restart(
    served, dead_tags, redis, monkeypatch
):
    monkeypatch.setattr("bot.app._FINISH_SECONDS", 0.05)
    stage = served
    stage.rig(*deals.KNOCK)
    await stage.begin()
    match_tag = keys.tag_of(keys.match((await stage.record()).id))
    strangers = (stage.telegram.user("Гость") for _ in range(100))
    unlucky = next(user for user in strangers if keys.tag_of(keys.user(user.id)) != match_tag)
    dead_tags.add(keys.tag_of(keys.user(unlucky.id)))

    unlucky.say("/help")
    await stage.anya.press("Взять")
    await stage.anya.chat.wait_for_button("Нок")
    await stage.telegram.updates.confirmed()
    assert not unlucky.chat.bot_messages

    await stage.stop()
    dead_tags.clear()
    await stage.start()
    await unlucky.chat.wait_for("Команды")
    await stage.settle()

    assert len(unlucky.chat.bot_messages) == 1
    assert not await redis.keys("*updates:*")


async def test_while_nothing_can_be_stored_finished_updates_are_not_handled_again(stage, dead_tags):
    stage.rig(*deals.KNOCK)
    await stage.begin()
    stage.telegram.pace = Pace(latency=(0, 0), limits=False)
    dead_tags.update(keys.TAGS)
    stage.vera.say("/help")

    assert "ещё раз" in (await stage.anya.press("Взять")).text
    polls, answers = (stage.telegram.counts[name] for name in ("getUpdates", "answerCallbackQuery"))
    await stage.telegram.until(lambda: stage.telegram.counts["getUpdates"] > polls + 2)
    assert stage.telegram.updates.pending == 2
    dead_tags.clear()
    await stage.settle()

    assert stage.telegram.counts["answerCallbackQuery"] == answers
    assert (await stage.record()).number == 0
    assert len(stage.vera.chat.bot_messages) == 1


async def test_an_idle_bot_sends_redis_at_most_five_commands_a_second(stage, redis):
    async def commands():
        return (await redis.info("stats"))["total_commands_processed"]

    await stage.begin()
    await asyncio.sleep(3.5)  # the queue is read in full for a while after any work
    loop = asyncio.get_running_loop()
    before, began = await commands(), loop.time()
    await asyncio.sleep(4)

    assert await commands() - before - 1 <= 5 * (loop.time() - began)
