"""Ids and tickets that only this bot can make. They are keyed by its token, so all replicas agree on them."""

import base64
import hmac
import struct
from dataclasses import astuple, dataclass, fields
from typing import Any

from bot.game import Rules, Shutout
from bot.match.refusals import Refused, Why
from bot.match.terms import TURN_CLOCKS, Terms
from bot.service.lobby import short_id

# Author, time, clock, and the rules in the order of their fields, with -1 for None.
_TICKET = struct.Struct(">QIBh8bhb")
_BY_MEMORY = 0x80
"""A bit of the clock's byte."""
_SIGNATURE = 6


@dataclass(frozen=True, slots=True)
class Ticket:
    """A whole inline challenge, small enough for callback data, so an unposted result needs no record."""

    author: int
    made: int
    """In game time."""
    terms: Terms


class Signer:
    def __init__(self, token: str) -> None:
        self._key = token.encode()

    def id_for(self, *origin: object) -> str:
        """The same for the same origin, and not to be guessed from it."""
        return short_id(self._digest(repr(origin).encode()))

    def write(self, ticket: Ticket) -> str:
        *numbers, shutout = astuple(ticket.terms.rules)
        packed = _TICKET.pack(
            ticket.author,
            ticket.made,
            TURN_CLOCKS.index(ticket.terms.clock) | (_BY_MEMORY if ticket.terms.by_memory else 0),
            *(-1 if number is None else number for number in numbers),
            list(Shutout).index(shutout),
        )
        return base64.urlsafe_b64encode(packed + self._digest(packed)[:_SIGNATURE]).decode().rstrip("=")

    def read(self, text: str) -> Ticket:
        try:
            raw = base64.urlsafe_b64decode(text + "==")
        except ValueError:
            raise Refused(Why.OLD_BUTTON) from None
        packed, signature = raw[:-_SIGNATURE], raw[-_SIGNATURE:]
        if not hmac.compare_digest(signature, self._digest(packed)[:_SIGNATURE]):
            raise Refused(Why.OLD_BUTTON)
        author, made, clock, *numbers = _TICKET.unpack(packed)
        rules: dict[str, Any] = {
            rule.name: None if number < 0 else number
            for rule, number in zip(fields(Rules), numbers, strict=True)
        }
        rules |= {"spades_double": bool(rules["spades_double"]), "shutout": list(Shutout)[rules["shutout"]]}
        terms = Terms(Rules(**rules), TURN_CLOCKS[clock & ~_BY_MEMORY], bool(clock & _BY_MEMORY))
        return Ticket(author, made, terms)

    def _digest(self, message: bytes) -> bytes:
        return hmac.digest(self._key, message, "sha256")
