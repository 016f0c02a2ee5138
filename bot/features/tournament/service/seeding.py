"""What a tournament's seeds go by."""

from bot.features.ratings.rules import row_of
from bot.features.ratings.store import Standings
from bot.features.tournament.rules.view import TournamentView
from bot.storage import keys
from bot.storage.store import Store


async def ratings_in(store: Store, tournament: TournamentView) -> dict[int, int]:
    """The chat's ratings of those of its people who have one."""
    user_ids, club = list(tournament.user_ids), keys.club(tournament.venue.club)
    rows = await store.of(Standings).read(club, list(map(row_of, user_ids))) if user_ids else []
    return {user_id: row.rating for user_id, row in zip(user_ids, rows, strict=True) if row.rating}
