"""How a decided match changes the statistics, and the ratings in its chat."""

from dataclasses import replace
from datetime import tzinfo

from openskill.models import PlackettLuce

from bot.features.match.rules.record import Record
from bot.features.ratings.rules.standings import Month, Standing, month_of
from bot.game import Outcome, Seat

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


def count_for_club(record: Record, rows: list[Standing], zone: tzinfo) -> list[Standing]:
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
                month=_add_to_month(
                    row.month or Month(), month_of(record.ended_at, zone), seat == record.winner
                ),
            )
            for seat, (row, player, [new]) in enumerate(zip(own, record.players, rated, strict=True))
        ),
        *(_add(row, record, seat) for seat, row in enumerate(head_to_head)),
    ]


def _add_to_month(month: Month, number: int, won: bool) -> Month:
    if number < month.number:  # counted late, after a match of the next month
        return month
    if number > month.number:
        month = Month(number)
    return Month(number, month.matches + 1, month.wins + won)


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
