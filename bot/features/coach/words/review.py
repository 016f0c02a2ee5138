"""What both front ends say of a decision in a review, as plain text."""

from bot.ai import Assessment, Grade, Mistake
from bot.features.coach.rules import PastRound
from bot.features.coach.words import advice
from bot.game import View
from bot.locale import Locale

_SIGNS = {Grade.INACCURACY: "🟡", Grade.MISTAKE: "🟠", Grade.BLUNDER: "🔴"}


def decision(t: Locale, past: PastRound, view: View) -> str:
    turn = past.turn_of(len(view.history))
    if view.new_card:
        return t("Turn {turn}, the discard", turn=turn)
    return t("Turn {turn}, the pick-up", turn=turn)


def graded(t: Locale, mistake: Mistake) -> str:
    return f"{_SIGNS[mistake.grade]} {advice.grade(t, mistake.grade)}"


def mark(t: Locale, assessment: Assessment) -> str | None:
    """A mistake's grade, or the title of praise. An ordinary move has neither."""
    if assessment.mistake:
        return graded(t, assessment.mistake)
    return f"⭐ {advice.praise_title(t)}" if assessment.praise else None


def played(t: Locale, mistake: Mistake) -> str:
    """The move and its cost, which give no answer away."""
    told = t("Played: {move}", move=advice.move_in_words(t, mistake.view, mistake.played))
    price = advice.price(t, mistake)
    return f"{told} ({price})" if price else told


def is_a_choice(assessment: Assessment) -> bool:
    return len(assessment.options) > 1
