"""Tells a match's origin of its end. That is stored work, so a crash can repeat it, but not lose it."""

from collections.abc import Awaitable, Callable

from bot.errors import TryLater
from bot.features.match.rules.view import MatchView
from bot.features.match.service.matches import leased_view
from bot.storage import keys
from bot.storage.queue import Lease

Listener = Callable[[str, MatchView], Awaitable[object]]
"""Given the id of the origin's subject, and the finished match. It must be safe to call twice."""


class Reports:
    def __init__(self) -> None:
        self.listeners: dict[str, Listener] = {}
        """By the kind of subject."""

    async def run(self, lease: Lease) -> None:
        match = leased_view(lease, None)
        subject = match.origin.subject or ""
        if (listener := self.listeners.get(keys.kind_of(subject))) is None:
            raise TryLater(f"this version doesn't know what {subject} is", seconds=60)
        await listener(keys.id_of(subject), match)
