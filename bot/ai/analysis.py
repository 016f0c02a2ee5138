"""Sums up a finished match: each player's accuracy, the luck of the cards, and the turning point."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial, reduce
from math import erfc, sqrt

from bot.ai import luck
from bot.ai.accuracy import Decision, Kind, accuracy, judge
from bot.ai.coach import Grade
from bot.ai.luck import Deal, Draw
from bot.game import Action, Move, Round, Seat, Sheet, by_seat
from bot.game.moves import DRAW

PIECE = 4
"""The moves that one piece of the work looks at."""
FEWEST_DECISIONS = 10
"""With fewer, accuracy says nothing."""
TELLING = 8.0
"""The least that one deal, draw or mistake must weigh to be called the turning point."""


@dataclass(frozen=True, slots=True)
class Event:
    round: int
    """From 0."""
    turn: int
    """As the replay counts: 0 is the deal."""
    seat: Seat
    """Who dealt, drew or decided."""
    what: Deal | Draw | Decision
    place: int = 0
    """Among the round's moves."""

    def gain(self, seat: Seat) -> float:
        own = -self.what.loss if isinstance(self.what, Decision) else self.what.points
        return own if seat == self.seat else -own


@dataclass(frozen=True, slots=True)
class Play:
    """One player's part in a match."""

    decisions: int
    accuracy: float | None
    """None with too few decisions."""
    mistakes: dict[Kind, int]
    draws: int
    fits: int
    """The draws from the stock that made or lengthened a meld."""
    expected_fits: float
    grades: dict[Grade, int] = field(default_factory=dict)
    """The same mistakes, by grade."""


@dataclass(frozen=True, slots=True)
class TurningPoint:
    round: int
    is_comeback: bool
    """The winner took the lead for good here. If they were never behind, it is their best round."""
    moment: Event | None
    """The winner's luckiest deal or draw in it, or the loser's worst mistake, if one stands out."""

    @property
    def turn(self) -> int:
        return self.moment.turn if self.moment else 0


@dataclass(frozen=True, slots=True)
class Analysis:
    plays: tuple[Play, Play]
    worst: tuple[Event | None, Event | None]
    """Each seat's costliest mistake in a finished round."""
    luck_by_round: tuple[float, ...]
    """In points, for seat 0. An unfinished round may come last."""
    luck_of_deals: float
    """The part of the luck that came before the first draw."""
    spread: float
    """The standard deviation of luck over the deals and draws that this match had."""
    turning_point: TurningPoint | None
    hinted: int = 0
    """The decisions that are left out, since a hint was asked for."""

    @property
    def luck(self) -> float:
        return sum(self.luck_by_round)

    @property
    def commonness(self) -> float:
        """Roughly the share of fair matches in which the cards lean this far or further, to either side."""
        return erfc(abs(self.luck) / self.spread / sqrt(2)) if self.spread else 1

    def luck_share(self, seat: Seat) -> float:
        """How much of a bar is this seat's: half with even luck, and all at three standard deviations."""
        tilt = self.luck / self.spread / 6 if self.spread else 0
        return min(max(0.5 + (-tilt if seat else tilt), 0), 1)


def turns_begun(position: Round) -> int:
    """The number of the turn whose move led here, or 0 after the deal. All that the coach says counts so."""
    return sum(step.action in (Action.TAKE, Action.DRAW, Action.PASS) for step in position.history)


def pieces(
    index: int,
    dealt: Round,
    moves: Sequence[Move],
    scores: tuple[int, int],
    unjudged: Collection[int] = (),
    levels: Sequence[str | None] = (None, None),
) -> Iterator[Callable[[], list[Event]]]:
    """The work on one round, as short calls that another process can make.

    `scores` go by seat, and `unjudged` has places among the moves. `levels` has a computer's level at its
    seat. Its moves aren't judged, since it would be its own judge.
    """
    yield partial(_deal, index, dealt)
    position = dealt
    for start in range(0, len(moves), PIECE):
        piece = moves[start : start + PIECE]
        yield partial(_moves, index, position, piece, scores, unjudged, levels)
        position = reduce(Round.play, piece, position)


