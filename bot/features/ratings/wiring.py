from bot.features.match.service.ledger import Ledger
from bot.features.ratings.chat import handlers
from bot.features.ratings.service.clubs import Clubs
from bot.features.ratings.service.members import Members
from bot.features.ratings.service.statistics import Statistics
from bot.features.ratings.service.totals import Totals
from bot.features.ratings.web import clubs as club_pages
from bot.features.ratings.web import me
from bot.registry import Registry
from bot.storage.erasure import ForgetPart


def register(bot: Registry) -> None:
    totals, statistics = Totals(bot.store, bot.locales.default.zone), Statistics(bot.store)
    bot.provide(additions=handlers.ScreenAdditions(), statistics=statistics, totals=totals)
    bot.get(Ledger).listeners.append(totals.note)
    bot.on_forget.append(ForgetPart(totals.leave, totals.erase))
    handlers.register(bot.chat)
    if bot.site:
        members = Members(bot.api.is_member, bot.store.clock.wall)
        clubs, additions = Clubs(bot.store, members), club_pages.ClubAdditions()
        bot.provide(members=members, clubs=clubs, club_additions=additions)
        club_pages.register(bot.site, clubs, statistics, additions)
        me.register(bot.site, statistics)
