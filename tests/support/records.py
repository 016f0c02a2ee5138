"""Matches as pure records, with no Redis and no Telegram."""

import random

from bot.game import Action, Rules
from bot.match import start, turns
from bot.match.origin import CHALLENGE
from bot.match.players import Player
from bot.match.terms import Terms

ID = "a" * 16
ANYA, BORIS = Player(1, "Аня"), Player(2, "Борис")
NOW = 1000.0


def seed_of(number):
    return random.Random(number).randbytes(32).hex()


def begun(terms=None, *, seed=0, origin=CHALLENGE, players=(ANYA, BORIS), venue=None):
    return start.begin(ID, players, terms or Terms(), seed_of(seed), origin, now=NOW, venue=venue)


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
