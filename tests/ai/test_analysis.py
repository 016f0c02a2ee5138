"""Luck is zero on average by construction, accuracy follows plain faults, and the turning point the score."""

from dataclasses import replace
from random import Random

import pytest

from benchmarks.sparring import Baseline
from bot.ai import luck, review, strategy
from bot.ai.accuracy import Decision, Kind, accuracy, judge
from bot.ai.analysis import Event, pieces, sum_up
from bot.ai.contrasts import ABOUT_SAFETY
from bot.ai.luck import Deal, Draw
from bot.game import DECK, PRESETS, Action, Line, Move, Outcome, Rules, Sheet
from bot.game.moves import DRAW, PASS, TAKE
from tests.ai.rounds import decisions, played_out, shuffled
from tests.game.positions import deal

EVEN = 0, 0
NEAR_GIN = "7c 7d 7h 3s 4s 5s 6s 8h 9h 2d"
OTHER = "Jd Qd Kd 9c 9d 8s 4c 2c 2h Ah"
EACH_RULES = pytest.mark.parametrize("rules", [Rules(), PRESETS["oklahoma"]], ids=["standard", "oklahoma"])


def turns(number, rules):
    return list(played_out(shuffled(number, rules), (Baseline(1), Baseline(2))))


@EACH_RULES
def test_the_luck_of_all_the_cards_that_could_come_adds_up_to_nothing(rules):
    draws = [position for position, move in turns(3, rules) if move == DRAW]
    for position in draws[0], draws[-1]:
        stock = position.stock
        each = [luck.of_draw(replace(position, stock=stock[n:] + stock[:n])) for n in range(len(stock))]

        assert sum(draw.points for draw in each) == pytest.approx(0, abs=1e-9)
        assert sum(draw.points**2 for draw in each) / len(each) == pytest.approx(each[0].variance)
        assert each[0].variance > 0
        assert sum(draw.fits for draw in each) == each[0].outs


@EACH_RULES
def test_a_deal_and_the_same_hands_swapped_add_up_to_nothing(rules):
    for number in range(10):
        dealt = shuffled(number, rules)
        swapped = replace(dealt, hands=dealt.hands[::-1])

        assert luck.of_deal(dealt).points == -luck.of_deal(swapped).points != 0


def test_luck_tells_nothing_of_the_order_of_the_cards_still_to_come():
    position = next(position for position, move in turns(3, Rules()) if move == DRAW)
    top, *rest = position.stock
    mixed = replace(position, stock=(top, *Random(1).sample(rest, len(rest))))

    assert luck.of_draw(mixed) == luck.of_draw(position)


def test_a_gin_card_is_luck_and_a_spade_doubles_it():
    def drawn(top, upcard="Kc"):
        return luck.of_draw(
            deal(NEAR_GIN, OTHER, upcard, top, Rules(spades_double=True)).play(PASS).play(PASS)
        )

    assert drawn("Th").points > 15
    assert (drawn("Th").fits, drawn("Th").outs, drawn("Th").stock) == (True, 4, 31)
    assert drawn("Qc").points < 0
    assert drawn("Th", "Ks").points == pytest.approx(2 * drawn("Th").points, rel=0.05)


def test_each_seat_gets_its_own_luck_and_decisions():
    dealt = deal(OTHER, NEAR_GIN, "Kc", "Qc Th")
    moves = [PASS, PASS, DRAW, Move.parse("discard Qc"), DRAW, Move.parse("knock 2d")]
    events = [event for piece in pieces(0, dealt, moves, EVEN, unjudged=[0]) for event in piece()]
    analysis = sum_up(events, Sheet(Rules(), (Line(Outcome.GIN, 1, (0, 60)),)), 1)

    assert analysis.luck < analysis.luck_of_deals < 0
    assert [(play.decisions, play.draws, play.fits) for play in analysis.plays] == [(1, 1, 0), (3, 1, 1)]
    assert [play.accuracy for play in analysis.plays] == [None, None]
    assert (analysis.turning_point.turn, str(analysis.turning_point.moment.what.card)) == (4, "Th")


