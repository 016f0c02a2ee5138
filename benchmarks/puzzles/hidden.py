"""Other decks that fit all that the solver knew.

The cards dealt to the opponent, those they drew and the rest of the stock are dealt anew, with no regard to
the true deck. They are then swapped about by the Metropolis rule, so that an order is as frequent as it makes
the opponent's moves likely. The likelihood is that of a plain player, who takes what melds, sheds deadwood
and keeps live pairs. It owes nothing to the networks under test.
"""

import ctypes
import os
import subprocess
from functools import cache
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from bot.ai.puzzles import Position
from bot.game import DECK, Action, Cards, Phase, Round
from bot.game.cards import mask_of

_NO_CARD = -1


class _Turn(ctypes.Structure):
    _fields_ = (
        ("pile", ctypes.c_uint64),
        *((name, ctypes.c_int) for name in ("upcard", "takes", "draws", "thrown")),
    )


class Hidden:
    """What seat 0 can't see in a position."""

    def __init__(self, position: Position) -> None:
        self._deck = position.deck
        self._turns: list[_Turn] = []
        theirs = list(range(position.dealer, 20, 2))
        free, self._thrown = theirs.copy(), {}
        round_, taken = Round.deal(position.deck, position.rules, position.dealer), set()
        for move in position.moves[: position.place]:
            if round_.turn == 1 and move.card is None:
                upcard = _NO_CARD if round_.phase is Phase.STOCK_ONLY else round_.discards[-1]
                takes, draws = move.action is Action.TAKE, move.action is Action.DRAW
                self._turns.append(_Turn(mask_of(round_.discards), upcard, takes, draws, _NO_CARD))
                if takes:
                    taken.add(upcard)
                if draws:
                    theirs.append(52 - len(round_.stock))
                    free.append(theirs[-1])
            elif round_.turn == 1:
                self._turns[-1].thrown = move.card
                # A card that they didn't take from the pile must have reached them by now.
                if move.card not in taken:
                    self._thrown[free.pop()] = move.card
            round_ = round_.play(move)
        self._theirs, self._limit = len(theirs), round_.view(0).knock_limit
        self._places = [*theirs, *range(52 - len(round_.stock), 52)]

    def decks(self, patience: float, number: int, dice: Random) -> list[Cards]:
        """`patience` is the chance that the opponent plays on when they could knock."""
        unseen = sorted({self._deck[place] for place in self._places} - set(self._thrown.values()))
        dice.shuffle(unseen)
        size = len(self._places)
        start = (self._thrown[place] if place in self._thrown else unseen.pop() for place in self._places)
        cards, out = (ctypes.c_int * size)(*start), (ctypes.c_int * size * number)()
        turns, seed = (_Turn * len(self._turns))(*self._turns), ctypes.c_uint64(dice.getrandbits(64))
        habit = self._limit, ctypes.c_float(patience)
        _library().sample(turns, len(turns), *habit, cards, size, self._theirs, seed, number, out)
        orders = (dict(zip(self._places, order, strict=True)) for order in out)
        return [
            tuple(DECK[order.get(place, card)] for place, card in enumerate(self._deck)) for order in orders
        ]


@cache
def _library() -> ctypes.CDLL:
    with TemporaryDirectory() as folder:
        library, source = Path(folder, "hidden.so"), Path(__file__).with_suffix(".cpp")
        flags = ["-std=c++20", "-O3", "-march=native", "-shared", "-fPIC"]
        subprocess.run([os.environ.get("CXX", "c++"), *flags, source, "-o", library], check=True)
        return ctypes.CDLL(str(library))
