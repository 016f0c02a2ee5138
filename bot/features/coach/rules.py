"""What the coach may be shown of a match, and how well a player played one."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from statistics import fmean

from bot.ai import Assessment, Mistake, worst
from bot.ai.analysis import turns_begun
from bot.errors import Damaged
from bot.features.match.rules import turns
from bot.features.match.rules.notation import UNPLAYABLE, decode, replay
from bot.features.match.rules.record import Record
from bot.features.match.rules.refusals import MatchWhy
from bot.features.match.rules.view import MatchView, view
from bot.game import Match, Move, Round, Seat, View
from bot.refusals import Refused


@dataclass(frozen=True, slots=True)
class Form:
    """How one player did in one match, as /stats keeps it."""

    ended_at: float
    decisions: int
    accuracy: float
    mistakes: Mapping[str, int]
    """By `bot.ai.accuracy.Kind`."""
    fits: int
    expected_fits: float


def mean_accuracy(forms: Sequence[Form]) -> float:
    """Over all the decisions of these matches."""
    return fmean([one.accuracy for one in forms], [one.decisions for one in forms])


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
    hinted: frozenset[int] = frozenset()
    """The places of the moves that had a hint."""

    @property
    def opponent(self) -> str | None:
        return opponents_level(self.match, self.seat)

    def turn_of(self, place: int) -> int:
        """The number of the turn that the move at this place belongs to."""
        return turns_begun(self.positions[place + 1])

    @property
    def decisions(self) -> list[tuple[View, Move]]:
        """The player's own moves, each with what they could see when they made it."""
        played = zip(self.positions, self.moves, strict=False)
        return [(position.view(self.seat), move) for position, move in played if position.turn == self.seat]


@dataclass(frozen=True, slots=True)
class Spot:
    """Where a decision was made."""

    match: str
    round: int
    place: int
    """Among the round's moves."""


@dataclass(frozen=True, slots=True)
class Review:
    past: PastRound
    assessments: Mapping[int, Assessment]
    """Of the player's own moves, by their places among the round's."""

    @classmethod
    def of(cls, past: PastRound, assessments: Iterable[Assessment]) -> "Review":
        """A move that had a hint earns no praise."""
        placed = {len(one.view.history): one for one in assessments}
        unearned = {place: replace(one, praise=None) for place, one in placed.items() if place in past.hinted}
        return cls(past, placed | unearned)

    @property
    def mistakes(self) -> dict[int, Mistake]:
        return {place: one.mistake for place, one in self.assessments.items() if one.mistake}

    @property
    def costliest(self) -> list[Mistake]:
        return worst(self.assessments.values())

    def spot(self, place: int) -> Spot:
        return Spot(self.past.match.id, self.past.index, place)


@dataclass(frozen=True, slots=True)
class Practice:
    """The ways to try a reported mistake again, which a feature above the coach supplies."""

    press: Callable[[Spot], str]
    """A button's data."""
    place: Callable[[Spot], str]
    """A place in the Mini App."""
    allows: Callable[[PastRound], bool] = lambda _: True
    """Whether a round's mistakes may be tried yet."""


def opponents_level(match: MatchView, seat: Seat) -> str | None:
    """None for a person."""
    return match.players[1 - seat].level


def hint_view(record: Record, user_id: int, number: int) -> View:
    seat = turns.moving_seat(record, user_id, number)
    if not record.has_hints:
        raise Refused(MatchWhy.NO_HINTS)
    return record.round.view(seat)


def past_round(record: Record, user_id: int, index: int) -> PastRound:
    """A finished round, for one of its two players."""
    seat = turns.seat_in(record, user_id)
    if index >= len(record.played) or not (record.ending or record.origin.early_review):
        raise Refused(MatchWhy.NOT_OVER_YET)
    match = view(record, seat, index)  # refuses a damaged round
    moves = decode(record.played[index].moves)
    positions = [replay(record.seed, record.sheet.after(index), "")]
    for move in moves:
        positions.append(positions[-1].play(move))
    hinted = frozenset(place for round_, place in record.hinted if round_ == index)
    return PastRound(match, index, seat, moves, positions, hinted)


def open_rounds(record: Record) -> Iterator[tuple[Round, list[Move]]]:
    """Each round of a finished match whose cards its players may know, as dealt and with its moves.

    One that was broken off counts too, or resigning over bad cards would hide them. But where others play the
    same decks, not even a figure may come of the hand that was never shown.
    """
    rounds = [played.moves for played in record.played]
    if record.origin.shows_seed and not record.sheet.is_over:
        rounds.append(record.moves)
    for index, written in enumerate(rounds):
        # Not `replay`, whose cache is for the matches in play.
        try:
            dealt, moves = Match.resume(record.deals, record.sheet.after(index)).round, decode(written)
            is_whole = bool(reduce(Round.play, moves, dealt).result) == (index < len(record.played))
        except UNPLAYABLE:
            is_whole = False
        if not is_whole:
            raise Damaged(f"round {index + 1} of match:{record.id}")
        yield dealt, moves
