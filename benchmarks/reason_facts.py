"""What each of the coach's reasons claims, stated again on the rules of the game alone.

Nothing here is shared with the code that picks a reason. Only the chances and values, which are estimates,
come from the evaluation.
"""

from collections.abc import Callable, Iterable
from itertools import combinations
from typing import NamedTuple, assert_never

from bot.ai import Reason, reasons
from bot.ai.evaluation import Evaluation
from bot.game import DECK, Action, Card, Cards, Move, View, deadwood, is_meld

AS_GOOD = 0.5
USUAL_GIN = 25
"""Most gins catch less deadwood than this, so one that needs more is not very likely to win the match."""
Hand = set[Card]


class Claim(NamedTuple):
    is_exact: bool
    """Whether the cards and figures that the reason names are the right ones."""
    favours: Callable[[Move, Move], object] | None
    """Whether the fact holds of the first move, played in place of the second. None if it states none."""


class Position:
    def __init__(self, view: View, scores: tuple[int, int]) -> None:
        self.view, self.scores, self.hand = view, scores, set(view.hand)
        self.evaluation = Evaluation(view, scores)
        self.live = set(DECK) - {*view.hand, *view.discards, *(step.card for step in view.history)}
        self.picked = set(DECK) - self.live - self.hand - set(view.discards)
        self.draws_again = view.stock_size - view.rules.wall >= 2

    def after(self, move: Move) -> Hand:
        return self.hand - {move.card}

    def brings(self, move: Move) -> Hand:
        """The cards that a pick-up may bring."""
        return {self.view.discards[-1]} if move.action is Action.TAKE else self.live

    def outs(self, card: Card, hand: Hand) -> Hand:
        lowering = (out for out in self.live if deadwood(hand | {out}) < deadwood(hand))
        return set() if melded(card, hand) else {out for out in lowering if melded(card, hand | {out})}

    def gins(self, hand: Hand) -> Hand:
        return {out for out in self.live if any(deadwood(hand - {card} | {out}) == 0 for card in hand)}

    def unwanted(self) -> Hand:
        """What the opponent threw or left lying, and doesn't hold."""
        cards, top = set(), self.view.first_upcard
        for step in self.view.history:
            top = step.card if step.card and step.action is Action.DISCARD else top
            if step.seat != self.view.seat and step.action is not Action.TAKE:
                cards.add(top)
        return cards - self.picked

    def undercut(self, move: Move) -> float:
        return self.evaluation.knock_outlook(thrown(move)).undercut if knocks(move) else 0

    def wins_match(self, move: Move) -> float:
        return self.evaluation.knock_outlook(thrown(move)).wins_match if knocks(move) else 0


def thrown(move: Move) -> Card:
    assert move.card is not None, f"a reason for a discard was given for {move}"
    return move.card


def knocks(move: Move) -> bool:
    return move.action in (Action.KNOCK, Action.BIG_GIN)


def melded(card: Card, hand: Hand) -> bool:
    return deadwood(hand) < deadwood(hand - {card}) + card.value


def near(card: Card, others: Iterable[Card], reach: int = 2) -> Hand:
    kin = (each for each in others if each != card)
    return {
        each
        for each in kin
        if each.rank == card.rank or (each.suit == card.suit and abs(each - card) <= reach)
    }


def ways(card: Card, others: Hand) -> int:
    return sum(is_meld((card, *pair)) for pair in combinations(near(card, others), 2))


