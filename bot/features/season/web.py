"""The season on a club's page in the Mini App."""

from bot.features.season import words
from bot.features.season.service.seasons import Seasons
from bot.locale import Locale
from bot.phrases import dotted
from bot.web.gate import Json

ROWS, CHAMPIONS = 5, 12


async def add_to_club(t: Locale, club_id: int, user_id: int, seasons: Seasons) -> Json:
    season = await seasons.view(club_id, user_id, ROWS, CHAMPIONS)
    names = words.names(t, season)
    table = [
        {"place": place, "name": names[one.player], "is_me": one.player.id == user_id}
        | {"points": one.points, "parts": one.parts}
        for place, one in season.table
    ]
    champions = [
        {
            "name": names[player],
            "note": dotted(words.month(t, month, with_year=True), words.points(t, points)),
        }
        for month, player, points in season.champions
    ]
    title = dotted(words.title(t, season.month), words.days_left(t, season))
    return {"season": {"title": title, "table": table, "champions": champions, "rule": words.rule(t)}}
