"""The stored work of ending what a banned person or group has going."""

from dataclasses import dataclass

from bot.storage.codec import Codec
from bot.storage.repository import Schema


@dataclass(frozen=True, slots=True)
class Expulsion:
    id: str
    rev: int = 0
    since: float = 0


EXPULSIONS = Schema("expulsion", Codec(Expulsion))
