"""A match as one seat may see it. Who may see a card or a seed is decided here, and nowhere else."""

from dataclasses import dataclass, field, fields, replace
from functools import lru_cache

from bot.features.match.rules.notation import replay
from bot.features.match.rules.outline import Ending, Outline
from bot.features.match.rules.record import Record
from bot.game import DECK, Card, Result, Seat, Seed, Sheet, View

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
    unseen = 1 if in_play and seat == 1 - turn and record.round.new_card else 0
    moves = record.moves[: len(record.moves) - unseen]
    return MatchView(
        **outline,
        seat=seat,
        sheet=sheet,
        number=record.number - unseen,
        turn=turn,
        round=replay(record.seed, sheet, moves).view(seat) if in_play and seat is not None else None,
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
        ticket=record.ticket if seat is None else None,
    )


@lru_cache(maxsize=1024)
def _public_facts(seed: str) -> tuple[str, tuple[tuple[Card, Card], ...], Seat]:
    deals = Seed(seed)
    return deals.commitment, tuple(deals.cuts()), deals.first_dealer()


def difference(sheet: Sheet) -> int:
    return sheet.scores[0] - sheet.scores[1]


def result_of(match: MatchView) -> int | None:
    """Seat 0's lead at the end. None unless it was played out, or a lead could be banked by stopping."""
    return difference(match.sheet) if match.ending is Ending.WON else None
