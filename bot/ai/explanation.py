"""Finds the plain fact that sets a move apart: one that is true of it, and false of its rival."""

from collections.abc import Iterator

from bot.ai import reasons
from bot.ai.clues import Clues
from bot.ai.endings import ENDINGS
from bot.ai.evaluation import LOW, Evaluation
from bot.ai.outs import base_of, gin_outs, is_melded, meld_with, melding_draws, outs, ways_to_meld
from bot.ai.reasons import Reason
from bot.ai.shapes import NEIGHBOURS, NEXT_TO, PARTNERS, SAME_RANK, completers, loose_cards
from bot.game import Action, Card, Cards, Move, Outcome, Phase, View
from bot.game.cards import cards_of, mask_of
from bot.game.solver import least_deadwood

EARLY_TURNS = 5
HIGH_RISK = 0.2
MANY_OUTS = 3
HIGH = 8
"""A card of this value or more may be called high."""
SAFER = 0.02
"""The gap between two cards' chances of helping the opponent that bears out a sign of safety."""
CLEARLY_SAFER = 0.08
"""The gap that is worth a mention by itself."""
AS_GOOD = 0.5
"""Moves that are closer in value than this, in points, are too close to call."""
WORTH_A_RULE = 1.0
"""A smaller gain, in points, is no cause to teach an exception to "throw the higher card"."""

# Rough prices in points. They only choose, of several true facts, the one that matters most.
_POINT, _OUT, _GIN_OUT, _WAY, _DANGER = 0.4, 1.0, 2.0, 0.15, 10.0
VAGUE = (reasons.BestOnBalance, reasons.StockPromisesMore, reasons.KnockBeatsWaiting)
_ONLY_COMPARE = (
    reasons.SafeDiscard, reasons.UselessToOpponent, reasons.HarderToUse, reasons.Safer,
    reasons.OpponentCollects, reasons.MoreWays, reasons.EquallyGood, reasons.BestOnBalance,
)  # fmt: skip
"""These choose between two discards, and don't say why the hand can spare either."""


def advised(evaluation: Evaluation) -> Move:
    """The computer's move, unless it keeps a higher card for a trifle that no plain fact accounts for."""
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
        if left[other] < left[card] and all(
            weight < _OUT for _, weight in _contrasts(evaluation, card, other)
        ):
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
    if rivals[1].card and given in dict(_contrasts(evaluation, best.card, rivals[1].card)):
        return None
    further = explain(evaluation, rivals[1], best)
    return None if further in (given, reasons.BestOnBalance()) else further


def explain_by(evaluation: Evaluation, discard: Card, kept: Card, *, safety: bool) -> Reason:
    """Why one discard beats another: by safety if that is asked for, and otherwise by the hand alone."""
    safe = dict(_for_safety(evaluation, discard, kept))
    melding = dict(_for_melding(evaluation, discard, kept)) if _draws_again(evaluation) else {}
    deadwood = dict(_for_deadwood(evaluation, discard, kept))
    facts = safe if safety else deadwood if evaluation.breaks_meld(kept) else melding or deadwood
    return max(facts, key=facts.__getitem__, default=reasons.BestOnBalance())


def ground(view: View, move: Move, reason: Reason) -> Reason | None:
    """Why the hand can spare a discard at all, if its reason only sets it against another."""
    card, hand, clues, loose = move.card, mask_of(view.hand), Clues.of(view), view.layout().loose
    if card not in loose or card is None or not isinstance(reason, _ONLY_COMPARE):
        return None
    higher = [each for each in loose if each != card and each.value >= card.value]
    if outs(card, hand, clues.unseen):
        return None if higher else reasons.HighestLoose(card)
    gone, shared = _false_hopes(card, hand, clues)
    is_highest = card.value >= HIGH and all(each.value == card.value for each in higher)
    return (
        reasons.HighAndIdle(card) if is_highest and not gone + shared else reasons.NoOuts(card, gone, shared)
    )


