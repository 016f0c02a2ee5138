"""Taking a group's request for a quiz, and thinking out its explanation."""

from bot.ai import Advice
from bot.ai.puzzles import Problem, Theme, explain_answer, stock
from bot.features.match.service.computer import Computer
from bot.features.people.rules.players import Group
from bot.features.puzzle.rules.quiz import ClubQuizzes, Request
from bot.features.puzzle.store import QUIZZES
from bot.storage.queue import NOW, JobKind
from bot.storage.repository import Repository
from bot.storage.store import Store


class Quizzes:
    def __init__(self, store: Store, computer: Computer) -> None:
        self._clock = store.clock
        self._records = Repository(store, QUIZZES)
        self._computer = computer

    async def ask(self, venue: Group, key: str, theme: Theme | None) -> float:
        """Have a quiz posted, once for each key. Returns the seconds to wait if it is too soon, or else 0."""
        now = self._clock.wall()

        def decide(quizzes: ClubQuizzes) -> ClubQuizzes:
            if quizzes.has_taken(key) or quizzes.wait(now):
                return quizzes
            problem = quizzes.next_of(stock(), theme, key)
            return quizzes.taking(Request(key, problem, venue.topic, venue.reply_to), now)

        draft = ClubQuizzes(str(venue.club))
        after = await self._records.change(draft.id, decide, {JobKind.PUBLIC: NOW}, draft=draft) or draft
        return 0 if after.has_taken(key) else after.wait(now)

    async def explain(self, problem: Problem) -> Advice:
        """Why the answer beats the option that tempts most. Raises `CannotThink`."""
        return await self._computer.think(explain_answer, problem, problem.puzzle.lure)

    async def note(self, club: int, request: Request) -> None:
        await self._records.change(str(club), lambda quizzes: quizzes.noting(request))

    async def note_posted(self, club: int, request: Request) -> None:
        await self._records.change(str(club), lambda quizzes: quizzes.posted(request))

    async def give_up(self, club: int, request: Request) -> None:
        await self._records.change(str(club), lambda quizzes: quizzes.given_up(request))
