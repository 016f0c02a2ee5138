"""The daily deal on a stage."""

import re
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from bot.durations import day_at
from bot.features.daily.store import DailyStore
from bot.features.match.service.thinking import Thinking
from tests.support.game.quick import GIN_IN_ONE, command

MOSCOW = ZoneInfo("Europe/Moscow")
PLAY = re.compile(r"^\W*Играть$")


def today(stage):
    return day_at(stage.wall(), MOSCOW)


async def skip_to(stage, hour, minute=0):
    """The next time that Moscow's clocks show this."""
    now = datetime.fromtimestamp(stage.wall(), MOSCOW)
    then = now.replace(hour=hour, minute=minute, second=1)
    await stage.advance((then + timedelta(days=then <= now + timedelta(seconds=5)) - now).total_seconds())


async def quick_days(stage, monkeypatch):
    """It is noon, and each round's non-dealer can go gin at once: for the player, +80 −80 +80."""

    async def think_here(thinking, question):
        return question.call()

    monkeypatch.setattr(Thinking, "_put", think_here)
    stage.rig(**GIN_IN_ONE)
    await skip_to(stage, 12)


async def begin(stage, user, where=None):
    return await stage.press(user, PLAY, await command(stage, user, "/daily", where))


async def attempt(stage, user, where=None):
    """Play today's deal out, and return the scorecard."""
    await begin(stage, user, where)
    await stage.play_out(user)
    return user.chat.last


async def give_up(stage, user):
    await stage.press(user, "Да", await stage.say(user, "/resign"))


async def stored_day(stage, back=0):
    return await stage.app.store.of(DailyStore).days.load(str(today(stage) - back))


def all_shown(chat):
    """Every text that a chat has had, and what its buttons hold."""
    return chat.transcript(edits=True) + repr([message.buttons for message in chat.bot_messages])
