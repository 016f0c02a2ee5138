"""Finds the plain fact that sets a move apart: one that is true of it, and false of its rival."""

from bot.ai import reasons
from bot.ai.clues import Clues
from bot.ai.contrasts import (
    ABOUT_SAFETY,
    HIGH_RISK,
    OUT,
    POINT,
    contrasts,
    false_hopes,
    for_deadwood,
    weightiest,
)
from bot.ai.endings import ENDINGS
from bot.ai.evaluation import LOW, Evaluation
from bot.ai.outs import gin_outs, is_melded, meld_with, melding_draws, outs
from bot.ai.reasons import Reason
from bot.ai.shapes import completers
from bot.game import Action, Card, Move, Outcome, Phase, View
from bot.game.cards import mask_of
from bot.game.solver import least_deadwood

EARLY_TURNS = 5
MANY_OUTS = 3
NEARLY_SURE = 0.85
HIGH = 8
"""A card of this value or more may be called high."""
AS_GOOD = 0.5
"""Moves that are closer in value than this, in points, are too close to call."""
WORTH_A_RULE = 1.0
"""A smaller gain, in points, is no cause to teach an exception to "throw the higher card"."""

VAGUE = (reasons.BestOnBalance, reasons.StockPromisesMore, reasons.KnockBeatsWaiting)
_KEEPS = reasons.KeepsOuts, reasons.NearerMeld, reasons.MoreOuts
_ONLY_COMPARE = (*ABOUT_SAFETY, reasons.MoreWays, reasons.EquallyGood, reasons.BestOnBalance)
"""These choose between two discards, and don't say why the hand can spare either."""


def advised(evaluation: Evaluation) -> Move:
    """The computer's move, unless it keeps a higher card for a trifle that no weighty fact accounts for."""
    best, left = evaluation.best, evaluation.left
    if best.action is not Action.DISCARD or best.card is None:
        return best
    least = evaluation.value(best) - WORTH_A_RULE
    close = (
        move.card
        for move in sorted(evaluation.candidates(), key=evaluation.value, reverse=True)
        if move.card and move.action is Action.DISCARD and evaluation.value(move) > least
    )
    card = best.card
    for other in close:
        shed = left[card] - left[other]
        enough = max(OUT, POINT * shed / 2)
        if shed > 0 and all(weight < enough for _, weight in contrasts(evaluation, card, other)):
            card = other
    return Move(Action.DISCARD, card)


def explain(evaluation: Evaluation, played: Move | None = None, better: Move | None = None) -> Reason:
    """Why `better`, by default the advised move, beats `played` or, with none given, its nearest rival."""
    move = better or advised(evaluation)
    rival = played or next(iter(_rivals(evaluation, move)), move)
    reason = _reason(evaluation, move, rival)
    if isinstance(reason, VAGUE) and _is_as_good(evaluation, move, rival):
        return _equality(evaluation, move, rival)
    return reason


def explain_further(evaluation: Evaluation, best: Move, given: Reason) -> Reason | None:
    """Why not the runner-up, if a hint's reason leaves that open. It never takes back what that has said."""
    rivals = _rivals(evaluation, best)
    if isinstance(given, (*VAGUE, reasons.EquallyGood, reasons.EquallyIdle)) or len(rivals) < 2:
        return None
    assert best.card is not None
    if rivals[1].card and given in dict(contrasts(evaluation, best.card, rivals[1].card)):
        return None
    further = explain(evaluation, rivals[1], best)
    return None if further == reasons.BestOnBalance() or _repeats(further, given) else further


def _repeats(reason: Reason, given: Reason) -> bool:
    """Whether it is the same fact, though perhaps set against another card."""
    if isinstance(reason, _KEEPS) and isinstance(given, _KEEPS):
        return reason.outs == given.outs
    if isinstance(reason, reasons.SafeDiscard) and isinstance(given, reasons.SafeDiscard):
        return reason.hint == given.hint
    return reason == given


def ground(view: View, move: Move, reason: Reason) -> Reason | None:
    """Why the hand can spare a discard at all, if its reason only sets it against another."""
    card, hand, clues, loose = move.card, mask_of(view.hand), Clues.of(view), view.layout().loose
    if card not in loose or card is None or not isinstance(reason, _ONLY_COMPARE):
        return None
    if not clues.draws_again:
        return None  # nothing more can come, so it doesn't matter what would fit
    higher = [each for each in loose if each != card and each.value >= card.value]
    if outs(card, hand, clues.unseen):
        return None if higher else reasons.HighestLoose(card)
    gone, shared = false_hopes(card, hand, clues)
    is_highest = card.value >= HIGH and all(each.value == card.value for each in higher)
    return (
        reasons.HighAndIdle(card) if is_highest and not gone + shared else reasons.NoOuts(card, gone, shared)
    )


