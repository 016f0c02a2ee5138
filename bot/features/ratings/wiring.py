from bot.features.match.service.ledger import Ledger
from bot.features.ratings.chat import handlers
from bot.features.ratings.service.statistics import Statistics
from bot.features.ratings.service.totals import Totals
from bot.registry import Registry
from bot.storage.erasure import ForgetPart


def register(bot: Registry) -> None:
    zone = bot.locales.default.zone
    totals = Totals(bot.store, zone)
    bot.provide(additions=handlers.ScreenAdditions(), statistics=Statistics(bot.store, zone))
    bot.get(Ledger).listeners.append(totals.note)
    bot.on_forget.append(ForgetPart(totals.leave, totals.erase))
    handlers.register(bot.chat)
