"""Registers this feature."""

from functools import partial

from bot.features.coach.chat import handlers
from bot.features.coach.service.analyses import Analyses, expect
from bot.features.coach.service.reviews import Reviews
from bot.features.coach.store import BACKLOG
from bot.features.coach.web.routes import CoachRoutes
from bot.features.match.service.computer import Computer
from bot.features.match.service.ledger import Ledger
from bot.features.match.service.match_records import MatchRecords
from bot.registry import Registry
from bot.storage import keys
from bot.storage.erasure import ForgetPart


def register(bot: Registry) -> None:
    computer = bot.get(Computer)
    analyses = Analyses(bot.store, bot.get(MatchRecords), computer)
    bot.provide(analyses=analyses, reviews=Reviews(computer.thinking))
    bot.jobs[keys.kind_of(BACKLOG.subject)] = {BACKLOG.kind: analyses.run}
    bot.get(Ledger).listeners.append(partial(expect, bot.store))
    bot.on_forget.append(ForgetPart(erase=analyses.erase))
    handlers.register(bot.chat)
    if bot.site:
        CoachRoutes(bot, bot.site)