@pytest.mark.parametrize(
    ("hand", "before", "played", "kind"),
    [
        (NEAR_GIN, [], "pass", Kind.MISSED_GIN),
        (NEAR_GIN, [TAKE], "discard 2d", Kind.MISSED_GIN),
        ("7c 7d 7h 3s 4s 5s Ks Qc 5h 2d", [TAKE], "discard 7d", Kind.BROKEN_MELD),
    ],
)
@pytest.mark.parametrize(
    ("rules", "scores"), [(Rules(), EVEN), (Rules(), (95, 95)), (Rules(target=None), EVEN)]
)
def test_a_blunder_has_its_kind_at_any_score(hand, before, played, kind, rules, scores):
    position = deal(hand, OTHER, "Th", "", rules)
    for move in before:
        position = position.play(move)

    decision = judge(position.view(0), Move.parse(played), scores)

    assert decision.mistake is kind
    assert accuracy([decision, *[Decision(0)] * 9]) <= 85


def test_the_masters_moves_lose_nothing_and_a_forced_one_is_no_decision():
    moves = played_out(shuffled(1, Rules()), (strategy("strong"), strategy("strong")))
    assert {judge(at.view(at.turn), move, EVEN) for at, move in moves} - {None} == {Decision(0)}
    assert judge(deal(NEAR_GIN, OTHER, "Kc").play(PASS).play(PASS).view(0), DRAW, EVEN) is None


def test_a_close_call_costs_next_to_nothing_and_one_blunder_does_not_sink_a_match():
    assert accuracy([Decision(0.2)] * 10) > 98
    assert accuracy([Decision(500), *[Decision(0)] * 99]) > 96
    assert accuracy([Decision(500)] * 10) == 0


def sheet_of(*gains):
    lines = (Line(Outcome.KNOCK, int(gain < 0), (max(gain, 0), max(-gain, 0))) for gain in gains)
    return Sheet(Rules(), tuple(lines))


@pytest.mark.parametrize(
    ("gains", "winner", "expected"),
    [
        ((40, -50, 20, -15, 10, 60), 0, (4, True)),
        ((10, 60, -20, 40), 0, (1, False)),
        ((20, -20, -5), 1, (2, True)),
        ((10, 60), 1, None),
        ((10, 60), None, None),
    ],
)
def test_the_turning_point_is_where_the_winner_took_the_lead_for_good(gains, winner, expected):
    point = sum_up([], sheet_of(*gains), winner).turning_point

    assert (point and (point.round, point.is_comeback)) == expected


def test_the_moment_is_the_largest_that_went_the_winners_way():
    def draw(points):
        return Draw(points, 1, DECK[0], True, 1, 20)

    slip = Event(0, 4, 1, Decision(12, Kind.BROKEN_MELD))
    events = [Event(0, 0, 1, Deal(30, 1)), Event(0, 2, 1, draw(25)), Event(0, 3, 0, draw(9)), slip]

    assert sum_up(events, sheet_of(30), 0).turning_point.moment == slip
    assert sum_up(events[:2], sheet_of(30), 0).turning_point.moment is None


def test_a_discard_counts_as_risky_only_if_its_review_says_so():
    kinds = []
    for view, _ in decisions(0, Rules(wall=2)) + decisions(1, Rules(wall=2)):
        for card in view.layout().loose if view.new_card and not view.best_knock() else ():
            move = Move(Action.DISCARD, card)
            for mistake in review([(view, move)]) if move in view.legal_moves() else ():
                kinds.append(kind := judge(view, move, EVEN).mistake)
                assert kind is None or (kind is Kind.RISKY_DISCARD) == isinstance(
                    mistake.reason, ABOUT_SAFETY
                )
    assert {Kind.RISKY_DISCARD, Kind.LOST_OUTS} <= set(kinds)
