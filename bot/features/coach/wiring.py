from bot.features.coach import web
from bot.features.coach.chat import handlers
from bot.features.coach.service.analyses import Analyses
from bot.features.coach.service.coaching import Coach
from bot.features.coach.store import BACKLOG, Forms
from bot.features.match.service.computer import Computer
from bot.features.match.service.ledger import Ledger
from bot.features.match.service.match_records import MatchRecords
from bot.registry import Registry
from bot.storage import keys
from bot.storage.erasure import ForgetPart


def register(bot: Registry) -> None:
    analyses = Analyses(bot.store, bot.get(Computer))
    coach = Coach(bot.get(MatchRecords), bot.get(Computer), analyses)
    bot.provide(coach=coach, analyses=analyses)
    bot.jobs[keys.kind_of(BACKLOG.subject)] = {BACKLOG.kind: analyses.run}
    bot.get(Ledger).listeners.append(analyses.expect)
    bot.on_forget.append(ForgetPart(erase=bot.store.of(Forms).erase))
    handlers.register(bot.chat)
    if bot.site:
        web.register(bot.site, coach)
