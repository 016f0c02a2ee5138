"""An inline challenge, packed into its buttons and signed."""

import base64
import hmac
import struct
from dataclasses import astuple, dataclass, fields
from typing import Any

from bot.features.terms.rules import TURN_CLOCKS, Terms
from bot.game import Rules, Shutout
from bot.refusals import Refused, Why
from bot.telegram.signer import Signer

# Author, time, clock, and the rules in the order of their fields, with -1 for None.
_TICKET = struct.Struct(">QIBh8bhb")
_BY_MEMORY = 0x80
"""A bit of the clock's byte."""
_SIGNATURE = 6


@dataclass(frozen=True, slots=True)
class InlineChallenge:
    """A whole inline challenge, small enough for callback data, so an unposted result needs no record."""

    author: int
    made: int
    """In game time."""
    terms: Terms


def write(signer: Signer, ticket: InlineChallenge) -> str:
    *numbers, shutout = astuple(ticket.terms.rules)
    packed = _TICKET.pack(
        ticket.author,
        ticket.made,
        TURN_CLOCKS.index(ticket.terms.clock) | (_BY_MEMORY if ticket.terms.by_memory else 0),
        *(-1 if number is None else number for number in numbers),
        list(Shutout).index(shutout),
    )
    return base64.urlsafe_b64encode(packed + signer.digest(packed)[:_SIGNATURE]).decode().rstrip("=")


def read(signer: Signer, text: str) -> InlineChallenge:
    try:
        raw = base64.urlsafe_b64decode(text + "==")
    except ValueError:
        raise Refused(Why.OLD_BUTTON) from None
    packed, signature = raw[:-_SIGNATURE], raw[-_SIGNATURE:]
    if not hmac.compare_digest(signature, signer.digest(packed)[:_SIGNATURE]):
        raise Refused(Why.OLD_BUTTON)
    author, made, clock, *numbers = _TICKET.unpack(packed)
    rules: dict[str, Any] = {
        rule.name: None if number < 0 else number for rule, number in zip(fields(Rules), numbers, strict=True)
    }
    rules |= {"spades_double": bool(rules["spades_double"]), "shutout": list(Shutout)[rules["shutout"]]}
    terms = Terms(Rules(**rules), TURN_CLOCKS[clock & ~_BY_MEMORY], bool(clock & _BY_MEMORY))
    return InlineChallenge(author, made, terms)
