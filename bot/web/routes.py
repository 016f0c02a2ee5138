"""The page's requests. Each handler parses, calls a service and answers."""

from collections.abc import Awaitable
from contextlib import suppress
from dataclasses import replace
from typing import Annotated, Literal

from aiohttp import web
from pydantic import BaseModel, Field

from bot.database.connection import UNAVAILABLE
from bot.game import Move
from bot.match.asides import REACTIONS
from bot.match.players import Look, Prefs
from bot.match.refusals import Refused, Why
from bot.service import coaching
from bot.service.services import Services
from bot.store import keys
from bot.store.store import Store
from bot.web import errors, limits, tables
from bot.web.gate import Call, Gate, Json, respond
from bot.web.payloads import lists, reveal, review, texts

FINISHED_LISTED = 20


class MoveBody(BaseModel, strict=True):
    number: int = Field(ge=0)
    move: str
    sure: bool = False


class ReactionBody(BaseModel, strict=True):
    reaction: Annotated[int, Field(ge=0, lt=len(REACTIONS))]


class TruceBody(BaseModel, strict=True):
    action: Literal["propose", "agree", "decline"]


class PrefsBody(BaseModel, strict=True):
    look: Look | None = None
    order: Literal["pairs", "rank", "suit"] | None = None
    language: Literal["ru", "en"] | None = None


