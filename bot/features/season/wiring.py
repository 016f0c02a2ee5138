from functools import partial

from bot.features.daily.service.daily import Daily
from bot.features.daily.service.results import DailyResults
from bot.features.match.service.ledger import Ledger
from bot.features.ratings.chat.handlers import ScreenAdditions
from bot.features.ratings.service.totals import Totals
from bot.features.ratings.web.clubs import ClubAdditions
from bot.features.season import web
from bot.features.season.chat import screens
from bot.features.season.chat.delivery import SeasonDelivery
from bot.features.season.service.points import Points
from bot.features.season.service.seasons import Seasons
from bot.features.season.store import SEASONS
from bot.features.tournament.service.ledger import TournamentLedger
from bot.registry import Registry
from bot.storage.erasure import ForgetPart
from bot.storage.queue import JobKind


def register(bot: Registry) -> None:
    points = Points(bot.store, bot.get(Totals), bot.locales.default.zone)
    seasons = Seasons(bot.store, bot.get(Daily))
    bot.provide(seasons=seasons, season_points=points)
    bot.on_start.append(points.begin)
    bot.jobs[SEASONS.name] = {
        JobKind.CLOCK: seasons.run_clock,
        JobKind.PUBLIC: SeasonDelivery(bot.store, bot.sender, bot.locales).run,
    }
    bot.get(Ledger).listeners.append(points.note_match)
    bot.get(TournamentLedger).listeners.append(points.note_tournament)
    bot.get(DailyResults).listeners.append(points.note_deal)
    bot.on_forget.append(ForgetPart(points.leave, points.erase))
    bot.on_ban.append(points.expel)
    bot.get(ScreenAdditions).above_top.append(partial(screens.add_to_top, seasons=seasons))
    if bot.site:
        bot.get(ClubAdditions).to_fields.append(partial(web.add_to_club, seasons=seasons))
