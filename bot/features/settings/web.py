"""The Mini App's routes for a player's preferences and words."""

from contextlib import suppress
from dataclasses import replace
from typing import Literal

from aiohttp import web
from pydantic import BaseModel

from bot.features.people.rules.players import Look, Prefs
from bot.features.people.service import Chats
from bot.features.settings.service import Preferences
from bot.web import errors
from bot.web.gate import Call, Json, respond
from bot.web.site import Site
from bot.web.texts import texts


class PrefsBody(BaseModel, strict=True):
    look: Look | None = None
    order: Literal["pairs", "rank", "suit"] | None = None
    language: Literal["ru", "en"] | None = None


class SettingsRoutes:
    def __init__(self, site: Site, chats: Chats, preferences: Preferences) -> None:
        self._gate = site.gate
        self._chats = chats
        self._preferences = preferences
        site.open_route("texts", self.texts)
        site.route("GET", "prefs", self.prefs)
        site.route("POST", "prefs", self.save_prefs)

    async def texts(self, request: web.Request) -> web.Response:
        """Give the page its words. Open to anyone, since it needs them to say that it has been refused."""
        language = request.query.get("language", "").partition("-")[0].lower()
        with suppress(errors.Unauthorized, errors.Expired, errors.TooFast):
            if prefs := await self._preferences.prefs_if_available(self._gate.sender_of(request).id):
                language = prefs.language or self._gate.locales.default.language
        return respond(texts(self._gate.locales.of(language)))

    async def prefs(self, call: Call) -> Json:
        return self._shown((await self._chats.profile(call.user.id)).prefs)

    async def save_prefs(self, call: Call) -> Json:
        body, prefs = call.parsed(PrefsBody), (await self._chats.profile(call.user.id)).prefs
        prefs = replace(prefs, look=body.look or prefs.look, language=body.language or prefs.language)
        if body.order:
            prefs = replace(prefs, by_rank=body.order == "rank", by_suit=body.order == "suit")
        await self._preferences.save(call.user.id, prefs=prefs)
        return self._shown(prefs)

    def _shown(self, prefs: Prefs) -> Json:
        language = self._gate.locales.of(prefs.language).language
        return {"look": prefs.look, "order": prefs.order, "language": language}
