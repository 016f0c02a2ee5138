"""`gin-rummy-bot check`, against the local Telegram and real Redis servers."""

import asyncio
import shutil
import sys
from collections import namedtuple
from datetime import UTC
from pathlib import Path

import pytest

from bot import features
from bot.cli.check import bot_api, chat, check, data_folder, tour
from bot.features.restore.store import keyspace
from bot.local_telegram import Fault, LocalTelegram, Pace
from bot.locale import Locale
from bot.storage.redis import clients
from bot.storage.redis.connection import open_redis
from bot.storage.redis.pieces import Piece
from bot.telegram.screen import Screen
from tests.support.servers.redis_servers import RedisCluster, RedisServer, sentinel
from tests.support.stage import Stage


class Report(namedtuple("Report", "code lines")):
    def of(self, state):
        """The texts, by part."""
        return dict(line[6:].split(": ", 1) for line in self.lines if line.startswith(state))


@pytest.fixture
def run(telegram, tmp_path, monkeypatch):
    async def run(chat_id=None, **settings):
        usual = {"bot_token": telegram.token, "telegram_api_url": telegram.url, "data_dir": tmp_path / "data"}
        lines = []
        with monkeypatch.context() as patch:
            for name, value in (usual | {"flood_limits": "off"} | settings).items():
                patch.setenv(name.upper(), str(value))
            code = await check(chat_id, lines.append)
        assert "hush" not in str(lines)
        assert telegram.token.partition(":")[2] not in str(lines)
        assert code == any(line.startswith("FAIL") for line in lines)
        return Report(code, lines)

    return run


def files(folder):
    return {path: (path.lstat().st_mtime_ns, path.lstat().st_size) for path in [folder, *folder.rglob("*")]}


async def test_it_changes_nothing_before_a_start_beside_a_bot_or_after_it(
    telegram, run, tmp_path, monkeypatch
):
    home = tmp_path / "data"
    stage = Stage(telegram, None, home, monkeypatch)
    waiting = telegram.updates.pending
    first = await run()
    assert (first.code, first.lines[-1]) == (0, "All is well.")
    assert "start empty" in first.of("ok")["Data"]
    assert not home.exists()
    assert (set(telegram.counts), telegram.updates.pending) == ({"getMe", "getWebhookInfo"}, waiting)

    await stage.start()
    try:
        await stage.begin()
        assert (await run()).of("ok").keys() >= {"Embedded Redis, durability", "Embedded Redis, eviction"}
        assert "belongs to bot 7000000001" in (await run(bot_token="1:hush")).of("FAIL")["Data"]
        assert await stage.move()
        copy = shutil.copytree(home, tmp_path / "copy", symlinks=True)
        assert "not running" in (await run(data_dir=copy)).of("ok")["Embedded Redis"]
    finally:
        await stage.stop()

    before = files(home)
    assert (await run()).of("ok")["Data"] == "it belongs to this bot"
    assert "PREVIOUS_BOT_ID=7000000001" in (await run(bot_token="1:hush")).of("FAIL")["Data"]
    assert "moves it" in (await run(bot_token="1:hush", previous_bot_id=7000000001)).of("warn")["Data"]
    assert files(home) == before

    async with open_redis(None, home) as redis:
        for command in Piece(keyspace.OWNER.encode(), "string", [b"12"]).commands():  # as a restore writes it
            await redis.execute_command(*command)
        before = files(home)  # a write would be in them before its reply
        assert "Embedded Redis, memory" in (await run()).of("ok")
        assert files(home) == before
    assert "belongs to bot 12," in (await run()).of("FAIL")["Data"]


async def test_each_fault_has_its_line_and_hides_no_other(telegram, run, tmp_path):
    telegram.profile.has_inline_mode = telegram.profile.can_join_groups = False
    telegram.profile.has_topics = True
    config = {"appendonly": "no", "maxmemory_policy": "allkeys-lru", "requirepass": "hush"}
    with RedisServer(tmp_path, **config) as server:
        server.call("CONFIG", "SET", "maxmemory-policy", "volatile-lru", "maxmemory", "100kb")
        url = server.url.replace("//", "//:hush@")
        report = await run(redis_url=url, timezone="Mars")
        assert report.of("FAIL").keys() == {
            "Settings", "Inline mode", "Topics", "Redis, durability", "Redis, eviction", "Redis, memory"
        }  # fmt: skip
        assert report.of("warn").keys() == {"Groups"}
        assert "no bot has claimed" in report.of("ok")["Data"]
        assert server.call("INFO", "persistence")["rdb_changes_since_last_save"] == 0
        assert "another user or password" in (await run(redis_url=url.replace("@", "2@"))).of("FAIL")["Redis"]


async def test_a_part_with_a_bad_setting_is_not_tried_with_the_default(telegram, run):
    report = await run(1, telegram_proxy="socks://me:hush@127.0.0.1:1", redis_url="redis://:hush/@127.0.0.1")
    assert report.of("skip").keys() == {"Telegram", "Redis", "Chat"}
    assert "BOT_TOKEN is not set" in (await run(bot_token="")).of("FAIL")["Settings"]
    assert not telegram.counts


async def test_servers_that_are_silent_or_away_or_wrong(telegram, run, tmp_path, monkeypatch, closed_port):
    away = f"://me:hush@127.0.0.1:{closed_port}"
    report = await run(telegram_proxy=f"socks5h{away}", redis_url=f"redis{away}")
    assert report.of("FAIL").keys() == {"Proxy", "Redis"}
    with sentinel(tmp_path) as url:
        assert "is a Sentinel" in (await run(redis_url=url)).of("FAIL")["Redis"]

    monkeypatch.setattr(bot_api, "PATIENCE_SECONDS", 0.2)
    monkeypatch.setattr(clients, "DEADLINE", 0.2)
    telegram.faults.add(Fault.HANG_BEFORE, seconds=600)
    with RedisServer(tmp_path) as server:
        server.freeze()
        assert (await run(redis_url=server.url)).of("FAIL").keys() == {"Telegram", "Redis"}


