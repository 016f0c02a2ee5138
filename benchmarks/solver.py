"""The time of `deadwood()` as a ratio to OpenSpiel's C++ `min_deadwood`, called from Python."""

import random
import time
from collections.abc import Callable, Sequence
from statistics import median

import pyspiel

from bot.game import DECK, deadwood

TARGET = 1.0
BATCHES = 25
BATCH_SIZE = 4000


def measure() -> float:
    """The median ratio of CPU times, over batches of random ten-card hands that each solver sees once."""
    reference = pyspiel.gin_rummy.GinRummyUtils(13, 4, 10)
    rng = random.Random(1)
    ratios = []
    for _ in range(BATCHES):
        hands = [tuple(rng.sample(DECK, 10)) for _ in range(BATCH_SIZE)]
        numbered = [[reference.card_int(str(card)) for card in hand] for hand in hands]
        ours, our_answers = _timed(deadwood, hands)
        theirs, their_answers = _timed(reference.min_deadwood, numbered)
        if our_answers != their_answers:
            raise AssertionError("the two solvers disagree")
        ratios.append(ours / theirs)
    return median(ratios)


def _timed(solve: Callable[..., int], hands: Sequence[Sequence[int]]) -> tuple[float, list[int]]:
    start = time.process_time()
    answers = list(map(solve, hands))
    return time.process_time() - start, answers


if __name__ == "__main__":
    print(f"deadwood() takes {measure():.2f} of OpenSpiel's time; the target is at most {TARGET}.")
