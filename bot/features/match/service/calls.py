"""Who is told of a challenge in their private chat, and how often one person may have that done."""

from dataclasses import replace

from bot.features.match.rules.offers import open_offer
from bot.features.match.rules.record import Record
from bot.features.match.rules.refusals import MatchWhy
from bot.features.match.store.lists import Lists
from bot.features.match.store.records import Records
from bot.features.people.rules.players import Player
from bot.features.people.store.bans import Bans
from bot.features.people.store.people import People
from bot.refusals import Refused
from bot.storage import keys
from bot.storage.store import Store

MAX_UNANSWERED = 5
"""How many of a person's calls of the last day may have led to no match."""
MAX_RECENT = 3
_LOOKED_THROUGH = 20
"""How many finished matches are read for recent opponents."""


class Calls:
    def __init__(self, store: Store) -> None:
        self._store = store

    async def last_holder(self, username: str) -> int | None:
        """Who may be behind an @mention."""
        return await self._store.of(People).last_holder(username)

    async def check_invitee(self, draft: Record) -> None:
        """Refuses a challenge that names someone who is banned."""
        offer = open_offer(draft)
        user_id = (
            offer.invitee.id if offer.invitee else offer.username and await self.last_holder(offer.username)
        )
        if user_id and await self._store.of(Bans).has(user_id):
            raise Refused(MatchWhy.OPPONENT_GONE)

    async def place(self, draft: Record, friend: Player) -> Record:
        """The challenge as a call to this friend. Refuses if they may not be called."""
        people = self._store.of(People)
        assert friend.id is not None
        if await self._store.of(People).is_gone(friend.id) or not await people.has_used_the_bot(friend.id):
            raise Refused(MatchWhy.OPPONENT_GONE)
        friend = replace(friend, prefs=(await people.profile(friend.id)).prefs)
        if friend.prefs.muted:
            raise Refused(MatchWhy.CALLS_MUTED)
        caller = draft.players[0].id
        assert caller is not None
        if len(await people.calls(caller, self._store.clock.wall()) - {draft.id}) >= MAX_UNANSWERED:
            raise Refused(MatchWhy.TOO_MANY_CALLS)
        return replace(draft, offer=replace(open_offer(draft), invitee=friend, username=None, called=True))

    async def count(self, record: Record) -> None:
        """A call counts against its author from when it is stored until it is accepted."""
        caller = record.players[0].id
        if caller is not None and record.is_playing:
            await self._store.of(People).drop_call(caller, record.id)
        elif caller is not None and record.offer and record.offer.called:
            await self._store.of(People).note_call(caller, record.id, self._store.clock.wall())

    async def recent_opponents(self, user_id: int) -> dict[str, Player]:
        """Latest first, each by the id of the last match with them, which is all that a button need hold."""
        history = await self._store.of(Lists).history(keys.user(user_id), _LOOKED_THROUGH)
        found: dict[int, tuple[str, Player]] = {}
        for record in await self._store.of(Records).readable(history):
            for player in record.players:
                if player.id is not None and player.id != user_id:
                    found.setdefault(player.id, (record.id, player))
        latest = list(found.items())[:MAX_RECENT]
        return dict([one for friend, one in latest if not await self._store.of(People).is_gone(friend)])
