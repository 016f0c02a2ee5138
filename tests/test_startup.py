"""Starting and stopping the real command."""

import asyncio

import pytest

from bot import app
from bot.errors import StartupError
from bot.local_telegram import Fault
from bot.settings import Settings
from tests.support.servers.process import BotProcess
from tests.support.servers.redis_servers import RedisServer
from tests.support.stage import Stage

WRONG_TOKEN = "123456789:a-token-that-was-revoked-long-ago"


async def refusal(bot):
    """The one line with which a bot refuses to start."""
    bot.launch()
    assert await bot.ended() == 1
    [line] = bot.log.splitlines()
    assert (bot.settings["bot_token"] or WRONG_TOKEN).partition(":")[2] not in line
    return line


@pytest.mark.parametrize(
    ("token", "cause"), [(None, "BOT_TOKEN is not set"), (WRONG_TOKEN, "rejects BOT_TOKEN")]
)
async def test_a_missing_or_rejected_token(telegram, tmp_path, token, cause):
    with BotProcess(tmp_path, telegram, bot_token=token) as bot:
        assert cause in await refusal(bot)
        assert not bot.redis_is_running


async def test_an_unreachable_redis(telegram, tmp_path, closed_port):
    with BotProcess(tmp_path, telegram, redis_url=f"redis://:hunter2@127.0.0.1:{closed_port}") as bot:
        line = await refusal(bot)
    assert f"Can't use Redis at 127.0.0.1:{closed_port}" in line
    assert "hunter2" not in line


async def test_a_redis_that_forbids_scripts(telegram, tmp_path, monkeypatch):
    with RedisServer(tmp_path) as server:
        server.call("ACL", "SETUSER", "default", "-@scripting")
        with pytest.raises(StartupError, match="Redis refuses the bot's commands"):
            await Stage(telegram, server.url, tmp_path, monkeypatch).start()


async def test_a_risky_redis_gets_two_warnings_and_is_used(telegram, tmp_path, monkeypatch, caplog):
    with RedisServer(tmp_path, appendonly="no", maxmemory_policy="allkeys-lru") as server:
        stage = Stage(telegram, server.url, tmp_path, monkeypatch)
        await stage.start()
        assert await stage.say(stage.anya, "/start")
        await stage.stop()
    assert "may evict data" in caplog.text
    assert "no append-only file" in caplog.text


async def test_sigterm_finishes_the_work_in_hand_and_a_second_bot_is_refused(telegram, tmp_path):
    anya = telegram.user("Аня")
    with BotProcess(tmp_path / "first", telegram) as bot:
        await bot.start()
        second = Settings.isolated(**bot.settings)
        with pytest.raises(StartupError, match="Another bot is using"):
            await app.run(second, asyncio.Event())

        slow = telegram.faults.add(Fault.HANG_BEFORE, method="sendMessage", seconds=0.5)
        anya.say("/help")
        await telegram.until(lambda: slow.hits)
        assert await bot.terminate() == 0

        assert anya.chat.find("/play")
        assert not telegram.updates.pending
        assert not bot.redis_is_running
        assert "Traceback" not in bot.log


@pytest.fixture
def settings(telegram, redis_url):
    return Settings.isolated(bot_token=telegram.token, telegram_api_url=telegram.url, redis_url=redis_url)


async def test_a_bot_that_waits_for_telegram_says_so_and_can_be_stopped(telegram, settings, caplog):
    outage, stop = telegram.faults.add(Fault.BAD_GATEWAY, share=1), asyncio.Event()
    running = asyncio.create_task(app.run(settings, stop))
    await telegram.until(lambda: outage.hits == 3)

    stop.set()
    await running

    assert "Telegram can't be reached" in caplog.text


async def test_a_token_that_is_revoked_later_ends_the_bot(telegram, settings):
    running = asyncio.create_task(app.run(settings, asyncio.Event()))
    await telegram.until(lambda: telegram.counts["getUpdates"])

    telegram.token = WRONG_TOKEN
    telegram.user("Аня").start()

    with pytest.raises(StartupError, match="no longer accepts BOT_TOKEN"):
        await running
