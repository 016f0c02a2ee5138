"""Who is shown a challenge or told of it in private, and how often one person may have others told."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from bot.features.match.rules import offers
from bot.features.match.rules.alarms import CHALLENGE_SECONDS
from bot.features.match.rules.outline import Inline, Offer, Outline
from bot.features.match.rules.record import Record
from bot.features.match.rules.refusals import MatchWhy
from bot.features.match.rules.view import MatchView, view
from bot.features.match.store.challengers import Challengers
from bot.features.match.store.lists import Lists
from bot.features.match.store.records import Records
from bot.features.people.rules.players import Group, Player
from bot.features.people.store.people import Bans, People
from bot.features.people.store.roster import Roster
from bot.features.terms.rules import Terms
from bot.refusals import Refused, Why
from bot.storage import keys
from bot.storage.store import Store

MAX_UNANSWERED = 5
"""How many of a person's calls of the last day may have led to no match."""
MAX_RECENT = 3
_LOOKED_THROUGH = 20
"""How many finished matches are read for recent opponents."""


class Draft(NamedTuple):
    """A challenge that isn't stored yet."""

    id: str
    author: Player
    terms: Terms
    venue: Group | Inline | None = None
    offer: Offer = Offer()


class Invitations:
    def __init__(self, store: Store) -> None:
        self._clock = store.clock
        self._people, self._bans, self._challengers = store.of(People), store.of(Bans), store.of(Challengers)
        self._records, self._lists, self._roster = store.of(Records), store.of(Lists), store.of(Roster)

    async def waiting(self, user_id: int, username: str | None) -> list[MatchView]:
        """The open challenges that a player has made or is named in, oldest first, with their deadlines."""
        records = await self._records.readable(await self._lists.live(keys.user(user_id)))
        mentioned = await self._lists.live(keys.handle(username)) if username else []
        for record in await self._records.readable(mentioned):
            # Anyone can write any @mention, so it counts only in a group where the player has played.
            if record.club in await self._roster.clubs_of(user_id):
                records.append(record)
        return [
            self._view(one, user_id)
            for one in records
            if one.offer and not (one.ending or one.offer.aside) and one.names(user_id, username)
        ]

    async def behind_link(self, match_id: str, user_id: int, username: str | None) -> MatchView | None:
        """The open challenge, or their own match, that an invitation's link leads this person to."""
        record = await self._records.load(match_id)
        return self._view(record, user_id) if record and offers.is_shown(record, user_id, username) else None

    async def last_holder(self, username: str) -> int | None:
        """Who may be behind an @mention."""
        return await self._people.last_holder(username)

    async def check_invitee(self, offer: Offer) -> None:
        """Refuse a challenge that names someone who is banned."""
        invitee, username = offer.invitee, offer.username
        user_id = invitee.id if invitee else username and await self.last_holder(username)
        if user_id and await self._bans.has(user_id):
            raise Refused(MatchWhy.OPPONENT_GONE)

    async def place(self, draft: Draft, friend: Player) -> Draft:
        """Turn a challenge into a call to this friend. Refuses if they may not be called."""
        assert friend.id is not None
        if await self._people.is_gone(friend.id) or not await self._people.has_used_the_bot(friend.id):
            raise Refused(MatchWhy.OPPONENT_GONE)
        friend = replace(friend, prefs=(await self._people.profile(friend.id)).prefs)
        if friend.prefs.muted:
            raise Refused(MatchWhy.CALLS_MUTED)
        caller = draft.author.id
        assert caller is not None
        if len(await self._challengers.calls(caller, self._clock.wall()) - {draft.id}) >= MAX_UNANSWERED:
            raise Refused(MatchWhy.TOO_MANY_CALLS)
        return draft._replace(offer=replace(draft.offer, invitee=friend, username=None, called=True))

    async def count(self, record: Record) -> None:
        """Count a call against its author, from when it is stored until it is accepted."""
        caller = record.players[0].id
        if caller is not None and record.is_playing:
            await self._challengers.drop_call(caller, record.id)
        elif caller is not None and record.offer and record.offer.called:
            await self._challengers.note_call(caller, record.id, self._clock.wall())

    async def past_opponent(self, match_id: str, user_id: int | None) -> Player:
        """The person whom a player met in a finished match."""
        past = await self._records.load(match_id)
        if past is None or user_id is None or (seat := past.seat_of(user_id)) is None:
            raise Refused(MatchWhy.NOT_YOUR_MATCH)
        if not past.is_finished:
            raise Refused(Why.OLD_BUTTON)
        if (friend := past.players[1 - seat]).id is None:
            raise Refused(MatchWhy.OPPONENT_GONE)
        return friend

    async def recent_opponents(self, user_id: int) -> dict[str, Player]:
        """A player's last opponents, latest first, each by the id of their last match, for a button."""
        history = await self._lists.history(keys.user(user_id), _LOOKED_THROUGH)
        return await self.opponents_in(await self._records.readable(history), user_id)

    async def opponents_in(self, finished: Iterable[Outline], user_id: int) -> dict[str, Player]:
        """The same, from a player's last matches that are at hand."""
        found: dict[int, tuple[str, Player]] = {}
        for match in finished:
            for player in match.players:
                if player.id is not None and player.id != user_id:
                    found.setdefault(player.id, (match.id, player))
        latest = list(found.items())[:MAX_RECENT]
        return dict([one for friend, one in latest if not await self._people.is_gone(friend)])

    def _view(self, record: Record, user_id: int) -> MatchView:
        deadline = self._clock.wall_at(record.since + CHALLENGE_SECONDS) if record.is_open else None
        return replace(view(record, record.seat_of(user_id)), deadline=deadline)
