import pickle
from random import Random
from statistics import fmean

import pytest

from benchmarks.coach import findings
from benchmarks.strength import ENTRANTS
from bot.ai import advise, reasons, review, strategy
from bot.ai.coach import NOTICEABLE, NOTICEABLE_HASTE
from bot.ai.evaluation import Evaluation
from bot.game import DECK, PRESETS, Action, Card, Move, Rules, arrange, deadwood, is_meld, parse_cards
from tests.ai.rounds import decisions, six_outs_to_gin
from tests.game.positions import GIN, HOLDS_30, KNOCKS_WITH_8, after_drawing, deal, draw_down_to, play

RULES = [Rules(wall=2)] * 7 + [*PRESETS.values(), Rules(knock_limit=0)]
ROUNDS = list(enumerate(RULES))


def melded(card, hand):
    return card not in arrange(hand).loose


def are_neighbours(one, other):
    return one != other and (one.rank == other.rank or (one.suit == other.suit and abs(one - other) <= 2))


def cost_of(view, move):
    evaluation = Evaluation(view, (0, 0))
    return evaluation.value(evaluation.best) - evaluation.value(move)


def holds(reason, view, move):
    """Whether a reason says of the position what its docstring promises."""
    theirs = [step for step in view.history if step.seat != view.seat]
    seen = {*view.hand, *view.discards, *(step.card for step in view.history)}
    live = set(DECK) - seen
    rest = [card for card in view.hand if card != move.card]
    takes, leaves = move.action is Action.TAKE, move.action in (Action.DRAW, Action.PASS)
    throws, knocks = move.action is Action.DISCARD, move.action is Action.KNOCK
    waits = throws and view.best_knock() is not None

    def makes_meld(card, others):
        return any(is_meld((card, a, b)) for a in others for b in others)

    def meld_it(outs, card, hand):
        return set(outs) <= live and all(any(is_meld((card, out, c)) for c in hand) for out in outs)

    match reason:
        case reasons.OnlyMove():
            return view.legal_moves() == [move]
        case reasons.CompletesMeld(card, meld):
            return takes and card == view.upcard and is_meld(meld) and set(meld) - set(view.hand) == {card}
        case reasons.LowersDeadwood(card, discard, left):
            return takes and left == deadwood({*view.hand, card} - {discard}) < deadwood(view.hand)
        case reasons.AddsOuts(card, outs):
            return takes and card == view.upcard and meld_it(outs, card, view.hand)
        case reasons.UpcardDoesNotMeld(card):
            return leaves and card == view.upcard and not makes_meld(card, view.hand)
        case reasons.StockPromisesMore(card):
            return leaves and card == view.upcard and makes_meld(card, view.hand)
        case reasons.HighestLoose(card):
            return throws and card == move.card and card.value == view.layout().loose[0].value
        case reasons.DeadCard(card):
            return throws and card == move.card and not makes_meld(card, set(DECK) - set(view.discards))
        case reasons.NoOuts(card):
            near = [out for out in live if are_neighbours(out, card)]
            outs = [out for out in near if meld_it([out], card, rest) and melded(card, (*view.hand, out))]
            return throws and card == move.card and not outs
        case reasons.SafeDiscard(card, hint):
            return throws and card == move.card and are_neighbours(card, hint) and hint in seen
        case reasons.KeepsOuts(kept, outs):
            return throws and kept in rest and meld_it(outs, kept, rest)
        case reasons.OpponentCollects(kept, picked):
            taken = {step.card for step in theirs if step.action is Action.TAKE} - {
                *view.discards,
                *view.hand,
            }
            return throws and kept in rest and all(c in taken and are_neighbours(c, kept) for c in picked)
        case reasons.KeepsMeld(kept, meld):
            return kept in meld and is_meld(meld) and set(meld) <= set(rest)
        case reasons.LessDeadwood(left, instead_of):
            return deadwood(rest) == left < instead_of
        case reasons.Gin(big):
            return deadwood(rest) == 0 and move.action is (Action.BIG_GIN if big else Action.KNOCK)
        case reasons.KnockWinsMatch(chance):
            return knocks and 0.5 < chance <= 1
        case reasons.KnockEarly(left):
            return knocks and left == deadwood(rest) and sum(s.action is Action.DISCARD for s in theirs) <= 5
        case reasons.KnockBeatsWaiting(left, risk):
            return knocks and left == deadwood(rest) and 0 <= risk <= 1
        case reasons.UndercutRisk(risk):
            return waits and 0.2 <= risk <= 1
        case reasons.WaitForGin(outs):
            gins = {out for out in live if any(deadwood({*rest, out} - {card}) == 0 for card in rest)}
            return waits and set(outs) == gins
        case reasons.PlayOn(points):
            return waits and points > 0
    return reason == reasons.BestOnBalance()


def test_a_hint_is_the_strong_move_with_a_true_reason():
    given = []
    for number, rules in ROUNDS:
        for view, move in decisions(number, rules):
            advice = advise(view, (0, 0))
            assert view.seat == 1 or advice.move == move
            assert holds(advice.reason, view, advice.move), (view, advice)
            given.append(type(advice.reason))
    assert len(set(given)) >= 12
    assert given.count(reasons.BestOnBalance) < 0.06 * len(given)


