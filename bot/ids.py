"""Short ids that fit callback data and deep links."""

import base64
import hashlib


def short_id(digest: bytes) -> str:
    """A digest's first 80 bits, as 16 letters and digits."""
    return base64.b32encode(digest[:10]).decode().lower()


def id_from(words: str) -> str:
    """The same id for the same words. Anyone who knows them can work it out."""
    return short_id(hashlib.sha256(words.encode()).digest())
