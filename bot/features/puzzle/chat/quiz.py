"""/puzzle in a group: a picture, and then a quiz that replies to it."""

import logging
from contextlib import suppress
from functools import partial

from aiogram.types import Message

from bot.ai.puzzles import Problem, Theme, stock
from bot.features.people.chat.context import Context
from bot.features.people.rules.players import Club
from bot.features.people.store.people import People
from bot.features.puzzle.chat import quiz_screens as screens
from bot.features.puzzle.rules.quiz import Request
from bot.features.puzzle.service.quizzes import Quizzes
from bot.features.puzzle.store import QUIZZES
from bot.locale import Locales
from bot.storage.queue import Lease
from bot.storage.store import Store
from bot.telegram.api import Migrated, NotAllowed, Rejected, Unreachable
from bot.telegram.outbound.sender import Sender, address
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
        """A chat's public job. Each message is noted once it is out, so a retry goes on from there."""
        record, now = QUIZZES.leased(lease), self._clock.wall()
        if (request := record.request) is None:
            return None
        club = await self._people.club(int(record.id))
        problem = stock().get(request.problem)  # an upgrade may have replaced the stock
        if problem is None or club.is_banned or not record.due(now):
            await self._quizzes.give_up(club.id, request)
            return None
        try:
            await self._post(club, request, problem)
        except Migrated as moved:
            await self._people.migrate(club.id, moved.chat)
            return now
        return None

    async def _post(self, club: Club, request: Request, problem: Problem) -> None:
        t, position = self._locales.of(club.profile.prefs.language), problem.position
        quiz = screens.quiz(t, problem, await self._quizzes.explain(problem), request.key)
        send = partial(
            self._sender.send, club.chat, topic=request.topic, reply_to=request.reply_to, sound=False
        )
        # A group that becomes a supergroup numbers its messages anew.
        picture = request.picture[1] if request.picture and request.picture[0] == club.chat else None
        try:
            if picture is None:
                picture = await send(
                    screens.picture(t, position.view(), position.own_scores), needs_picture=True
                )
                await self._quizzes.note_picture(club.id, request, (club.chat, picture))
            await self._sender.send_quiz(club.chat, quiz, request.topic, reply_to=picture)
        except Migrated:
            raise
        except Rejected as error:
            log.info("No quiz is posted for %s: %s", QUIZZES.subject(str(club.id)), error)
            with suppress(Rejected):
                if picture is not None:
                    await self._sender.remove(address(club.chat, picture))
                if isinstance(error, NotAllowed):
                    await send(screens.not_allowed(t, lacks_polls=picture is not None))
                elif not isinstance(error, Unreachable):
                    await send(screens.failed(t))
            await self._quizzes.give_up(club.id, request)
        else:
            await self._quizzes.note_posted(club.id, request)
