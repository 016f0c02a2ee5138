"""One bot that takes its updates by webhook."""

import asyncio
import gzip
import json
import logging

import pytest

from bot import app
from bot.errors import StartupError
from bot.local_telegram import Fault
from bot.settings import Settings
from bot.storage import timekeeping
from bot.storage.queue import Queue
from bot.telegram.inbound import webhook
from tests.support.game import deals
from tests.support.servers.ports import free_port
from tests.support.servers.redis_servers import RedisServer
from tests.support.servers.replicas import SECRET_HEADER, get, post

SECRET = "s3cret_of-this-test"
UPDATE = b'{"update_id":1,"edited_message":{"message_id":1,"date":1,"chat":{"id":1,"type":"private"}}}'
"""Well formed, and of a kind that the bot ignores."""


class Hook:
    def __init__(self, stage):
        self.stage = stage
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}/tele/gram"

    async def restart(self, **settings):
        await self.stage.stop()
        self.stage.telegram.calls.clear()
        await self.stage.start(
            **{"webhook_url": self.url, "webhook_secret": SECRET, "http_port": self.port} | settings
        )
        await self.stage.telegram.until(lambda: self.calls("setWebhook"))

    def calls(self, method):
        return sum(call.method == method and call.status == 200 for call in self.stage.telegram.calls)

    async def checked(self):
        """Wait until the bot has asked about its webhook, and taken in the reply."""
        before = self.calls("getWebhookInfo")
        await self.stage.telegram.until(lambda: self.calls("getWebhookInfo") >= before + 3)

    async def post(self, body, secret=SECRET, **headers):
        return await post(self.url, body, secret, **headers)

    async def begin_request(self, secret, length):
        """Send the headers and none of the body."""
        reader, writer = await asyncio.open_connection("127.0.0.1", self.port)
        head = (
            f"POST /tele/gram HTTP/1.1\r\nHost: bot\r\n{SECRET_HEADER}: {secret}\r\nContent-Length: {length}"
        )
        writer.write(f"{head}\r\n\r\n".encode())
        return reader, writer

    async def status_without_body(self, secret, length):
        reader, writer = await self.begin_request(secret, length)
        status = int((await reader.readline()).split()[1])
        writer.close()
        return status


@pytest.fixture
async def hook(stage, monkeypatch):
    monkeypatch.setattr(webhook, "CHECK_SECONDS", 0.05)
    monkeypatch.setattr(webhook, "RETRY_SECONDS", 0.01)
    hook = Hook(stage)
    await hook.restart()
    return hook


def command_from(user, text):
    message = {"message_id": 9000, "date": 1, "from": user.wire(), "chat": user.chat.wire(), "text": text}
    return json.dumps({"update_id": 1, "message": message}).encode()


async def test_the_bot_registers_its_webhook_and_plays_through_it(stage, hook):
    registered = stage.telegram.updates.webhook
    assert (registered.url, registered.secret) == (hook.url, SECRET)
    assert {"message", "callback_query", "inline_query", "my_chat_member"} <= {
        *stage.telegram.updates.allowed
    }

    stage.rig(*deals.KNOCK)
    await stage.begin()
    await deals.close_round(stage, stage.anya)

    assert stage.group.find("Аня 19 : 0 Борис")
    assert not hook.calls("getUpdates")


async def test_with_no_secret_set_there_is_one_all_the_same(stage, hook):
    await hook.restart(webhook_secret=None)

    assert await hook.post(UPDATE, secret=None) == await hook.post(UPDATE, secret="") == 401
    assert await stage.say(stage.anya, "/help")


async def test_a_request_without_the_right_secret_does_nothing(stage, hook):
    await stage.say(stage.anya, "/start")
    play = command_from(stage.anya, "/play")

    for wrong in None, "", SECRET[:-1], SECRET + "x", SECRET.upper(), "пароль":
        assert await hook.post(play, secret=wrong) == 401
    assert await stage.record() is None

    assert await hook.post(play) == 200
    assert (await stage.record()).is_open


