"""`strong` with the weights of version 0.2.0, frozen as a sparring partner.

It runs on today's code, whose first features are those that it reads. A test holds it to its moves.
"""

import json
from functools import cache
from importlib.resources import files

from bot.ai.evaluation import Evaluation
from bot.ai.network import Network
from bot.game import Move, View


class Released:
    def choose(self, view: View, scores: tuple[int, int]) -> Move:
        return _Evaluation(view, scores).best


class _Evaluation(Evaluation):
    KEPT_DEADWOOD, SHOWN_CARD = 0.25, 0.5

    @staticmethod
    @cache
    def _network(name: str) -> Network:
        return Network(json.loads(files(__name__).joinpath(f"{name}.json").read_bytes()))
