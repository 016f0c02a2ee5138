import asyncio

import pytest
from aiogram.exceptions import TelegramConflictError
from aiohttp import web
from aiohttp.test_utils import RawTestServer

from bot.local_telegram import Fault
from tests.local_telegram.client import refused


async def test_an_update_stays_until_an_offset_passes_it(telegram, bot, anya):
    anya.say("two")
    first, second = await bot.get_updates()
    assert await bot.get_updates(limit=1) == [first]
    assert await bot.get_updates(offset=second.update_id) == [second]
    assert telegram.updates.pending == 1
    await asyncio.gather(telegram.updates.confirmed(), bot.get_updates(offset=second.update_id + 1))


async def test_a_long_poll_ends_with_an_update_or_with_a_second_poller(telegram, bot, boris):
    first = asyncio.create_task(bot.get_updates(timeout=30))
    await telegram.until(lambda: telegram.counts["getUpdates"] == 1)
    second = asyncio.create_task(bot.get_updates(timeout=30))
    with pytest.raises(TelegramConflictError, match="terminated by other getUpdates"):
        await first
    boris.start()
    assert [update.message.text for update in await second] == ["/start"]


async def test_allowed_updates_persist_and_the_rest_are_discarded(telegram, bot, boris):
    await bot.get_updates(allowed_updates=["callback_query"])
    await bot.get_updates()
    boris.say("lost")
    await bot.get_updates(allowed_updates=[])
    boris.say("kept")
    assert [update.message.text for update in await bot.get_updates()] == ["kept"]


async def test_an_update_can_come_twice(telegram, bot, anya):
    telegram.faults.add(Fault.DUPLICATE_UPDATE)
    (update,) = await bot.get_updates()
    assert await bot.get_updates(offset=update.update_id + 1) == [update]
    assert await bot.get_updates(offset=update.update_id + 1) == []
    telegram.updates.repeat()
    assert await bot.get_updates(offset=update.update_id + 1) == [update]


@pytest.mark.parametrize("url", ["https://example.invalid/hook", "ftp://127.0.0.1/", "nonsense"])
async def test_a_webhook_must_be_on_this_machine(telegram, bot, url):
    with refused("loopback addresses only"):
        await bot.set_webhook(url)
    assert telegram.updates.webhook is None


async def test_a_webhook_is_retried_in_order_and_a_stuck_chat_holds_up_no_other(telegram, bot, anya, boris):
    heard, secrets, stuck = [], set(), {anya.id}

    async def receive(request):
        message = (await request.json())["message"]
        secrets.add(request.headers["X-Telegram-Bot-Api-Secret-Token"])
        if message["chat"]["id"] in stuck:
            return web.Response(status=503)
        heard.append(message["text"])
        return web.Response()

    async with RawTestServer(receive) as server:
        await bot.set_webhook(str(server.make_url("/hook")), secret_token="s3cret")
        with pytest.raises(TelegramConflictError, match="webhook is active"):
            await bot.get_updates()
        anya.say("second")
        boris.say("meanwhile")
        await telegram.until(lambda: heard)
        info = await bot.get_webhook_info()
        assert (info.pending_update_count, info.max_connections) == (2, 40)
        stuck.clear()
        await telegram.updates.confirmed()
        assert (heard, secrets) == (["meanwhile", "/start", "second"], {"s3cret"})

        stuck.add(anya.id)
        anya.say("waiting")
        await bot.delete_webhook()
        assert [update.message.text for update in await bot.get_updates()] == ["waiting"]


async def test_a_webhook_gets_no_more_connections_than_it_asked_for(telegram, bot):
    busy = most = 0
    two_at_once = asyncio.Event()

    async def receive(request):
        nonlocal busy, most
        busy += 1
        most = max(most, busy)
        if busy == 2:
            asyncio.get_running_loop().call_later(0.05, two_at_once.set)
        await two_at_once.wait()
        busy -= 1
        return web.Response()

    for name in "abcde":
        telegram.user(name).start()
    async with RawTestServer(receive) as server:
        await bot.set_webhook(str(server.make_url("/")), max_connections=2)
        await telegram.updates.confirmed()
    assert most == 2
