"""Registers this feature."""

from functools import partial

from bot.features.match.service.match_records import MatchRecords
from bot.features.match.service.reports import Reports
from bot.features.match.store.private_chats import PrivateChatStates
from bot.features.people.service import Chats
from bot.features.ratings.chat.handlers import Additions
from bot.features.tournament import words
from bot.features.tournament.chat import handlers, menus, typed_terms
from bot.features.tournament.chat.group_delivery import TournamentPosts
from bot.features.tournament.chat.note_delivery import TournamentNotes
from bot.features.tournament.rules.refusals import TournamentWhy
from bot.features.tournament.service.director import Director
from bot.features.tournament.service.ledger import TournamentLedger
from bot.features.tournament.service.tournaments import Tournaments
from bot.features.tournament.store import TOURNAMENT
from bot.registry import Registry
from bot.storage.erasure import ForgetPart
from bot.storage.queue import JobKind


def register(bot: Registry) -> None:
    store, chats, additions = bot.store, bot.get(Chats), bot.get(Additions)
    tournaments = Tournaments(store, is_paced=bot.settings.flood_limits == "on")
    director, ledger = (
        Director(store, tournaments, bot.get(MatchRecords)),
        TournamentLedger(store, tournaments),
    )
    bot.provide(tournaments=tournaments)
    bot.jobs[TOURNAMENT.name] = {
        JobKind.CLOCK: director.run,
        JobKind.LEDGER: ledger.run,
        JobKind.PUBLIC: TournamentPosts(store, tournaments, bot.sender, bot.locales).run,
        JobKind.REPORT: TournamentNotes(store, bot.sender, bot.get(PrivateChatStates), bot.locales).run,
    }
    bot.get(Reports).listeners[TOURNAMENT.name] = director.hear
    chats.on_reach.append(tournaments.note_reach)
    chats.on_group.append(tournaments.catch_up)
    bot.on_forget.append(ForgetPart(ledger.leave))
    bot.on_ban.append(tournaments.expel)

    bot.explanations.add(TournamentWhy, words.refused)
    bot.explanations.add(typed_terms.UnknownTournamentWord, typed_terms.unknown_word)
    handlers.register(bot.chat)
    additions.to_top.append(partial(handlers.add_to_top, tournaments=tournaments))
    additions.to_history.append(partial(handlers.add_to_history, store=store))
    bot.services["other_games"][typed_terms.THE_WORD] = lambda context: menus.pointer(
        context.t, in_group=context.in_group
    )
