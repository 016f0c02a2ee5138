"""What /metrics reports. None of it is about a player or a chat."""

from collections.abc import Awaitable, Callable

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
        self.send_queue = Gauge("gin_send_queue", "Chats that wait for the rate for all", registry=registry)
        self.send_wait = Gauge(
            "gin_send_wait_seconds", "The longest such wait now, bulk aside", registry=registry
        )
        self.send_rate = Gauge(
            "gin_send_rate_limit", "Messages and edits a second that the bot allows itself", registry=registry
        )
        self.stored: list[Gauge] = []
        self.readers: list[Callable[[], Awaitable[None]]] = []
        """Each sets some of the stored gauges, at every scrape."""
        self.backlog = self.stored_gauge("gin_delivery_backlog", "Tasks wanted at once and not yet done")
        self.backlog_age = self.stored_gauge(
            "gin_delivery_backlog_age_seconds", "Age of the oldest such task"
        )
        self.redis_up = Gauge("gin_redis_up", "Whether Redis answered this scrape", registry=registry)

    def stored_gauge(self, name: str, description: str) -> Gauge:
        """A gauge whose value is read from Redis."""
        self.stored.append(Gauge(name, description, registry=self.registry))
        return self.stored[-1]
