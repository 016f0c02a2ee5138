"""The Mini App's routes for a player's preferences and words."""

from contextlib import suppress
from dataclasses import replace
from typing import Literal

from aiohttp import web
from pydantic import BaseModel

from bot.features.match.service.tables import Tables
from bot.features.people.rules.players import Look
from bot.features.people.web import Callers
from bot.features.settings.service import Preferences
from bot.features.terms import web as terms_web
from bot.web import errors
from bot.web.gate import Call, Json, respond
from bot.web.site import Site
from bot.web.texts import texts


class PrefsBody(BaseModel, strict=True):
    look: Look | None = None
    order: Literal["pairs", "rank", "suit"] | None = None
    language: Literal["ru", "en"] | None = None
    two_taps: bool | None = None
    soundless: bool | None = None
    muted: bool | None = None


def register(site: Site, callers: Callers, tables: Tables, preferences: Preferences) -> None:
    locales = site.gate.locales

    async def give_texts(request: web.Request) -> web.Response:
        """Give the page its words. Open to anyone, since it needs them to say that it has been refused."""
        language = request.query.get("language", "").partition("-")[0].lower()
        with suppress(errors.Unauthorized, errors.Expired, errors.TooFast):
            if prefs := await preferences.prefs_if_available(site.gate.sender_of(request).id):
                language = prefs.language or locales.default.language
        return respond(texts(locales.of(language)))

    async def give_prefs(call: Call) -> Json:
        prefs = (await callers.profile(call)).prefs
        return {
            "look": prefs.look,
            "order": prefs.order,
            "language": locales.of(prefs.language).language,
            "two_taps": prefs.two_taps,
            "soundless": prefs.soundless,
            "muted": prefs.muted,
            # Here, and not in a table, which would then cost a read for each push.
            "is_newcomer": await tables.is_newcomer(call.user.id),
        }

    async def save_prefs(call: Call) -> Json:
        body = call.parsed(PrefsBody)
        changes = body.model_dump(exclude={"order"}, exclude_none=True)
        if body.order:
            changes |= {"by_rank": body.order == "rank", "by_suit": body.order == "suit"}
        await preferences.change_prefs(call.user.id, lambda prefs: replace(prefs, **changes))
        return await give_prefs(call)

    async def give_terms(call: Call) -> Json:
        return terms_web.menu(call.t, (await callers.profile(call)).terms)

    async def save_terms(call: Call) -> Json:
        changes = call.parsed(terms_web.ChangesBody).root
        await preferences.change_terms(call.user.id, lambda terms: terms_web.changed(terms, changes))
        return await give_terms(call)

    site.route("GET", "terms", give_terms)
    site.route("POST", "terms", save_terms)
    site.open_route("texts", give_texts)
    site.route("GET", "prefs", give_prefs)
    site.route("POST", "prefs", save_prefs)
