from functools import partial

from bot.features.match.service.ledger import Reports
from bot.features.match.service.match_records import MatchRecords
from bot.features.match.service.onlookers import Onlookers
from bot.features.match.service.tables import Tables
from bot.features.people.service import Chats
from bot.features.people.web import Callers
from bot.features.ratings.chat.handlers import ScreenAdditions
from bot.features.ratings.service.clubs import Clubs
from bot.features.ratings.service.members import Members
from bot.features.ratings.web.clubs import ClubAdditions
from bot.features.tournament import words
from bot.features.tournament.chat import handlers, menus, start_menu, start_phrases, start_words, typed_terms
from bot.features.tournament.chat.delivery import TournamentDelivery
from bot.features.tournament.chat.group_delivery import GroupDelivery
from bot.features.tournament.rules.view import TournamentWhy
from bot.features.tournament.service.changes import TournamentChanges
from bot.features.tournament.service.ledger import TournamentLedger
from bot.features.tournament.service.programme import programme
from bot.features.tournament.service.runner import TournamentRunner
from bot.features.tournament.service.tournaments import Tournaments
from bot.features.tournament.service.visits import Visits
from bot.features.tournament.store import TOURNAMENT, TournamentRecords
from bot.features.tournament.web import routes
from bot.registry import Registry
from bot.storage.erasure import ForgetPart
from bot.storage.queue import JobKind


def register(bot: Registry) -> None:
    store, chats, additions = bot.store, bot.get(Chats), bot.get(ScreenAdditions)
    changes = TournamentChanges(store, is_paced=bot.settings.flood_limits == "on")
    tournaments = Tournaments(store, changes, bot.api.is_admin)
    runner, ledger = TournamentRunner(store, changes, bot.get(MatchRecords)), TournamentLedger(store, changes)
    delivery = TournamentDelivery(store, bot.sender, bot.locales)
    bot.provide(tournaments=tournaments, tournament_changes=changes, tournament_ledger=ledger)
    bot.jobs[TOURNAMENT.name] = {
        JobKind.CLOCK: runner.run,
        JobKind.LEDGER: ledger.run,
        JobKind.PUBLIC: GroupDelivery(store, changes, bot.sender, bot.locales).run,
        JobKind.REPORT: delivery.to_players,
    }
    bot.get(Reports).listeners[TOURNAMENT.name] = runner.wake
    bot.get(Onlookers).programmes[TOURNAMENT.name] = partial(programme, store.of(TournamentRecords))
    chats.on_reach.append(tournaments.note_reach)
    chats.on_group.append(tournaments.catch_up)
    bot.on_forget.append(ForgetPart(ledger.forget))
    bot.on_ban.append(tournaments.expel)

    bot.explanations.add(TournamentWhy, words.refused)
    bot.explanations.add(typed_terms.UnknownTournamentWord, typed_terms.unknown_word)
    bot.explanations.add(start_menu.MenuWhy, start_menu.refused)
    handlers.register(bot.chat)
    additions.to_top.append(partial(handlers.add_to_top, tournaments=tournaments))
    additions.to_history.append(partial(handlers.add_to_history, tournaments=tournaments))
    bot.services["other_games"][typed_terms.THE_WORD] = lambda context: menus.how_to_open(
        context.t, in_group=context.in_group
    )
    bot.services["other_games"][start_phrases.ANY_START] = lambda context: start_words.only_tournaments(
        context.t, in_group=context.in_group
    )
    if bot.site:
        visits = Visits(store, tournaments, bot.get(Tables), bot.get(Members), delivery.welcome)
        bot.get(Clubs).venues.append(visits.venues_of)
        routes.register(bot.site, bot.get(Callers), tournaments, visits, bot.get(ClubAdditions))
