"""The page's requests. Each handler parses, calls a service and answers."""

from collections.abc import Awaitable
from typing import Annotated, Literal

from pydantic import BaseModel, Field

from bot.features.match.rules.refusals import MatchWhy
from bot.features.match.rules.table_actions import REACTIONS
from bot.features.match.service.lobby import Lobby
from bot.features.match.service.matches import Matches
from bot.features.match.service.table_actions import TableActions
from bot.features.match.service.tables import Tables
from bot.features.match.web.payloads import lists, reveal
from bot.features.match.web.payloads import table as tables
from bot.features.people.rules.names import person
from bot.features.people.service import Chats
from bot.game import Move
from bot.refusals import Refused
from bot.registry import Registry
from bot.web import errors, limits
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
    def __init__(self, bot: Registry, site: Site) -> None:
        self._store = bot.store
        self._gate = site.gate
        self._matches = bot.get(Matches)
        self._tables = bot.get(Tables)
        self._actions = bot.get(TableActions)
        self._lobby = bot.get(Lobby)
        self._chats = bot.get(Chats)
        site.route("GET", "matches", self.matches)
        site.route("GET", MATCH_PATH, self.table)
        site.route("GET", ROUND_PATH, self.reveal)
        for name, handler in {
            "moves": self.move,
            "reactions": self.react,
            "resign": self.resign,
            "leave": self.leave,
            "claim": self.claim,
            "truce": self.truce,
            "rematch": self.rematch,
        }.items():
            site.route("POST", f"{MATCH_PATH}/{name}", handler)

    async def matches(self, call: Call) -> Json:
        running = await self._matches.agenda(call.user.id)
        finished = await self._tables.finished(call.user.id, FINISHED_LISTED)
        return lists.matches(call.t, running, finished, self._store.clock.wall())

    async def table(self, call: Call) -> Json:
        table = await self._tables.get(match_id(call), call.user.id)
        return tables.as_json(call.t, table, self._store.clock.wall())

    async def move(self, call: Call) -> Json:
        body = call.parsed(MoveBody)
        try:
            move = Move.parse(body.move)
        except ValueError as error:
            raise errors.BadRequest(f"move: {error}") from None
        table, is_new = await self._tables.play(
            match_id(call), call.user.id, body.number, move, sure=body.sure
        )
        if is_new:
            self._gate.rate.give_back(call.user.id, limits.FREE_PER_MOVE)
        return tables.as_json(call.t, table, self._store.clock.wall())

    async def react(self, call: Call) -> Json:
        await self._actions.react(match_id(call), call.user.id, call.parsed(ReactionBody).reaction)
        return await self.table(call)

    async def resign(self, call: Call) -> Json:
        return await self._ending(call, self._matches.resign(match_id(call), call.user.id))

    async def leave(self, call: Call) -> Json:
        return await self._ending(call, self._matches.leave(match_id(call), call.user.id))

    async def claim(self, call: Call) -> Json:
        return await self._ending(call, self._matches.claim_win(match_id(call), call.user.id))

    async def truce(self, call: Call) -> Json:
        actions, action = self._actions, call.parsed(TruceBody).action
        if action == "propose":
            return await self._ending(call, actions.propose_truce(match_id(call), call.user.id))
        return await self._ending(
            call, actions.answer_truce(match_id(call), call.user.id, agrees=action == "agree")
        )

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

    async def _ending(self, call: Call, end: Awaitable[object]) -> Json:
        """A repeat from the player who has just ended the match is no error."""
        try:
            await end
        except Refused as refusal:
            if refusal.why is not MatchWhy.MATCH_OVER:
                raise
            match = await self._matches.view(match_id(call), call.user.id)
            if match.ended_by != match.seat:
                raise
        return await self.table(call)