def natural_moves(evaluation: Evaluation) -> list[Move]:
    """What comes to a learner's mind first.

    They take a card that melds, knock if they can, and throw their highest card or their highest idle one.
    """
    view, hand, left = evaluation.view, evaluation.hand, evaluation.left
    if view.phase is not Phase.DISCARD:
        wants = view.phase is not Phase.STOCK_ONLY and completers(hand) >> view.discards[-1] & 1
        return [move for move in view.legal_moves() if (move.action is Action.TAKE) == bool(wants)]
    moves = evaluation.candidates()
    if moves[0].action is not Action.DISCARD:
        return moves[:1]
    throws = {move.card: move for move in sorted(moves, key=evaluation.value, reverse=True) if move.card}
    idle = [card for card in throws if _is_idle(evaluation, card)]
    return list(dict.fromkeys(throws[min(cards, key=left.__getitem__)] for cards in (throws, idle) if cards))


def _is_idle(evaluation: Evaluation, *cards: Card) -> bool:
    hand, live = evaluation.hand, evaluation.clues.unseen
    return not any(is_melded(card, hand) or outs(card, hand, live) for card in cards)


def _rivals(evaluation: Evaluation, move: Move) -> list[Move]:
    """What a learner would play instead, and then the runner-up by value. Often they are one move.

    A learner knocks if they can, and otherwise sheds the most deadwood, with an idle card if they can.
    A higher idle card needs more explaining than the runner-up, and takes its place.
    """
    view, left = evaluation.view, evaluation.left
    if view.phase is not Phase.DISCARD:
        return [other for other in view.legal_moves() if other != move]
    others = sorted((each for each in evaluation.candidates() if each != move), key=evaluation.value)[::-1]
    if move.action is not Action.DISCARD or move.card is None:
        return others[:1]
    knocks = [other for other in others if other.action is Action.KNOCK]
    higher = [other.card for other in others if other.card and left[other.card] < left[move.card]]
    idle = sorted((card for card in higher if _is_idle(evaluation, card)), key=left.__getitem__)
    greedy = [card for card in (*idle, *higher) if left[card] == min(left.values())]
    first = knocks or [Move(Action.DISCARD, card) for card in greedy[:1]]
    passed_over = [Move(Action.DISCARD, card) for card in idle[:1] if not knocks]
    return list(dict.fromkeys(first + passed_over + others[:1]))[:2]


def _is_as_good(evaluation: Evaluation, move: Move, rival: Move) -> bool:
    """Two discards that leave different deadwood are never called equal: a learner is taught to count it."""
    if rival == move or rival not in evaluation.candidates():
        return False
    left = evaluation.left
    if move.action is rival.action and move.card and rival.card and left[move.card] != left[rival.card]:
        return False
    return abs(evaluation.value(move) - evaluation.value(rival)) < AS_GOOD


def _equality(evaluation: Evaluation, move: Move, rival: Move) -> Reason:
    if move.action is rival.action and move.card and rival.card:
        cards = move.card, rival.card
        seem_useful = any(any(false_hopes(card, evaluation.hand, evaluation.clues)) for card in cards)
        are_loose = set(cards) <= set(evaluation.view.layout().loose)
        if are_loose and _is_idle(evaluation, *cards) and not seem_useful:
            return reasons.EquallyIdle(*cards)
    return reasons.EquallyGood(move, rival)


def _reason(evaluation: Evaluation, move: Move, rival: Move) -> Reason:
    view = evaluation.view
    if view.phase is Phase.STOCK_ONLY:
        return reasons.OnlyMove()
    if move.action is Action.TAKE:
        return _why_take(evaluation, view.discards[-1])
    if move.action is Action.BIG_GIN:
        return reasons.Gin(big=True)
    if move.card is None:
        return _why_leave(evaluation, view.discards[-1])
    if move.action is Action.KNOCK:
        return _why_knock(evaluation, move.card, rival)
    if rival.card is None:
        return reasons.BestOnBalance()
    if rival.action is Action.KNOCK:
        return _why_wait(evaluation, move.card, rival.card)
    if evaluation.is_last_turn:
        return reasons.RoundGoesVoid()
    return weightiest(contrasts(evaluation, move.card, rival.card)) or reasons.BestOnBalance()


def _why_take(evaluation: Evaluation, upcard: Card) -> Reason:
    discard = evaluation.best_throw.card
    assert discard is not None
    kept = evaluation.hand ^ 1 << upcard ^ 1 << discard
    if is_melded(upcard, kept) and (meld := meld_with(upcard, kept)):
        return reasons.CompletesMeld(upcard, meld)
    gain = least_deadwood(evaluation.hand) - least_deadwood(kept)
    live = evaluation.clues.unseen if evaluation.clues.draws_again else 0
    draws = outs(upcard, kept, live & ~completers(evaluation.hand))
    if draws and gain < 5 and least_deadwood(kept) > evaluation.view.knock_limit:
        return reasons.AddsOuts(upcard, draws)
    if gain > 0:
        knocks = evaluation.best_throw.action is Action.KNOCK
        return reasons.LowersDeadwood(upcard, discard, least_deadwood(kept), knocks, () if knocks else draws)
    return reasons.AddsOuts(upcard, draws) if draws else reasons.BestOnBalance()


