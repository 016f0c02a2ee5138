from functools import partial

from bot.features.daily.service.daily import Daily
from bot.features.match.service.match_records import MatchRecords
from bot.features.match.store.deliveries import SEATS
from bot.features.match.store.records import MATCH
from bot.features.restore.chat import RestoreDelivery
from bot.features.restore.service import owner
from bot.features.restore.service.after_restore import AfterRestore
from bot.features.restore.store import keyspace
from bot.features.season.service.seasons import Seasons
from bot.features.tournament.service.changes import TournamentChanges
from bot.features.tournament.store import TOURNAMENT
from bot.registry import Registry
from bot.storage.queue import JobKind


def register(bot: Registry) -> None:
    store, news = bot.store, RestoreDelivery(bot.store, bot.sender, bot.locales)
    # Ahead of all else, since the data may be half restored, or another bot's.
    bot.on_start[:0] = (
        partial(keyspace.check_whole, store.redis),
        partial(owner.claim, store, bot.api.bot.id, bot.settings.previous_bot_id),
    )
    bot.on_start.append(
        AfterRestore(
            store, bot.get(MatchRecords), bot.get(TournamentChanges), bot.get(Daily), bot.get(Seasons)
        ).run
    )
    for subject, kinds in (MATCH.name, (JobKind.PUBLIC, *SEATS)), (TOURNAMENT.name, (JobKind.PUBLIC,)):
        jobs = bot.jobs[subject]
        jobs |= {kind: news.before(jobs[kind]) for kind in kinds}
