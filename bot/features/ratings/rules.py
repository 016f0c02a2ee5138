"""A player's running totals and rating, and how a decided match changes them."""

from dataclasses import dataclass, replace
from enum import Enum, auto

from openskill.models import PlackettLuce

from bot.features.match.rules.record import Record
from bot.features.people.rules.players import Player, Tag
from bot.game import Outcome, Seat
from bot.ids import id_from


@dataclass(frozen=True, slots=True)
class Standing:
    name: str = ""
    aka: str = ""
    matches: int = 0
    wins: int = 0
    rounds: int = 0
    rounds_won: int = 0
    gins: int = 0
    undercuts: int = 0
    streak: int = 0
    """Wins in a row, or losses if negative."""
    best_streak: int = 0
    skill: tuple[float, float] | None = None
    """OpenSkill's mu and sigma. Only a player's row in a chat has them."""
    rating: int | None = None
    last_change: tuple[str, int] | None = None
    """The last match that was rated, and what it did to the rating."""
    user_id: int | None = None
    """Like the tag, it is filled in when a row is read for a table."""
    tag: Tag = None

    @property
    def player(self) -> Player:
        return Player(self.user_id, self.name, self.aka, tag=self.tag)


Placed = tuple[int, Standing]
"""A place, from 1, and its row."""


@dataclass(frozen=True, slots=True)
class OwnClub:
    """A group in which a player has played."""

    id: int
    title: str

    @property
    def public_id(self) -> str:
        """What the Mini App calls it."""
        return id_from(f"club {self.id}")


class ClubWhy(Enum):
    NO_SUCH_CLUB = auto()
    TELEGRAM_AWAY = auto()
    """So the bot can't tell whether the player is still in the group."""


AGAINST_PEOPLE = "people"
AGAINST_COMPUTER = "computer"


def row_of(user_id: int, against: int | None = None) -> str:
    """The name of a player's row in a chat, or of their head-to-head with another."""
    return str(user_id) if against is None else f"{user_id}:{against}"


def level_row(level: str) -> str:
    """The name of a player's row against one level of the computer. `AGAINST_COMPUTER` has them all."""
    return f"{AGAINST_COMPUTER}:{level}"


PROVISIONAL_MATCHES = 5
"""With fewer matches in a chat than this, a player's rating there is marked as provisional."""
FIRST_RATING = 1500

# OpenSkill's proportions on a scale that starts at 1500. Luck decides much in gin rummy,
# so a result is taken to say less about skill than the library's default has it.
_MODEL = PlackettLuce(mu=FIRST_RATING, sigma=200, beta=200, tau=10)


def is_provisional(row: Standing) -> bool:
    return 0 < row.matches < PROVISIONAL_MATCHES


def count_for_player(record: Record, seat: Seat, rows: list[Standing]) -> list[Standing]:
    return [_add(row, record, seat) for row in rows]


def count_for_club(record: Record, rows: list[Standing]) -> list[Standing]:
    """Add a match to a group's rows: both players' own, by seat, and then their head-to-heads, by seat."""
    own, head_to_head = rows[:2], rows[2:]
    teams = [[_MODEL.rating(*(row.skill or ()))] for row in own]
    rated = _MODEL.rate(teams, ranks=[seat != record.winner for seat in (0, 1)])
    return [
        *(
            replace(
                _add(row, record, seat),
                name=player.name,
                aka=player.aka,
                skill=(new.mu, new.sigma),
                rating=round(new.mu),
                last_change=(record.id, round(new.mu) - (row.rating or round(_MODEL.mu))),
            )
            for seat, (row, player, [new]) in enumerate(zip(own, record.players, rated, strict=True))
        ),
        *(_add(row, record, seat) for seat, row in enumerate(head_to_head)),
    ]


def _add(row: Standing, record: Record, seat: Seat) -> Standing:
    scored = [line for line in record.sheet.lines if line.winner is not None]
    won = [line.outcome for line in scored if line.winner == seat]
    streak = max(row.streak, 0) + 1 if record.winner == seat else min(row.streak, 0) - 1
    return replace(
        row,
        matches=row.matches + 1,
        wins=row.wins + (record.winner == seat),
        rounds=row.rounds + len(scored),
        rounds_won=row.rounds_won + len(won),
        gins=row.gins + won.count(Outcome.GIN) + won.count(Outcome.BIG_GIN),
        undercuts=row.undercuts + won.count(Outcome.UNDERCUT),
        streak=streak,
        best_streak=max(row.best_streak, streak),
    )
