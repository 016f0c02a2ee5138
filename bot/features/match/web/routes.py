"""The page's requests. Each handler parses, calls a service and answers."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Annotated, Literal

from pydantic import BaseModel, Field

from bot.features.match.rules.refusals import MatchWhy
from bot.features.match.rules.table_actions import REACTIONS
from bot.features.match.rules.turns import Unconfirmed
from bot.features.match.service.lobby import Lobby
from bot.features.match.service.matches import Matches
from bot.features.match.service.tables import Tables
from bot.features.match.service.thinking import CannotThink
from bot.features.match.web.payloads import lists, reveal
from bot.features.match.web.payloads.table import as_json
from bot.features.people.rules.names import person
from bot.features.people.service import Chats
from bot.game import IllegalMove, Move
from bot.game.slips import Slip
from bot.locale import Locale
from bot.refusals import Refused
from bot.web import errors, limits
from bot.web.errors import Refusal
from bot.web.gate import Call, Json
from bot.web.site import Site

FINISHED_LISTED = 20
MATCH_PATH = "matches/{match}"
ROUND_PATH = MATCH_PATH + "/rounds/{round:[0-9]{1,6}}"


class MoveBody(BaseModel, strict=True):
    number: int = Field(ge=0)
    move: str
    sure: bool = False


class ReactionBody(BaseModel, strict=True):
    reaction: Annotated[int, Field(ge=0, lt=len(REACTIONS))]


class TruceBody(BaseModel, strict=True):
    action: Literal["propose", "agree", "decline"]


def match_id(call: Call) -> str:
    return call.request.match_info["match"]


class MatchRoutes:
    def __init__(self, site: Site, matches: Matches, tables: Tables, lobby: Lobby, chats: Chats) -> None:
        self._gate = site.gate
        self._matches = matches
        self._tables = tables
        self._lobby = lobby
        self._chats = chats
        site.route("GET", "matches", self.matches)
        site.route("GET", MATCH_PATH, self.table)
        site.route("GET", ROUND_PATH, self.reveal)
        actions: dict[str, Callable[[Call], Awaitable[Json]]] = {
            "moves": self.move,
            "reactions": self.react,
            "resign": partial(self.end, matches.resign),
            "leave": partial(self.end, matches.leave),
            "claim": partial(self.end, matches.claim_win),
            "truce": self.truce,
            "rematch": self.rematch,
        }
        for name, handler in actions.items():
            site.route("POST", f"{MATCH_PATH}/{name}", handler)

    async def matches(self, call: Call) -> Json:
        running = await self._matches.agenda(call.user.id)
        finished = await self._tables.finished(call.user.id, FINISHED_LISTED)
        return lists.matches(call.t, running, finished, self._tables.now())

    async def table(self, call: Call) -> Json:
        return as_json(call.t, await self._tables.get(match_id(call), call.user.id), self._tables.now())

    async def move(self, call: Call) -> Json:
        body = call.parsed(MoveBody)
        try:
            move = Move.parse(body.move)
        except ValueError as error:
            raise errors.BadRequest(f"move: {error}") from None
        table, is_new = await self._matches.play(
            match_id(call), call.user.id, body.number, move, sure=body.sure, in_app=True
        )
        assert table
        if is_new:
            self._gate.rate.give_back(call.user.id, limits.FREE_PER_MOVE)
        return as_json(call.t, table, self._tables.now())

    async def react(self, call: Call) -> Json:
        await self._matches.react(match_id(call), call.user.id, call.parsed(ReactionBody).reaction)
        return await self.table(call)

    async def end(self, how: Callable[[str, int], Awaitable[None]], call: Call) -> Json:
        await how(match_id(call), call.user.id)
        return await self.table(call)

    async def truce(self, call: Call) -> Json:
        await self._matches.truce(match_id(call), call.user.id, call.parsed(TruceBody).action)
        return await self.table(call)

    async def rematch(self, call: Call) -> Json:
        try:
            prefs = (await self._chats.profile(call.user.id)).prefs
            await self._lobby.rematch(
                match_id(call), call.user.id, person(call.user.id, call.user.names, prefs)
            )
        except Refused as refusal:
            if refusal.why not in (MatchWhy.REMATCH_OFFERED, MatchWhy.REMATCH_RUNNING):
                raise
        return await self.table(call)

    async def reveal(self, call: Call) -> Json:
        index = int(call.request.match_info["round"])
        return reveal.reveal(call.t, *await self._tables.round_end(match_id(call), call.user.id, index))


def refusal_for(t: Locale, error: Exception) -> Refusal | None:
    """What the page is told when a match refuses a request."""
    match error:
        # A stranger must not learn even that the match exists.
        case Refused(why=MatchWhy.GONE | MatchWhy.NOT_YOUR_MATCH):
            return Refusal(404, "not_found", t("You have no such match."))
        case Unconfirmed():
            questions = {
                Slip.GIVES_UP_BIG_GIN: t("You have big gin. Discard without declaring it?"),
                Slip.GIVES_UP_GIN: t("You have gin. Discard without declaring it?"),
                Slip.BREAKS_A_MELD: t("This card is in a meld. Discard it all the same?"),
            }
            return Refusal(409, "slip", questions[error.slip], {"slip": error.slip.name.lower()})
        case IllegalMove():
            return Refusal(409, "illegal_move")
        case CannotThink():
            return Refusal(503, "unavailable")
    return None
