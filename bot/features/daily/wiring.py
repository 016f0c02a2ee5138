from bot.features.daily import web, words
from bot.features.daily.chat import handlers, private_screens
from bot.features.daily.chat.delivery import DailyDelivery
from bot.features.daily.chat.reminding import Reminding
from bot.features.daily.rules.daily import DailyWhy
from bot.features.daily.service.daily import Daily
from bot.features.daily.service.overview import Overview
from bot.features.daily.service.reminders import Reminders
from bot.features.daily.service.results import DailyResults
from bot.features.daily.store import DAILY_PLAYERS, DAYS, REMINDERS, SUBSCRIPTIONS, TABLE_MESSAGES
from bot.features.match.chat.delivery.private_chat import PrivateChats
from bot.features.match.service.computer import Computer
from bot.features.match.service.ledger import Ledger, Reports
from bot.features.match.service.match_records import MatchRecords
from bot.features.people.service import Chats
from bot.features.people.web import Callers
from bot.features.ratings.service.members import Members
from bot.registry import Registry
from bot.storage.erasure import ForgetPart
from bot.storage.queue import JobKind


def register(bot: Registry) -> None:
    store, matches, ledger, zone = bot.store, bot.get(MatchRecords), bot.get(Ledger), bot.locales.default.zone
    daily = Daily(store, matches, ledger, bot.get(Computer), zone, secret=bot.api.bot.token.encode())
    results = DailyResults(store, matches, daily, bot.api.is_admin, bot.signer.id_for)
    posts = DailyDelivery(store, daily, results, bot.sender, bot.locales)
    reminders, chats = Reminders(store, daily), bot.get(Chats)
    bot.provide(daily=daily, results=results, reminders=reminders)
    bot.on_start.append(daily.read_calendar)
    bot.jobs |= {
        DAYS.name: {JobKind.CLOCK: daily.run_clock, JobKind.COMPUTER: daily.run_par},
        DAILY_PLAYERS.name: {JobKind.LEDGER: results.run_tables},
        TABLE_MESSAGES.name: {JobKind.PUBLIC: posts.redraw},
        SUBSCRIPTIONS.name: {JobKind.PUBLIC: posts.post_daily},
        REMINDERS.name: {JobKind.PUBLIC: Reminding(store, reminders, bot.sender, bot.locales).run},
    }
    bot.get(Reports).listeners[DAYS.name] = results.note_attempt
    ledger.listeners.append(results.note_match)
    bot.get(PrivateChats).scorecard = private_screens.scorecard
    chats.on_reach.append(reminders.note_reach)
    bot.on_forget.append(ForgetPart(results.forget, erase=reminders.stop))
    bot.on_ban += results.expel, reminders.stop
    bot.explanations.add(DailyWhy, words.refused)
    handlers.register(bot.chat)
    if bot.site:
        overview = Overview(store, daily, results, bot.get(Members))
        web.register(bot.site, bot.api, bot.get(Callers), daily, overview, reminders)
