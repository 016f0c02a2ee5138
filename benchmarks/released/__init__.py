"""`strong` as version 0.1.0 had it, frozen as a sparring partner.

It runs on today's code, whose first features are that version's. A test holds it to that version's moves.
"""

import json
from functools import cache
from importlib.resources import files
from math import exp, sqrt

from bot.ai.evaluation import Evaluation
from bot.ai.network import Network
from bot.game import Action, Move, Rules, View
from bot.game.solver import least_deadwood


class Released:
    def choose(self, view: View, scores: tuple[int, int]) -> Move:
        return _Evaluation(view, scores).best


class _Evaluation(Evaluation):
    @staticmethod
    @cache
    def _network(name: str) -> Network:
        return Network(json.loads(files(__name__).joinpath(f"{name}.json").read_bytes()))

    @staticmethod
    def _match_chance(rules: Rules, my_need: int, their_need: int, deals: bool) -> float:
        if my_need <= 0 or their_need <= 0:
            return float(my_need <= 0)
        usual_win = 14 + 0.3 * (rules.gin_bonus + rules.undercut_bonus)
        mine, theirs = my_need / usual_win + 0.6, their_need / usual_win + 0.6
        return 1 / (1 + exp(1.5 * (mine - theirs) / sqrt(mine + theirs)))

    def _throws(self) -> list[Move]:
        ranked = sorted(self.left, key=lambda card: (self.left[card], -card.rank))
        least = self.left[ranked[0]]
        knocks = [Move(Action.KNOCK, ranked[0])] if least <= self.view.knock_limit else []
        most = max(least_deadwood(self._held), least) if least else -1
        return knocks + [Move(Action.DISCARD, card) for card in ranked if self.left[card] <= most]
