"""Ids and signatures that only this bot can make, keyed by its token, so all replicas agree on them."""

import hmac

from bot.ids import short_id


class Signer:
    def __init__(self, token: str) -> None:
        self._key = token.encode()

    def id_for(self, *origin: object) -> str:
        """An id that is the same for the same origin, and can't be guessed from it."""
        return short_id(self.digest(repr(origin).encode()))

    def digest(self, message: bytes) -> bytes:
        return hmac.digest(self._key, message, "sha256")