async def test_a_refusal_does_not_wait_for_the_body(hook):
    assert await hook.status_without_body("wrong", 100) == 401
    assert await hook.status_without_body(SECRET, webhook.LARGEST_BODY + 1) == 413


async def test_an_oversized_body_is_refused_even_with_no_length_given(hook):
    async def chunks(size):
        yield UPDATE.ljust(size)

    assert await hook.post(chunks(webhook.LARGEST_BODY - 1)) == 200
    assert await hook.post(chunks(webhook.LARGEST_BODY + 1)) == 413


async def test_a_malformed_body_is_refused(stage, hook):
    bodies = [b"", b"{", b"\xff\xfe\xfd", b"null", b"[]", b"{}", b"[" * 100_000]
    bodies += (b'{"update_id": %s}' % value for value in (b'"1"', b"true", b"1.5", b"9" * 5000))
    for body in bodies:
        assert await hook.post(body) == 400, body[:20]
    for body in gzip.compress(UPDATE), b"not gzip":
        assert await hook.post(body, **{"Content-Encoding": "gzip"}) == 400

    assert await stage.say(stage.anya, "/help")


async def test_a_body_that_never_comes_is_given_up_on_quietly(hook, monkeypatch):
    monkeypatch.setattr(webhook, "READ_SECONDS", 0.2)
    _, writer = await hook.begin_request(SECRET, 100)
    await hook.post(UPDATE)
    writer.close()

    assert await hook.status_without_body(SECRET, 100) == 400


@pytest.mark.logs_errors
async def test_an_update_that_can_never_be_read_is_not_asked_for_again(hook, caplog):
    assert await hook.post(b'{"update_id": 7, "message": "?"}') == 200
    assert "Update 7 is unreadable" in caplog.text


async def test_a_press_gets_its_200_only_after_its_commit(stage, hook, monkeypatch):
    stage.rig(*deals.KNOCK)
    await stage.begin()
    commit, reached, allowed = Queue.commit, asyncio.Event(), asyncio.Event()

    async def held(*args):
        reached.set()
        await allowed.wait()
        return await commit(*args)

    monkeypatch.setattr(Queue, "commit", held)
    stage.anya.tap(stage.table(stage.anya).button("Взять"))
    await reached.wait()
    await hook.checked()
    assert stage.telegram.updates.pending == 1

    allowed.set()
    await stage.telegram.updates.confirmed()
    assert (await stage.record()).number == 1


async def test_while_redis_is_away_a_command_waits_and_a_press_is_told_to_try_again(stage, hook, tmp_path):
    with RedisServer(tmp_path / "redis") as server:
        await hook.restart(redis_url=server.url)
        stage.rig(*deals.KNOCK)
        await stage.begin()
        server.kill()

        said = stage.vera.say("/play")
        error = await stage.telegram.until(lambda: stage.telegram.updates.webhook.last_error)
        assert "503" in error["last_error_message"]
        assert "ещё раз" in (await stage.anya.press("Взять")).text
        await stage.telegram.until(lambda: stage.telegram.updates.pending == 1)

        await asyncio.to_thread(server.start)
        await stage.vera.chat.wait_for(after=said)
        await deals.close_round(stage, stage.anya)
        assert stage.group.find("Аня 19 : 0 Борис")
        assert len(stage.vera.chat.bot_messages) == 1
        await stage.stop()


async def test_going_back_to_polling_loses_no_waiting_update(stage, hook):
    stage.rig(*deals.KNOCK)
    await stage.begin()
    await stage.stop()
    press = stage.anya.tap(stage.table(stage.anya).button("Взять"))
    stage.vera.say("/play")
    assert stage.telegram.updates.webhook
    assert stage.telegram.updates.pending == 2

    await stage.start()
    await stage.settle()

    assert stage.telegram.updates.webhook is None
    assert not (await press.answer()).text
    assert stage.table(stage.anya).find_button("Нок")
    assert (await stage.record(stage.vera)).is_open


