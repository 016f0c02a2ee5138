"""A round's moves as a short string. With the seed, it gives back every position of the round."""

import re
from functools import lru_cache
from string import ascii_letters

from bot.game import DECK, Action, Match, Move, Round, Seed, Sheet
from bot.game.moves import BIG_GIN, DRAW, PASS, TAKE

_CODES = {
    TAKE: "+",
    DRAW: "-",
    PASS: ".",
    BIG_GIN: "*",
    **{Move(Action.DISCARD, card): ascii_letters[card] for card in DECK},
    **{Move(Action.KNOCK, card): "!" + ascii_letters[card] for card in DECK},
}
_MOVES = {code: move for move, code in _CODES.items()}

UNPLAYABLE = (ValueError, KeyError, RecursionError)
"""What `replay` raises for a damaged seed or damaged moves."""


def encode(move: Move) -> str:
    return _CODES[move]


def decode(moves: str) -> list[Move]:
    return [_MOVES[code] for code in re.findall("!?.", moves)]


@lru_cache(maxsize=4096)
def replay(seed: str, sheet: Sheet, moves: str) -> Round:
    """The round that follows those on the sheet, after these moves.

    It builds on the position one move earlier, which is usually in the cache, so a press replays one move.
    """
    if not moves:
        return Match.resume(Seed(seed), sheet).round
    last = -2 if moves[-2:-1] == "!" else -1
    return replay(seed, sheet, moves[:last]).play(_MOVES[moves[last:]])
