"""The page's requests that lead to a match: the player's list, a new match, and the challenges that wait."""

from typing import Literal, Self

from pydantic import BaseModel, Field, model_validator

from bot.features.match.rules import offers
from bot.features.match.rules.view import MatchView
from bot.features.match.service.calls import Draft
from bot.features.match.service.lobby import Lobby
from bot.features.match.service.matches import Matches
from bot.features.match.service.tables import Tables
from bot.features.match.web.payloads import challenges, lists
from bot.features.match.web.routes import match_and_user
from bot.features.people.web import Callers
from bot.features.terms import web as terms_web
from bot.locale import Locale
from bot.refusals import Refused, Why
from bot.telegram import sharing
from bot.telegram.api import Api
from bot.telegram.signer import Signer
from bot.web import errors
from bot.web.gate import Call, Json
from bot.web.site import Site

FINISHED_LISTED = 20
_INVITATION_PATH = "invitations/{match}"


class NewMatchBody(BaseModel, strict=True):
    opponent: Literal["easy", "normal", "strong", "friend"]
    key: str = Field(min_length=1)
    past: str | None = Field(None, pattern=r"^[ -~]{1,64}$")
    """A finished match, whose opponent is the friend."""
    terms: terms_web.Changes = {}
    """How the terms differ from the player's own."""

    @model_validator(mode="after")
    def _names_one_opponent(self) -> Self:
        if self.past and self.opponent != "friend":
            raise ValueError('past goes only with the opponent "friend"')
        return self


class AcceptBody(BaseModel, strict=True):
    edition: int = 0


class _NotOpen(Exception):
    """A challenge is over, or is someone else's. The caller isn't told which."""


class LobbyRoutes:
    def __init__(
        self, lobby: Lobby, matches: Matches, tables: Tables, callers: Callers, signer: Signer, api: Api
    ) -> None:
        self._lobby, self._matches, self._tables = lobby, matches, tables
        self._callers, self._signer, self._api = callers, signer, api

    def register(self, site: Site) -> None:
        site.route("GET", "matches", self._give_list)
        site.route("POST", "matches", self._begin)
        site.route("GET", "invitations/{link}", self._give_invitation)
        site.route("POST", f"{_INVITATION_PATH}/accept", self._accept)
        site.route("POST", f"{_INVITATION_PATH}/cancel", self._cancel)
        site.route("POST", f"{_INVITATION_PATH}/share", self._share)
        site.gate.errors.own.append(_refusal_for)

    async def _give_list(self, call: Call) -> Json:
        t, user, now = call.t, call.user, self._tables.now()
        # In the order of a match's life, so that one that moves on meanwhile isn't missed.
        waiting = await self._lobby.calls.waiting(user.id, user.username)
        running = await self._matches.agenda(user.id)
        finished = await self._tables.finished(user.id, FINISHED_LISTED)
        recent = await self._lobby.calls.opponents_in(finished, user.id)
        level = await self._lobby.last_level(user.id, [*running, *finished])
        return {
            **lists.matches(t, running, finished, now),
            **challenges.new_match(t, await self._callers.profile(call)),
            "level": level,
            "challenges": [challenges.challenge(t, one, now) for one in waiting],
            "recent": challenges.recent(t, recent, waiting),
            "is_newcomer": not finished,
        }

    async def _begin(self, call: Call) -> Json:
        body = call.parsed(NewMatchBody)
        match_id = self._signer.id_for("app", call.user.id, body.key)
        terms = terms_web.changed((await self._callers.profile(call)).terms, body.terms)
        if not await self._lobby.exists(match_id):
            await self._callers.keep_pace(call, match_id)
        draft = Draft(match_id, await self._callers.player(call), terms)
        level = None if body.opponent == "friend" else body.opponent
        await self._lobby.begin(draft, level=level, past_id=body.past)
        return {"id": match_id}

    async def _give_invitation(self, call: Call) -> Json:
        user, match_id = call.user, call.request.match_info["link"]
        match = await self._lobby.calls.behind_link(match_id, user.id, user.username)
        is_newcomer = await self._tables.is_newcomer(user.id)
        return challenges.invitation(call.t, match, self._tables.now()) | {"is_newcomer": is_newcomer}

    async def _accept(self, call: Call) -> Json:
        edition, match = call.parsed(AcceptBody).edition, await self._challenge(call)
        await self._lobby.accept(match.id, await self._callers.player(call), call.user.username, edition)
        return {"id": match.id}

    async def _cancel(self, call: Call) -> Json:
        match = await self._challenge(call)
        await self._lobby.call_off(match.id, call.user.id, call.user.username)
        return {}

    async def _share(self, call: Call) -> Json:
        t, match = call.t, await self._challenge(call)
        offers.own_offer(match, call.user.id)
        if not offers.needs_link(match):
            raise Refused(Why.OLD_BUTTON)
        await self._callers.keep_pace(call)
        prepared = await sharing.prepare(
            self._api, call.user.id, t("Gin rummy"), challenges.message(t, match)
        )
        return {"prepared": prepared, "link": challenges.share_link(t, match)}

    async def _challenge(self, call: Call) -> MatchView:
        match = await self._lobby.calls.behind_link(*match_and_user(call), call.user.username)
        if match is None:
            raise _NotOpen
        return match


def _refusal_for(t: Locale, error: Exception) -> errors.Refusal | None:
    is_closed = isinstance(error, _NotOpen)
    return errors.Refusal(404, "not_found", t("This challenge is no longer open.")) if is_closed else None
