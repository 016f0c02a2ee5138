"""The coach's moves and reasons, in plain words."""

from typing import assert_never

from bot.ai import Advice, Reason, reasons
from bot.game import Action, Cards, Move, View
from bot.words.locale import Locale

_MOST_OUTS = 8
"""More would not fit a toast."""


def hint(t: Locale, view: View, advice: Advice) -> str:
    return t(
        "💡 Best: {move}.\n\n{reason}",
        move=move_in_words(t, view, advice.move),
        reason=because(t, advice.reason),
    )


def move_in_words(t: Locale, view: View, move: Move) -> str:
    if move.card:
        card = t.card(move.card)
        if move.action is Action.DISCARD:
            return (
                t("discard {card} without knocking", card=card)
                if view.best_knock()
                else t("discard {card}", card=card)
            )
        if view.deadwood_by_discard()[move.card]:
            return t("discard {card} and knock", card=card)
        return t("discard {card} and go gin", card=card)
    if move.action is Action.TAKE and view.upcard:
        return t("take {card}", card=t.card(view.upcard))
    if move.action is Action.BIG_GIN:
        return t("declare big gin")
    return t("pass") if move.action is Action.PASS else t("draw from the stock")


def because(t: Locale, reason: Reason) -> str:
    match reason:
        case reasons.OnlyMove():
            return t("Both passed, so the card must come from the stock.")
        case reasons.CompletesMeld(card, meld):
            return t("{card} goes into the meld {meld}.", card=t.card(card), meld=t.cards(meld))
        case reasons.LowersDeadwood(card, discard, points):
            return t(
                "With {card} in place of {discard}, your deadwood falls to {points}.",
                card=t.card(card),
                discard=t.card(discard),
                points=points,
            )
        case reasons.AddsOuts(card, outs):
            return t(
                "{card} is worth having: it melds if you get {outs}.",
                card=t.card(card),
                outs=_any_of(t, outs),
            )
        case reasons.KeepsOuts(card, outs):
            return t("Keep {card}: it melds if you get {outs}.", card=t.card(card), outs=_any_of(t, outs))
        case reasons.UpcardDoesNotMeld(card):
            return t("{card} makes no meld with your cards.", card=t.card(card))
        case reasons.StockPromisesMore(card):
            return t("{card} fits a meld, but an unseen card promises more.", card=t.card(card))
        case reasons.HighestLoose(card):
            return t("No card outside your melds counts more than {card}", card=t.card(card))
        case reasons.DeadCard(card):
            return t("{card} can't meld any more: the cards it needs are gone.", card=t.card(card))
        case reasons.NoOuts(card):
            return t("{card} is far from a meld: no single card would complete one.", card=t.card(card))
        case reasons.SafeDiscard(card, clue):
            return t(
                "Your opponent didn't want {clue}, so probably doesn't need {card}",
                clue=t.card(clue),
                card=t.card(card),
            )
        case reasons.OpponentCollects(kept, picked):
            return t(
                "Hold on to {kept}: your opponent has taken {picked}, and may need it.",
                picked=t.cards(picked),
                kept=t.card(kept),
            )
        case reasons.KeepsMeld(kept, meld):
            return t("{card} is part of the meld {meld}.", card=t.card(kept), meld=t.cards(meld))
        case reasons.LessDeadwood(points, instead):
            return t("That leaves deadwood of {points}, not {instead}.", points=points, instead=instead)
        case reasons.Gin():
            return t("Gin brings a sure bonus, with no layoffs and no undercut.")
        case reasons.KnockWinsMatch(chance):
            return t("This knock wins the match with a chance of about {chance}%.", chance=_percent(chance))
        case reasons.KnockEarly():
            return t("The round is young, so your opponent likely holds much more deadwood.")
        case reasons.KnockBeatsWaiting(_, risk):
            return t(
                "A knock is worth more than waiting. The risk of an undercut is about {risk}%.",
                risk=_percent(risk),
            )
        case reasons.UndercutRisk(risk):
            return t("A knock now risks an undercut: about {risk}%.", risk=_percent(risk))
        case reasons.WaitForGin(outs):
            return t("Gin is close: you need {outs}.", outs=_any_of(t, outs))
        case reasons.PlayOn(points):
            return t.plural(
                "A knock would bring about {n} point, and gin or an undercut pays a bonus.",
                "A knock would bring about {n} points, and gin or an undercut pays a bonus.",
                points,
            )
        case reasons.BestOnBalance():
            return t("On balance, this leaves your hand the best prospects.")
        case _:
            assert_never(reason)


def _any_of(t: Locale, cards: Cards) -> str:
    *others, last = map(t.card, cards[:_MOST_OUTS])
    return t("{others} or {last}", others=", ".join(others), last=last) if others else last


def _percent(chance: float) -> int:
    """To the nearest five, and never a certainty: it is an estimate."""
    return min(max(round(chance * 20) * 5, 1), 99)
