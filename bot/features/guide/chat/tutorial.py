"""The lessons after the first hand. Nothing is stored: each button names its lesson and its answer.

A second tap lands as far from the bottom as the first. So answers are never in the bottom row, and the
only button that leads to a lesson always is.
"""

from collections.abc import Callable, Sequence
from itertools import chain, count

from bot.features.guide.chat import pages
from bot.features.guide.chat.lessons import COURSE, FORMER_COURSE, LESSONS, Answer, Lesson
from bot.features.guide.chat.pages import LearnPress
from bot.features.guide.words import rulebook
from bot.game import Rules
from bot.locale import Locale
from bot.telegram.screen import Button, Screen, button, paragraphs

OPEN = "open"
PROGRESS = "progress"
"""These two stand in a button in place of an answer."""


def page(t: Locale, number: int, learnt: str = "") -> Screen:
    """A lesson, or past the last one the closing page. `learnt` is why the previous answer was right."""
    if number >= len(LESSONS):
        done = t(
            "🎓 <b>That is the whole game.</b> Rounds are played until someone has {target} points.",
            target=Rules().target,
        )
        offer = t("Ready? Try the computer first, or invite a friend.")
        tips = pages.topic(t, rulebook.tips(t, Rules()))
        return Screen(paragraphs(_praise(t, learnt), done, tips, offer), [pages.play_and_rules(t)])
    lesson, (course, step), places = LESSONS[number](t), _place(number), count()
    title = t("🎓 <b>Lesson {number} of {lessons}</b>", number=step, lessons=len(course))
    keyboard = [
        [button(answer.label, LearnPress(lesson=number, answer=str(next(places)))) for answer in row]
        for row in lesson.answers
    ]
    progress = button(dots(step, len(course)), LearnPress(lesson=number, answer=PROGRESS))
    return Screen(paragraphs(_praise(t, learnt), f"{title}\n{lesson.text}"), [*keyboard, [progress]])


def passed(t: Locale, number: int, learnt: str) -> Screen:
    """What follows a lesson's right answer."""
    course, step = _place(number)
    if step == len(course):
        return page(t, len(LESSONS), learnt)
    onward = LearnPress(lesson=LESSONS.index(course[step]), answer=OPEN)
    return Screen(_praise(t, learnt), [[button(t("Next →"), onward, "primary")]])


def judge(t: Locale, number: int, answer: str) -> Answer | None:
    """The answer that a button stands for, or None if no button sends it."""
    if number >= len(LESSONS):
        return None
    answers = chain.from_iterable(LESSONS[number](t).answers)
    return next((given for place, given in enumerate(answers) if str(place) == answer), None)


def opening(label: str) -> Button:
    """The button that begins the lessons, in place of the message that it is on."""
    return button(label, LearnPress(lesson=LESSONS.index(COURSE[0]), answer=OPEN))


def dots(step: int, steps: int) -> str:
    return "●" * step + "○" * (steps - step)


def _place(number: int) -> tuple[Sequence[Callable[[Locale], Lesson]], int]:
    """A lesson's course, and its place there, from 1. The one that is in neither was the last."""
    lesson = LESSONS[number]
    course = COURSE if lesson in COURSE else FORMER_COURSE
    return course, course.index(lesson) + 1 if lesson in course else len(course)


def _praise(t: Locale, learnt: str) -> str:
    return t("✅ Right! {reason}", reason=learnt) if learnt else ""