async def test_going_over_to_a_webhook_loses_none_either(stage):
    await stage.stop()
    stage.vera.say("/play")

    await Hook(stage).restart()
    await stage.settle()

    assert (await stage.record(stage.vera)).is_open


async def test_a_telegram_that_fails_at_first_is_tried_again_with_one_warning(stage, hook, caplog):
    stage.telegram.faults.add(Fault.BAD_GATEWAY, method="setWebhook", times=10)

    await hook.restart()

    assert await stage.say(stage.anya, "/help")
    assert caplog.text.count("Telegram can't be reached") == 1


async def test_an_address_that_telegram_refuses_stops_the_bot(stage):
    await stage.stop()
    # The local Telegram refuses whatever is not on loopback, and calls nothing.
    settings = stage.settings | {"webhook_url": "https://bot.invalid/", "http_port": free_port()}

    with pytest.raises(StartupError, match=r"Telegram refuses WEBHOOK_URL: .*bad webhook"):
        await app.run(Settings.isolated(**settings), asyncio.Event())


async def test_a_revoked_token_stops_the_bot(stage, hook):
    stage.telegram.token = "1:another"

    [ended], _ = await asyncio.wait(stage.app.loops, return_when=asyncio.FIRST_COMPLETED)

    assert "no longer accepts BOT_TOKEN" in str(ended.exception())


@pytest.mark.logs_errors
async def test_a_removed_webhook_is_reported_once_and_not_taken_back(stage, hook, caplog):
    stage.telegram.updates.switch_to(None)
    await hook.checked()

    assert await get(hook.port, "/healthz") == (503, '{"redis": true, "intake": false}')
    [error] = (record for record in caplog.records if record.levelno == logging.ERROR)
    assert "webhook has been removed" in error.message
    assert stage.telegram.updates.webhook is None


async def test_the_clocks_stop_while_telegram_cannot_get_through(
    stage, hook, monkeypatch, closed_port, caplog
):
    monkeypatch.setattr(timekeeping, "BEAT_SECONDS", 0.01)
    await hook.restart(webhook_url=f"http://127.0.0.1:{closed_port}/tele/gram")
    stage.anya.say("/help")
    await stage.telegram.until(lambda: "none has got through" in caplog.text)
    await hook.checked()
    beats, beat = [], stage.app.store.clock.beat
    monkeypatch.setattr(stage.app.store.clock, "beat", lambda: beats.append(1) or beat())

    await hook.checked()
    assert not beats
    assert (await get(hook.port, "/healthz"))[0] == 200, "or a balancer would never try this replica again"

    await hook.post(UPDATE)
    await stage.telegram.until(lambda: beats)


async def test_a_turn_runs_out(stage, hook, monkeypatch):
    monkeypatch.setattr(timekeeping, "BEAT_SECONDS", 0.01)
    monkeypatch.setattr(webhook, "_OTHER_REPLICAS_SECONDS", 0)
    await hook.restart()
    await hook.checked()
    stage.rig(*deals.KNOCK)
    await stage.begin("30 секунд")

    for _ in range(12):
        stage.skipped += 4
        await hook.checked()
        await stage.settle()

    assert stage.boris.chat.find("Аня не делает первого хода")


async def test_an_old_error_and_an_update_for_another_replica_are_no_outage(stage, hook, monkeypatch):
    updates = stage.telegram.updates
    updates.webhook.last_error = {"last_error_date": 1, "last_error_message": "Connection refused"}
    await hook.checked()
    outages = []
    monkeypatch.setattr(stage.app.store.clock, "interrupt", lambda: outages.append(1))

    with monkeypatch.context() as patch:
        patch.setattr(type(updates), "pending", 1)
        await hook.checked()

    assert not outages
