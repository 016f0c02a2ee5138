"""Builds selfplay.cpp, and plays in it with the pupils' weights."""

import ctypes
import os
import platform
import subprocess
from collections.abc import Mapping, Sequence
from dataclasses import astuple, dataclass
from enum import IntEnum
from functools import cache
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import numpy as np

from bot.ai import strategy
from bot.ai.endings import ENDINGS
from bot.ai.race import match_chance
from bot.game import DECK, Action, Card, Move, Round, Rules, Seat
from bot.game.moves import TAKE
from training.descent import Array
from training.learning import Pupil
from training.weights import RELEASED, SHAPES, WEIGHTS, frozen

USUAL = Rules(wall=2)
_KNOCKING, _TAKE, _LEAVE = 52, 104, 105
_COMPARISONS = 3


class Rival(IntEnum):
    BASELINE = 0
    PATIENT = 1
    ITSELF = 2
    HASTY = 3
    """Itself, but knocking as soon as it can."""
    EASY = 4
    HUNTER = 5
    """Itself, but loath to knock without gin."""
    DEFENSIVE = 6
    CARELESS = 7
    """Itself, with a learner's faults in random measure."""
    EARLIER = 8
    """Itself, as it was at some time in the fitting, or the player that an exploiter is fitted against."""
    STEADY = 9
    """Never practised against."""
    RELEASED = 10
    NORMAL = 11


NAMED = {"strong" if rival is Rival.ITSELF else rival.name.lower(): rival for rival in Rival}
del NAMED["earlier"]  # it exists only while fitting


class Shelf(IntEnum):
    """Whose networks."""

    LATEST = 0
    RELEASED = 1
    EARLIER = 2
    JUDGE = 3


@dataclass(frozen=True)
class Position:
    deck: Sequence[Card]
    rules: Rules
    dealer: Seat
    scores: tuple[int, int] = (0, 0)
    moves: Sequence[Move] = ()

    def round(self) -> Round:
        round_ = Round.deal(self.deck, self.rules, dealer=self.dealer)
        for move in self.moves:
            round_ = round_.play(move)
        return round_


class Simulator:
    def __init__(self, shelves: Mapping[Shelf, Sequence[Pupil]], seed: int) -> None:
        """A shelf has a reader, and forecasters for playing on and for knocking. A judge has no reader."""
        self._dice = Random(seed)
        with TemporaryDirectory() as folder:
            # A library of its own, since the weights and the dice are global to it.
            library = Path(folder, "selfplay.so")
            library.write_bytes(_compiled())
            self._library = ctypes.CDLL(str(library))
        faults = np.array([astuple(strategy(level).faults) for level in ("easy", "normal")], np.float32)
        self._library.start(ctypes.c_uint64(seed), faults.ctypes)
        self._shelves = {
            shelf: dict(enumerate(pupils, start=shelf is Shelf.JUDGE))
            for shelf, pupils in {Shelf.RELEASED: frozen(RELEASED), **shelves}.items()
        }
        for shelf, pupils in self._shelves.items():
            for name, pupil in pupils.items():
                for layer in pupil.layers:
                    self._library.add_layer(shelf, int(name), len(layer) - 1, layer.shape[1], layer.ctypes)
        self._learning = self._shelves.get(Shelf.JUDGE, self._shelves[Shelf.LATEST])
        self.pupils = list(self._learning.values())
        """Those whom the lessons are for."""
        self.plays_on = self._learning[1]
        """The one whom the comparisons are for."""

    def practise(self, rival: Rival, matches: int, rules: Sequence[Rules] = (USUAL,)) -> None:
        """Each match is by one of the rules, at random."""
        for agreed in self._dice.choices(rules, k=matches):
            self._library.practise(rival, ctypes.byref(_rules(agreed)))

    def lessons(self) -> list[Array]:
        """What practice has had to teach each pupil since the last call, a lesson to a row."""
        return [self._collect(name).reshape(-1, each.lesson_width) for name, each in self._learning.items()]

    def comparisons(self) -> Array:
        """The same for pairs of ways to play on from one position."""
        return self._collect(_COMPARISONS).reshape(-1, 2, self.plays_on.lesson_width)

    def _collect(self, name: int) -> Array:
        numbers = np.empty(self._library.collect(name, None), np.float32)
        self._library.collect(name, numbers.ctypes)
        return numbers

    def pairs(self, one: Rival, other: Rival, count: int, series: str, rules: Rules = USUAL) -> list[float]:
        """The first player's share of each pair of matches. The series names the decks."""
        deals, agreed = Random(series), ctypes.byref(_rules(rules))
        seeds = (ctypes.c_uint64(deals.getrandbits(64)) for _ in range(count))
        return [self._library.play_pair(one, other, agreed, seed) / 2 for seed in seeds]

    def endings(self, rules: Rules, rounds: int) -> list[int]:
        """How often each of `ENDINGS` befalls the dealer, when the computer plays itself."""
        counts = (ctypes.c_int * len(ENDINGS))()
        self._library.count_endings(ctypes.byref(_rules(rules)), rounds, counts)
        return list(counts)

    def finish(self, position: Position, players: tuple[Rival, Rival], seed: int) -> list[Move]:
        """The moves that end the round. The seed decides the players' tempers."""
        raw, round_, moves = _position(position), position.round(), []
        self._library.finish(ctypes.byref(raw), *players, ctypes.c_uint64(seed))
        for code in raw.moves[len(position.moves) : raw.played]:
            if code >= _TAKE:
                moves.append(TAKE if code == _TAKE else round_.legal_moves()[-1])
            else:
                moves.append(Move(Action.KNOCK if code >= _KNOCKING else Action.DISCARD, DECK[code % 52]))
            round_ = round_.play(moves[-1])
        return moves

    def doubted(self, position: Position) -> list[int]:
        """The places of seat 0's moves that the computer would not have made."""
        approved = (ctypes.c_bool * len(position.moves))()
        self._library.approve(ctypes.byref(_position(position)), approved)
        return [place for place, is_approved in enumerate(approved) if not is_approved]

    def play_on(
        self, position: Position, move: Move, players: tuple[Rival, Rival], seed: int, orders: int
    ) -> tuple[float, float]:
        """Seat 0's mean lead in points and chance of the match after a move, over orders of the stock."""
        means = (ctypes.c_double * 2)()
        raw = ctypes.byref(_position(position))
        self._library.play_on(raw, _code(move), *players, ctypes.c_uint64(seed), orders, means)
        return means[0], means[1]

    def describe(self, position: Position, discard: Card) -> Array:
        """The features of a discard, after taking the upcard if need be."""
        out = np.empty(SHAPES["play_on"].widths[0], np.float32)
        self._library.describe(ctypes.byref(_position(position)), discard, out.ctypes)
        return out


