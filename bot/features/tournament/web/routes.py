"""A tournament's requests in the Mini App, and its rows on a club's pages."""

from collections.abc import Awaitable, Callable
from functools import partial

from babel.dates import format_datetime
from pydantic import BaseModel, Field

from bot.features.people.rules.names import plain
from bot.features.people.web import Callers
from bot.features.ratings.web.clubs import ClubAdditions, Item, Section
from bot.features.tournament import words
from bot.features.tournament.rules.view import Stage, TournamentView, TournamentWhy
from bot.features.tournament.service.tournaments import Caller, Tournaments
from bot.features.tournament.service.visits import Visits
from bot.features.tournament.web import payloads
from bot.locale import Locale
from bot.phrases import date, dotted
from bot.refusals import Refused
from bot.web.errors import Refusal
from bot.web.gate import Call, Json
from bot.web.site import Site

FINISHED_LISTED = 4
PATH = "tournaments/{tournament}"

Action = Callable[[Call, str, Caller], Awaitable[object]]


class LeaveBody(BaseModel, strict=True):
    tour: int = Field(default=0, ge=0)
    """The tour in which the player decided, or 0 for the sign-up."""


def register(
    site: Site, callers: Callers, tournaments: Tournaments, visits: Visits, additions: ClubAdditions
) -> None:
    async def give(call: Call) -> Json:
        return payloads.page(call.t, await visits.look(call.request.match_info["tournament"], call.user.id))

    async def act(action: Action, call: Call) -> Json:
        await callers.keep_pace(call)
        tournament_id = call.request.match_info["tournament"]
        await action(call, tournament_id, await visits.caller(tournament_id, call.user.id))
        return await give(call)

    async def join(call: Call, tournament_id: str, caller: Caller) -> None:
        await visits.join(tournament_id, caller, await callers.player(call))

    actions: dict[str, Action] = {
        "join": join,
        "leave": lambda call, one, who: tournaments.leave(one, who, call.parsed(LeaveBody).tour),
        "start": lambda _, one, who: tournaments.start(one, who),
        "return": lambda _, one, who: tournaments.come_back(one, who),
    }
    site.route("GET", PATH, give)
    for name, action in actions.items():
        site.route("POST", f"{PATH}/{name}", partial(act, action))
    site.gate.errors.own.append(_refusal_for)
    additions.to_list.append(partial(_live, visits))
    additions.to_page.append(partial(_sections, visits))


async def _live(visits: Visits, t: Locale, club_id: int, user_id: int) -> list[Item]:
    return [_live_item(t, one, user_id) for one in await visits.live_in(club_id)]


async def _sections(visits: Visits, t: Locale, club_id: int, user_id: int) -> list[Section]:
    live = await _live(visits, t, club_id, user_id)
    past = [_finished_item(t, one) for one in await visits.finished_in(club_id, FINISHED_LISTED)]
    if live:
        return [Section("", live, is_news=True), Section(t("Past tournaments"), past)]
    return [
        Section(t("The last tournament"), past[:1], is_news=True),
        Section(t("Past tournaments"), past[1:]),
    ]


def _live_item(t: Locale, tournament: TournamentView, user_id: int) -> Item:
    if tournament.stage is Stage.SIGN_UP:
        title = t("A tournament's sign-up")
    else:
        title = t("Tournament, {tour}", tour=words.tour(t, tournament, tournament.tour_number))
    seed = tournament.seed_of(user_id)
    is_in = seed is not None and tournament.is_in(seed) and tournament.entrants[seed].is_ready
    who = t("you are in") if is_in else words.headcount(t, tournament.ready_count)
    start = tournament.start if tournament.is_scheduled and not tournament.is_overdue else None
    when = format_datetime(start.local, "E d MMM, HH:mm", locale=t.language) if start else None
    note = dotted(when, words.system_title(t, tournament.system), who)
    return Item("🏟", title, note, f"tournament/{tournament.id}")


def _finished_item(t: Locale, tournament: TournamentView) -> Item:
    winner = plain(t, tournament.players)[tournament.podium[0]]
    note = dotted(date(t, tournament.ended_at), words.headcount(t, len(tournament.entrants)))
    return Item("🏆" if tournament.champion else "🏁", winner, note, f"tournament/{tournament.id}")


def _refusal_for(t: Locale, error: Exception) -> Refusal | None:
    match error:
        case Refused(why=TournamentWhy.NO_SUCH_TOURNAMENT):
            return Refusal(404, "not_found")
        case Refused(why=TournamentWhy.NEW_TOUR):
            return Refusal(409, "new_tour", t("A new tour has begun, so I have changed nothing."))
    return None
