"""A player's running totals, the names of their rows, and a group's tables of them."""

from dataclasses import dataclass
from datetime import datetime, tzinfo

from bot.features.people.rules.players import Player, Tag


@dataclass(frozen=True, slots=True)
class Month:
    """A player's matches in a chat in one month."""

    number: int = 0
    """As `month_of` counts."""
    matches: int = 0
    wins: int = 0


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
    month: Month | None = None
    """The latest month in which they played. Earlier ones are dropped, so that they don't pile up."""
    user_id: int | None = None
    """Like the tag, it is filled in when a row is read for a table."""
    tag: Tag = None

    @property
    def player(self) -> Player:
        return Player(self.user_id, self.name, self.aka, tag=self.tag)


Placed = tuple[int, Standing]
"""A place, from 1, and its row."""

AGAINST_PEOPLE = "people"
AGAINST_COMPUTER = "computer"


def row_of(user_id: int, against: int | None = None) -> str:
    """The name of a player's row in a chat, or of their head-to-head with another."""
    return str(user_id) if against is None else f"{user_id}:{against}"


def level_row(level: str) -> str:
    """The name of a player's row against one level of the computer. `AGAINST_COMPUTER` has them all."""
    return f"{AGAINST_COMPUTER}:{level}"


def month_of(moment: float, zone: tzinfo) -> int:
    """Months since January of the year 0."""
    day = datetime.fromtimestamp(moment, zone)
    return day.year * 12 + day.month - 1
