"""Short seeded series. They catch a broken player; benchmarks.strength measures a sound one."""

from pathlib import Path

import pytest

from benchmarks.released import Released
from benchmarks.sparring import Baseline, Patient
from benchmarks.strength import ENTRANTS, Record, measure
from bot.game import PRESETS, Action, Move, Rules
from tests.ai.rounds import played_out, shuffled
from tests.game.positions import HOLDS_30, KNOCKS_WITH_8, after_drawing, deal, draw_down_to


def lead_over_baseline(name, deals):
    """Points gained per round, with each deal played from both seats."""
    lead = 0
    for number in range(deals):
        for seat in (0, 1):
            players = [ENTRANTS[name](number), Baseline(number)][:: 1 - 2 * seat]
            *_, (round_, move) = played_out(shuffled(number, Rules(wall=2)), players)
            points = round_.play(move).result.points
            lead += points[seat] - points[1 - seat]
    return lead / deals / 2


@pytest.mark.parametrize(
    ("name", "deals", "least", "most"),
    [("normal", 25, -3, 12), ("easy", 25, -14, 1)],
)
def test_points_won_from_baseline(name, deals, least, most):
    """test_fitting.py judges `strong` and Patient by whole matches, in the simulator."""
    assert least < lead_over_baseline(name, deals) < most


def test_a_pair_of_matches_gives_each_player_the_same_cards():
    record = measure(ENTRANTS["patient"], ENTRANTS["patient"], matches=4, series="test")
    assert record.pairs == [0.5, 0.5]


def test_the_interval_counts_pairs_of_matches():
    record = Record(pairs=[1, 0.5, 1, 0.5], seconds=[0.001, 0.003])
    assert str(record).startswith("won 75.0% ± 28.3% of 8 matches; CPU per decision: mean 2.00 ms")


@pytest.mark.parametrize("player", [Baseline(1), Patient()], ids=["baseline", "patient"])
def test_a_sparring_partner_takes_only_what_melds_and_knocks_early(player):
    assert player.choose(deal(KNOCKS_WITH_8, upcard="7s").view(0), (0, 0)) == Move.parse("take")
    assert player.choose(deal(KNOCKS_WITH_8, upcard="Ah").view(0), (0, 0)) == Move.parse("pass")
    assert player.choose(after_drawing(KNOCKS_WITH_8).view(0), (0, 0)) == Move.parse("knock Ks")


@pytest.mark.parametrize(("stock_size", "action"), [(26, Action.KNOCK), (24, Action.DISCARD)])
def test_patient_waits_for_gin_after_three_turns(stock_size, action):
    round_ = draw_down_to(deal(KNOCKS_WITH_8, HOLDS_30, "Kc", "Ks Qs Js Ts 9d Qc Jc"), stock_size)
    assert Patient().choose(round_.view(0), (0, 0)).action is action


def test_the_frozen_player_makes_the_moves_that_it_made_when_frozen():
    rounds = (Path(__file__).parents[1] / "fixtures" / "released-strong.txt").read_text().splitlines()
    assert len(rounds) == 8
    for number, moves in enumerate(rounds):
        rules = (Rules(wall=2), PRESETS["oklahoma"], Rules(target=None))[number % 3]
        scores = 37 * number % 100, 53 * number % 100
        turns = played_out(shuffled(number, rules), (Released(), Released()), scores)
        assert ", ".join(str(move) for _, move in turns) == moves
