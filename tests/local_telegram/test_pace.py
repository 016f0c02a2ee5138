import asyncio
import time
from dataclasses import replace

import pytest
from aiogram.exceptions import TelegramNetworkError, TelegramRetryAfter

from bot.local_telegram import Pace
from bot.local_telegram.messages import Content
from bot.local_telegram.pace import Throttle
from bot.local_telegram.queries import InlineResult
from bot.local_telegram.text import Text
from tests.local_telegram.client import keyboard, picture, refused

LIMITS = Pace(latency=(0, 0), retry_after=(7, 7))
POLLS_ONLY = Pace(latency=(0, 0), limits=False)


async def passed(bot, chat, tries):
    """How many messages pass before the first 429."""
    for count in range(tries):
        try:
            await bot.send_message(chat.id, "Ход")
        except TelegramRetryAfter:
            return count
    return tries


@pytest.mark.parametrize("pace", [None, POLLS_ONLY])
async def test_without_limits_everything_passes(telegram, bot, club, pace):
    telegram.pace = pace
    assert await passed(bot, club, 35) == 35


async def test_a_chat_takes_a_burst_of_five_and_then_one_a_second(telegram, bot, anya, clock):
    telegram.pace = LIMITS
    assert await passed(bot, anya.chat, 1) == 1
    clock.skip(100)
    assert await passed(bot, anya.chat, 5) == 5
    clock.skip(2.5)
    assert await passed(bot, anya.chat, 5) == 2
    assert (len(anya.chat.bot_messages), telegram.floods, list(telegram.refused)) == (8, 1, [])


async def test_a_flooded_chat_refuses_until_its_penalty_ends(telegram, bot, anya, club, clock):
    telegram.pace = LIMITS
    await passed(bot, anya.chat, 6)
    clock.skip(5.5)
    with pytest.raises(TelegramRetryAfter) as refusal:
        await bot.send_message(anya.id, "Рано")
    assert (refusal.value.retry_after, telegram.floods) == (2, 2)
    assert await passed(bot, club, 1) == 1
    clock.skip(1.5)
    assert await passed(bot, anya.chat, 6) == 5


async def test_only_a_group_stops_at_twenty_in_any_minute(telegram, bot, anya, club, clock):
    telegram.pace = LIMITS
    in_group, in_private = [], []
    for _ in range(7):
        in_group.append(await passed(bot, club, 5))
        in_private.append(await passed(bot, anya.chat, 5))
        clock.skip(10)
    assert (in_group, in_private) == ([5, 5, 5, 5, 0, 0, 5], [5] * 7)


def test_by_default_only_each_chat_is_limited():
    throttle = Throttle(Pace())
    assert not any(throttle.spend(chat, 0) for chat in range(1, 1000))
    assert [throttle.spend(-1, 0) for _ in range(6)] == [0] * 5 + [1]


@pytest.mark.parametrize(("chat", "limit"), [(1, 12), (-1, 20)])
def test_a_limit_for_a_minute_refuses_until_its_oldest_call_is_a_minute_old(chat, limit):
    throttle = Throttle(Pace(per_minute_in_private=12))
    assert [throttle.spend(chat, second) for second in range(limit + 1)] == [0] * limit + [60 - limit]
    assert [throttle.spend(chat, second) for second in (58.5, 60, 60, 61)] == [2, 0, 1, 0]
    assert not any(throttle.spend("inline", second) for second in range(60))


def test_the_limit_for_all_refuses_for_a_second_and_counts_no_refusal():
    throttle = Throttle(Pace(per_second=2))
    calls = (1, 0), (2, 0.5), (3, 0.75), (4, 1), (5, 1.25), (3, 1.5), (3, 1.75)
    assert [throttle.spend(chat, at) for chat, at in calls] == [0, 0, 1, 0, 1, 1, 0]


async def test_all_chats_can_share_thirty_in_any_second(telegram, bot, clock):
    telegram.pace = replace(LIMITS, per_second=30)
    chats = [telegram.user(f"Игрок {number}").start().chat for number in range(8)]
    assert [await passed(bot, chat, 5) for chat in chats[:7]] == [5] * 6 + [0]
    clock.skip(1)
    assert await passed(bot, chats[7], 5) == 5


async def test_edits_count_even_unchanged_but_deletes_and_answers_do_not(telegram, bot, anya):
    telegram.pace = LIMITS
    table = await bot.send_message(anya.id, "Стол", reply_markup=keyboard("Пас"))
    photo = await bot.send_photo(anya.id, picture())
    await bot.answer_callback_query(anya.tap(anya.chat.find_button("Пас")).id)
    await photo.delete()
    await table.edit_text("Ход")
    with refused("not modified"):
        await table.edit_text("Ход")
    assert await passed(bot, anya.chat, 5) == 1
    await table.delete()
    assert telegram.floods == 1


