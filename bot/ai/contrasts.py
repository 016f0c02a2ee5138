"""The facts that speak for throwing one card and keeping another, each with its rough weight in points."""

from collections.abc import Iterable, Iterator

from bot.ai import reasons
from bot.ai.clues import Clues
from bot.ai.evaluation import Evaluation
from bot.ai.outs import base_of, gin_outs, is_melded, meld_with, outs, ways_to_meld
from bot.ai.reasons import Reason
from bot.ai.shapes import (
    NEIGHBOURS,
    NEXT_TO,
    ONE_APART,
    PARTNERS,
    RUN_PARTNERS,
    SAME_RANK,
    completers,
    loose_cards,
)
from bot.game import Card, Cards
from bot.game.cards import cards_of, mask_of

HIGH_RISK = 0.2
SAFER = 0.02
"""The gap between two cards' chances of helping the opponent that bears out a sign of safety."""
CLEARLY_SAFER = 0.08
"""The gap that is worth a mention by itself."""

# Rough prices in points. They only choose, of several true facts, the one that matters most.
POINT, OUT, _GIN_OUT, _WAY, _DANGER = 0.4, 1.0, 2.0, 0.15, 10.0

ABOUT_SAFETY = (
    reasons.SafeDiscard, reasons.UselessToOpponent, reasons.HarderToUse, reasons.Safer,
    reasons.OpponentCollects,
)  # fmt: skip
ABOUT_OUTS = reasons.KeepsOuts, reasons.NearerMeld, reasons.MoreOuts, reasons.CloserToGin


def weightiest(facts: Iterable[tuple[Reason, float]]) -> Reason | None:
    weights = dict(facts)
    return max(weights, key=weights.__getitem__, default=None)


def contrasts(evaluation: Evaluation, discard: Card, kept: Card) -> Iterator[tuple[Reason, float]]:
    """Each fact that speaks for throwing one card and keeping the other, with its rough weight."""
    yield from for_deadwood(evaluation, discard, kept)
    yield from for_safety(evaluation, discard, kept)
    yield from for_melding(evaluation, discard, kept)


def for_deadwood(evaluation: Evaluation, discard: Card, kept: Card) -> Iterator[tuple[Reason, float]]:
    left = evaluation.left
    saved = left[kept] - left[discard]
    if saved <= 0:
        return
    loose = evaluation.view.layout().loose
    meld = meld_with(kept, evaluation.hand ^ 1 << discard) if discard in loose and kept not in loose else None
    less = reasons.LessDeadwood(discard, kept, left[discard], left[kept])
    weight = float("inf") if evaluation.breaks_meld(kept) else POINT * saved
    if meld and evaluation.breaks_meld(kept):
        yield reasons.KeepsMeld(discard, kept, meld), weight
    elif discard in loose and all(card.value < discard.value for card in loose if card != discard):
        yield reasons.HighestLoose(discard), weight
    elif discard in loose and kept in loose:
        yield reasons.CountsMore(discard, kept), weight
    else:
        yield reasons.KeepsMeld(discard, kept, meld) if meld else less, weight


def for_melding(evaluation: Evaluation, discard: Card, kept: Card) -> Iterator[tuple[Reason, float]]:
    if not evaluation.clues.draws_again:
        return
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
        weight = OUT * (len(draws) - len(other_draws))
        base = base_of(kept, hand, draws)
        if discard not in loose:
            yield reasons.KeepsOuts(kept, draws, base), weight
        elif other_draws:
            yield reasons.MoreOuts(discard, kept, draws, base, other_draws), weight
        else:
            hopes = false_hopes(discard, evaluation.hand, evaluation.clues)
            yield reasons.NearerMeld(discard, kept, draws, base, *hopes), weight
    if is_melded(discard, other_hand):
        return
    within_reach = live | loose_cards(evaluation.hand)
    ways, other_ways = ways_to_meld(kept, within_reach), ways_to_meld(discard, within_reach)
    if ways and not ways_to_meld(discard, evaluation.hand | live | picked):
        gone = _blockers(discard, mask_of(evaluation.view.discards))
        yield reasons.DeadCard(discard, gone), OUT * len(draws) + _WAY * ways + 1
    elif ways > other_ways and len(draws) >= len(other_draws):
        yield reasons.MoreWays(discard, kept), _WAY * (ways - other_ways)


def for_safety(evaluation: Evaluation, discard: Card, kept: Card) -> Iterator[tuple[Reason, float]]:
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


def false_hopes(card: Card, hand: int, clues: Clues) -> tuple[Cards, Cards]:
    """What an idle card and its loose partners seem to wait for: the cards that are gone, and the live."""
    loose = loose_cards(hand) | 1 << card
    wanted = 0
    for pair in PARTNERS[card]:
        if (pair & loose).bit_count() == 1:
            wanted |= pair & ~hand
    return cards_of(wanted & ~clues.unseen), cards_of(wanted & clues.unseen)


def _blockers(card: Card, gone: int) -> Cards:
    """The cards that have gone, and without which no set or run can hold this one."""
    beside = gone & NEXT_TO[card]
    open_runs = sum({pair & ONE_APART[card] for pair in RUN_PARTNERS[card] if not pair & beside})
    return cards_of(gone & SAME_RANK[card]) + cards_of(beside | gone & open_runs)
