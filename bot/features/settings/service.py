"""Saving what a player or a group has chosen, from either front end."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from bot.features.match.service.matches import Matches
from bot.features.people.rules.players import Prefs, Profile
from bot.features.people.service import Chats
from bot.features.people.store.people import People
from bot.features.terms.rules import Terms
from bot.refusals import Refused, Why
from bot.storage import keys
from bot.storage.redis.connection import UNAVAILABLE
from bot.storage.store import Store


class Preferences:
    def __init__(self, store: Store, chats: Chats, matches: Matches) -> None:
        self.on_language: list[Callable[[int, str | None], None]] = []
        """Given a chat's present id and its new language."""
        self._people = store.of(People)
        self._chats = chats
        self._matches = matches

    async def prefs_if_available(self, user_id: int) -> Prefs | None:
        """A person's preferences, or None while Redis is away."""
        with suppress(*UNAVAILABLE):
            return (await self._people.profile(user_id)).prefs
        return None

    async def change_prefs(self, chat_id: int, edit: Callable[[Prefs], Prefs]) -> Profile:
        after = await self._change(chat_id, lambda profile: replace(profile, prefs=edit(profile.prefs)))
        await (
            self._chats.catch_up_group(chat_id)
            if chat_id < 0
            else self._matches.restyle(chat_id, after.prefs)
        )
        return after

    async def change_terms(self, chat_id: int, edit: Callable[[Terms], Terms]) -> Profile:
        return await self._change(chat_id, lambda profile: replace(profile, terms=edit(profile.terms)))

    async def set_zone(self, club_id: int, zone: str) -> Profile:
        after = await self._change(club_id, lambda profile: replace(profile, zone=zone))
        await self._chats.catch_up_group(club_id)
        return after

    async def set_season_post(self, club_id: int, *, is_on: bool) -> Profile:
        return await self._change(club_id, lambda profile: replace(profile, season_post=is_on))

    async def _change(self, chat_id: int, edit: Callable[[Profile], Profile]) -> Profile:
        """Change a person's choices, or a group's by its first id. The caller checks the right to do so."""
        club = await self._people.club(chat_id) if chat_id < 0 else None
        if club is None and await self._people.is_being_erased(chat_id):
            raise Refused(Why.BEING_ERASED)
        before, after = await self._people.change(keys.club(chat_id) if club else keys.user(chat_id), edit)
        for listener in self.on_language if after.prefs.language != before.prefs.language else ():
            listener(club.chat if club else chat_id, after.prefs.language)
        return after
