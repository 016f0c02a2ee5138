import pytest
from aiogram.exceptions import (
    ClientDecodeError,
    TelegramNetworkError,
    TelegramRetryAfter,
    TelegramServerError,
)

from bot.local_telegram import TRANSIENT, Fault
from tests.local_telegram.client import keyboard, refused


@pytest.mark.parametrize(
    ("fault", "error", "shown"),
    [
        (Fault.FLOOD, TelegramRetryAfter, ["again"]),
        (Fault.SERVER_ERROR, TelegramServerError, ["again"]),
        (Fault.BAD_GATEWAY, ClientDecodeError, ["again"]),
        (Fault.DROP_BEFORE, TelegramNetworkError, ["again"]),
        (Fault.DROP_AFTER, TelegramNetworkError, ["struck", "again"]),
        (Fault.HANG_BEFORE, TelegramNetworkError, ["again"]),
        (Fault.HANG_AFTER, TelegramNetworkError, ["struck", "again"]),
    ],
)
async def test_a_fault_strikes_one_call(telegram, bot, anya, fault, error, shown):
    telegram.faults.add(fault, seconds=0.05)
    with pytest.raises(error):
        await bot.send_message(anya.id, "struck")
    await bot.send_message(anya.id, "again")
    assert [message.text for message in anya.chat.bot_messages] == shown
    assert [call.fault for call in telegram.calls] == [fault, None]


async def test_a_slow_call_lands_after_the_bot_has_given_up(telegram, bot, anya):
    await bot.get_me()
    telegram.faults.add(Fault.SLOW, seconds=0.6)
    with pytest.raises(TelegramNetworkError, match="timeout"):
        await bot.send_message(anya.id, "late", request_timeout=0.3)
    await anya.chat.wait_for("late")


async def test_a_flood_stays_in_its_chat(telegram, bot, anya, club):
    flood = telegram.faults.flood(club, seconds=600)
    await bot.send_message(anya.id, "fine")
    with pytest.raises(TelegramRetryAfter) as flooded:
        await bot.send_message(club.id, "not now")
    assert 500 < flooded.value.retry_after <= 600
    flood.off()
    await bot.send_message(club.id, "fine")
    assert flood.hits == 1


async def test_a_late_answer_is_refused_and_shows_nothing(telegram, bot, anya, news):
    telegram.faults.add(Fault.LATE_ANSWER, chat=anya.chat)
    await bot.send_message(anya.id, "Ход", reply_markup=keyboard("Пас"))
    press = anya.tap(anya.chat.last.button("Пас"))
    with refused("query is too old"):
        await (await news())[-1].callback_query.answer("Готово")
    assert await press.answer() is None
    assert not telegram.refused


def test_a_share_of_faults_follows_its_seed_and_its_method(telegram):
    def strikes(seed):
        telegram.faults.clear()
        telegram.faults.add(*TRANSIENT, method="sendMessage", share=0.2, seed=seed)
        assert not any(telegram.faults.strike("getMe", None) for _ in range(100))
        return [
            struck and struck[0] for struck in (telegram.faults.strike("sendMessage", 1) for _ in range(1000))
        ]

    assert strikes(1) == strikes(1) != strikes(2)
    assert set(strikes(1)) == {None, *TRANSIENT}
    assert 750 < strikes(1).count(None) < 850
