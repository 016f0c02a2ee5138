"""/puzzle in a group: a picture, and then a quiz that replies to it."""

import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import replace

from aiogram.types import Message

from bot.ai.puzzles import Problem, Theme, stock
from bot.errors import TryLater
from bot.features.people.chat.context import Context
from bot.features.people.rules.players import Club
from bot.features.people.store.people import People
from bot.features.puzzle.chat import quiz_screens as screens
from bot.features.puzzle.rules.quiz import Request
from bot.features.puzzle.service.quizzes import Quizzes
from bot.features.puzzle.store import QUIZZES
from bot.locale import Locale, Locales
from bot.storage.queue import Lease
from bot.storage.store import Store
from bot.telegram.api import Flooded, Migrated, NotAllowed, Rejected, Unreachable
from bot.telegram.outbound.sender import Sender, address
from bot.telegram.screen import Screen
from bot.telegram.signer import Signer

log = logging.getLogger(__name__)


async def ask_for_quiz(quizzes: Quizzes, signer: Signer, context: Context, theme: Theme | None) -> None:
    if (venue := context.venue) and isinstance(command := context.event, Message):
        key = signer.id_for("quiz", command.chat.id, command.message_id)
        if seconds := await quizzes.ask(venue, key, theme):
            context.say(screens.too_soon(context.t, seconds))


class QuizDelivery:
    def __init__(self, store: Store, quizzes: Quizzes, sender: Sender, locales: Locales) -> None:
        self._clock = store.clock
        self._people = store.of(People)
        self._quizzes = quizzes
        self._sender = sender
        self._locales = locales

    async def run(self, lease: Lease) -> float | None:
        """A chat's public job. Each message is noted first: a failure can lose it, not repeat it."""
        record, now = QUIZZES.leased(lease), self._clock.wall()
        if (request := record.request) is None:
            return None
        club = await self._people.club(int(record.id))
        t = self._locales.of(club.profile.prefs.language)
        problem = stock().get(request.problem)  # an upgrade may have replaced the stock
        if request.is_sending and request.picture:
            await self._quizzes.note_posted(club.id, request)
        elif problem is None or club.is_banned or not record.due(now):
            await self._quizzes.give_up(club.id, request)
        elif request.is_sending:  # a quiz is no use if its picture didn't come
            await self._give_up(club, request, screens.failed(t))
        else:
            try:
                await self._post(t, club, request, problem)
            except Migrated as moved:
                await self._people.migrate(club.id, moved.chat)
                return now
        return None

    async def _post(self, t: Locale, club: Club, request: Request, problem: Problem) -> None:
        quiz = screens.quiz(t, problem, await self._quizzes.explain(problem), request.key)
        # A group that becomes a supergroup numbers its messages anew.
        if request.picture and request.picture[0] != club.chat:
            request = replace(request, picture=None)
        await self._sender.api.me()  # while Telegram is away, it is this call that fails and is tried again
        try:
            if (picture := request.picture) is None:
                screen = screens.picture(t, problem.position.view(), problem.position.own_scores)
                async with self._sending(club, request):
                    picture = club.chat, await self._send(club, request, screen)
                request = replace(request, picture=picture)
            async with self._sending(club, request):
                await self._sender.send_quiz(club.chat, quiz, request.topic, reply_to=picture[1])
        except Migrated:
            raise
        except Rejected as error:
            log.info("No quiz is posted for %s: %s", QUIZZES.subject(str(club.id)), error)
            if isinstance(error, NotAllowed):
                await self._give_up(club, request, screens.not_allowed(t, lacks_polls=bool(request.picture)))
            else:
                await self._give_up(
                    club, request, None if isinstance(error, Unreachable) else screens.failed(t)
                )
        else:
            await self._quizzes.note_posted(club.id, request)

    @asynccontextmanager
    async def _sending(self, club: Club, request: Request) -> AsyncIterator[None]:
        await self._quizzes.note(club.id, replace(request, is_sending=True))
        try:
            yield
        except (Flooded, Migrated):  # it is surely not out
            await self._quizzes.note(club.id, request)
            raise

    async def _give_up(self, club: Club, request: Request, apology: Screen | None) -> None:
        await self._quizzes.give_up(club.id, request)
        with suppress(Rejected, TryLater):
            if request.picture:
                await self._sender.remove(address(*request.picture))
            if apology:
                await self._send(club, request, apology)

    async def _send(self, club: Club, request: Request, screen: Screen) -> int:
        return await self._sender.send(
            club.chat, screen, topic=request.topic, reply_to=request.reply_to, sound=False, needs_picture=True
        )
