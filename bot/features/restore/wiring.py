"""Registers this feature."""

from functools import partial

from bot.features.daily.service.daily import Daily
from bot.features.match.service.match_records import MatchRecords
from bot.features.match.store.deliveries import SEATS
from bot.features.match.store.records import MATCH
from bot.features.restore.chat.delivery import RestoreNotes
from bot.features.restore.service import owner, restores
from bot.features.restore.service.after_restore import AfterRestore
from bot.features.tournament.service.tournaments import Tournaments
from bot.features.tournament.store import TOURNAMENT
from bot.registry import Registry
from bot.storage.queue import JobKind


def register(bot: Registry) -> None:
    store, notes = bot.store, RestoreNotes(bot.store, bot.sender, bot.locales)
    # Ahead of all else, since the data may be half restored, or another bot's.
    bot.on_start[:0] = (
        partial(restores.check_whole, store.redis),
        partial(owner.claim, store, bot.api.bot.id, bot.settings.previous_bot_id),
    )
    bot.on_start.append(AfterRestore(store, bot.get(MatchRecords), bot.get(Tournaments), bot.get(Daily)).run)
    for subject, kinds in (MATCH.name, (JobKind.PUBLIC, *SEATS)), (TOURNAMENT.name, (JobKind.PUBLIC,)):
        jobs = bot.jobs[subject]
        jobs |= {kind: notes.before(jobs[kind]) for kind in kinds}