def sum_up(events: Sequence[Event], sheet: Sheet, winner: Seat | None, hinted: int = 0) -> Analysis:
    """From what all the pieces have returned."""
    by_round = [0.0] * len({event.round for event in events})
    variance = 0.0
    for event in events:
        if not isinstance(event.what, Decision):
            by_round[event.round] += event.gain(0)
            variance += event.what.variance
    finished = [event for event in events if event.round < len(sheet.lines)]
    return Analysis(
        plays=(_play(events, 0), _play(events, 1)),
        worst=(_worst(finished, 0), _worst(finished, 1)),
        luck_by_round=tuple(by_round),
        luck_of_deals=sum(event.gain(0) for event in events if isinstance(event.what, Deal)),
        spread=sqrt(variance),
        turning_point=None if winner is None else _turning_point(events, sheet, winner),
        hinted=hinted,
    )


def _deal(index: int, dealt: Round) -> list[Event]:
    return [Event(index, 0, dealt.dealer, luck.of_deal(dealt))]


def _moves(
    index: int,
    position: Round,
    moves: Sequence[Move],
    scores: tuple[int, int],
    unjudged: Collection[int],
    levels: Sequence[str | None],
) -> list[Event]:
    events = []
    for move in moves:
        seat, after = position.turn, position.play(move)
        turn, place = turns_begun(after), len(position.history)
        is_judged = levels[seat] is None and place not in unjudged
        if is_judged and (
            decision := judge(position.view(seat), move, by_seat(seat, *scores), levels[1 - seat])
        ):
            events.append(Event(index, turn, seat, decision, place))
        if move == DRAW:
            events.append(Event(index, turn, seat, luck.of_draw(position), place))
        position = after
    return events


def _play(events: Sequence[Event], seat: Seat) -> Play:
    own = [event.what for event in events if event.seat == seat]
    decisions = [what for what in own if isinstance(what, Decision)]
    draws = [what for what in own if isinstance(what, Draw)]
    return Play(
        decisions=len(decisions),
        accuracy=accuracy(decisions) if len(decisions) >= FEWEST_DECISIONS else None,
        mistakes=dict(Counter(decision.mistake for decision in decisions if decision.mistake)),
        draws=len(draws),
        fits=sum(draw.fits for draw in draws),
        expected_fits=sum(draw.outs / draw.stock for draw in draws),
        grades=dict(Counter(decision.grade for decision in decisions if decision.grade)),
    )


def _is_mistake(event: Event, seat: Seat) -> bool:
    return event.seat == seat and isinstance(event.what, Decision) and event.what.mistake is not None


def _worst(events: Sequence[Event], seat: Seat) -> Event | None:
    mistakes = (event for event in events if _is_mistake(event, seat))
    return min(mistakes, key=lambda event: event.gain(seat), default=None)


def _turning_point(events: Sequence[Event], sheet: Sheet, winner: Seat) -> TurningPoint | None:
    """None if the winner isn't ahead, since then it was not the play that decided."""
    leads = [scores[winner] - scores[1 - winner] for scores in sheet.running_scores]
    if leads[-1] <= 0:
        return None
    rounds, is_comeback = range(len(sheet.lines)), min(leads) < 0
    if is_comeback:
        index = max(index for index in rounds if leads[index] <= 0)
    else:
        index = max(rounds, key=lambda index: leads[index + 1] - leads[index])

    def is_telling(event: Event) -> bool:
        is_lucky = isinstance(event.what, Deal) or (isinstance(event.what, Draw) and event.seat == winner)
        return event.gain(winner) >= TELLING and (is_lucky or _is_mistake(event, 1 - winner))

    telling = (event for event in events if event.round == index and is_telling(event))
    return TurningPoint(index, is_comeback, max(telling, key=lambda event: event.gain(winner), default=None))
