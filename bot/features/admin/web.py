"""The bot's figures in /metrics."""

from bot.features.admin.service.counting import Counting
from bot.metrics import Metrics


def register(metrics: Metrics, counting: Counting) -> None:
    gauge, days = metrics.stored_gauge, ("today", "yesterday")
    totals = [
        gauge("gin_running_matches", "Matches in play, over all replicas"),
        gauge("gin_finished_matches", "Matches that have ended"),
        gauge("gin_players", "People who have begun a match"),
        gauge("gin_groups", "Groups in which a match has begun"),
    ]
    finished = [gauge(f"gin_finished_matches_{day}", f"Matches that ended {day}") for day in days]
    players = [gauge(f"gin_players_{day}", f"People who began or finished a match {day}") for day in days]

    async def read() -> None:
        now = await counting.figures()
        for total, value in zip(totals, (now.running, now.finished, now.players, now.groups), strict=True):
            total.set(value)
        for matches, people, day in zip(finished, players, now.days, strict=False):
            matches.set(day.finished)
            people.set(day.players)

    metrics.readers.append(read)
