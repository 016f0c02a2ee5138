"""Where the features and the plumbing meet. Each feature's `wiring.register` is given the one `Registry`."""

from collections.abc import Awaitable, Callable, Coroutine
from contextlib import AsyncExitStack
from dataclasses import dataclass, field
from typing import Any, TypeVar

from bot.locale import Locales
from bot.metrics import Metrics
from bot.refusals import Explanations
from bot.settings import Settings
from bot.storage.erasure import ForgetPart
from bot.storage.queue import JobKind
from bot.storage.store import Store
from bot.storage.timekeeping import Timekeeper
from bot.storage.worker import Job
from bot.telegram.api import Api
from bot.telegram.inbound.routes import Routes
from bot.telegram.outbound.replies import Replies
from bot.telegram.outbound.sender import Sender
from bot.telegram.signer import Signer
from bot.web.site import Site

T = TypeVar("T")


@dataclass
class Registry:
    settings: Settings
    store: Store
    locales: Locales
    metrics: Metrics
    api: Api
    sender: Sender
    replies: Replies
    signer: Signer
    timekeeper: Timekeeper
    stack: AsyncExitStack
    """For what has to be closed when the bot stops."""
    chat: Routes
    """Takes the features' commands, buttons and deep links."""
    site: Site | None
    """Takes their routes, if there is a Mini App."""
    explanations: Explanations
    """Takes the words for their refusals."""
    services: dict[str, Any] = field(default_factory=dict)
    jobs: dict[str, dict[JobKind, Job]] = field(default_factory=dict)
    """By the kind of subject."""
    on_start: list[Callable[[], Awaitable[object]]] = field(default_factory=list)
    """Run in order before any update or job, and again if Redis is away meanwhile."""
    on_forget: list[ForgetPart] = field(default_factory=list)
    """Each feature's part in /forget."""
    on_ban: list[Callable[[int], Awaitable[None]]] = field(default_factory=list)
    """Each ends what a banned person, or a banned group, has going. It is called repeatedly."""
    loops: list[Callable[[], Coroutine[Any, Any, None]]] = field(default_factory=list)
    """Run for as long as the bot does."""

    def provide(self, **services: object) -> None:
        """Offer services. A handler gets one by naming it as a parameter, and a higher feature by `get`."""
        self.services |= services

    def get(self, kind: type[T]) -> T:
        return next(service for service in self.services.values() if isinstance(service, kind))
