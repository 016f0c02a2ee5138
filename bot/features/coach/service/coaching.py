"""Hints and reviews: who may ask for one, and what the coach is shown."""

import asyncio
from dataclasses import dataclass

from bot.ai import Advice, Mistake, advise
from bot.features.coach.service.reviews import Reviews, Subject
from bot.features.match.rules import turns
from bot.features.match.rules.notation import decode, replay
from bot.features.match.rules.record import Record
from bot.features.match.rules.refusals import MatchWhy
from bot.features.match.rules.view import MatchView
from bot.features.match.rules.view import view as match_view
from bot.features.match.service.computer import Computer, score_to_weigh
from bot.features.match.service.match_records import MatchRecords
from bot.features.match.service.thinking import CannotThink
from bot.game import Move, Round, Seat, View
from bot.refusals import Refused

HINT_SECONDS = 10.0
"""A hint is the answer to a press, and Telegram soon stops taking those."""


@dataclass(frozen=True, slots=True)
class PastRound:
    match: MatchView
    """As it stood at the round's end."""
    index: int
    seat: Seat
    """Of the player who is looking at it."""
    moves: list[Move]
    positions: list[Round]
    """Before each move, and after the last."""


def hint_view(record: Record, user_id: int, number: int) -> View:
    seat = turns.moving_seat(record, user_id, number)
    if not record.has_hints:
        raise Refused(MatchWhy.NO_HINTS)
    return record.round.view(seat)


async def table_for_hint(
    matches: MatchRecords, match_id: str, user_id: int, number: int
) -> tuple[MatchView, View]:
    record = await matches.get(match_id)
    hand = hint_view(record, user_id, number)
    await matches.note_hint(record)
    return match_view(record, hand.seat), hand


async def hint(computer: Computer, match: MatchView, view: View) -> Advice:
    scores = score_to_weigh(match.sheet, view.seat)
    try:
        async with asyncio.timeout(HINT_SECONDS):
            return await computer.think(advise, view, scores, player=match.players[view.seat].id)
    except TimeoutError:
        raise CannotThink from None


def past_round(record: Record, user_id: int, index: int) -> PastRound:
    """A finished round, for one of its two players."""
    seat = turns.seat_in(record, user_id)
    if index >= len(record.played) or not (record.ending or record.origin.early_review):
        raise Refused(MatchWhy.NOT_OVER_YET)
    match = match_view(record, seat, index)  # refuses a damaged round
    moves = decode(record.played[index].moves)
    positions = [replay(record.seed, record.sheet.after(index), "")]
    for move in moves:
        positions.append(positions[-1].play(move))
    return PastRound(match, index, seat, moves, positions)


async def load_past_round(matches: MatchRecords, match_id: str, user_id: int, index: int) -> PastRound:
    return past_round(await matches.get(match_id), user_id, index)


async def mistakes(reviews: Reviews, past: PastRound) -> list[Mistake]:
    decisions = [
        (position.view(past.seat), move)
        for position, move in zip(past.positions, past.moves, strict=False)
        if position.turn == past.seat
    ]
    scores = score_to_weigh(past.match.sheet.after(past.index), past.seat)
    return await reviews.mistakes(_subject(past), decisions, scores)


def is_under_review(reviews: Reviews, past: PastRound) -> bool:
    return reviews.is_running(_subject(past))


def _subject(past: PastRound) -> Subject:
    return Subject(past.match.id, past.index, past.match.players[past.seat].id)
