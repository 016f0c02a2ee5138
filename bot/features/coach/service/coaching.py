"""What a player can ask the coach for: a hint, a round's review, and a match's summing-up.

Each takes two calls: a quick one that may raise `Refused`, and a slow one that may raise `CannotThink`.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Sequence
from functools import partial

from bot.ai import Advice, Assessment, Mistake, advise, assess, worst
from bot.ai.analysis import Analysis
from bot.features.coach.rules import PastRound, Practice, Review, Spot, hint_view, opponents_level, past_round
from bot.features.coach.service.analyses import Analyses
from bot.features.coach.service.once import Once
from bot.features.match.rules import turns
from bot.features.match.rules.refusals import MatchWhy
from bot.features.match.rules.view import MatchView, view
from bot.features.match.service.computer import Computer, score_to_weigh
from bot.features.match.service.match_records import MatchRecords
from bot.features.match.service.thinking import CannotThink
from bot.game import View
from bot.refusals import Refused, Why

log = logging.getLogger(__name__)

HINT_SECONDS = 10.0
"""A hint is the answer to a press, and Telegram soon stops taking those."""
_PIECE = 6
"""How many decisions a review judges at a time: so few that no move or hint waits long for it."""


class Coach:
    def __init__(self, records: MatchRecords, computer: Computer, analyses: Analyses) -> None:
        self._records = records
        self._computer = computer
        self._analyses = analyses
        self._reviews = Once[list[Assessment]]()
        self._awaited: set[tuple[str, int]] = set()
        self.listeners: list[Callable[[PastRound, Sequence[Mistake]], Awaitable[None]]] = []
        """Told of a round's costliest mistakes as it is judged, which may be more than once."""
        self.practice: Practice | None = None

    def practice_in(self, past: PastRound) -> Practice | None:
        return self.practice if self.practice and self.practice.allows(past) else None

    async def ask_for_hint(self, match_id: str, user_id: int, number: int) -> tuple[MatchView, View]:
        """Record that the move with this number has a hint, and return the arguments of `hint`."""
        record = await self._records.get(match_id)
        hand = hint_view(record, user_id, number)
        await self._records.note_hint(record)
        return view(record, hand.seat), hand

    async def hint(self, match: MatchView, hand: View) -> Advice:
        scores, opponent = score_to_weigh(match.sheet, hand.seat), opponents_level(match, hand.seat)
        try:
            async with asyncio.timeout(HINT_SECONDS):
                return await self._computer.think(
                    advise, hand, scores, opponent, player=match.players[hand.seat].id
                )
        except TimeoutError:
            raise CannotThink from None

    async def past_round(self, match_id: str, user_id: int, index: int) -> PastRound:
        return past_round(await self._records.get(match_id), user_id, index)

    async def review(self, past: PastRound) -> Review:
        """Only the judgement is remembered: a player may since have been forgotten, or changed a setting."""
        key = past.match.id, past.index, past.seat
        return Review.of(past, await self._reviews.get(key, partial(self._judge, past)))

    async def mistake_at(self, spot: Spot, user_id: int) -> tuple[PastRound, Mistake]:
        """A mistake that this player's review reports."""
        past = await self.past_round(spot.match, user_id, spot.round)
        if mistake := (await self.review(past)).mistakes.get(spot.place):
            return past, mistake
        raise Refused(Why.OLD_BUTTON)

    def is_reviewing(self, past: PastRound) -> bool:
        return (past.match.id, past.index, past.seat) in self._reviews.running

    async def finished_match(self, match_id: str, user_id: int) -> MatchView:
        record = await self._records.get(match_id)
        seat = turns.seat_in(record, user_id)
        if not record.is_finished:
            raise Refused(MatchWhy.NOT_OVER_YET)
        return view(record, seat)

    async def sum_up(self, match: MatchView, user_id: int) -> Analysis:
        """Analyse a finished match, given as this player's view of it."""
        self._awaited.add((match.id, user_id))
        try:
            return await self._analyses.of(await self._records.get(match.id), user_id)
        finally:
            self._awaited.discard((match.id, user_id))

    def is_summing_up(self, match: MatchView, user_id: int) -> bool:
        return (match.id, user_id) in self._awaited

    async def _judge(self, past: PastRound) -> list[Assessment]:
        decisions, player = past.decisions, past.match.players[past.seat].id
        scores = score_to_weigh(past.match.sheet.after(past.index), past.seat)
        assessments: list[Assessment] = []
        for start in range(0, len(decisions), _PIECE):
            question = partial(assess, decisions[start : start + _PIECE], scores, past.opponent, start=start)
            assessments += await self._computer.ponder(question, player)
        for listener in self.listeners:
            try:
                await listener(past, worst(assessments))
            except Exception:  # the player still gets their review
                log.exception("A listener failed on the review of match:%s", past.match.id)
        return assessments