def claim(at: Position, reason: Reason, move: Move, rival: Move) -> Claim:
    view, hand, danger = at.view, at.hand, at.evaluation.danger
    pair, theirs = (move.card, rival.card), at.live | at.picked

    def melders(one: Move, _: Move) -> Hand:
        return {card for card in at.brings(one) if melded(card, hand | {card})}

    def stock_beats(card: Card, outs: Cards) -> bool:
        return card == view.upcard and not ways(card, hand) and set(outs) == melders(move, rival)

    def left(one: Move) -> int:
        return deadwood(at.after(one))

    def kept_outs(one: Move, other: Move) -> Hand:
        return at.outs(thrown(other), at.after(one))

    def keeps(kept: Card, outs: Cards, base: Cards) -> bool:
        is_base = kept in base and set(base) - {kept} <= near(kept, at.after(move))
        return kept == rival.card and set(outs) == kept_outs(move, rival) and is_base

    def is_idle(card: Card, gone: Cards = (), shared: Cards = ()) -> bool:
        is_split = not set(gone) & (at.live | hand) and set(shared) <= at.live
        would_meld = all(ways(card, hand | {each}) > ways(card, hand) for each in gone + shared)
        is_loose = card == move.card and card in view.layout().loose
        return is_loose and not at.outs(card, hand) and is_split and would_meld

    def has_more_outs(one: Move, other: Move) -> bool:
        return len(kept_outs(one, other)) > len(kept_outs(other, one))

    # With no card in the stock to hope for, what is said of the upcard is all that there is to say.
    hopes = melders if at.view.upcard and melders(Move(Action.DRAW), move) else None

    match reason:
        case reasons.OnlyMove():
            return Claim(view.legal_moves() == [move], None)
        case reasons.CompletesMeld(card, meld):
            return Claim(
                card == view.upcard and is_meld(meld) and set(meld) - hand == {card},
                lambda one, _: all(ways(each, hand) for each in at.brings(one)),
            )
        case reasons.LowersDeadwood(card, discard, points, goes_out, outs):
            return Claim(
                card == view.upcard
                and points == deadwood(hand - {discard} | {card}) < deadwood(hand)
                and (points <= view.knock_limit or not goes_out)
                and set(outs) <= at.outs(card, hand - {discard} | {card}),
                lambda one, _: all(deadwood(hand - {discard} | {each}) <= points for each in at.brings(one)),
            )
        case reasons.AddsOuts(card, outs):
            return Claim(
                card == view.upcard and set(outs) <= at.live,
                lambda one, _: all(ways(out, hand | {each}) for each in at.brings(one) for out in outs),
            )
        case reasons.UpcardDoesNotMeld(card, outs):
            return Claim(stock_beats(card, outs), hopes)
        case reasons.UpcardOnlyPairs(card, outs):
            return Claim(stock_beats(card, outs) and bool(at.outs(card, hand | {card})), hopes)
        case reasons.UpcardOnlyLowers(card, points, outs):
            least = min(deadwood(hand - {each} | {card}) for each in hand)
            return Claim(stock_beats(card, outs) and points == deadwood(hand) - least > 0, hopes)
        case reasons.UpcardSplitsMeld(card):
            return Claim(card == view.upcard and ways(card, hand) > 0, hopes)
        case reasons.UpcardCostsOuts(card, discard, outs):
            return Claim(
                card == view.upcard and discard == at.evaluation.best_throw.card,
                lambda one, _: one.action is not Action.TAKE and set(outs) == at.outs(discard, hand),
            )
        case reasons.HighestLoose(card):
            loose = view.layout().loose
            return Claim(
                card == move.card and [each.value for each in loose].count(card.value) == 1,
                lambda one, _: one.card in loose and thrown(one).value == loose[0].value,
            )
        case reasons.CountsMore(card, kept):
            return Claim(
                (card, kept) == pair and left(move) < left(rival),
                lambda one, other: thrown(one).value > thrown(other).value,
            )
        case reasons.LessDeadwood(card, kept, points, instead):
            is_exact = (card, kept, points, instead) == (*pair, left(move), left(rival))
            return Claim(is_exact, lambda a, b: left(a) < left(b))
        case reasons.KeepsMeld(card, kept, meld):
            is_exact = (card, kept) == pair and card in view.layout().loose and kept in meld and is_meld(meld)
            return Claim(is_exact, lambda one, _: set(meld) <= at.after(one))
        case reasons.DeadCard(card, gone):
            is_blocked = set(gone) <= set(view.discards) and not ways(card, set(DECK) - set(gone))
            return Claim(
                card == move.card and is_blocked, lambda one, _: not ways(thrown(one), hand | theirs)
            )
        case reasons.NoOuts(card, gone, shared):
            return Claim(is_idle(card, gone, shared), lambda one, _: not at.outs(thrown(one), hand))
        case reasons.HighAndIdle(card):
            return Claim(is_idle(card) and card.value == view.layout().loose[0].value, None)
        case reasons.KeepsOuts(kept, outs, base):
            return Claim(keeps(kept, outs, base), has_more_outs)
        case reasons.NearerMeld(card, kept, outs, base, gone, shared):
            return Claim(is_idle(card, gone, shared) and keeps(kept, outs, base), kept_outs)
        case reasons.MoreOuts(card, kept, outs, base, instead):
            is_exact = card == move.card and set(instead) == (kept_outs(rival, move) or at.outs(card, hand))
            return Claim(is_exact and keeps(kept, outs, base) and len(instead) < len(outs), has_more_outs)
        case reasons.MoreWays(card, kept):
            free = at.live | set(view.layout().loose)
            return Claim((card, kept) == pair, lambda a, b: ways(thrown(b), free) > ways(thrown(a), free))
        case reasons.CloserToGin(card, kept, count, instead):
            gins = {each: len(at.gins(at.after(each))) for each in (move, rival)}
            return Claim(
                (card, kept) == pair and (count, instead) == (gins[move], gins[rival]),
                lambda one, other: gins[one] > gins[other],
            )
        case reasons.SafeDiscard(card, kept, sign):
            return Claim(
                (card, kept) == pair and sign in near(card, at.unwanted(), 1),
                lambda one, _: near(thrown(one), at.unwanted(), 1),
            )
        case reasons.OpponentCollects(card, kept, picked):
            return Claim(
                (card, kept) == pair and set(picked) <= near(kept, at.picked) and ways(kept, theirs) > 0,
                lambda one, _: not near(thrown(one), at.picked, 1 if near(kept, picked, 1) else 2),
            )
        case reasons.UselessToOpponent(card, kept):
            return Claim((card, kept) == pair, lambda one, _: not ways(thrown(one), theirs))
        case reasons.HarderToUse(card, kept):
            return Claim((card, kept) == pair, lambda a, b: ways(thrown(a), theirs) < ways(thrown(b), theirs))
        case reasons.Safer(card, kept, risk, other_risk):
            return Claim(
                (card, kept) == pair and (risk, other_risk) == (danger(card), danger(kept)),
                lambda one, other: danger(thrown(one)) < danger(thrown(other)),
            )
        case reasons.Gin(big):
            action = Action.BIG_GIN if big else Action.KNOCK
            return Claim(True, lambda one, _: one.action is action and left(one) == 0)
        case reasons.KnockWinsMatch(chance):
            return Claim(chance == at.wins_match(move), lambda one, _: at.wins_match(one) > 0.5)
        case reasons.KnockEarly(points):
            turns = sum(step.seat != view.seat and step.action is Action.DISCARD for step in view.history)
            return Claim(points == left(move) and turns <= 5, lambda one, _: knocks(one))
        case reasons.LastChance():
            return Claim(not at.draws_again, lambda one, _: knocks(one))
        case reasons.GinIsFar(count, risk):
            most = max(len(at.gins(at.after(each))) for each in (rival, *at.evaluation.candidates()))
            is_exact = count == most <= 2 and risk == at.undercut(move)
            return Claim(is_exact, lambda one, _: knocks(one))
        case reasons.UndercutRisk(risk):
            return Claim(risk == at.undercut(rival), lambda one, _: at.undercut(one) < 0.2)
        case reasons.WaitForGin(card, outs):
            return Claim(
                at.draws_again and card == move.card,
                lambda a, _: not knocks(a) and set(outs) == at.gins(at.after(a)),
            )
        case reasons.GinWinsMatch(chance, is_sure):
            least_gain, target = (view.rules.gin_bonus + 1) * view.multiplier, view.rules.target
            least_gain += 0 if is_sure else USUAL_GIN * view.multiplier
            wins = target is None or at.scores[0] + least_gain >= target
            return Claim(wins and chance == at.wins_match(rival), lambda one, _: not knocks(one))
        case reasons.PlayOn(points):
            has_points = view.rules.target is not None and points > 0
            has_bonuses = view.rules.gin_bonus > 0 and view.rules.undercut_bonus > 0
            return Claim(has_points and has_bonuses and at.draws_again, None)
        case reasons.RoundGoesVoid():
            return Claim(view.stock_size <= view.rules.wall and not knocks(move) and not knocks(rival), None)
        case reasons.EquallyIdle(card, other):
            are_idle = not any(melded(each, hand) or at.outs(each, hand) for each in (card, other))
            return Claim((card, other) == pair and are_idle and _are_close(at, move, rival), None)
        case reasons.EquallyGood(first, second):
            return Claim((first, second) == (move, rival) and _are_close(at, move, rival), None)
        case reasons.StockPromisesMore(card):
            return Claim(card == view.upcard and ways(card, hand) > 0, None)
        case reasons.KnockBeatsWaiting(points, risk):
            return Claim((points, risk) == (left(move), at.undercut(move)), None)
        case reasons.BestOnBalance():
            return Claim(True, None)
        case _:
            assert_never(reason)


def _are_close(at: Position, move: Move, rival: Move) -> bool:
    if move.card and move.action is rival.action and deadwood(at.after(move)) != deadwood(at.after(rival)):
        return False
    return abs(at.evaluation.value(move) - at.evaluation.value(rival)) < AS_GOOD