def test_a_review_of_careless_play_gives_true_reasons_worst_first():
    dice = Random(1)
    for number, rules in ROUNDS:
        views = [view for view, _ in decisions(number, rules) if view.seat == 1]
        played = [(view, dice.choice(view.legal_moves())) for view in views]
        mistakes = review(played, (0, 0))
        assert 1 <= len(mistakes) <= 3
        costs = [mistake.cost for mistake in mistakes]
        assert costs == sorted(costs, reverse=True)
        assert costs[-1] >= NOTICEABLE
        for mistake in mistakes:
            assert (mistake.view, mistake.played) == played[mistake.index]
            assert mistake.better != mistake.played
            assert holds(mistake.reason, mistake.view, mistake.better), mistake
        assert pickle.loads(pickle.dumps(mistakes)) == mistakes


def test_the_strong_players_own_rounds_have_no_mistakes():
    for number, rules in ROUNDS:
        assert review([each for each in decisions(number, rules) if each[0].seat == 0], (0, 0)) == []


@pytest.mark.parametrize(
    ("round_", "move", "reason"),
    [
        (
            deal(HOLDS_30, upcard="Kh"),
            "take",
            reasons.CompletesMeld(Card.parse("Kh"), parse_cards("Jh Qh Kh")),
        ),
        (deal(HOLDS_30, upcard="Ks"), "pass", reasons.UpcardDoesNotMeld(Card.parse("Ks"))),
        (play(deal(), "pass, pass"), "draw", reasons.OnlyMove()),
        (after_drawing(GIN), "knock Ks", reasons.Gin(big=False)),
        (after_drawing(GIN, drawn="5s", rules=Rules(big_gin_bonus=31)), "biggin", reasons.Gin(big=True)),
        (after_drawing("4s 5s 6s 7s Jc Jd Jh 2h 3c 4d"), "knock Ks", reasons.KnockEarly(9)),
    ],
)
def test_hints_in_plain_positions(round_, move, reason):
    advice = advise(round_.view(0), (0, 0))
    assert (str(advice.move), advice.reason) == (move, reason)


def test_the_hint_follows_the_score():
    round_ = six_outs_to_gin()
    assert advise(round_.view(0), (0, 0)).reason == reasons.WaitForGin(parse_cards("6c Tc 5d 9d 2s 6s"))
    assert isinstance(advise(round_.view(0), (99, 90)).reason, reasons.KnockWinsMatch)


@pytest.mark.parametrize("scores", [(0, 0), (99, 0), (0, 99)])
@pytest.mark.parametrize(
    ("round_", "played", "better", "reason"),
    [
        (after_drawing(GIN), "discard Ks", "knock Ks", reasons.Gin),
        (after_drawing(GIN), "knock As", "knock Ks", reasons.Gin),
        (deal(KNOCKS_WITH_8, upcard="4s"), "pass", "take", reasons.CompletesMeld),
        (after_drawing(HOLDS_30), "discard 2c", None, reasons.KeepsMeld),
    ],
)
def test_a_missed_gin_and_a_broken_meld_are_always_found(round_, played, better, reason, scores):
    (mistake,) = review([(round_.view(0), Move.parse(played))], scores)
    assert isinstance(mistake.reason, reason)
    assert better in (None, str(mistake.better))


def test_a_missed_gin_is_not_crowded_out_by_dearer_misjudgements():
    left_meld = (deal(HOLDS_30, upcard="Kh").view(0), Move.parse("pass"))
    missed_gin = (after_drawing(GIN).view(0), Move.parse("discard Ks"))
    mistakes = review([left_meld] * 4 + [missed_gin], (0, 0))
    assert len(mistakes) == 3
    assert 4 in [mistake.index for mistake in mistakes]


def test_another_way_to_gin_is_no_mistake():
    view = after_drawing(GIN, drawn="5s").view(0)
    assert strategy("strong").choose(view) == Move.parse("knock 5s")
    assert review([(view, Move.parse("knock As"))], (0, 0)) == []


def test_an_illegal_move_cannot_be_reviewed():
    with pytest.raises(ValueError, match="decision 0: draw is not a legal move"):
        review([(deal().view(0), Move.parse("draw"))], (0, 0))


def test_any_discard_will_do_when_the_round_goes_void():
    view = draw_down_to(deal(HOLDS_30), 0).view(0)
    assert review([(view, Move.parse("discard 9c"))], (0, 0)) == []


def test_a_knock_is_no_mistake_where_waiting_gains_only_a_little():
    knocks = [
        (view, Move(Action.KNOCK, view.best_knock()[0]))
        for number, rules in ROUNDS[:7]
        for view, _ in decisions(number, rules)
        if view.best_knock()
    ]
    slight = [each for each in knocks if NOTICEABLE < cost_of(*each) < NOTICEABLE_HASTE]
    dear = [each for each in knocks if cost_of(*each) > NOTICEABLE_HASTE]
    assert slight
    assert review(slight, (0, 0)) == []
    assert len(review(dear[:1], (0, 0))) == 1


def test_reported_mistakes_cost_points_when_they_are_played_out():
    found = list(findings(ENTRANTS["baseline"], rounds=100, series="test"))
    assert len(found) > 30
    assert fmean(each.real for each in found) > NOTICEABLE
