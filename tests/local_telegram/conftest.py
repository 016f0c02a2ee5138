"""A local Telegram with two friends, a group, and a real aiogram client in the bot's place."""

import pytest

from bot.local_telegram import LocalTelegram
from tests.local_telegram.client import connect


class Clock:
    """Stands still until it is told to skip."""

    now = 0

    def __call__(self):
        return self.now

    def skip(self, seconds):
        self.now += seconds


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
async def telegram(clock):
    async with LocalTelegram(clock=clock) as telegram:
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
