"""/forget as stored work, so that it is carried through whatever happens to the process."""

import logging
import secrets
from collections.abc import Sequence
from dataclasses import dataclass

from bot.durations import MINUTE
from bot.features.people.store.people import erasure_of
from bot.storage import keys
from bot.storage.codec import Codec
from bot.storage.erasure import ForgetPart, rewrite_files
from bot.storage.queue import NOW, JobKind, Lease, Task
from bot.storage.store import Store

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Request:
    username: str | None


_REQUESTS = Codec(Request)


class Erasure:
    def __init__(self, store: Store, parts: Sequence[ForgetPart], *, owns_files: bool) -> None:
        """`owns_files`: Redis's files are the bot's to look after, so erased values are dropped from them."""
        self._store = store
        self._parts = parts
        self._owns_files = owns_files

    async def request(self, user_id: int, username: str | None) -> None:
        request = _REQUESTS.dump(Request(username))
        await self._store.queue.commit(erasure_of(user_id), 1, request, {JobKind.ERASE: NOW})

    async def run(self, lease: Lease) -> float | None:
        """A request's job. It asks each feature to do its part, the highest first, until all have."""
        user_id, parts = int(keys.id_of(lease.subject)), self._parts[::-1]
        username = _REQUESTS.load(lease.stored["record"], "a request to be forgotten").username
        # A part that waits for one slow chat must not leave the name on show in the others.
        if not all([await part.leave(user_id, username) for part in parts if part.leave]):
            return self._store.clock.wall() + 0.2
        for erase in filter(None, (part.erase for part in parts)):
            await erase(user_id)
        await self._bury_request(lease.subject)
        return None

    async def run_rewrite(self, lease: Lease) -> None:
        """The job that clears Redis's files after an erasure."""
        if self._owns_files:
            await rewrite_files(self._store.redis)
        await self._store.queue.bury(lease.subject)

    async def _bury_request(self, subject: str) -> None:
        """Delete the request. It names the player too, so the files are cleared after it, by another task."""
        queue, rewrite = self._store.queue, f"rewrite:{secrets.token_hex(8)}"
        if self._owns_files:
            after_a_crash = self._store.clock.wall() + MINUTE
            await queue.commit(rewrite, 1, _REQUESTS.dump(Request(None)), {JobKind.ERASE: after_a_crash})
        await queue.bury(subject)
        await queue.mark(Task(rewrite, JobKind.ERASE))
