"""Ids and signatures that only this bot can make, keyed by its token, so all replicas agree on them."""

import hmac
from functools import lru_cache

from bot.ids import short_id


class Signer:
    def __init__(self, token: str) -> None:
        self._key = token.encode()
        # Each message asks for the ids of its chat's keys.
        self._id_of = lru_cache(maxsize=4096)(lambda origin: short_id(self.digest(origin.encode())))

    def id_for(self, *origin: object) -> str:
        """An id that is the same for the same origin, and can't be guessed from it."""
        return self._id_of(repr(origin))

    def digest(self, message: bytes) -> bytes:
        return hmac.digest(self._key, message, "sha256")
