"""A tournament for an onlooker at one of its tables: the others, and in the end the podium."""

from bot.features.match.rules.programme import OtherTable, Programme
from bot.features.tournament.rules.deciders import deciders, in_order
from bot.features.tournament.store import TournamentRecords


async def programme(records: TournamentRecords, tournament_id: str) -> Programme | None:
    for tournament in await records.readable([tournament_id]):
        players, deciding = tournament.players, deciders(tournament)
        tables = (
            OtherTable(
                game.ticket, tuple(players[seed] for seed in game.seeds), game.running, game in deciding
            )
            for game in in_order(tournament)
            if game.ticket
        )
        podium = enumerate((players[seed] for seed in tournament.podium), 1)
        return Programme(tuple(tables), not tournament.is_live, tuple(podium))
    return None