class Routes:
    def __init__(self, store: Store, services: Services, gate: Gate) -> None:
        self._store = store
        self._services = services
        self._gate = gate

    def under(self, base: str) -> list[web.RouteDef]:
        match, round_ = "matches/{match}", "matches/{match}/rounds/{round:[0-9]{1,6}}"
        guarded = [
            ("GET", "matches", self.matches),
            ("GET", match, self.table),
            ("POST", f"{match}/moves", self.move),
            ("POST", f"{match}/reactions", self.react),
            ("POST", f"{match}/resign", self.resign),
            ("POST", f"{match}/leave", self.leave),
            ("POST", f"{match}/claim", self.claim),
            ("POST", f"{match}/truce", self.truce),
            ("POST", f"{match}/rematch", self.rematch),
            ("GET", f"{match}/hint", self.hint),
            ("GET", round_, self.reveal),
            ("GET", f"{round_}/review", self.review),
            ("GET", f"{match}/analysis", self.analysis),
            ("GET", "prefs", self.prefs),
            ("POST", "prefs", self.save_prefs),
        ]
        return [
            web.get(f"{base}api/texts", self.texts),
            *(web.route(verb, f"{base}api/{path}", self._gate.guarding(run)) for verb, path, run in guarded),
        ]

    async def texts(self, request: web.Request) -> web.Response:
        """Open to anyone, since the page needs words to say that it has been refused."""
        language = request.query.get("language", "").partition("-")[0].lower()
        with suppress(errors.Unauthorized, errors.Expired, errors.TooFast, *UNAVAILABLE):
            profile = await self._store.people.profile(self._gate.sender_of(request).id)
            language = profile.prefs.language or self._gate.locales.default.language
        return respond(texts.texts(self._gate.locales.of(language)))

    async def matches(self, call: Call) -> Json:
        running = await self._services.matches.agenda(call.user.id)
        finished = await self._services.tables.finished(call.user.id, FINISHED_LISTED)
        return lists.matches(call.t, running, finished, self._store.clock.wall())

    async def table(self, call: Call) -> Json:
        table = await self._services.tables.get(call.match_id, call.user.id)
        return tables.as_json(call.t, table, self._store.clock.wall())

    async def move(self, call: Call) -> Json:
        body = call.parsed(MoveBody)
        try:
            move = Move.parse(body.move)
        except ValueError as error:
            raise errors.BadRequest(f"move: {error}") from None
        table, is_new = await self._services.tables.play(
            call.match_id, call.user.id, body.number, move, sure=body.sure
        )
        if is_new:
            self._gate.rate.give_back(call.user.id, limits.FREE_PER_MOVE)
        return tables.as_json(call.t, table, self._store.clock.wall())

    async def react(self, call: Call) -> Json:
        await self._services.asides.react(call.match_id, call.user.id, call.parsed(ReactionBody).reaction)
        return await self.table(call)

    async def resign(self, call: Call) -> Json:
        return await self._ending(call, self._services.matches.resign(call.match_id, call.user.id))

    async def leave(self, call: Call) -> Json:
        return await self._ending(call, self._services.matches.leave(call.match_id, call.user.id))

    async def claim(self, call: Call) -> Json:
        return await self._ending(call, self._services.matches.claim_win(call.match_id, call.user.id))

    async def truce(self, call: Call) -> Json:
        asides, action = self._services.asides, call.parsed(TruceBody).action
        if action == "propose":
            return await self._ending(call, asides.propose_truce(call.match_id, call.user.id))
        return await self._ending(
            call, asides.answer_truce(call.match_id, call.user.id, agrees=action == "agree")
        )

    async def rematch(self, call: Call) -> Json:
        try:
            await self._services.lobby.rematch(call.match_id, call.user.id, call.user.as_player(call.prefs))
        except Refused as refusal:
            if refusal.why not in (Why.REMATCH_OFFERED, Why.REMATCH_RUNNING):
                raise
        return await self.table(call)

    async def hint(self, call: Call) -> Json:
        try:
            number = int(call.request.query["number"])
        except (KeyError, ValueError):
            raise errors.BadRequest("number: should be the table's") from None
        services = self._services
        match, view = await coaching.table_for_hint(services.matches, call.match_id, call.user.id, number)
        return review.hint(call.t, view, await coaching.hint(services.computer, match, view))

    async def reveal(self, call: Call) -> Json:
        index = int(call.request.match_info["round"])
        return reveal.reveal(
            call.t, *await self._services.tables.round_end(call.match_id, call.user.id, index)
        )

    async def review(self, call: Call) -> Json:
        index = int(call.request.match_info["round"])
        past = await coaching.load_past_round(self._services.matches, call.match_id, call.user.id, index)
        return review.review(call.t, past, await coaching.mistakes(self._services.computer, past))

    async def analysis(self, call: Call) -> Json:
        analysis = await self._services.analyses.of(call.match_id, call.user.id)
        match = await self._services.matches.view(call.match_id, call.user.id)
        return review.summing_up(call.t, match, analysis)

    async def prefs(self, call: Call) -> Json:
        return self._shown(call.prefs)

    async def save_prefs(self, call: Call) -> Json:
        body, people = call.parsed(PrefsBody), self._store.people
        if await people.is_being_erased(call.user.id):
            raise Refused(Why.BEING_ERASED)
        prefs = replace(call.prefs, look=body.look or call.prefs.look)
        if body.language:
            prefs = replace(prefs, language=body.language)
        if body.order:
            prefs = replace(prefs, by_rank=body.order == "rank", by_suit=body.order == "suit")
        if prefs != call.prefs:
            await people.save(
                keys.user(call.user.id), replace(await people.profile(call.user.id), prefs=prefs)
            )
        await self._services.matches.restyle(call.user.id, prefs)
        return self._shown(prefs)

    def _shown(self, prefs: Prefs) -> Json:
        order = "suit" if prefs.by_suit else "rank" if prefs.by_rank else "pairs"
        return {
            "look": prefs.look,
            "order": order,
            "language": self._gate.locales.of(prefs.language).language,
        }

    async def _ending(self, call: Call, end: Awaitable[object]) -> Json:
        """A repeat from the player who has just ended the match is no error."""
        try:
            await end
        except Refused as refusal:
            if refusal.why is not Why.MATCH_OVER:
                raise
            match = await self._services.matches.view(call.match_id, call.user.id)
            if match.ended_by != match.seat:
                raise
        return await self.table(call)
