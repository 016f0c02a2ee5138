"""Who a request of the Mini App is from, and their pace: what `Context` and the middleware are to a chat."""

from bot.features.people.rules.names import person
from bot.features.people.rules.players import Player, Profile
from bot.features.people.service import Chats
from bot.telegram.inbound.guards import Guards
from bot.telegram.inbound.routes import Pace
from bot.telegram.signer import Signer
from bot.web.errors import TooFast
from bot.web.gate import Call


class Callers:
    def __init__(self, chats: Chats, guards: Guards, signer: Signer) -> None:
        self._chats = chats
        self._guards = guards
        self._signer = signer

    async def profile(self, call: Call) -> Profile:
        return await self._chats.profile(call.user.id)

    async def player(self, call: Call) -> Player:
        """Also keeps a known username fresh, so that one who plays only in the app can be called by it."""
        await self._chats.refresh_username(call.user.id, call.user.username)
        return person(call.user.id, call.user.names, (await self.profile(call)).prefs)

    async def keep_pace(self, call: Call, event: str = "") -> None:
        """Count a request that may cost a call to Telegram, but no retry of the same `event`.

        A player may make as many as commands in their private chat. Raises `TooFast`.
        """
        _, limit = Pace.COMMAND.value
        if await self._guards.tally(self._signer.id_for("app pace", call.user.id), event=event) > limit:
            raise TooFast