async def test_an_inline_message_is_a_chat_of_its_own(telegram, bot, anya, club):
    telegram.pace = LIMITS
    content = Content(Text("Вызов", []), [[{"text": "Да", "callback_data": "yes"}]])
    posted = anya.post(InlineResult("1", "Вызов", "", content), club)
    for number in range(5):
        await bot.edit_message_text(str(number), inline_message_id=posted.inline_id)
    with pytest.raises(TelegramRetryAfter):
        await bot.edit_message_text("Шестая", inline_message_id=posted.inline_id)
    assert await passed(bot, club, 5) == 5


def test_delays_and_penalties_follow_the_seed_and_stay_in_range():
    def draw(seed):
        throttle = Throttle(Pace(seed=seed, per_second=30, retry_after=(5, 40)))
        return [throttle.delays() for _ in range(99)], [throttle.spend(chat, 0) for chat in range(99)][30:]

    delays, penalties = draw(1)
    assert (delays, penalties) == draw(1) != draw(2)
    assert all(before > 0 and after > 0 and 0.1 <= before + after <= 0.4 for before, after in delays)
    assert 5 <= min(penalties) < max(penalties) <= 40


@pytest.mark.parametrize(
    "wrong",
    [{"latency": (0.4, 0.1)}, {"latency": (-1, 0)}, {"retry_after": (0, 5)}, {"per_second": 0},
     {"per_minute_in_private": -1}],
)  # fmt: skip
def test_an_impossible_pace_is_refused(wrong):
    with pytest.raises(ValueError, match=next(iter(wrong))):
        Pace(**wrong)


async def test_a_call_takes_effect_between_its_arrival_and_its_reply(telegram, bot, anya):
    telegram.pace = Pace(latency=(0.1, 0.1))
    before, after = Throttle(telegram.pace).delays()
    sending = asyncio.create_task(bot.send_message(anya.id, "Ход"))
    shown_at = await anya.chat.until(lambda: anya.chat.bot_messages and time.monotonic())
    await sending
    assert shown_at - telegram.calls[-1].at >= before
    assert time.monotonic() - shown_at >= after

    started = time.monotonic()
    assert await bot.get_updates(timeout=10)
    assert time.monotonic() - started >= 0.1


async def test_a_call_on_its_way_arrives_though_the_bot_has_given_up(telegram, bot, anya):
    telegram.pace = Pace(latency=(0.6, 0.6))
    assert Throttle(telegram.pace).delays()[0] > 0.4
    with pytest.raises(TelegramNetworkError):
        await bot.send_message(anya.id, "Ход", request_timeout=0.3)
    await anya.chat.wait_for("Ход")


@pytest.mark.parametrize(("pace", "sizes"), [(None, [3, 3, 3, 3, 2]), (POLLS_ONLY, [3, 1, 1, 3, 2])])
async def test_an_offset_repeated_at_once_gets_one_update(telegram, bot, anya, clock, pace, sizes):
    telegram.pace = pace
    anya.say("два")
    anya.say("три")
    first = telegram.updates.recent[0]["update_id"]
    got = []
    for pause, offset in (0, first), (0.375, first), (0.375, first), (0.5, first), (0, first + 1):
        clock.skip(pause)
        got.append(len(await bot.get_updates(offset=offset)))
    assert got == sizes


async def test_an_offset_repeated_within_three_seconds_waits_for_news(telegram, boris, clock):
    telegram.pace = POLLS_ONLY
    assert await telegram.updates.poll(0, 100, 0) == []
    clock.skip(3)
    assert await telegram.updates.poll(0, 100, 0) == []
    clock.skip(2.5)
    asyncio.get_running_loop().call_soon(boris.start)
    assert len(await telegram.updates.poll(0, 100, 0)) == 1


async def test_a_press_waits_150_seconds_for_the_bot_and_a_message_a_day(telegram, bot, anya, clock):
    await bot.send_message(anya.id, "Стол", reply_markup=keyboard("Пас"))
    press = anya.tap(anya.chat.last.button("Пас"))
    clock.skip(149)
    assert [update.event_type for update in await bot.get_updates()] == ["message", "callback_query"]
    clock.skip(1)
    assert [update.event_type for update in await bot.get_updates()] == ["message"]
    assert await press.answer() is None
    with refused("query is too old"):
        await bot.answer_callback_query(press.id)
    clock.skip(24 * 3600)
    assert await bot.get_updates() == []


async def test_a_webhook_is_not_given_an_expired_press(telegram, bot, anya, news, clock):
    await news()
    await bot.send_message(anya.id, "Стол", reply_markup=keyboard("Пас"))
    press = anya.tap(anya.chat.last.button("Пас"))
    clock.skip(150)
    await bot.set_webhook(f"{telegram.url}/nothing")
    assert await press.answer() is None
    assert (telegram.updates.pending, telegram.updates.webhook.last_error) == (0, {})


async def test_after_a_silent_week_the_ids_start_anew_and_an_old_offset_loses_nothing(bot, anya, news, clock):
    (old,) = await news()
    clock.skip(7 * 24 * 3600)
    anya.say("Я вернулась")
    (new,) = await bot.get_updates(offset=old.update_id + 1)
    assert new.update_id < old.update_id
    assert await bot.get_updates(offset=new.update_id + 1) == []
