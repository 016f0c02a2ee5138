"""The bot's figures in /metrics."""

from bot.features.admin.service.counting import Counting
from bot.metrics import Metrics


class Gauges:
    def __init__(self, metrics: Metrics, counting: Counting) -> None:
        gauge = metrics.stored_gauge
        self._counting = counting
        self._running = gauge("gin_running_matches", "Matches in play, over all replicas")
        self._finished = gauge("gin_finished_matches", "Matches that have ended")
        self._players = gauge("gin_players", "People who have begun a match")
        self._groups = gauge("gin_groups", "Groups in which a match has begun")
        self._days = [
            (
                gauge(f"gin_finished_matches_{day}", f"Matches that ended {day}"),
                gauge(f"gin_players_{day}", f"People who began or finished a match {day}"),
            )
            for day in ("today", "yesterday")
        ]

    async def read(self) -> None:
        figures = await self._counting.figures()
        self._running.set(figures.running)
        self._finished.set(figures.finished)
        self._players.set(figures.players)
        self._groups.set(figures.groups)
        for (finished, players), day in zip(self._days, figures.days, strict=False):
            finished.set(day.finished)
            players.set(day.players)