async def test_a_restore_that_was_cut_short(run, redis, redis_url):
    await redis.set(keyspace.MARKER, 1)

    assert "not whole" in (await run(redis_url=redis_url)).of("FAIL")["Redis"]


async def test_a_full_disk(run, monkeypatch):
    usage = shutil.disk_usage("/")
    for free, state in (2**19, "FAIL"), (2**24, "warn"):
        monkeypatch.setattr(data_folder.shutil, "disk_usage", lambda _, free=free: usage._replace(free=free))
        assert "Free some space" in (await run()).of(state)["Data folder"]


async def test_the_webhooks_state_is_told_and_left_alone(telegram, run, closed_port):
    url = f"http://127.0.0.1:{closed_port}/hush"
    assert "not registered" in (await run(webhook_url=url)).of("warn")["Webhook"]
    api = bot_api.Api(telegram.token, telegram.url, None, bot_api.Metrics())
    await api.call("setWebhook", url=url)
    await api.aclose()

    assert "registered at" in (await run(webhook_url=url)).of("ok")["Webhook"]
    assert "any other bot" in (await run()).of("FAIL")["Webhook"]
    telegram.user("Аня").say("/start")
    while not telegram.updates.webhook.last_error:  # noqa: ASYNC110
        await asyncio.sleep(0.01)
    assert "updates waiting: 1" in (await run(webhook_url=url)).of("FAIL")["Webhook"]
    assert telegram.updates.webhook.url == url


async def test_every_node_of_a_cluster_is_checked(run, tmp_path):
    with RedisCluster(tmp_path) as cluster:
        keeper = cluster.primary_of(keyspace.OWNER)
        keeper.call("SET", keyspace.OWNER, 12)
        lax, dead = (node for node in cluster.nodes if node is not keeper)
        keeper.call("CONFIG", "SET", "maxmemory-policy", "allkeys-lru")
        lax.call("CONFIG", "SET", "appendfsync", "everysec")
        dead.kill()
        report = await run(redis_url=lax.url)

    name = "Redis 127.0.0.1:{.port}".format
    assert report.of("FAIL").keys() == {f"{name(keeper)}, eviction", name(dead), "Data"}
    assert report.of("warn").keys() == {f"{name(lax)}, durability"}


async def test_the_tour_keeps_to_a_groups_limits_and_reports_what_is_refused(run, redis_url, monkeypatch):
    now = [0.0]

    async def sleep(seconds):
        now[0] += seconds

    monkeypatch.setattr(chat, "sleep", sleep)
    async with LocalTelegram(pace=Pace(latency=(0, 0), limits=True), clock=lambda: now[0]) as telegram:
        group = telegram.group("Клуб", telegram.user("Аня"))
        group.restrict_bot(photos=False)
        settings = {"telegram_api_url": telegram.url, "redis_url": redis_url, "flood_limits": "on"}
        report = await run(group.id, **settings, default_language="en")
        assert not telegram.floods
        assert {"Table as a picture", "Final reveal", "Chart", "Podium"} < report.of("FAIL").keys()
        assert sum(line.startswith("FAIL") for line in report.lines) == len(telegram.refused)
        assert report.of("ok")["Daily table"] == "sent, edited"

        lost = await run(-5, **settings)
        assert list(lost.of("FAIL")) == ["Greeting and help"]
        assert "Chat" in lost.of("skip")


async def test_the_command_shows_every_screen_to_a_chat_with_a_negative_id(telegram, redis, redis_url):
    group = telegram.group("Клуб", telegram.user("Аня"), supergroup=True)
    settings = {"BOT_TOKEN": telegram.token, "TELEGRAM_API_URL": telegram.url, "REDIS_URL": redis_url}
    words = [f"{name}={value}" for name, value in (settings | {"FLOOD_LIMITS": "off"}).items()]
    process = await asyncio.create_subprocess_exec(
        "env", *words, sys.executable, "-m", "bot", "check", "--chat", str(group.id), stdout=-1, stderr=-1
    )
    out, errors = await process.communicate()

    assert (process.returncode, errors, list(telegram.refused)) == (0, b"", []), out.decode()
    assert set(telegram.counts) == {
        "getMe", "getWebhookInfo", "sendMessage", "sendPhoto", "editMessageText", "editMessageMedia",
        "deleteMessage", "sendPoll",
    }  # fmt: skip
    assert await redis.dbsize() == 0
    messages = group.bot_messages
    assert any(button.copy_text for message in messages for button in message.buttons)
    assert all(any(tag in message.html for message in messages) for tag in ("<tg-time", "expandable"))
    assert len(group.sounds) == 1


def test_every_module_that_makes_screens_is_in_the_tour(monkeypatch):
    makers, init = set(), Screen.__init__

    def note_maker(*args, **options):
        makers.add(Path(sys._getframe(1).f_code.co_filename))
        init(*args, **options)

    monkeypatch.setattr(Screen, "__init__", note_maker)
    list(tour.tour(Locale("ru", "some_bot", UTC)))

    chats = Path(features.__file__).parent.glob("*/chat/**/*.py")
    sources = {path: path.read_text() for path in chats}
    # A handler's one-line reply is no screen to look at.
    modules = {path for path, text in sources.items() if "Screen(" in text and "context" not in text}
    assert "table.py" in {path.name for path in modules}
    assert not modules - makers, "add a screen of each to bot/cli/check/tour.py"
