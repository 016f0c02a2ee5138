"""A group's quiz: its picture, its poll, and why there is none."""

from functools import partial
from math import ceil

from bot.ai import Advice
from bot.ai.puzzles import Problem
from bot.art import Clue, draw_position
from bot.durations import MINUTE
from bot.features.coach.words.advice import brief, move_in_words
from bot.features.match.rules import hands
from bot.features.people.rules.players import Prefs
from bot.features.puzzle.rules import quiz as rules
from bot.features.puzzle.rules.seen import seen_in
from bot.game import Action, View
from bot.locale import Locale
from bot.telegram.screen import Keyboard, Picture, Quiz, Screen, link


def picture(t: Locale, view: View, scores: tuple[int, int]) -> Screen:
    """It is given one seat's view, and so can't show a hidden card. The solver's score comes first."""
    facts = (
        t("Match to {target}", target=view.rules.target),
        t("knock at {limit} or less", limit=view.knock_limit),
        t("{count} in the stock", count=view.stock_size),
    )
    seen = seen_in(view)
    draw = partial(
        draw_position,
        hands.ordered(view.layout(), Prefs()),
        deadwood=hands.least_deadwood(view),
        new_card=view.new_card,
        upcard=None if view.new_card else view.upcard,
        names=(t("You"), t("Opponent")),
        scores=scores,
        facts=" · ".join(facts),
        clues=[
            Clue(t("Opponent took"), seen.taken),
            Clue(t("Opponent threw"), seen.thrown),
            Clue(t("Opponent didn't take"), seen.refused),
        ],
        lettering=t.lettering,
    )
    return Screen(t("🧩 A puzzle for everyone"), picture=Picture(f"quiz {view} {scores} {t.language}", draw))


def quiz(t: Locale, problem: Problem, advice: Advice, key: str) -> Quiz:
    view, moves = problem.position.view(), rules.options(problem.puzzle, key)
    names = [move_in_words(t, view, move) for move in moves]
    return Quiz(
        _question(t, view),
        [name[0].upper() + name[1:] for name in names],
        moves.index(problem.puzzle.best),
        brief(t, view, advice),
        _to_own_puzzles(t),
    )


def _question(t: Locale, view: View) -> str:
    if view.just_taken:
        return t("You take {card} from the discards. Which of these moves is best?", card=view.just_taken)
    if view.new_card:
        return t("You draw {card} from the stock. Which of these moves is best?", card=view.new_card)
    if view.history and view.history[-1].action is Action.DISCARD:
        return t("Your opponent discards {card}. What is best?", card=view.upcard)
    return t("The first upcard is {card}. What is best?", card=view.upcard)


def too_soon(t: Locale, seconds: float) -> Screen:
    text = t.plural(
        "🧩 The group can have its next puzzle in {n} minute. By yourself, solve as many as you like.",
        "🧩 The group can have its next puzzle in {n} minutes. By yourself, solve as many as you like.",
        ceil(seconds / MINUTE),
    )
    return Screen(text, _to_own_puzzles(t))


def not_allowed(t: Locale, *, lacks_polls: bool) -> Screen:
    cause = (
        t("I may not send polls in this group.") if lacks_polls else t("I may not send photos in this group.")
    )
    cure = t("A puzzle needs both photos and polls: ask an admin to allow them.")
    return Screen(f"{cause} {cure}", _to_own_puzzles(t))


def failed(t: Locale) -> Screen:
    return Screen(t("That didn't work. Please try again in a moment."), _to_own_puzzles(t))


def _to_own_puzzles(t: Locale) -> Keyboard:
    return [[link(t("🧩 Solve more by yourself"), t.way_in("puzzle"))]]
