"""The game's two own words, explained on a newcomer's table until they have done what each is about."""

from bot.features.match.rules.view import MatchView
from bot.game import Action, Outcome, View
from bot.locale import Locale


def is_first_turn(match: MatchView, view: View) -> bool:
    """Whether the player has yet to discard in this match."""
    return not (match.sheet.lines or has_discarded(view))


def has_discarded(view: View) -> bool:
    return any(step.seat == view.seat and step.action is Action.DISCARD for step in view.history)


def deadwood(t: Locale, match: MatchView, view: View) -> str | None:
    """What deadwood is and how low it has to go, unless it is low enough already."""
    if not is_first_turn(match, view) or view.best_knock():
        return None
    if view.knock_limit == 0:
        return t("Deadwood is the points of your cards outside melds. Get it down to 0: that is gin.")
    return t(
        "Deadwood is the points of your cards outside melds. At {limit} or less, you can knock "
        "to end the round.",
        limit=view.knock_limit,
    )


def knock(t: Locale, match: MatchView, view: View) -> str | None:
    """What the knock button does, while it is there. A gin needs no weighing up."""
    best = view.best_knock()
    if best is None or best[1] == 0 or _has_knocked(match):
        return None
    return t("A knock ends the round. You score if your deadwood is less than your opponent's.")


def _has_knocked(match: MatchView) -> bool:
    return any(
        line.outcome is (Outcome.KNOCK if line.winner == match.seat else Outcome.UNDERCUT)
        for line in match.sheet.lines
    )
