"""The round in play, with all that the page needs to know of each move before it is made."""

from collections.abc import Sequence

from bot.features.match.rules import hands
from bot.features.match.rules.view import MatchView
from bot.features.match.web.payloads.hands import held, names_in_sentences, optional, spelled
from bot.features.match.words import play
from bot.features.terms import words as terms
from bot.game import Action, Card, Move, PublicView, Step, View
from bot.game.slips import slip_in, slip_of
from bot.locale import Locale
from bot.web.gate import Json


def public_turn(t: Locale, match: MatchView, public: PublicView) -> Json:
    """The round as anyone may see it. Play from memory has no lists."""
    names, by_memory, history = names_in_sentences(t, match), match.terms.by_memory, public.history
    is_uncovered = bool(history) and history[-1].action is Action.TAKE
    pile = (() if is_uncovered else public.discards[-1:]) if by_memory else public.discards
    return {
        "stock": public.stock_size,
        # The discards that may be shown, top last.
        "pile": spelled(pile),
        # How many more there are, in play from memory.
        "buried": len(public.discards) - len(pile),
        # What each seat has taken from the discards, and still holds.
        "taken": [[] if by_memory else spelled(hands.taken_by(seat, history)) for seat in (0, 1)],
        "their_turn": _their_turn(history),
        "prompt": t("⏳ {name} is to move", name=names[public.turn]),
        "news": _last_move(t, public, names),
        "knock_limit": public.knock_limit,
        "rules": terms.knock_limit(t, public.knock_limit).capitalize(),
        # What is unusual in this round: its knock limit, and whether it counts double.
        "house_rules": play.house_rules(t, public),
    }


def own_turn(t: Locale, match: MatchView, view: View, public: Json) -> Json:
    """The public round, with what a seat adds to it or is told in other words."""
    names = names_in_sentences(t, match)
    left = view.deadwood_by_discard() if view.new_card else {}
    knock = view.best_knock()
    slips = {card: play.warning(t, view, card) for card in left if slip_in(view, card)}
    return public | {
        "hand": held(view, match.players[view.seat].prefs),
        "new_card": optional(view.new_card),
        # By each card that may be thrown now: the deadwood that it leaves, and a warning for a slip.
        "discards": {str(card): {"deadwood": left[card], "warning": slips.get(card)} for card in left},
        # By each card with which a knock would give up gin or big gin.
        "knock_warnings": _knock_warnings(t, view, left),
        "best_knock": str(knock[0]) if knock else None,
        # What the opponent has taken and still holds.
        "known": public["taken"][1 - view.seat],
        "their_turn": _their_turn(hands.opponents_turn(view)),
        # Whether the player has yet to move in this round.
        "is_fresh": all(step.seat != view.seat for step in view.history),
        "prompt": play.prompt(t, match, view, names[1 - view.seat]),
        # The prompt that a discard will bring.
        "waiting": t("⏳ {name} is to move", name=names[1 - view.seat]),
        "news": play.clock(t, match) or play.their_move(t, view, names),
        "own_card": play.own_card(t, view),
    }


def _knock_warnings(t: Locale, view: View, left: dict[Card, int]) -> dict[str, str]:
    knocks = (card for card in left if left[card] <= view.knock_limit)
    return {
        str(card): play.knock_warning(t, view, card)
        for card in knocks
        if slip_of(view, Move(Action.KNOCK, card))
    }


def _last_move(t: Locale, public: PublicView, names: Sequence[str]) -> str | None:
    if not public.history:
        return t("{name} deals", name=names[public.dealer])
    last = public.history[-1]
    if last.action is Action.DISCARD and last.card:
        return play.whole_turn(t, names[last.seat], public.history[-2].card, last.card)
    return t("{name} passes", name=names[last.seat]) if last.action is Action.PASS else None


def _their_turn(steps: Sequence[Step]) -> Json | None:
    """What was taken in the turn that these end with, None for a card from the stock, and what was thrown."""
    if not steps or steps[-1].action is not Action.DISCARD:
        return None
    return {"taken": optional(steps[-2].card), "thrown": str(steps[-1].card)}
