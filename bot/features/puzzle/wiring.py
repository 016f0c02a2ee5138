from dataclasses import asdict
from functools import partial

from bot.ai.accuracy import Kind
from bot.features.coach.rules import Practice
from bot.features.coach.service.analyses import Analyses
from bot.features.coach.service.coaching import Coach
from bot.features.match.service.computer import Computer
from bot.features.people.web import Callers
from bot.features.puzzle import words
from bot.features.puzzle.chat import handlers, screens
from bot.features.puzzle.chat.quiz import QuizDelivery, ask_for_quiz
from bot.features.puzzle.rules.views import PuzzleWhy
from bot.features.puzzle.service.collector import Collector
from bot.features.puzzle.service.puzzles import Puzzles
from bot.features.puzzle.service.quizzes import Quizzes
from bot.features.puzzle.store import QUIZZES, Notebooks
from bot.features.puzzle.web import routes
from bot.features.ratings.chat.handlers import ScreenAdditions
from bot.locale import Locale
from bot.registry import Registry
from bot.storage.erasure import ForgetPart
from bot.storage.queue import JobKind
from bot.telegram.screen import Screen


def register(bot: Registry) -> None:
    coach, computer = bot.get(Coach), bot.get(Computer)
    puzzles = Puzzles(bot.store, computer, coach, bot.locales.default.zone)
    collector = Collector(bot.store, computer)
    bot.provide(puzzles=puzzles)
    quizzes = Quizzes(bot.store, computer)
    bot.provide(group_quiz=partial(ask_for_quiz, quizzes, bot.signer))
    bot.jobs[QUIZZES.name] = {JobKind.PUBLIC: QuizDelivery(bot.store, quizzes, bot.sender, bot.locales).run}
    coach.listeners.append(collector.note_review)
    bot.get(Analyses).listeners.append(collector.note_analysis)
    coach.practice = Practice(
        press=lambda spot: screens.MistakePress(**asdict(spot)).pack(),
        place=lambda spot: f"puzzle/{spot.match}/{spot.round}/{spot.place}",
        allows=puzzles.allows,
    )

    async def add_progress(t: Locale, user_id: int, stats: Screen, commonest: Kind | None) -> Screen:
        return screens.with_progress(t, stats, await puzzles.progress(user_id), commonest)

    bot.get(ScreenAdditions).to_stats.append(add_progress)
    bot.on_forget.append(ForgetPart(erase=bot.store.of(Notebooks).erase))
    bot.explanations.add(PuzzleWhy, words.refused)
    handlers.register(bot.chat)
    if bot.site:
        routes.register(bot.site, puzzles, bot.get(Callers))
