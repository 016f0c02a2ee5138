from bot.errors import Damaged
from bot.features.match.chat.delivery.private_chat import PrivateChats
from bot.features.match.chat.delivery.public_chat import PublicChats
from bot.features.match.chat.handlers import challenges, inline, play, play_command, watch_link
from bot.features.match.rules.refusals import MatchWhy
from bot.features.match.service.computer import Computer
from bot.features.match.service.feeds.stands import Stands
from bot.features.match.service.feeds.watchers import Watchers
from bot.features.match.service.leaving import Leaving
from bot.features.match.service.ledger import Ledger, Reports
from bot.features.match.service.lobby import Lobby
from bot.features.match.service.match_records import MatchRecords
from bot.features.match.service.matches import Matches
from bot.features.match.service.onlookers import Onlookers
from bot.features.match.service.tables import Tables
from bot.features.match.service.turn_clocks import TurnClocks
from bot.features.match.store.challengers import Challengers
from bot.features.match.store.deliveries import SEATS
from bot.features.match.store.private_chats import PrivateChatStates
from bot.features.match.store.records import MATCH
from bot.features.match.web import routes, watching
from bot.features.match.web.lobby import LobbyRoutes
from bot.features.match.web.polls import Polls
from bot.features.match.web.sockets import Sockets
from bot.features.match.words import refusals
from bot.features.people.service import Chats
from bot.features.people.web import Callers
from bot.game import IllegalMove
from bot.registry import Registry
from bot.storage.erasure import ForgetPart
from bot.storage.queue import JobKind


def register(bot: Registry) -> None:
    store, chats = bot.store, bot.get(Chats)
    records, ledger, reports = MatchRecords(store), Ledger(store), Reports()
    lobby, tables = Lobby(store, records, ledger), Tables(store, records)
    computer, clocks = Computer(records, store.clock), TurnClocks(store, records)
    matches, onlookers = Matches(store, records, tables), Onlookers(store, tables)
    private_chats = PrivateChats(store, lobby, tables, bot.sender, bot.locales)
    bot.provide(
        matches=matches,
        match_records=records,
        lobby=lobby,
        tables=tables,
        onlookers=onlookers,
        computer=computer,
        ledger=ledger,
        reports=reports,
        private_chats=private_chats,
        other_games={},
    )
    bot.stack.callback(computer.thinking.close)
    bot.jobs[MATCH.name] = {
        JobKind.PUBLIC: PublicChats(store, lobby, bot.sender, bot.locales).run,
        **dict.fromkeys(SEATS, private_chats.run),
        JobKind.CLOCK: clocks.run,
        JobKind.COMPUTER: computer.run,
        JobKind.LEDGER: ledger.run,
        JobKind.REPORT: reports.run,
    }
    bot.timekeeper.after_break.append(clocks.wake)
    bot.sender.on_private.append(store.of(PrivateChatStates).note)
    chats.on_message.append(store.of(PrivateChatStates).note)
    chats.on_reach.append(matches.note_reach)
    chats.on_group.append(matches.catch_up_club)

    leaving, challengers = Leaving(store, records), store.of(Challengers)
    bot.on_forget += ForgetPart(erase=challengers.erase), ForgetPart(leaving.leave, leaving.erase)
    bot.on_ban += challengers.drop_author, leaving.expel

    bot.explanations.add(MatchWhy, refusals.refused)
    bot.explanations.add(Damaged, refusals.damaged)
    bot.explanations.add(IllegalMove, refusals.illegal)
    bot.explanations.add(play.TableDelayed, lambda t, delay: delay.words(t))
    # Moves are first, because they are most of the traffic.
    for handlers in play, play_command, challenges, inline, watch_link:
        handlers.register(bot.chat)
    if site := bot.site:
        stands = Stands(store, onlookers)
        watchers = Watchers(store, tables, stands)
        sockets = Sockets(tables, site.gate, watchers)
        bot.provide(watchers=watchers, sockets=sockets)
        callers = bot.get(Callers)
        routes.register(site, matches, tables, lobby, callers)
        watching.register(site, onlookers, tables)
        LobbyRoutes(lobby, matches, tables, callers, bot.signer, bot.api).register(site)
        site.open_route("socket", sockets.serve, allow_head=False)
        site.gate.errors.own.append(routes.refusal_for)
        polls = Polls(tables, site.gate, watchers, sockets)
        site.route("POST", "poll", polls.serve)
        site.on_close += polls.aclose, sockets.aclose
        bot.stack.push_async_callback(stands.aclose)
        bot.loops += watchers.run, sockets.run
