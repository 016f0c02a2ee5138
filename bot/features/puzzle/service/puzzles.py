"""Solving puzzles, in either front end. A verdict's reason takes thought, so may raise `CannotThink`."""

import secrets
from datetime import tzinfo
from functools import partial

from bot.ai.puzzles import Theme, explain_answer, problem_at, stock
from bot.features.coach.rules import PastRound, Spot
from bot.features.coach.service.coaching import Coach
from bot.features.match.service.computer import Computer
from bot.features.people.rules.players import Player
from bot.features.puzzle.rules import mistakes, practice, showing
from bot.features.puzzle.rules.practice import Now
from bot.features.puzzle.rules.record import Dealt, Notebook
from bot.features.puzzle.rules.views import Progress, PuzzleWhy, Sitting
from bot.features.puzzle.service.collector import position_in
from bot.features.puzzle.store import Notebooks
from bot.game import Move
from bot.ids import short_id
from bot.refusals import Refused
from bot.storage.store import Store


class Puzzles:
    def __init__(self, store: Store, computer: Computer, coach: Coach, zone: tzinfo) -> None:
        self._notebooks = store.of(Notebooks)
        self._wall = store.clock.wall
        self._computer = computer
        self._coach = coach
        self._zone = zone

    async def open(self, player: Player, theme: Theme | None = None) -> Sitting:
        """The puzzle that the player has open, in the chat or the app, or else a new one."""
        ask = partial(practice.ask, theme=theme, stock=stock(), new_id=_new_id(), now=self._now())
        book = await self._notebooks.change(_id(player), ask)
        return await self._show(book, book.dealt[-1], player)

    async def get(self, player: Player, sitting_id: str) -> Sitting:
        book = await self._notebooks.of(_id(player))
        return await self._show(book, practice.find(book, sitting_id), player)

    async def answer(self, player: Player, sitting_id: str, move: Move) -> Sitting:
        """Only the first answer counts. Any later one gets the first one's verdict."""
        answer = partial(practice.answer, dealt_id=sitting_id, move=move, now=self._now())
        book = await self._notebooks.change(_id(player), answer)
        return await self._show(book, practice.find(book, sitting_id), player)

    async def onward(self, player: Player, sitting_id: str) -> Sitting:
        """The puzzle after this one, of the same theme if one was asked for."""
        book = await self._notebooks.of(_id(player))
        return await self.open(player, next((one.asked for one in book.dealt if one.id == sitting_id), None))

    def allows(self, past: PastRound) -> bool:
        return self._wall() >= mistakes.opens_at(past.match)

    async def from_mistake(self, player: Player, spot: Spot) -> Sitting:
        """The very mistake that a review reports."""
        past, mistake = await self._coach.mistake_at(spot, _id(player))
        if not self.allows(past):
            raise Refused(PuzzleWhy.DEAL_IS_OPEN)
        position = position_in(past, mistake)
        sure = await self._computer.ponder(partial(problem_at, position, own=True), player.id)
        if sure and mistake.better not in sure.puzzle.right:
            sure = None  # against a known level of the computer, the review may knock where a puzzle waits
        problem = sure or await self._computer.ponder(
            partial(mistakes.exercise, position, mistake.better, past.opponent), player.id
        )
        ask = partial(practice.try_mistake, problem=problem, spot=spot, new_id=_new_id(), is_sure=bool(sure))
        book = await self._notebooks.change(_id(player), ask, spot.match)
        return await self._show(book, book.dealt[-1], player)

    async def progress(self, user_id: int) -> Progress:
        return practice.progress(await self._notebooks.of(user_id), self._now())

    async def _show(self, book: Notebook, dealt: Dealt, player: Player) -> Sitting:
        if dealt.answer is None:
            return showing.question(dealt, player, practice.marks_of(book, self._now()))
        move = Move.parse(dealt.answer.move)
        advice = await self._computer.think(explain_answer, dealt.problem, move, player=player.id)
        return showing.answered(dealt, dealt.answer, player, advice)

    def _now(self) -> Now:
        return Now(self._wall(), self._zone)


def _id(player: Player) -> int:
    assert player.id is not None
    return player.id


def _new_id() -> str:
    return short_id(secrets.token_bytes(10))
