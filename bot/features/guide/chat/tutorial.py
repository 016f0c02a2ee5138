"""/learn. It stores nothing: each button names its lesson and its answer.

A second tap lands as far from the bottom as the first. So answers are never in the bottom row, and the
only button that leads to a lesson always is.
"""

from itertools import chain, count

from bot.features.guide.chat import pages
from bot.features.guide.chat.lessons import COURSE, LESSONS, Answer
from bot.features.guide.chat.pages import LearnPress
from bot.game import Rules
from bot.locale import Locale
from bot.telegram.screen import Screen, button, paragraphs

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
        return Screen(paragraphs(_praise(t, learnt), done, pages.tips(t), offer), [pages.play_and_rules(t)])
    lesson, step, places = LESSONS[number](t), _step(number), count()
    title = t("🎓 <b>Lesson {number} of {lessons}</b>", number=step, lessons=len(COURSE))
    keyboard = [
        [button(answer.label, LearnPress(lesson=number, answer=str(next(places)))) for answer in row]
        for row in lesson.answers
    ]
    progress = button("●" * step + "○" * (len(COURSE) - step), LearnPress(lesson=number, answer=PROGRESS))
    return Screen(paragraphs(_praise(t, learnt), f"{title}\n{lesson.text}"), [*keyboard, [progress]])


def passed(t: Locale, number: int, learnt: str) -> Screen:
    """What follows a lesson's right answer."""
    step = _step(number)
    if step == len(COURSE):
        return page(t, len(LESSONS), learnt)
    onward = LearnPress(lesson=LESSONS.index(COURSE[step]), answer=OPEN)
    return Screen(_praise(t, learnt), [[button(t("Next →"), onward, "primary")]])


def judge(t: Locale, number: int, answer: str) -> Answer | None:
    """The answer that a button stands for, or None if no button sends it."""
    if number >= len(LESSONS):
        return None
    answers = chain.from_iterable(LESSONS[number](t).answers)
    return next((given for place, given in enumerate(answers) if str(place) == answer), None)


def _step(number: int) -> int:
    """A lesson's place in the course, from 1. The one that is no longer taught was the last."""
    return COURSE.index(LESSONS[number]) + 1 if LESSONS[number] in COURSE else len(COURSE)


def _praise(t: Locale, learnt: str) -> str:
    return t("✅ Right! {reason}", reason=learnt) if learnt else ""
