from bot.features.daily.chat import handlers, private_screens
from bot.features.daily.chat.delivery import DailyDelivery
from bot.features.daily.rules.daily import DailyWhy
from bot.features.daily.service.daily import Daily
from bot.features.daily.service.results import DailyResults
from bot.features.daily.store import DAILY_PLAYERS, DAYS, SUBSCRIPTIONS, TABLE_MESSAGES
from bot.features.match.chat.delivery.private_chat import PrivateChats
from bot.features.match.service.computer import Computer
from bot.features.match.service.ledger import Ledger, Reports
from bot.features.match.service.match_records import MatchRecords
from bot.registry import Registry
from bot.storage.erasure import ForgetPart
from bot.storage.queue import JobKind


def register(bot: Registry) -> None:
    store, matches, ledger, zone = bot.store, bot.get(MatchRecords), bot.get(Ledger), bot.locales.default.zone
    daily = Daily(store, matches, ledger, bot.get(Computer), zone, secret=bot.api.bot.token.encode())
    results = DailyResults(store, matches, daily, bot.api.is_admin)
    posts = DailyDelivery(store, daily, results, bot.sender, bot.locales)
    bot.provide(daily=daily, results=results)
    bot.on_start.append(daily.read_calendar)
    bot.jobs |= {
        DAYS.name: {JobKind.CLOCK: daily.run_clock, JobKind.COMPUTER: daily.run_par},
        DAILY_PLAYERS.name: {JobKind.LEDGER: results.run_tables},
        TABLE_MESSAGES.name: {JobKind.PUBLIC: posts.redraw},
        SUBSCRIPTIONS.name: {JobKind.PUBLIC: posts.post_daily},
    }
    bot.get(Reports).listeners[DAYS.name] = results.note_attempt
    ledger.listeners.append(results.note_match)
    bot.get(PrivateChats).scorecard = private_screens.scorecard
    bot.on_forget.append(ForgetPart(results.forget))
    bot.on_ban.append(results.expel)
    bot.explanations.add(DailyWhy, private_screens.refused)
    handlers.register(bot.chat)