def _false_hopes(card: Card, hand: int, clues: Clues) -> tuple[Cards, Cards]:
    """What an idle card and its loose partners seem to wait for: the cards that are gone, and the live."""
    loose = loose_cards(hand) | 1 << card
    wanted = 0
    for pair in PARTNERS[card]:
        if (pair & loose).bit_count() == 1:
            wanted |= pair & ~hand
    return cards_of(wanted & ~clues.unseen), cards_of(wanted & clues.unseen)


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

    A learner knocks if they can, and otherwise sheds the most deadwood.
    """
    view, left = evaluation.view, evaluation.left
    if view.phase is not Phase.DISCARD:
        return [other for other in view.legal_moves() if other != move]
    others = sorted((each for each in evaluation.candidates() if each != move), key=evaluation.value)[::-1]
    if move.action is not Action.DISCARD or move.card is None:
        return others[:1]
    least = min(left.values())
    knocks = [other for other in others if other.action is Action.KNOCK]
    greedy = [other for other in others if other.card and left[other.card] == least < left[move.card]]
    return list(dict.fromkeys((knocks or greedy)[:1] + others[:1]))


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
        seem_useful = any(any(_false_hopes(card, evaluation.hand, evaluation.clues)) for card in cards)
        if _is_idle(evaluation, *cards) and not seem_useful:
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
    facts = dict(_contrasts(evaluation, move.card, rival.card))
    return max(facts, key=facts.__getitem__, default=reasons.BestOnBalance())


def _why_take(evaluation: Evaluation, upcard: Card) -> Reason:
    discard = evaluation.best_throw.card
    assert discard is not None
    kept = evaluation.hand ^ 1 << upcard ^ 1 << discard
    if is_melded(upcard, kept) and (meld := meld_with(upcard, kept)):
        return reasons.CompletesMeld(upcard, meld)
    gain = least_deadwood(evaluation.hand) - least_deadwood(kept)
    draws = outs(upcard, kept, evaluation.clues.unseen & ~completers(evaluation.hand))
    if draws and gain < 5 and least_deadwood(kept) > evaluation.view.knock_limit:
        return reasons.AddsOuts(upcard, draws)
    if gain > 0:
        knocks = evaluation.best_throw.action is Action.KNOCK
        return reasons.LowersDeadwood(upcard, discard, least_deadwood(kept), knocks)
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
    outlook = evaluation.knock_outlook(discard)
    if outlook.wins_match > 0.5:
        return reasons.KnockWinsMatch(outlook.wins_match)
    if not _draws_again(evaluation):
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
    draws_again = _draws_again(evaluation)
    draws = gin_outs(evaluation.hand ^ 1 << discard, evaluation.clues.unseen) if draws_again else ()
    if outlook.undercut >= HIGH_RISK and len(draws) < MANY_OUTS:
        return reasons.UndercutRisk(outlook.undercut)
    if draws:
        return reasons.WaitForGin(discard, draws)
    if not draws_again:
        return reasons.BestOnBalance()
    if at_stake := gin_wins_match(evaluation, knock):
        return at_stake
    if outlook.points >= 1 and rules.gin_bonus and rules.undercut_bonus:
        return reasons.PlayOn(round(outlook.points))
    return reasons.BestOnBalance()


def gin_wins_match(evaluation: Evaluation, knock: Card) -> Reason | None:
    endings = zip(ENDINGS, evaluation.stakes.wins_match, strict=True)
    if all(wins == 1 for ending, wins in endings if ending.won and ending.outcome is Outcome.GIN):
        return reasons.GinWinsMatch(evaluation.knock_outlook(knock).wins_match)
    return None


def _contrasts(evaluation: Evaluation, discard: Card, kept: Card) -> Iterator[tuple[Reason, float]]:
    """Each fact that speaks for throwing one card and keeping the other, with its rough weight."""
    yield from _for_deadwood(evaluation, discard, kept)
    yield from _for_safety(evaluation, discard, kept)
    if _draws_again(evaluation):
        yield from _for_melding(evaluation, discard, kept)


def _for_deadwood(evaluation: Evaluation, discard: Card, kept: Card) -> Iterator[tuple[Reason, float]]:
    left = evaluation.left
    saved = left[kept] - left[discard]
    if saved <= 0:
        return
    loose = evaluation.view.layout().loose
    meld = meld_with(kept, evaluation.hand ^ 1 << discard) if discard in loose and kept not in loose else None
    less = reasons.LessDeadwood(discard, kept, left[discard], left[kept])
    weight = float("inf") if evaluation.breaks_meld(kept) else _POINT * saved
    if meld and evaluation.breaks_meld(kept):
        yield reasons.KeepsMeld(discard, kept, meld), weight
    elif discard in loose and all(card.value < discard.value for card in loose if card != discard):
        yield reasons.HighestLoose(discard), weight
    elif discard in loose and kept in loose:
        yield reasons.CountsMore(discard, kept), weight
    else:
        yield reasons.KeepsMeld(discard, kept, meld) if meld else less, weight


def _for_melding(evaluation: Evaluation, discard: Card, kept: Card) -> Iterator[tuple[Reason, float]]:
    live, picked = evaluation.clues.unseen, evaluation.clues.picked
    hand, other_hand = evaluation.hand ^ 1 << discard, evaluation.hand ^ 1 << kept
    gins, other_gins = len(gin_outs(hand, live)), len(gin_outs(other_hand, live))
    if gins > other_gins:
        yield reasons.CloserToGin(discard, kept, gins, other_gins), _GIN_OUT * (gins - other_gins)
    if is_melded(kept, hand):
        return
    draws, other_draws = outs(kept, hand, live), outs(discard, other_hand, live)
    if not other_draws:
        # If its only partner is `kept`, the card is no idle one to whoever looks at the hand.
        other_draws = outs(discard, evaluation.hand, live)
    loose = evaluation.view.layout().loose
    if len(draws) > len(other_draws) and kept in loose:
        weight = _OUT * (len(draws) - len(other_draws))
        base = base_of(kept, hand, draws)
        if discard not in loose:
            yield reasons.KeepsOuts(kept, draws, base), weight
        elif other_draws:
            yield reasons.MoreOuts(discard, kept, draws, base, other_draws), weight
        else:
            hopes = _false_hopes(discard, evaluation.hand, evaluation.clues)
            yield reasons.NearerMeld(discard, kept, draws, base, *hopes), weight
    if is_melded(discard, other_hand):
        return
    within_reach = live | loose_cards(evaluation.hand)
    ways, other_ways = ways_to_meld(kept, within_reach), ways_to_meld(discard, within_reach)
    if ways and not ways_to_meld(discard, evaluation.hand | live | picked):
        yield reasons.DeadCard(discard), _OUT * len(draws) + _WAY * ways + 1
    elif ways > other_ways and len(draws) >= len(other_draws):
        yield reasons.MoreWays(discard, kept), _WAY * (ways - other_ways)


def _for_safety(evaluation: Evaluation, discard: Card, kept: Card) -> Iterator[tuple[Reason, float]]:
    clues = evaluation.clues
    risk, other_risk = evaluation.danger(discard), evaluation.danger(kept)
    if other_risk - risk < SAFER:
        return
    weight = _DANGER * (other_risk - risk)
    unwanted = (mask_of(clues.thrown) | clues.refused) & ~clues.picked
    signs, other_signs = (
        cards_of(unwanted & SAME_RANK[card]) + cards_of(unwanted & NEXT_TO[card]) for card in (discard, kept)
    )
    theirs = clues.unseen | clues.picked
    # The picked cards must have a meld left to make with the card.
    wanted = cards_of(clues.picked & NEIGHBOURS[kept] & completers(theirs & NEIGHBOURS[kept] | 1 << kept))
    if wanted and _nearness(discard, clues.picked) < _nearness(kept, mask_of(wanted)):
        yield reasons.OpponentCollects(discard, kept, wanted), weight
    elif ways_to_meld(kept, theirs) and not ways_to_meld(discard, theirs):
        yield reasons.UselessToOpponent(discard, kept), weight
    elif signs and not other_signs and risk < HIGH_RISK:
        yield reasons.SafeDiscard(discard, kept, signs[0]), weight
    elif ways_to_meld(discard, theirs) < ways_to_meld(kept, theirs):
        yield reasons.HarderToUse(discard, kept), weight
    elif other_risk - risk >= CLEARLY_SAFER:
        yield reasons.Safer(discard, kept, risk, other_risk), weight


def _nearness(card: Card, others: int) -> int:
    """2 if one of them makes a pair with the card, 1 if one is a card away in its suit, or else 0."""
    return bool(others & NEIGHBOURS[card]) + bool(others & (SAME_RANK[card] | NEXT_TO[card]))


def _draws_again(evaluation: Evaluation) -> bool:
    return evaluation.view.stock_size - evaluation.view.rules.wall >= 2
