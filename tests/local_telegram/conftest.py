"""A local Telegram with two friends, a group, and a real aiogram client in the bot's place."""

import pytest

from bot.local_telegram import LocalTelegram
from tests.local_telegram.client import connect


@pytest.fixture
async def telegram():
    async with LocalTelegram() as telegram:
        yield telegram


@pytest.fixture
async def bot(telegram):
    async with connect(telegram) as bot:
        yield bot


@pytest.fixture
def anya(telegram):
    """Has started the bot."""
    anya = telegram.user("Аня", username="anya")
    anya.start()
    return anya


@pytest.fixture
def boris(telegram):
    """Has not."""
    return telegram.user("Борис")


@pytest.fixture
def club(telegram, anya, boris):
    return telegram.group("Клуб", anya, boris)


@pytest.fixture
def news(bot):
    """Fetches and confirms the updates that are waiting."""

    async def fetch():
        updates = await bot.get_updates()
        if updates:
            await bot.get_updates(offset=updates[-1].update_id + 1)
        return updates

    return fetch
