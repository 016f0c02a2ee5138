"""The page's requests that lead to a match: a new one, and the challenges that wait."""

from typing import Literal, Self

from pydantic import BaseModel, Field, model_validator

from bot.features.match.service.calls import Draft
from bot.features.match.service.lobby import Lobby
from bot.features.people.rules.names import person
from bot.features.people.service import Chats
from bot.features.terms import web as terms_web
from bot.registry import Registry
from bot.telegram.inbound.guards import Guards
from bot.telegram.inbound.routes import Pace
from bot.web import errors
from bot.web.gate import Call, Json
from bot.web.site import Site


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


class LobbyRoutes:
    def __init__(self, bot: Registry, lobby: Lobby, chats: Chats) -> None:
        self._signer, self._guards = bot.signer, bot.store.of(Guards)
        self._lobby, self._chats = lobby, chats

    def register(self, site: Site) -> None:
        site.route("POST", "matches", self._begin)

    async def _begin(self, call: Call) -> Json:
        body, user = call.parsed(NewMatchBody), call.user
        match_id, profile = self._signer.id_for("app", user.id, body.key), await self._chats.profile(user.id)
        terms = terms_web.changed(profile.terms, body.terms)
        if not await self._lobby.exists(match_id):
            await self._keep_pace(call, match_id)
        draft = Draft(match_id, person(user.id, user.names, profile.prefs), terms)
        level = None if body.opponent == "friend" else body.opponent
        await self._lobby.begin(draft, level=level, past_id=body.past)
        return {"id": match_id}

    async def _keep_pace(self, call: Call, match_id: str = "") -> None:
        """Allow as many as commands in a private chat, since each costs a call to Telegram."""
        _, limit = Pace.COMMAND.value
        if await self._guards.tally(self._signer.id_for("lobby", call.user.id), event=match_id) > limit:
            raise errors.TooFast
