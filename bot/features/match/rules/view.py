"""A match as a seat or an onlooker may see it. Who may see a card or a seed is decided here alone."""

from dataclasses import dataclass, field, fields, replace
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from bot.features.match.rules.notation import decode, replay
from bot.features.match.rules.outline import Ending, Outline
from bot.features.match.rules.record import Record
from bot.features.match.rules.refusals import MatchWhy
from bot.game import DECK, Card, Layout, PublicView, Result, Round, Seat, Seed, Sheet, View, arrange
from bot.refusals import Refused

_OUTLINE = [one.name for one in fields(Outline)]


@dataclass(frozen=True, kw_only=True)
class MatchView(Outline):
    """What a front end is given of a match. Names are plain text, for it to escape in its own way."""

    seat: Seat | None
    """None for an onlooker, such as the group."""
    sheet: Sheet
    number: int = 0
    turn: Seat = 0
    """Who is to move, or was when the match was called off."""
    watched: PublicView | None = field(default=None, repr=False)
    """The round in play, for an onlooker, who is never ahead of the waiting player."""
    round: View | None = field(default=None, repr=False)
    """The round in play, for one of its players."""
    slip: Card | None = field(default=None, repr=False)
    """The card whose discard this seat is asked to confirm."""
    slip_knocks: bool = field(default=False, repr=False)
    hints: bool = False
    menu: bool = False
    """Whether this seat has opened its table's menu."""
    menu_at: float = 0
    """When it was last opened or closed."""
    calls: int = 0
    resends: int = 0
    """This seat's two counts in `ChatFields`."""
    can_be_lost: bool = True
    deadline: float | None = None
    """When the turn's time runs out, in Unix time. The service adds it: it depends on what was shown."""
    onlookers: int = 0
    """How many are watching. The service adds this too."""
    result: Result | None = None
    """Both hands, in the view of a round's end."""
    cuts: tuple[tuple[Card, Card], ...] = ()
    """The cards cut for the first deal, by seat. All but the last pair are of equal rank."""
    first_dealer: Seat = 0
    seal: str = ""
    """The commitment to the decks."""
    key: str | None = field(default=None, repr=False)
    """The seed, once it can give nothing away."""
    ticket: str | None = field(default=None, repr=False)
    """What admits an onlooker. It is in no seat's view, since only the group may be given it."""

    @property
    def public(self) -> PublicView | None:
        """The part of the round in play that is in no one's hand."""
        return self.round.public if self.round else self.watched


def view(record: Record, seat: Seat | None = None, after_round: int | None = None) -> MatchView:
    """The match as it stands, or as it stood at the end of a round, counting from 0. May raise `Damaged`."""
    sheet, result = record.sheet, None
    if after_round is not None:
        sheet, result = sheet.after(after_round + 1), record.result(after_round)
        if record.origin.has_scorecard or not (record.ending is Ending.WON and sheet == record.sheet):
            record = replace(record, ending=None, winner=None, ended_at=0, ended_by=None, summary=None)
    outline = {name: getattr(record, name) for name in _OUTLINE}
    if seat is not None:
        outline |= {"calls": record.calls[seat], "resends": record.resends[seat]}
        outline["menu_at"] = record.menu_at[seat]
    if record.offer:
        return MatchView(**outline, seat=seat, sheet=sheet)
    in_play = record.is_playing and result is None
    turn = record.round.turn if in_play or record.ending in (Ending.ABORTED, Ending.NO_SHOW) else 0
    seal, cuts, first_dealer = _public_facts(record.seed)
    # A turn is shown whole, so whatever redraws the waiting player in mid-turn finds nothing to change.
    unseen = 1 if in_play and seat != turn and record.round.new_card else 0
    ticket = record.ticket if seat is None else None
    seen = replay(record.seed, sheet, record.moves[: len(record.moves) - unseen]) if in_play else None
    return MatchView(
        **outline,
        seat=seat,
        sheet=sheet,
        number=record.number - unseen,
        turn=turn,
        watched=seen.public_view() if seen and ticket else None,
        round=seen.view(seat) if seen and seat is not None else None,
        slip=DECK[record.slip] if in_play and seat == turn and record.slip is not None else None,
        slip_knocks=in_play and seat == turn and record.slip_knocks,
        hints=record.has_hints,
        menu=in_play and seat is not None and record.menus[seat],
        can_be_lost=in_play and record.can_be_lost,
        result=result,
        cuts=cuts,
        first_dealer=first_dealer,
        seal=seal,
        key=record.seed if record.ending and record.origin.shows_seed else None,
        ticket=ticket,
    )


class RoundEnd(NamedTuple):
    match: MatchView
    """As the round left it, with both hands."""
    ended: PublicView


def round_end(record: Record, seat: Seat | None, index: int) -> RoundEnd:
    if index >= len(record.played):
        raise Refused(MatchWhy.NOT_OVER_YET)
    match = view(record, seat, index)  # refuses a damaged round
    ended = replay(record.seed, record.sheet.after(index), record.played[index].moves)
    return RoundEnd(match, ended.public_view())


class Frame(NamedTuple):
    """A round after the deal, or after a move."""

    public: PublicView
    card: Card | None
    """The one that was picked up or thrown."""
    hands: tuple[Layout, ...] | None


@dataclass(frozen=True, slots=True)
class Replay:
    index: int
    rounds: int
    """How many were dealt, an unfinished one included."""
    frames: list[Frame]
    end: RoundEnd | None


def replay_of(record: Record, index: int) -> Replay:
    """A round of a finished match, for an onlooker.

    Both hands at a round's end, with its moves, give away every card that was held, so they lie face up
    throughout. The hands of an unfinished round were never shown, and are secret for as long as the seed is.
    """
    rounds = len(record.played) + (record.ending is not Ending.WON)
    if not record.is_finished or index >= rounds:
        raise Refused(MatchWhy.NOT_OVER_YET)
    end = round_end(record, None, index) if index < len(record.played) else None
    is_open = end is not None or record.origin.shows_seed
    moves = decode(record.played[index].moves if end else record.moves)
    positions = list(
        accumulate(moves, Round.play, initial=replay(record.seed, record.sheet.after(index), ""))
    )
    if positions[-1].new_card and not is_open:
        positions.pop()  # the other player never saw this half of a turn
    return Replay(index, rounds, [_frame(one, is_open) for one in positions], end)


def _frame(position: Round, is_open: bool) -> Frame:
    card = position.history[-1].card if position.history else None
    if not is_open:
        return Frame(position.public_view(), card, None)
    hands = tuple(arrange(hand, position.discards) for hand in position.hands)
    return Frame(position.public_view(), position.new_card or card, hands)


@lru_cache(maxsize=1024)
def _public_facts(seed: str) -> tuple[str, tuple[tuple[Card, Card], ...], Seat]:
    deals = Seed(seed)
    return deals.commitment, tuple(deals.cuts()), deals.first_dealer()


def difference(sheet: Sheet) -> int:
    return sheet.scores[0] - sheet.scores[1]


def result_of(match: MatchView) -> int | None:
    """Seat 0's lead at the end. None unless it was played out, or a lead could be banked by stopping."""
    return difference(match.sheet) if match.ending is Ending.WON else None