def _why_leave(evaluation: Evaluation, upcard: Card) -> Reason:
    hand, live = evaluation.hand, evaluation.clues.unseen
    if is_melded(upcard, hand | 1 << upcard):
        discard = evaluation.best_throw.card
        assert discard is not None
        draws = () if is_melded(discard, hand | 1 << upcard) else outs(discard, hand, live)
        return reasons.UpcardCostsOuts(upcard, discard, draws) if draws else reasons.StockPromisesMore(upcard)
    wanted = melding_draws(hand, live)
    if completers(hand) >> upcard & 1:
        return reasons.UpcardSplitsMeld(upcard)
    gain = least_deadwood(hand) - min(evaluation.left.values())
    if upcard.value <= LOW and gain > 0:
        return reasons.UpcardOnlyLowers(upcard, gain, wanted)
    if outs(upcard, hand | 1 << upcard, live):
        return reasons.UpcardOnlyPairs(upcard, wanted)
    return reasons.UpcardDoesNotMeld(upcard, wanted)


def _why_knock(evaluation: Evaluation, discard: Card, rival: Move) -> Reason:
    left = evaluation.left
    if left[discard] == 0:
        return reasons.BestOnBalance() if rival.action is Action.BIG_GIN else reasons.Gin(big=False)
    if rival.card is None:
        return reasons.BestOnBalance()
    if rival.action is Action.KNOCK:
        less = reasons.LessDeadwood(discard, rival.card, left[discard], left[rival.card])
        return less if less.deadwood < less.instead_of else reasons.BestOnBalance()
    if evaluation.breaks_meld(rival.card):
        # That is wrong whether or not it is time to knock.
        return weightiest(for_deadwood(evaluation, discard, rival.card)) or reasons.BestOnBalance()
    outlook = evaluation.knock_outlook(discard)
    if outlook.wins_match > 0.5:
        return reasons.KnockWinsMatch(outlook.wins_match)
    if not evaluation.clues.draws_again:
        return reasons.LastChance()
    if len(evaluation.clues.thrown) <= EARLY_TURNS and outlook.undercut < HIGH_RISK:
        return reasons.KnockEarly(left[discard])
    # Gin is far only if it is so after any sensible discard.
    hands = (
        evaluation.hand ^ 1 << move.card
        for move in (rival, *evaluation.candidates())
        if move.card is not None
    )
    draws = max((gin_outs(hand, evaluation.clues.unseen) for hand in hands), key=len)
    if len(draws) < MANY_OUTS:
        return reasons.GinIsFar(len(draws), outlook.undercut)
    return reasons.KnockBeatsWaiting(left[discard], outlook.undercut)


def _why_wait(evaluation: Evaluation, discard: Card, knock: Card) -> Reason:
    rules, outlook = evaluation.view.rules, evaluation.knock_outlook(knock)
    goes_on = evaluation.clues.draws_again
    draws = gin_outs(evaluation.hand ^ 1 << discard, evaluation.clues.unseen) if goes_on else ()
    if outlook.undercut >= HIGH_RISK and len(draws) < MANY_OUTS:
        return reasons.UndercutRisk(outlook.undercut)
    if draws:
        return reasons.WaitForGin(discard, draws)
    if not goes_on:
        return reasons.BestOnBalance()
    if at_stake := gin_wins_match(evaluation, discard, knock):
        return at_stake
    if outlook.points >= 1 and rules.gin_bonus and rules.undercut_bonus:
        return reasons.PlayOn(round(outlook.points))
    return reasons.BestOnBalance()


def gin_wins_match(evaluation: Evaluation, discard: Card, knock: Card) -> reasons.GinWinsMatch | None:
    """If a gin after this discard would surely win the match, or nearly so where the knock likely won't."""
    forecast, wins = evaluation.forecast(Move(Action.DISCARD, discard)), evaluation.stakes.wins_match
    gins = [place for place, ending in enumerate(ENDINGS) if ending.won and ending.outcome is Outcome.GIN]
    by_knock = evaluation.knock_outlook(knock).wins_match
    if all(wins[gin] == 1 for gin in gins):
        return reasons.GinWinsMatch(by_knock)
    is_likely = sum(forecast[gin] * (wins[gin] - NEARLY_SURE) for gin in gins) > 0
    return reasons.GinWinsMatch(by_knock, is_sure=False) if is_likely and by_knock < 0.5 else None
