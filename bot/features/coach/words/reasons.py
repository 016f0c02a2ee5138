"""Each of the coach's reasons, in one plain sentence."""

from typing import assert_never

from bot.ai import Reason, reasons
from bot.game import Action, Cards, Move
from bot.locale import Locale

_MOST_LISTED = 5
"""More cards than these are counted, and not named."""


def because(t: Locale, reason: Reason) -> str:
    match reason:
        case reasons.OnlyMove():
            return t("Both passed, so the card must come from the stock.")
        case reasons.CompletesMeld(card, meld):
            return t("{card} goes into the meld {meld}.", card=card, meld=t.cards(meld))
        case reasons.LowersDeadwood(card, discard, points):
            return t(
                "With {card} in place of {discard}, your deadwood falls to {points}.",
                card=card,
                discard=discard,
                points=points,
            )
        case reasons.AddsOuts(card, outs):
            return t("{card} is worth having: it melds if you get {outs}.", card=card, outs=_any_of(t, outs))
        case reasons.UpcardDoesNotMeld(card, outs):
            return t("{card} makes no meld with your cards.", card=card) + _in_stock(t, outs)
        case reasons.UpcardOnlyPairs(card, outs):
            return t("{card} is only the start of a meld.", card=card) + _in_stock(t, outs)
        case reasons.UpcardOnlyLowers(card, points, outs):
            gain = t("{card} would only cut your deadwood by {points}.", card=card, points=points)
            return gain + _in_stock(t, outs)
        case reasons.UpcardSplitsMeld(card):
            return t("{card} melds only if you break up another meld.", card=card)
        case reasons.UpcardCostsOuts(card, discard, outs):
            return t(
                "For {card} you would give up {discard}, which melds if you get {outs}.",
                card=card,
                discard=discard,
                outs=_any_of(t, outs),
            )
        case reasons.StockPromisesMore(card):
            return t("{card} fits a meld, but an unseen card promises more.", card=card)
        case reasons.HighestLoose(card):
            return t("{card} is your highest card outside the melds.", card=card)
        case reasons.CountsMore(card, kept):
            return t("{card} adds more to your deadwood than {kept}.", card=card, kept=kept)
        case reasons.DeadCard(card):
            return t("{card} can't meld any more: the cards it needs are gone.", card=card)
        case reasons.NoOuts(card):
            return t("{card} is far from a meld: no single card would complete one.", card=card)
        case reasons.SafeDiscard(card, clue):
            return t(
                "Your opponent didn't want {clue}, so probably doesn't need {card}", clue=clue, card=card
            )
        case reasons.UselessToOpponent(card, kept):
            return t("Your opponent can't meld {card}, but might meld {kept}.", card=card, kept=kept)
        case reasons.HarderToUse(card, kept):
            return t(
                "{card} is safer than {kept}: your opponent has fewer ways to meld it.", card=card, kept=kept
            )
        case reasons.Safer(card, kept, risk, instead):
            return t(
                "The risk of helping your opponent is about {risk}% with {card}, and {instead}% with {kept}.",
                card=card,
                kept=kept,
                risk=_percent(risk),
                instead=_percent(instead),
            )
        case reasons.KeepsOuts(card, outs):
            return t("Keep {card}: it melds if you get {outs}.", card=card, outs=_any_of(t, outs))
        case reasons.NearerMeld(card, kept, outs):
            return t(
                "{card} is far from a meld, while {kept} only needs {outs}.",
                card=card,
                kept=kept,
                outs=_any_of(t, outs),
            )
        case reasons.MoreOuts(card, kept, count, instead):
            return t.plural(
                "Keep {kept}: {n} card would meld it, against {instead} for {card}.",
                "Keep {kept}: {n} cards would meld it, against {instead} for {card}.",
                count,
                card=card,
                kept=kept,
                instead=instead,
            )
        case reasons.MoreWays(card, kept):
            return t(
                "Keep {kept}: more melds are still possible with it than with {card}.", card=card, kept=kept
            )
        case reasons.CloserToGin(kept, count, instead):
            return t.plural(
                "This way {n} card gives you gin. After discarding {kept}, {instead} would.",
                "This way {n} cards give you gin. After discarding {kept}, {instead} would.",
                count,
                kept=kept,
                instead=t("only {count}", count=instead) if instead else t("not one"),
            )
        case reasons.OpponentCollects(kept, picked):
            return t(
                "Hold on to {kept}: your opponent has taken {picked}, and may need it.",
                picked=t.cards(picked[:_MOST_LISTED]),
                kept=kept,
            )
        case reasons.KeepsMeld(kept, meld):
            return t("Keep {card}: it is part of the meld {meld}.", card=kept, meld=t.cards(meld))
        case reasons.LessDeadwood(points, instead):
            return t("That leaves deadwood of {points}, not {instead}.", points=points, instead=instead)
        case reasons.Gin(big):
            if big:
                return t("All eleven cards are in melds: that earns the big gin bonus.")
            return t("Gin is a sure win of the round, with no layoffs and no undercut.")
        case reasons.KnockWinsMatch(chance):
            return t("This knock wins the match with a chance of about {chance}%.", chance=_percent(chance))
        case reasons.KnockEarly():
            return t("The round is young, so your opponent likely holds much more deadwood.")
        case reasons.LastChance():
            return t("The stock is running out: you may not get another turn.")
        case reasons.GinIsFar(count, risk):
            if not count:
                return t(
                    "No single card gives you gin. The risk of an undercut is about {risk}%.",
                    risk=_percent(risk),
                )
            return t.plural(
                "Only {n} card gives you gin. The risk of an undercut is about {risk}%.",
                "Only {n} cards give you gin. The risk of an undercut is about {risk}%.",
                count,
                risk=_percent(risk),
            )
        case reasons.KnockBeatsWaiting(_, risk):
            return t(
                "A knock is worth more than waiting. The risk of an undercut is about {risk}%.",
                risk=_percent(risk),
            )
        case reasons.UndercutRisk(risk):
            return t("A knock now risks an undercut: about {risk}%.", risk=_percent(risk))
        case reasons.WaitForGin(outs):
            return t("Gin is close: you need {outs}.", outs=_any_of(t, outs))
        case reasons.GinWinsMatch(chance):
            if chance < 0.025:
                return t("Gin would win the match, and a knock almost surely would not.")
            return t(
                "Gin would win the match for sure, and a knock with a chance of about {chance}%.",
                chance=_percent(chance),
            )
        case reasons.PlayOn(points):
            return t.plural(
                "Waiting may bring a bonus for gin or an undercut. That beats about {n} point for a knock.",
                "Waiting may bring a bonus for gin or an undercut. That beats about {n} points for a knock.",
                points,
            )
        case reasons.RoundGoesVoid():
            return t("The stock has run out: any discard ends the round with no score.")
        case reasons.EquallyIdle(card, other):
            return t("{card} and {other} are both far from a meld: either may go.", card=card, other=other)
        case reasons.EquallyGood(move, other):
            return _as_good(t, move, other)
        case reasons.BestOnBalance():
            return t("No one thing decides here, but on balance I think this is better.")
        case _:
            assert_never(reason)


def _as_good(t: Locale, move: Move, other: Move) -> str:
    if other.action is Action.KNOCK:
        return t("A knock is about as good.")
    if move.action is Action.KNOCK:
        return t("Playing on is about as good.")
    if other.card:
        return t("A discard of {card} is about as good.", card=other.card)
    if other.action is Action.TAKE:
        return t("Taking the upcard is about as good.")
    return t("Leaving this card is about as good.")


def _in_stock(t: Locale, outs: Cards) -> str:
    if len(outs) > _MOST_LISTED:
        return " " + t.plural(
            "The stock may hold one of the {n} card that you need.",
            "The stock may hold one of the {n} cards that you need.",
            len(outs),
        )
    return " " + t("The stock may hold a card that you need: {outs}.", outs=_any_of(t, outs)) if outs else ""


def _any_of(t: Locale, cards: Cards) -> str:
    if len(cards) > _MOST_LISTED:
        return t.plural("any of {n} card", "any of {n} cards", len(cards))
    *others, last = map(t.card, cards)
    return t("{others} or {last}", others=", ".join(others), last=last) if others else last


def _percent(chance: float) -> int:
    """To the nearest five, and never a certainty: it is an estimate."""
    return min(max(round(chance * 20) * 5, 1), 99)
