"""Finds the plain fact that sets the best move apart from its rival."""

from bot.ai import reasons
from bot.ai.evaluation import Evaluation
from bot.ai.reasons import Reason
from bot.ai.shapes import NEIGHBOURS, NEXT_TO, SAME_RANK, after_discard, completers, loose_cards
from bot.game import Action, Card, Cards, Move, Phase, arrange
from bot.game.cards import cards_of, mask_of
from bot.game.solver import least_deadwood

EARLY_TURNS = 5
HIGH_RISK = 0.2
MANY_OUTS = 3
CLEARLY_SAFER = 0.08
"""The gap between two cards' chances of helping the opponent that is worth a mention."""


def explain(evaluation: Evaluation, played: Move | None = None) -> Reason:
    """Why the best move beats the one played or, with none given, the obvious one."""
    view, best = evaluation.view, evaluation.best
    if view.phase is Phase.STOCK_ONLY:
        return reasons.OnlyMove()
    if best.action is Action.TAKE:
        return _why_take(evaluation, view.discards[-1])
    if best.action is Action.BIG_GIN:
        return reasons.Gin(big=True)
    if best.card is None:
        upcard = view.discards[-1]
        fits = completers(evaluation.hand) >> upcard & 1
        return reasons.StockPromisesMore(upcard) if fits else reasons.UpcardDoesNotMeld(upcard)
    if best.action is Action.KNOCK:
        return _why_knock(evaluation, best.card, played)
    if played is not None and played.card is not None:
        if played.action is Action.KNOCK:
            return _why_wait(evaluation, best.card, played.card)
        return _why_rather(evaluation, best.card, played.card)
    if knock := view.best_knock():
        return _why_wait(evaluation, best.card, knock[0])
    return _why_discard(evaluation, best.card)


def _why_take(evaluation: Evaluation, upcard: Card) -> Reason:
    discard = evaluation.best_throw.card
    assert discard is not None
    kept = evaluation.hand ^ 1 << upcard ^ 1 << discard
    if meld := _meld_with(upcard, kept):
        return reasons.CompletesMeld(upcard, meld)
    gain = least_deadwood(evaluation.hand) - least_deadwood(kept)
    outs = _outs(upcard, kept, evaluation.clues.unseen)
    if outs and gain < 5:
        return reasons.AddsOuts(upcard, outs)
    if gain > 0:
        return reasons.LowersDeadwood(upcard, discard, least_deadwood(kept))
    return reasons.BestOnBalance()


def _why_knock(evaluation: Evaluation, discard: Card, played: Move | None) -> Reason:
    left = evaluation.left
    if left[discard] == 0:
        return reasons.Gin(big=False)
    if played and played.card and played.action is Action.KNOCK and left[played.card] > left[discard]:
        return reasons.LessDeadwood(left[discard], left[played.card])
    outlook = evaluation.knock_outlook(discard)
    if outlook.wins_match > 0.5:
        return reasons.KnockWinsMatch(outlook.wins_match)
    if len(evaluation.clues.thrown) <= EARLY_TURNS and outlook.undercut < HIGH_RISK:
        return reasons.KnockEarly(left[discard])
    return reasons.KnockBeatsWaiting(left[discard], outlook.undercut)


def _why_wait(evaluation: Evaluation, discard: Card, knock: Card) -> Reason:
    view, outlook = evaluation.view, evaluation.knock_outlook(knock)
    kept = evaluation.hand ^ 1 << discard
    live = cards_of(evaluation.clues.unseen & completers(kept))
    draws_again = view.stock_size - view.rules.wall >= 2
    outs = tuple(card for card in live if draws_again and after_discard(kept | 1 << card, kept) == 0)
    if outlook.undercut >= HIGH_RISK and len(outs) < MANY_OUTS:
        return reasons.UndercutRisk(outlook.undercut)
    if outs:
        return reasons.WaitForGin(outs)
    if draws_again and outlook.points >= 1 and view.rules.gin_bonus and view.rules.undercut_bonus:
        return reasons.PlayOn(round(outlook.points))
    return reasons.BestOnBalance()


def _why_discard(evaluation: Evaluation, discard: Card) -> Reason:
    """Someone who is told to keep their highest loose card wants to know why."""
    loose = [card for card in evaluation.view.layout().loose if card != evaluation.view.just_taken]
    highest = [card for card in loose if card.value == loose[0].value > discard.value]
    kept = (_why_keep(evaluation, card, discard) for card in highest)
    return next(filter(None, kept), None) or _why_throw(evaluation, discard) or reasons.BestOnBalance()


def _why_rather(evaluation: Evaluation, discard: Card, played: Card) -> Reason:
    left = evaluation.left
    meld = _meld_with(played, evaluation.hand ^ 1 << discard)
    if meld and left[played] > left[discard]:
        return reasons.KeepsMeld(played, meld)
    if reason := _why_keep(evaluation, played, discard):
        return reason
    if left[played] > left[discard]:
        return reasons.LessDeadwood(left[discard], left[played])
    return _why_throw(evaluation, discard) or reasons.BestOnBalance()


def _why_keep(evaluation: Evaluation, kept: Card, discard: Card) -> Reason | None:
    """What makes one loose card better to hold than another."""
    hand, clues = evaluation.hand, evaluation.clues
    picked = cards_of(clues.picked & NEIGHBOURS[kept])
    if picked and evaluation.danger(kept) > evaluation.danger(discard) + CLEARLY_SAFER:
        return reasons.OpponentCollects(kept, picked)
    outs = _outs(kept, hand ^ 1 << discard, clues.unseen)
    if len(outs) > len(_outs(discard, hand ^ 1 << kept, clues.unseen)):
        return reasons.KeepsOuts(kept, outs)
    if evaluation.danger(kept) > evaluation.danger(discard) + CLEARLY_SAFER:
        return _why_safe(evaluation, discard)
    return None


def _why_throw(evaluation: Evaluation, discard: Card) -> Reason | None:
    """What makes a card a good discard in itself."""
    hand, unseen = evaluation.hand, evaluation.clues.unseen
    loose = evaluation.view.layout().loose
    if discard not in loose:
        return None
    if not completers(hand | unseen | evaluation.clues.picked) >> discard & 1:
        return reasons.DeadCard(discard)
    if discard.value == loose[0].value:
        return reasons.HighestLoose(discard)
    if not _outs(discard, hand, unseen):
        return reasons.NoOuts(discard)
    return _why_safe(evaluation, discard)


def _why_safe(evaluation: Evaluation, discard: Card) -> Reason | None:
    unwanted = (mask_of(evaluation.clues.thrown) | evaluation.clues.refused) & ~evaluation.clues.picked
    hints = cards_of(unwanted & SAME_RANK[discard]) + cards_of(unwanted & NEXT_TO[discard])
    return reasons.SafeDiscard(discard, hints[0]) if hints and evaluation.danger(discard) < 0.15 else None


def _meld_with(card: Card, hand: int) -> Cards | None:
    return next((meld for meld in arrange(cards_of(hand)).melds if card in meld), None)


def _outs(card: Card, hand: int, live: int) -> Cards:
    """The live neighbours that would bring a loose card of the hand into a meld."""
    if not loose_cards(hand) >> card & 1:
        return ()
    draws = cards_of(live & completers(hand & NEIGHBOURS[card] | 1 << card) & NEIGHBOURS[card])
    return tuple(draw for draw in draws if not loose_cards(hand | 1 << draw) >> card & 1)
