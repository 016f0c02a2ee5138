"""Seeded rounds for the computer to play."""

from functools import cache
from random import Random

from benchmarks.sparring import Baseline
from bot.ai import strategy
from bot.game import DECK, Round
from tests.game.positions import deal, draw_down_to


def six_outs_to_gin(rules=None):
    """In the fourth turn, with a knock at deadwood 2 on offer."""
    return draw_down_to(deal("3s 4s 5s 7c 8c 9c 6d 7d 8d 2h", "", "Kc", "Kd Ks Qc Qd Js Jc Qs", rules), 24)


def shuffled(number, rules):
    return Round.deal(Random(number).sample(DECK, 52), rules, dealer=number % 2)


def played_out(round_, players, scores=(0, 0)):
    """Each position with the move made in it."""
    while round_.result is None:
        move = players[round_.turn].choose(round_.view(round_.turn), scores)
        yield round_, move
        round_ = round_.play(move)


@cache
def decisions(number, rules, level="strong"):
    """The views and moves of both seats, in a round of a level against Baseline."""
    turns = played_out(shuffled(number, rules), (strategy(level, seed=number), Baseline(number)))
    return [(round_.view(round_.turn), move) for round_, move in turns]
