"""/learn. It stores nothing: each button names its lesson and its answer."""

from itertools import chain, count

from bot.game import Rules
from bot.telegram.ui import guide
from bot.telegram.ui.lessons import LESSONS, Answer
from bot.telegram.ui.locale import Locale
from bot.telegram.ui.presses import LearnPress
from bot.telegram.ui.screen import Screen, button, paragraphs


def page(t: Locale, number: int, learnt: str = "") -> Screen:
    """A lesson, or after the last one the send-off. `learnt` is why the previous answer was right."""
    praise = t("✅ Right! {reason}", reason=learnt) if learnt else None
    if number >= len(LESSONS):
        done = t(
            "🎓 <b>That is the whole game.</b> Rounds are played until someone has {target} points.",
            target=Rules().target,
        )
        offer = t("Ready? Try the computer first, or invite a friend.")
        return Screen(paragraphs(praise, done, guide.tips(t), offer), [[guide.play_button(t)]])
    lesson, places = LESSONS[number](t), count()
    title = t("🎓 <b>Lesson {number} of {lessons}</b>", number=number + 1, lessons=len(LESSONS))
    keyboard = [
        [button(answer.label, LearnPress(lesson=number, answer=str(next(places)))) for answer in row]
        for row in lesson.answers
    ]
    return Screen(paragraphs(praise, f"{title}\n{lesson.text}"), keyboard)


def judge(t: Locale, number: int, answer: str) -> Answer | None:
    """None for what no button sends."""
    if number >= len(LESSONS):
        return None
    answers = chain.from_iterable(LESSONS[number](t).answers)
    return next((given for place, given in enumerate(answers) if str(place) == answer), None)
