"""What /metrics reports. None of it is about a player or a chat."""

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector


class Metrics:
    def __init__(self) -> None:
        self.registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        self.presses = Counter("gin_presses", "Button presses handled", registry=registry)
        self.press_seconds = Histogram(
            "gin_press_seconds", "Time from a press's arrival to its commit or refusal", registry=registry
        )
        self.api_errors = Counter("gin_bot_api_errors", "Failed Bot API calls", ["kind"], registry=registry)
        self.backlog = Gauge(
            "gin_delivery_backlog", "Tasks wanted at once and not yet done", registry=registry
        )
        self.backlog_age = Gauge(
            "gin_delivery_backlog_age_seconds", "Age of the oldest such task", registry=registry
        )
        self.running = Gauge("gin_running_matches", "Matches in play, over all replicas", registry=registry)
        self.finished = Gauge("gin_finished_matches", "Matches that have ended", registry=registry)
        self.players = Gauge("gin_players", "People who have begun a match", registry=registry)
        self.groups = Gauge("gin_groups", "Groups in which a match has begun", registry=registry)
        self.days = [
            (
                Gauge(f"gin_finished_matches_{day}", f"Matches that ended {day}", registry=registry),
                Gauge(f"gin_players_{day}", f"People who began or finished a match {day}", registry=registry),
            )
            for day in ("today", "yesterday")
        ]
        self.redis_up = Gauge("gin_redis_up", "Whether Redis answered this scrape", registry=registry)
