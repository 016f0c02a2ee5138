"""Each of the coach's reasons, in a plain sentence or two that name the advised card or action."""

from collections.abc import Sequence
from typing import assert_never

from bot.ai import Reason, reasons
from bot.ai.contrasts import HIGH_RISK
from bot.ai.shapes import NEIGHBOURS
from bot.game import Card, Cards, Move, is_meld
from bot.locale import Locale
from bot.phrases import lines

_MOST_LISTED = 5
"""More cards than these are counted, and not named."""
_NEXT_TO_NONE = 0.025


def because(t: Locale, reason: Reason, advised: str) -> str:
    """`advised` is the move, in words."""
    match reason:
        case reasons.OnlyMove():
            return t("Both passed, so the card must come from the stock.")
        case reasons.CompletesMeld(card, meld):
            return t("{card} goes into the meld {meld}.", card=card, meld=t.cards(meld))
        case reasons.LowersDeadwood(card, discard, points, knocks=True):
            return t(
                "With {card} in place of {discard}, you can knock at once with deadwood of {points}.",
                card=card,
                discard=discard,
                points=points,
            )
        case reasons.LowersDeadwood(card, discard, points, outs=outs):
            lowers = t(
                "With {card} in place of {discard}, your deadwood falls to {points}.",
                card=card,
                discard=discard,
                points=points,
            )
            later = t("And it melds if you get {outs}.", outs=_outs_of(t, card, outs)) if outs else None
            return lines(lowers, later)
        case reasons.AddsOuts(card, outs):
            return t(
                "{card} is worth having: it melds if you get {outs}.", card=card, outs=_outs_of(t, card, outs)
            )
        case reasons.UpcardDoesNotMeld(card, outs):
            return t("Leave {card}: it makes no meld.", card=card) + _in_stock(t, outs)
        case reasons.UpcardOnlyPairs(card, outs):
            return t("Leave {card}: it is only the start of a meld.", card=card) + _in_stock(t, outs)
        case reasons.UpcardOnlyLowers(card, points, outs):
            gain = t("Leave {card}: it only cuts your deadwood by {points}.", card=card, points=points)
            return gain + _in_stock(t, outs)
        case reasons.UpcardSplitsMeld(card):
            return t("Leave {card}: it melds only if you break up another meld.", card=card)
        case reasons.UpcardCostsOuts(card, discard, outs):
            return t(
                "Leave {card}: you would give up {discard}, which melds if you get {outs}.",
                card=card,
                discard=discard,
                outs=_outs_of(t, discard, outs),
            )
        case reasons.StockPromisesMore(card):
            return t("Leave {card}: it melds, but gains you less than an unseen card may.", card=card)
        case reasons.HighestLoose(card):
            return t("{card} is your highest card outside the melds.", card=card)
        case reasons.CountsMore(card, kept):
            return t("{card} adds more to your deadwood than {kept}.", card=card, kept=kept)
        case reasons.DeadCard(card, gone):
            return t("{card} can't meld any more: {gone} are gone.", card=card, gone=_all_of(t, gone))
        case reasons.NoOuts(card, gone, shared):
            return _idle(t, card, gone, shared)
        case reasons.HighAndIdle(card):
            return t("{card} fits nothing, and no loose card counts more.", card=card)
        case reasons.SafeDiscard(card, kept, clue):
            return t(
                "{card} is safer than {kept}: your opponent didn't want {clue}.",
                card=card,
                kept=kept,
                clue=clue,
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
        case reasons.KeepsOuts(kept, outs, base):
            return _keep(t, kept, outs, base)
        case reasons.NearerMeld(card, kept, outs, base, gone, shared):
            return lines(_idle(t, card, gone, shared), _keep(t, kept, outs, base))
        case reasons.MoreOuts(card, kept, outs, base, instead):
            fewer = t(
                "{card} has fewer chances: it melds only with {outs}.",
                card=card,
                outs=_outs_of(t, card, instead),
            )
            return lines(fewer, _keep(t, kept, outs, base))
        case reasons.MoreWays(card, kept):
            return t("{card} has fewer ways into a meld than {kept}.", card=card, kept=kept)
        case reasons.CloserToGin(card, kept, count, instead):
            return t.plural(
                "After discarding {card}, {n} card gives you gin. After {kept}, {instead} would.",
                "After discarding {card}, {n} cards give you gin. After {kept}, {instead} would.",
                count,
                card=card,
                kept=kept,
                instead=t("only {count}", count=instead) if instead else t("not one"),
            )
        case reasons.OpponentCollects(card, kept, picked):
            return t(
                "{card} is safer. Hold on to {kept}: your opponent seems to collect {kind}.",
                card=card,
                kept=kept,
                kind=_collected(t, kept, picked),
            )
        case reasons.KeepsMeld(card, kept, meld):
            return t(
                "{card} only adds to your deadwood, while {kept} is part of the meld {meld}.",
                card=card,
                kept=kept,
                meld=t.cards(meld),
            )
        case reasons.LessDeadwood(card, kept, points, instead):
            return t(
                "Discarding {card} leaves deadwood of {points}, and {kept} leaves {instead}.",
                card=card,
                kept=kept,
                points=points,
                instead=instead,
            )
        case reasons.Gin(big):
            if big:
                return t("All eleven cards are in melds: that earns the big gin bonus.")
            return t("Gin is a sure win of the round, with no layoffs and no undercut.")
        case reasons.KnockWinsMatch(chance):
            return t("This knock wins the match with a chance of about {chance}%.", chance=_percent(chance))
        case reasons.KnockEarly():
            return t("Knock early: your opponent has had few turns, and likely holds more deadwood.")
        case reasons.LastChance():
            return t("Knock now: the stock is running out, and you may not get another turn.")
        case reasons.GinIsFar(0, risk):
            return t("Knock now: no single card gives you gin.") + _low_risk(t, risk)
        case reasons.GinIsFar(count, risk):
            return t.plural(
                "Knock now: only {n} card gives you gin.", "Knock now: only {n} cards give you gin.", count
            ) + _low_risk(t, risk)
        case reasons.KnockBeatsWaiting(_, risk):
            return t("Knock now: while you wait, your opponent may go out first.") + _low_risk(t, risk)
        case reasons.UndercutRisk(risk):
            return t("A knock now risks an undercut: about {risk}%.", risk=_percent(risk))
        case reasons.WaitForGin(card, outs):
            return t(
                "Don't knock yet: without {card}, gin only needs {outs}.", card=card, outs=_any_of(t, outs)
            )
        case reasons.GinWinsMatch(chance, is_sure=False):
            if chance < _NEXT_TO_NONE:
                return t("Gin would very likely win the match, and a knock would not.")
            return t(
                "Gin would very likely win the match, and a knock with a chance of about {chance}%.",
                chance=_percent(chance),
            )
        case reasons.GinWinsMatch(chance):
            if chance < _NEXT_TO_NONE:
                return t("Gin would win the match, and a knock almost surely would not.")
            return t(
                "Gin would win the match for sure, and a knock with a chance of about {chance}%.",
                chance=_percent(chance),
            )
        case reasons.PlayOn(points):
            return t.plural(
                "Don't knock yet: it wins about {n} point, while gin or an undercut pays a bonus.",
                "Don't knock yet: it wins about {n} points, while gin or an undercut pays a bonus.",
                points,
            )
        case reasons.RoundGoesVoid():
            return t("The stock has run out: any discard ends the round with no score.")
        case reasons.EquallyIdle(card, other):
            return t("{card} and {other} are both far from a meld: either may go.", card=card, other=other)
        case reasons.EquallyGood(move, other):
            return _as_good(t, move, other)
        case reasons.BestOnBalance():
            return t("By my count, it pays most to {move}.", move=advised)
        case _:
            assert_never(reason)


def _as_good(t: Locale, move: Move, other: Move) -> str:
    if move.card is None or other.card is None:
        return t("Taking the upcard and leaving it are about as good.")
    if move.action is not other.action:
        return t("A knock and playing on are about as good.")
    return t("It hardly matters whether {card} or {other} goes.", card=move.card, other=other.card)


def _idle(t: Locale, card: Card, gone: Cards, shared: Cards) -> str:
    if shared:
        return t(
            "You can do without {card}: {shared} would make a meld without it.",
            card=card,
            shared=_any_of(t, shared),
        )
    if not gone:
        return t("{card} fits nothing yet.", card=card)
    # Some may be in the opponent's hand, where a player wouldn't call them gone.
    return t("{card} waits in vain: the stock no longer has {gone}.", card=card, gone=_all_of(t, gone))


def _keep(t: Locale, kept: Card, outs: Cards, base: Cards) -> str:
    """Name the pair that the outs join, if it is one pair and they all do."""
    joining = [out for out in outs if any(is_meld((kept, out, other)) for other in base if other != kept)]
    if len(base) != 2 or len(joining) < len(outs):
        named = _any_of(t, outs) + _by_regrouping(t, outs, joining)
        return t("Keep {kept}: it melds if you get {outs}.", kept=kept, outs=named)
    values = {"kept": kept, "base": t.cards(base), "outs": _all_of(t, outs)}
    if len(outs) == 1:
        return t("Keep {kept}: {outs} fits {base}.", **values)
    return t("Keep {kept}: {outs} fit {base}.", **values)


def _outs_of(t: Locale, card: Card, outs: Cards) -> str:
    return _any_of(t, outs) + _by_regrouping(t, outs, [out for out in outs if NEIGHBOURS[card] >> out & 1])


def _by_regrouping(t: Locale, outs: Cards, joining: Sequence[Card]) -> str:
    """An out that doesn't join the card frees a partner for it from another meld, which is easy to miss."""
    others = tuple(out for out in outs if out not in joining)
    if not others or len(outs) > _MOST_LISTED:
        return ""
    if not joining:
        return " " + t("(your melds would change)")
    return " " + t("(with {outs} your melds would change)", outs=_any_of(t, others))


def _collected(t: Locale, kept: Card, picked: Cards) -> str:
    """A rank or a suit, whichever more of the picked cards share with the kept one."""
    if 2 * sum(card.rank == kept.rank for card in picked) >= len(picked):
        ranks = t("aces twos threes fours fives sixes sevens eights nines tens jacks queens kings")
        return ranks.split()[kept.rank]
    return t("clubs diamonds hearts spades").split()[kept.suit]


def _low_risk(t: Locale, risk: float) -> str:
    """A high risk is no argument for a knock, and the advice has already allowed for it."""
    if risk < _NEXT_TO_NONE:
        return " " + t("An undercut is all but ruled out.")
    shown = _percent(risk)
    return " " + t("An undercut is unlikely: about {risk}%.", risk=shown) if shown < 100 * HIGH_RISK else ""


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


def _all_of(t: Locale, cards: Cards) -> str:
    if len(cards) > _MOST_LISTED:
        return t.plural("{n} card", "{n} cards", len(cards))
    *others, last = map(t.card, cards)
    return t("{others} and {last}", others=", ".join(others), last=last) if others else last


def _percent(chance: float) -> int:
    """To the nearest five, and never a certainty: it is an estimate."""
    return min(max(round(chance * 20) * 5, 1), 99)
