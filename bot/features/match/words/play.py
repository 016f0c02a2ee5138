"""What a table tells its player. The line that matters most is put into `emphasis`."""

from collections.abc import Sequence

from bot.features.match.rules import hands
from bot.features.match.rules.alarms import REMINDER_SHARE
from bot.features.match.rules.outline import Alarm
from bot.features.match.rules.view import MatchView
from bot.features.match.words import contests
from bot.features.terms import words as terms
from bot.game import Action, Card, Move, Phase, PublicView, View
from bot.game.slips import Slip, slip_in, slip_of
from bot.locale import Locale
from bot.phrases import duration


def truce(t: Locale, match: MatchView, opponent: str, emphasis: str = "{}") -> str | None:
    if match.truce is None:
        return None
    if match.truce == match.seat:
        return t("🤝 You propose to call the match off. Waiting for an answer.")
    return "🤝 " + emphasis.format(t("{name} proposes to call the match off, with no result.", name=opponent))


def prompt(t: Locale, match: MatchView, view: View, opponent: str, emphasis: str = "{}") -> str:
    if view.turn != view.seat:
        if match.alarm is Alarm.OVERDUE:
            return t("⏰ Your opponent's time is up. You can claim the win, or wait.")
        if not (match.sheet.lines or view.history):
            return t("⏳ The match has begun. {name} is to move", name=opponent)
        return t("⏳ {name} is to move", name=opponent)
    match view.phase:
        case Phase.FIRST_UPCARD:
            ask = t("Your turn: take the upcard or pass")
        case Phase.STOCK_ONLY:
            ask = t("Your turn: both passed, so draw from the stock")
        case Phase.PICK_UP:
            ask = t("Your turn: pick up a card")
        case _ if view.stock_size <= view.rules.wall and match.terms.rounds:
            ask = t("Your turn: the last discard. Without a knock, no one scores in this round")
        case _ if view.stock_size <= view.rules.wall:
            ask = t("Your turn: the last discard. Without a knock, the cards are dealt again")
        case _:
            ask = t("Your turn: discard a card")
    return emphasis.format(ask)


def house_rules(t: Locale, view: View | PublicView) -> str | None:
    special = []
    if view.rules.knock_limit != 10:
        special.append(terms.knock_limit(t, view.knock_limit))
    if view.multiplier > 1:
        special.append(t("points count double"))
    return t("In this round: {rules}", rules=", ".join(special)) if special else None


def their_move(t: Locale, view: View, shown: Sequence[str]) -> str | None:
    """What the opponent did last, for the whole of the player's turn."""
    if len(view.history) == bool(view.new_card):
        return t("{name} deals", name=shown[view.dealer])
    name, theirs = shown[1 - view.seat], hands.opponents_turn(view)
    if not theirs:
        return None
    if theirs[-1].card is None:
        return t("{name} passes", name=name)
    return whole_turn(t, name, theirs[0].card, theirs[-1].card)


def whole_turn(t: Locale, name: str, taken: Card | None, thrown: Card) -> str:
    if taken:
        return t("{name} takes {taken} and discards {thrown}", name=name, taken=taken, thrown=thrown)
    return t("{name} draws from the stock and discards {thrown}", name=name, thrown=thrown)


def own_card(t: Locale, view: View) -> str | None:
    if view.new_card is None:
        return None
    card = view.new_card
    return t("You take {card}", card=card) if view.just_taken else t("You draw {card}", card=card)


def clock(t: Locale, match: MatchView) -> str | None:
    if match.turn != match.seat:
        return None
    if match.alarm is Alarm.OVERDUE:
        return t("⏰ Your time is up. Move before your opponent claims the win.")
    if match.alarm is Alarm.REMINDED and match.terms.clock:
        left = duration(t, match.terms.clock * REMINDER_SHARE)
        return t("⏰ Time left for this turn: {duration} at most.", duration=left)
    if match.recalled_at:
        return t("⏸ The connection was down for a while. You still have time to move.")
    return None


def warning(t: Locale, view: View, slip: Card) -> str:
    if slip_in(view, slip) is Slip.GIVES_UP_GIN:
        return t("⚠️ You have gin! A plain discard of {card} gives it up.", card=slip)
    left = view.deadwood_by_discard()
    return t(
        "⚠️ {card} is part of a meld. Without it your deadwood is {points}, and it could be {best}.",
        card=slip,
        points=left[slip],
        best=min(left.values()),
    )


def knock_warning(t: Locale, view: View, card: Card) -> str:
    if slip_of(view, Move(Action.KNOCK, card)) is Slip.GIVES_UP_BIG_GIN:
        return t("⚠️ You have big gin! Discarding {card} gives it up.", card=card)
    return t("⚠️ You have gin! A knock that discards {card} gives it up.", card=card)


def confirmation(t: Locale, view: View, slip: Move) -> str:
    """The answer that confirms a slip."""
    assert slip.card
    if slip.action is Action.DISCARD:
        return t("Yes, discard {card}", card=slip.card)
    return t("Yes, knock") if view.deadwood_by_discard()[slip.card] else t("Yes, plain gin")


def move_label(t: Locale, view: View, move: Move) -> str:
    """The label of any move but a plain discard, whose button is the card itself."""
    if move.action is Action.TAKE and view.upcard:
        return t("Take {card}", card=view.upcard)
    if move.action is Action.KNOCK and move.card:
        left, card = view.deadwood_by_discard()[move.card], move.card
        if left:
            return t("✊ Knock: discard {card}, deadwood {points}", card=card, points=left)
        return t("🎉 Gin: discard {card}", card=card)
    if move.action is Action.BIG_GIN:
        return t("🏆 Big gin: all 11 cards")
    return t("Pass") if move.action is Action.PASS else t("From the stock")


def resignation(t: Locale, match: MatchView, name: str) -> tuple[str, str]:
    """The question before resigning, and the answer that confirms it."""
    if match.can_be_lost:
        question, answer = t("{name}, do you resign? It counts as a loss.", name=name), t("Yes, resign")
    else:
        question = t("{name}, do you leave? The play hasn't begun, so there will be no result.", name=name)
        answer = t("Yes, leave")
    return contests.resignation(t, match, name) or question, answer


def last_step(t: Locale, table: PublicView, drawn: Card | None, names: Sequence[str]) -> str:
    """What led to a position of a replay or a review. `drawn` is None unless a draw may be shown."""
    if not table.history:
        return t("{name} deals", name=names[table.dealer])
    step = table.history[-1]
    name, card = names[step.seat], step.card or drawn
    if step.action is Action.PASS:
        return t("{name} passes", name=name)
    if step.action is Action.BIG_GIN:
        return t("{name} declares big gin", name=name)
    if card is None:
        return t("{name} draws from the stock", name=name)
    return {
        Action.TAKE: t("{name} takes {card}", name=name, card=card),
        Action.DRAW: t("{name} draws {card}", name=name, card=card),
        Action.DISCARD: t("{name} discards {card}", name=name, card=card),
        Action.KNOCK: t("{name} knocks, discarding {card}", name=name, card=card),
    }[step.action]
