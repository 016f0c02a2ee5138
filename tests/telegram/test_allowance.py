"""What the allowance learns from each kind of limit. Time is simulated, and two replicas take turns."""

import itertools
import random

import pytest

from bot.durations import HOUR
from bot.local_telegram.pace import Pace, Throttle
from bot.telegram.outbound.allowance import BULK_PER_SECOND, CALM_SECONDS, Allowance, Spend


class World:
    def __init__(self, redis, **limits):
        self.now = self.began = 1000.0
        self.passed, self.refused, self.lessons = [], [], []
        self._telegram, self._dice = Throttle(Pace(**limits)), random.Random(1)
        self._replicas = itertools.cycle([Allowance(redis, lambda: self.now) for _ in range(2)])
        self._ids = itertools.count(1)
        self._arrived_at = 0

    async def send(self, chat=None, **kind):
        """Make a call as soon as the allowance lets it, to a new chat unless one is given."""
        chat = chat or 1000 + next(self._ids)
        call = Spend(str(next(self._ids)), f"chat{chat}", chat < 0, **kind)
        while (permit := (await next(self._replicas).take([call]))[0]).lacking:
            self.now += permit.seconds + 0.001
        self._arrived_at = max(self._arrived_at, self.now + self._dice.uniform(0, 0.2))
        if retry_after := self._telegram.spend(chat, self._arrived_at):
            await self.refuse(call, retry_after)
        else:
            self.passed.append(self.now - self.began)
        return not retry_after

    async def refuse(self, call, retry_after):
        self.refused.append(self.now - self.began)
        if lesson := await next(self._replicas).count(call, retry_after):
            self.lessons.append(lesson.scope)

    async def flood(self, seconds, **kind):
        """Send flat out for so long. Returns the calls a second that passed."""
        end, before = self.now + seconds, len(self.passed)
        while self.now < end:
            await self.send(**kind)
        return (len(self.passed) - before) / seconds


async def test_with_no_limit_for_all_the_rate_grows_to_what_is_needed(redis):
    world = World(redis)

    await world.flood(12)

    assert await world.flood(1) > 100
    assert not world.refused


async def test_a_limit_for_all_is_found_within_seconds_and_tried_again_only_after_a_calm(redis):
    world = World(redis, per_second=30)

    await world.flood(12)
    found = len(world.refused)
    assert 20 < await world.flood(20) < 30
    assert 0 < found < 25
    assert len(world.refused) - found <= 2
    assert set(world.lessons) == {"all"}

    world.now += CALM_SECONDS
    await world.flood(7)
    assert len(world.refused) > found + 2


async def test_short_bursts_never_try_for_more_than_the_published_rate(redis):
    world = World(redis, per_second=30)

    for _ in range(5):
        await world.flood(2.5)
        world.now += 2

    assert not world.refused


async def test_bulk_stays_under_the_published_rate_however_high_that_for_all_has_grown(redis):
    world = World(redis)
    await world.flood(7)

    assert await world.flood(3, is_bulk=True) == pytest.approx(BULK_PER_SECOND, abs=1)


@pytest.mark.parametrize("refused_chats", [[1], [1, 1]])
async def test_refusals_in_one_chat_slow_no_other(redis, refused_chats):
    world = World(redis)
    await world.flood(2)

    for chat in refused_chats:
        await world.refuse(Spend("id", f"chat{chat}", False), 1)

    assert not world.lessons


async def test_refusals_at_a_quiet_time_slow_no_other_chat(redis):
    world = World(redis)

    for chat in 1, 2, 3:
        await world.send(chat)
        await world.refuse(Spend("id", f"chat{chat}", False), 30)

    assert not world.lessons


async def refuse_busy_chats(world, counts, retry_after):
    """At a busy time, each of these chats is refused after so many calls in its minute."""
    for number in range(max(counts)):
        for chat, count in enumerate(counts, 1):
            if number < count:
                await world.send(chat)
    await world.flood(2)
    for chat in range(1, len(counts) + 1):
        await world.refuse(Spend("id", f"chat{chat}", False), retry_after)


@pytest.mark.parametrize(
    ("counts", "retry_after", "lessons"),
    [
        ([20, 20], 2, []),
        ([18, 19], 30, ["chat", "chat"]),
        ([20, 30], 30, ["chat", "all"]),
        ([20] * 5, 2, ["chats"]),
    ],
)
async def test_in_a_crowd_only_refusals_that_are_alike_are_put_down_to_the_minute(
    redis, counts, retry_after, lessons
):
    world = World(redis)

    await refuse_busy_chats(world, counts, retry_after)

    assert world.lessons == lessons


async def test_a_clock_that_is_set_back_does_not_stop_the_learning(redis):
    world = World(redis, limits=False)
    await world.flood(6)
    await refuse_busy_chats(world, [1, 1], 1)
    world.now -= 600

    await refuse_busy_chats(world, [1, 1], 1)

    assert world.lessons == ["all", "all"]


async def play(world, chat, calls, per_round=15):
    """A player who moves at once. A round ends with a reveal and a new table."""
    for number in range(calls):
        while not await world.send(chat, is_edit=number % per_round < per_round - 2):
            pass


@pytest.mark.parametrize("per_round", [10, 15])
async def test_a_private_chats_minute_is_spread_out_after_one_refusal(redis, per_round):
    world = World(redis, per_minute_in_private=20)

    await play(world, 1, 120, per_round)

    [refused_at] = world.refused
    later = [at for at in world.passed if at > refused_at]
    assert max(after - before for before, after in itertools.pairwise(later)) < 6
    assert 60 * len(later) / (later[-1] - later[0]) > 15


async def test_two_private_chats_that_meet_the_same_limit_teach_the_rest(redis):
    world = World(redis, per_minute_in_private=20)

    for chat in 1, 2, 3:
        await play(world, chat, 30)

    assert len(world.refused) == 2
    assert world.lessons == ["chat", "chats"]


async def test_two_refusals_that_are_hours_apart_teach_nothing_of_other_chats(redis):
    world = World(redis, per_minute_in_private=20)

    for chat in 1, 2:
        await play(world, chat, 22)
        world.now += 2 * HOUR

    assert world.lessons == ["chat", "chat"]


async def test_with_no_such_limit_a_quick_player_gets_an_edit_a_second(redis):
    world = World(redis)

    await play(world, 1, 60)

    assert world.passed[-1] < 60
    assert not world.refused
