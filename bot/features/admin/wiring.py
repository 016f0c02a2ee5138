from bot.features.admin import web
from bot.features.admin.chat import handlers
from bot.features.admin.chat.backup_alarm import BackupAlarm
from bot.features.admin.chat.broadcaster import Broadcaster
from bot.features.admin.service.backups import Backups
from bot.features.admin.service.banning import Banning
from bot.features.admin.service.broadcasts import Broadcasts
from bot.features.admin.service.counting import Counting
from bot.features.admin.service.inquiries import Inquiries
from bot.features.admin.store.backups import BACKUPS
from bot.features.admin.store.broadcasts import BROADCASTS
from bot.features.admin.store.counts import CENSUS, Counts
from bot.features.admin.store.expulsions import EXPULSIONS
from bot.features.match.service.ledger import Ledger
from bot.features.people.service import Chats
from bot.registry import Registry
from bot.storage.erasure import ForgetPart
from bot.storage.queue import JobKind


def register(bot: Registry) -> None:
    store = bot.store
    counting, banning = Counting(store, bot.locales.default.zone), Banning(store, bot.get(Chats), bot.on_ban)
    broadcaster = Broadcaster(store, bot.sender, bot.locales)
    alarm = BackupAlarm(store, bot.sender, bot.locales, bot.settings.admin_ids)
    bot.provide(counting=counting, banning=banning, inquiries=Inquiries(store), broadcasts=Broadcasts(store))
    bot.provide(backups=Backups(store))
    bot.on_start.append(lambda: store.of(Counts).ask_for_census(store.clock.wall()))
    bot.jobs |= {
        CENSUS.name: {JobKind.LEDGER: counting.run_census},
        EXPULSIONS.name: {JobKind.LEDGER: banning.run},
        BROADCASTS.name: {JobKind.PUBLIC: broadcaster.run},
        BACKUPS.name: {JobKind.PUBLIC: alarm.run},
    }
    bot.get(Ledger).listeners.append(counting.note)
    bot.on_forget.append(ForgetPart(erase=counting.erase))
    web.register(bot.metrics, counting)
    handlers.register(bot.chat)
