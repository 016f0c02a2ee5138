"""`gin-rummy-bot stats`: how much the bot is used."""

import time
from zoneinfo import ZoneInfo

from bot.errors import StartupError
from bot.features.admin.rules import Figures
from bot.features.admin.service.counting import Counting
from bot.features.admin.store.counts import Counts
from bot.features.restore.store import keyspace
from bot.settings import Settings
from bot.storage.redis.connection import FAILURES, reach_redis
from bot.storage.store import Store


async def read(settings: Settings, *, recount: bool = False) -> Figures:
    async with reach_redis(settings.redis_url, settings.data_dir) as redis:
        store = Store(redis, time.time)
        try:
            await keyspace.check_whole(redis)
            if recount:
                await store.of(Counts).ask_for_census(time.time(), again=True)
            return await Counting(store, ZoneInfo(settings.timezone)).figures()
        except FAILURES as error:
            raise StartupError(f"Can't read the figures from Redis: {error}") from None


def report(figures: Figures, zone: str) -> str:
    totals = {
        "Players": figures.players,
        "Groups": figures.groups,
        "Running matches": figures.running,
        "Finished matches": figures.finished,
    }
    lines = [f"{name:<18}{count:>11}" for name, count in totals.items()]
    lines += "", f"By day, in {zone}", f"{'Day':<10}{'Finished':>10}{'Players':>9}"
    lines += (f"{one.day}{one.finished:>10}{one.players:>9}" for one in figures.days)
    if not figures.is_complete:
        lines += "", "Earlier matches aren't all counted yet. The bot counts them while it runs."
    return "\n".join(lines)
