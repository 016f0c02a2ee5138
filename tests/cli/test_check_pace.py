"""`check --chat ID --pace`, against each kind of limit, on a clock that skips the waits."""

import asyncio

import pytest

from bot.cli.check import check, limits
from bot.local_telegram import Fault, Pace
from tests.support.game import players

INSTANT = 0, 0


class Clock:
    now = 0.0

    def __call__(self):
        return self.now

    async def sleep(self, seconds):
        self.now += seconds


@pytest.fixture
def clock(telegram, monkeypatch):
    telegram.clock = clock = Clock()
    monkeypatch.setattr(limits, "monotonic", clock)
    monkeypatch.setattr(limits, "sleep", clock.sleep)
    return clock


@pytest.fixture
def anya(telegram):
    return telegram.user("Аня").start().sender


@pytest.fixture
def lines():
    return []


@pytest.fixture
def run(telegram, anya, clock, lines, tmp_path, monkeypatch):
    """Gives the exit code, and each part's last line."""
    monkeypatch.setenv("BOT_TOKEN", telegram.token)
    monkeypatch.setenv("TELEGRAM_API_URL", telegram.url)
    monkeypatch.setenv("DATA_DIR", str(tmp_path))

    async def run(chat_id=anya.id):
        code = await check(chat_id, lines.append, pace=True)
        return code, {line[6:].partition(":")[0]: line for line in lines}

    return run


@pytest.mark.parametrize("per_second", [None, 30])
async def test_the_published_limits_hold_no_player_up(telegram, anya, run, per_second):
    telegram.pace = Pace(INSTANT, per_second=per_second)

    code, said = await run()

    assert (code, said["Refusals"]) == (0, "ok    Refusals: none in 120 calls and 120 s")
    assert said["Sustained rate"].startswith("ok    Sustained rate: 60 ")
    assert "not held up. One chat can't show a limit for all" in said["For players"]
    shown = [event.message for event in telegram.events if event.message.from_bot]
    assert all(players.is_table(message) and message.silent for message in shown)
    assert 1 < telegram.counts["sendMessage"] < telegram.counts["editMessageText"]
    assert (anya.chat.bot_messages, list(telegram.refused)) == ([], [])


async def test_a_limit_for_a_minute_is_found_and_explained(telegram, anya, run):
    telegram.pace = Pace(INSTANT, per_minute_in_private=20)

    code, said = await run()

    assert "after 20 calls and 20 s, with a retry_after of 40 s. Refused in all: 2 of 42" in said["Refusals"]
    assert said["Sustained rate"].startswith("warn  Sustained rate: 20 ")
    assert "every 3.0 s on average, and may see the table stand still for 40 s" in said["For players"]
    assert (code, anya.chat.bot_messages) == (0, [])


async def test_a_limit_that_only_slows_replies_is_found_too(telegram, run, clock, monkeypatch):
    def hold_back(chat, now):
        clock.now += 4 * (now >= 10)

    telegram.pace = Pace(INSTANT)
    monkeypatch.setattr(telegram.throttle, "spend", hold_back)

    _, said = await run()

    assert said["Refusals"].startswith("ok")
    assert "28 of 38, the first after 10 calls, and the longest 4.0 s" in said["Slow replies"]
    assert "every 4.0 s" in said["For players"]


async def test_ctrl_c_during_a_send_leaves_nothing_and_reports_what_was_seen(telegram, anya, run, lines):
    telegram.faults.add(Fault.SLOW, method="sendMessage", seconds=0.2)
    running = asyncio.create_task(run())
    await telegram.until(lambda: telegram.counts["sendMessage"])

    running.cancel()

    with pytest.raises(asyncio.CancelledError):
        await running
    assert (telegram.counts["deleteMessage"], anya.chat.bot_messages) == (1, [])
    assert lines[-1] == "skip  Sustained rate: it takes at least a minute of play to tell"


@pytest.mark.parametrize(("fault", "left"), [(Fault.FLOOD, 0), (Fault.SERVER_ERROR, 1)])
async def test_a_refused_deletion_is_waited_for_or_reported(telegram, anya, run, monkeypatch, fault, left):
    monkeypatch.setattr(limits, "SECONDS", 2)
    telegram.faults.add(fault, method="deleteMessage", times=1, seconds=5)

    _, said = await run()

    assert len(anya.chat.bot_messages) == left == ("by hand" in said["Pace"])


@pytest.mark.parametrize(("chat_id", "advice"), [(None, "own id"), (-5, "own id"), (5, "/start")])
async def test_it_needs_a_private_chat_that_the_bot_may_write_to(run, chat_id, advice):
    code, said = await run(chat_id)

    assert code == 1
    assert advice in said["Pace"]