def fitted_simulator() -> Simulator:
    """With the weights that the bot plays by."""
    return Simulator({Shelf.LATEST: frozen(WEIGHTS)}, seed=1)


@cache
def _compiled() -> bytes:
    with TemporaryDirectory() as folder:
        library, source = Path(folder, "selfplay.so"), Path(__file__).with_name("selfplay.cpp")
        flags = ["-std=c++20", "-O3", "-march=native", "-ffast-math", "-fno-strict-aliasing"]
        flags += ["-mprefer-vector-width=512"] * (platform.machine() == "x86_64")
        compiler = os.environ.get("CXX", "c++")
        subprocess.run([compiler, *flags, "-shared", "-fPIC", source, "-o", library], check=True)
        return library.read_bytes()


class _Rules(ctypes.Structure):
    _fields_ = (
        ("numbers", ctypes.c_int * 8),
        ("race", ctypes.POINTER(ctypes.c_float)),
        ("multiplier", ctypes.c_int),
    )


class _Position(ctypes.Structure):
    _fields_ = (
        ("rules", _Rules),
        ("deck", ctypes.c_int * 52),
        ("dealer", ctypes.c_int),
        ("scores", ctypes.c_int * 2),
        ("played", ctypes.c_int),
        ("moves", ctypes.c_int * 408),
    )


@cache
def _rules(rules: Rules) -> _Rules:
    target = rules.target or 1
    needs = range(target, 0, -1)
    race = [match_chance(rules, mine, theirs, True) for mine in needs for theirs in needs]
    bonuses = rules.gin_bonus, rules.undercut_bonus, rules.undercut_penalty
    numbers = target, rules.knock_limit or 0, *bonuses, rules.wall, rules.knock_limit is None
    return _Rules((*numbers, rules.spades_double), (ctypes.c_float * len(race))(*race), 1)


def _position(position: Position) -> _Position:
    codes = tuple(map(_code, position.moves))
    deal = _rules(position.rules), tuple(position.deck), position.dealer
    return _Position(*deal, position.scores, len(codes), codes)


def _code(move: Move) -> int:
    if move.card is None:
        return _TAKE if move == TAKE else _LEAVE
    return move.card + _KNOCKING * (move.action is Action.KNOCK)
