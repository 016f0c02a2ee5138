"""An update that can't finish holds up no other chat, and is not lost."""

import asyncio
import time
from contextlib import aclosing
from types import SimpleNamespace

import pytest
from redis.exceptions import ConnectionError as RedisIsAway

from bot.errors import TryLater
from bot.features.match.store.records import MATCH
from bot.local_telegram import Fault, Pace
from bot.storage import keys
from bot.storage.queue import Queue
from bot.storage.redis.clients import CONNECTIONS, ServerClient
from bot.telegram.inbound import inbox
from bot.telegram.inbound.inbox import Inbox
from tests.support.game import deals, quick
from tests.support.servers.ports import free_port
from tests.support.waiting import until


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
    match_tag = keys.tag_of(MATCH.subject((await stage.record()).id))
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


async def test_a_start_costs_no_call_before_the_first_poll_unless_a_webhook_is_set(served):
    had_webhook = served.settings.pop("webhook_url", None) is not None
    await served.stop()
    await served.start()

    assert await served.anya.ask("/help")
    assert served.telegram.counts["deleteWebhook"] == int(had_webhook)


async def stored_press(redis):
    """The queue, and the lease of a press that a dead process stored."""
    queue, leases = Queue(redis, time.time), []
    queue.on_due = lambda task, lease: leases.append(lease)
    table = {"message_id": 1, "chat": {"id": 1}, "text": "a hand", "reply_markup": "its cards"}
    async with aclosing(hanging_inbox(queue)) as first:
        entry = first.take({"update_id": 1, "callback_query": {"from": {"id": 1}, "message": table}})
        assert await first.secure([entry], 0)
    return queue, leases[0]


def hanging_inbox(queue):
    return Inbox(SimpleNamespace(handle=lambda raw: asyncio.Event().wait()), queue)


async def test_a_stored_press_leaves_out_the_text_of_its_message(redis):
    _, lease = await stored_press(redis)

    assert '"message":{"message_id":1,"chat":{"id":1}}' in lease.stored["record"]


async def test_a_stored_update_that_is_cut_short_stays_due(redis):
    queue, lease = await stored_press(redis)
    second = hanging_inbox(queue)
    job = asyncio.create_task(second.run(lease))
    await until(lambda: len(second))

    await second.aclose()

    with pytest.raises(TryLater):
        await job


async def test_commands_that_wait_for_a_node_that_hangs_take_few_connections(monkeypatch):
    monkeypatch.setattr(inbox, "_RETRY_SECONDS", 0)
    monkeypatch.setattr(inbox, "_SLOW_SECONDS", 0)
    tried, hanging = set(), []

    async def handle(raw):
        if raw["update_id"] in tried:
            hanging.append(raw)
            await asyncio.Event().wait()
        tried.add(raw["update_id"])
        return False

    async with aclosing(Inbox(SimpleNamespace(handle=handle), queue=None)) as heap:
        entries = [heap.take({"update_id": n, "message": {"chat": {"id": n}}}) for n in range(CONNECTIONS)]
        await until(lambda: all(entry.has_failed for entry in entries))
        await asyncio.sleep(0.05)

        assert 0 < len(hanging) <= CONNECTIONS // 4
