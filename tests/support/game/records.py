"""Matches as pure records, with no Redis and no Telegram."""

import random
from contextlib import contextmanager

import pytest

from bot.features.match.rules import start, turns
from bot.features.match.rules.origin import CHALLENGE
from bot.features.match.rules.outline import Offer
from bot.features.match.rules.record import Record
from bot.features.people.rules.players import Player
from bot.features.terms.rules import Terms
from bot.game import Action, Rules
from bot.refusals import Refused

ID = "a" * 16
ANYA, BORIS = Player(1, "Аня"), Player(2, "Борис")
NOW = 1000.0


def seed_of(number):
    return random.Random(number).randbytes(32).hex()


def begun(terms=None, *, seed=0, origin=CHALLENGE, players=(ANYA, BORIS), venue=None):
    return start.begin(ID, players, terms or Terms(), seed_of(seed), origin, now=NOW, venue=venue)


def offered(offer=None, **fields):
    """Аня's challenge."""
    return Record(id=ID, terms=Terms(), players=(ANYA,), offer=offer or Offer(), since=NOW, **fields)


def sensible_move(record):
    """Knock at once, never take the upcard, and discard to the least deadwood."""
    view = record.round.view(record.round.turn)
    moves = view.legal_moves()
    if not view.new_card:
        return moves[-1]
    left = view.deadwood_by_discard()
    return min(moves, key=lambda move: (move.action is Action.DISCARD, left.get(move.card, -1)))


def played_out(record=None):
    record = record or begun(Terms(Rules(target=100)))
    while record.is_playing:
        record = turns.play(record, sensible_move(record), NOW)
    return record


def played_until(record, condition):
    while not condition(record):
        assert record.is_playing, "the match ended first"
        record = turns.play(record, sensible_move(record), NOW)
    return record


def mover(record):
    """The id of the player to move."""
    return record.players[record.round.turn].id


def waiter(record):
    return record.players[1 - record.round.turn].id


@contextmanager
def refused(why):
    with pytest.raises(Refused) as caught:
        yield
    assert caught.value.why is why


def under_way(terms=None):
    """Both have passed, so the match can be lost."""
    return played_until(begun(terms), lambda record: record.can_be_lost)
