"""Fits the weights of `bot.ai.luck`, and prints them: `python -m training.luck`.

A round's luck is linear in the weights, so least squares finds those with which it tells most of the result.
"""

from random import Random

import numpy as np

from benchmarks.sparring import Baseline, Patient
from bot.ai.luck import deal_features, draw_features
from bot.game import DECK, Round, Rules
from bot.game.moves import DRAW

ROUNDS = 1200


def play(number: int) -> tuple[np.ndarray, np.ndarray, int]:
    """For seat 0: the luck of each feature in the deal, the same in the draws, and the round's result."""
    round_ = Round.deal(Random(f"fit {number}").sample(DECK, 52), Rules(wall=2), dealer=1)
    players = [Patient() if number >> seat & 1 else Baseline(number) for seat in (0, 1)]
    dealt, swapped = np.array(deal_features(round_))
    draws = np.zeros(len(dealt))
    while round_.result is None:
        move = players[round_.turn].choose(round_.view(round_.turn), (0, 0))
        if move == DRAW:
            features = np.array(draw_features(round_))
            draws += (features[0] - features.mean(axis=0)) * (-1 if round_.turn else 1)
        round_ = round_.play(move)
    return (swapped - dealt) / 2, draws, round_.result.points[0] - round_.result.points[1]


def main() -> None:
    deals, draws, results = map(np.array, zip(*map(play, range(ROUNDS)), strict=True))
    weights, *_ = np.linalg.lstsq(deals + draws, results, rcond=None)
    print(f"WEIGHTS = {tuple(weights.round(2).tolist())}")
    print(f"DEAL_SPREAD = {(deals @ weights).std():.1f}")


if __name__ == "__main__":
    main()
