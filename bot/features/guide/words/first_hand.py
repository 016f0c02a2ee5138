"""All that the first hand says, in the chat and in the Mini App. Its cards and sums are the engine's."""

from bot.features.guide.rules import Step
from bot.features.match.rules.hands import least_deadwood
from bot.features.match.rules.view import MatchView
from bot.game import Action, Move
from bot.locale import Locale


def teaching(t: Locale, step: Step) -> str:
    view = step.view
    match step.move:
        case Move(action=Action.TAKE):
            return t(
                "The aim is to make melds. {run} is a run: three or more in a row of one suit. Three of a "
                "rank are a set. Take {card} for your sevens.",
                run=t.cards(view.layout().melds[0]),
                card=view.upcard,
            )
        case Move(action=Action.DISCARD, card=card):
            return t(
                "A set! A turn is to take one card and discard one. Cards outside melds add up to your "
                "deadwood: the less, the better. Discard the costliest, {card}",
                card=card,
            )
        case Move(action=Action.DRAW):
            return t(
                "An ace counts 1, a face card 10, the rest their number. Your opponent discards {card}, "
                "which is no use to you. Draw from the stock.",
                card=view.upcard,
            )
        case Move(card=card):
            return t(
                "Another run! Without {card} your deadwood is only {points}. With {limit} or less you may "
                "knock, which ends the round. Press “Knock”.",
                card=card,
                points=least_deadwood(view),
                limit=view.knock_limit,
            )
    assert step.match.result
    own, theirs = (layout.deadwood for layout in step.match.result.layouts)
    return t(
        "Your deadwood is {own}, and your opponent's {theirs}. You score the difference, {points}. A match "
        "is made of such rounds.",
        own=own,
        theirs=theirs,
        points=step.match.result.points[0],
    )


def correction(t: Locale, step: Step) -> str | None:
    """The answer to any move but the step's own."""
    match step.move:
        case Move(action=Action.TAKE):
            return t("You could, but {card} makes a set. Take it.", card=step.view.upcard)
        case Move(action=Action.DISCARD, card=card):
            return t("Better to discard {card}: it fits nothing, and costs the most.", card=card)
        case Move(action=Action.DRAW):
            return t("{card} makes no meld. Try your luck with the stock.", card=step.view.upcard)
        case Move(card=card):
            return t("It is time to end the round: press “Knock”, discarding {card}", card=card)
    return None


def way_back(t: Locale, waiting: MatchView) -> str:
    return t("Back to the invitation") if waiting.offer else t("Back to the match")
