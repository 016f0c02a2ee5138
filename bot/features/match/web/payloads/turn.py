"""The round in play, with all that the page needs to know of each move before it is made."""

from bot.features.match.rules import hands
from bot.features.match.rules.view import MatchView
from bot.features.match.web.payloads.hands import held, names_in_sentences, optional, spelled
from bot.features.match.words import play
from bot.features.terms import words as terms
from bot.game import Action, Card, Move, View
from bot.game.slips import slip_in, slip_of
from bot.locale import Locale
from bot.web.gate import Json


def turn(t: Locale, match: MatchView, view: View) -> Json:
    names, by_memory = names_in_sentences(t, match), match.terms.by_memory
    pile = (() if view.just_taken else view.discards[-1:]) if by_memory else view.discards
    left = view.deadwood_by_discard() if view.new_card else {}
    knock = view.best_knock()
    slips = {card: play.warning(t, view, card) for card in left if slip_in(view, card)}
    return {
        "hand": held(view, match.players[view.seat].prefs),
        "new_card": optional(view.new_card),
        # By each card that may be thrown now: the deadwood that it leaves, and a warning for a slip.
        "discards": {str(card): {"deadwood": left[card], "warning": slips.get(card)} for card in left},
        # By each card with which a knock would give up gin or big gin.
        "knock_warnings": _knock_warnings(t, view, left),
        "best_knock": str(knock[0]) if knock else None,
        "stock": view.stock_size,
        # The discards that may be shown, top last.
        "pile": spelled(pile),
        # How many more there are, in play from memory.
        "buried": len(view.discards) - len(pile),
        # What the opponent has taken and still holds. Empty in play from memory.
        "known": [] if by_memory else spelled(hands.taken_by_opponent(view)),
        "their_turn": _their_turn(view),
        # Whether the player has yet to move in this round.
        "is_fresh": all(step.seat != view.seat for step in view.history),
        "prompt": play.prompt(t, match, view, names[1 - view.seat]),
        # The prompt that a discard will bring.
        "waiting": t("⏳ {name} is to move", name=names[1 - view.seat]),
        "news": play.clock(t, match) or play.their_move(t, view, names),
        "own_card": play.own_card(t, view),
        "knock_limit": view.knock_limit,
        "rules": terms.knock_limit(t, view.knock_limit).capitalize(),
        # What is unusual in this round: its knock limit, and whether it counts double.
        "house_rules": play.house_rules(t, view),
    }


def _knock_warnings(t: Locale, view: View, left: dict[Card, int]) -> dict[str, str]:
    knocks = (card for card in left if left[card] <= view.knock_limit)
    return {
        str(card): play.knock_warning(t, view, card)
        for card in knocks
        if slip_of(view, Move(Action.KNOCK, card))
    }


def _their_turn(view: View) -> Json | None:
    """What the opponent has taken, None for a card from the stock, and what they have thrown."""
    steps = hands.opponents_turn(view)
    if not steps or steps[-1].action is not Action.DISCARD:
        return None
    return {"taken": optional(steps[-2].card), "thrown": str(steps[-1].card)}
