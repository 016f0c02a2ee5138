"""The Mini App's list of a player's clubs, and a club's page. They name people, and give no one's id."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import asdict, dataclass, field

from bot.features.people.rules.names import plain
from bot.features.ratings import words
from bot.features.ratings.rules import ClubWhy, OwnClub, Placed, is_provisional
from bot.features.ratings.service.clubs import Clubs
from bot.features.ratings.service.statistics import Statistics
from bot.locale import Locale
from bot.refusals import Refused
from bot.web.errors import Refusal
from bot.web.gate import Call, Json
from bot.web.site import Site


@dataclass(frozen=True, slots=True)
class Item:
    """A row that a higher feature adds to a club."""

    sign: str
    title: str
    note: str
    place: str | None = None
    """Where in the app it leads."""


@dataclass(frozen=True, slots=True)
class Section:
    title: str
    items: Sequence[Item]
    is_news: bool = False
    """It goes above the ratings."""


@dataclass
class ClubAdditions:
    """What higher features add to these pages. Each is given the club's id and the reader's."""

    to_list: list[Callable[[Locale, int, int], Awaitable[list[Item]]]] = field(default_factory=list)
    """Each gives what is going on in the club now."""
    to_page: list[Callable[[Locale, int, int], Awaitable[list[Section]]]] = field(default_factory=list)
    to_fields: list[Callable[[Locale, int, int], Awaitable[Json]]] = field(default_factory=list)
    """Each gives more fields for the club's page."""


def register(site: Site, clubs: Clubs, statistics: Statistics, additions: ClubAdditions) -> None:
    async def listed(t: Locale, club: OwnClub, user_id: int) -> Json:
        own = await statistics.placed(club.id, user_id)
        return {
            "id": club.public_id,
            "title": club.title,
            "rating": own and words.rating(own[1]),
            "note": t("Place {place}", place=own[0]) if own else t("No rating yet"),
            "items": [asdict(one) for add in additions.to_list for one in await add(t, club.id, user_id)],
        }

    async def give_list(call: Call) -> Json:
        t, user_id = call.t, call.user.id
        return {
            "clubs": await asyncio.gather(*(listed(t, club, user_id) for club in await clubs.of(user_id))),
            "add_link": f"https://t.me/{t.username}?startgroup=play",
        }

    async def give_club(call: Call) -> Json:
        t, user_id = call.t, call.user.id
        club = await clubs.find(call.request.match_info["club"], user_id)
        sections = [asdict(one) for add in additions.to_page for one in await add(t, club.id, user_id)]
        page = {"title": club.title, "sections": sections}
        for more in additions.to_fields:
            page |= await more(t, club.id, user_id)
        return page | _ratings(t, await statistics.top(club.id, user_id), user_id)

    site.route("GET", "clubs", give_list)
    site.route("GET", "clubs/{club}", give_club)
    site.gate.errors.own.append(_refusal_for)


def _ratings(t: Locale, best: Sequence[Placed], user_id: int) -> Json:
    names = plain(t, [row.player for _, row in best])
    return {
        "ratings": [
            {
                "place": place,
                "name": name,
                "is_me": row.user_id == user_id,
                "wins": t("{wins} of {matches}", wins=row.wins, matches=row.matches),
                "rating": words.rating(row),
                "medal": words.medal(place, row),
            }
            for (place, row), name in zip(best, names, strict=True)
        ],
        "footnote": words.footnote(t) if any(is_provisional(row) for _, row in best) else None,
    }


def _refusal_for(t: Locale, error: Exception) -> Refusal | None:
    match error:
        case Refused(why=ClubWhy.NO_SUCH_CLUB):
            return Refusal(404, "not_found", t("You have no such club."))
        case Refused(why=ClubWhy.TELEGRAM_AWAY):
            return Refusal(503, "unavailable")
    return None
