"""Getting a match started: challenges, their terms, rematches, and the limits on them."""

import asyncio
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from weakref import WeakValueDictionary

from bot.ai import LEVELS
from bot.features.match.rules import offers, turns
from bot.features.match.rules.alarms import CHALLENGE_SECONDS
from bot.features.match.rules.outline import Ending, LastMatch, Offer, Outline
from bot.features.match.rules.record import Record
from bot.features.match.rules.refusals import MatchWhy
from bot.features.match.rules.view import MatchView, view
from bot.features.match.service.calls import Draft, Invitations
from bot.features.match.service.labels import labelling
from bot.features.match.service.ledger import Ledger
from bot.features.match.service.match_records import Change, MatchRecords, new_seed
from bot.features.match.service.matches import DOUBLE_TAP_SECONDS
from bot.features.match.service.tables import MAX_SERIES
from bot.features.match.store.challengers import Challengers
from bot.features.match.store.levels import Levels
from bot.features.match.store.presence import MatchSeat, Presences
from bot.features.match.store.records import Records
from bot.features.people.rules.players import Group, Player
from bot.features.people.store.people import Bans, People
from bot.features.people.store.roster import Roster
from bot.features.terms.rules import Terms
from bot.ids import id_from
from bot.refusals import Refused, Why
from bot.storage import keys
from bot.storage.store import Store

MAX_RUNNING = 10
MAX_OPEN = 3
MAX_ASIDE = 10
"""Invitations that their author has turned from. They take no place under `MAX_OPEN`."""


Edit = Callable[[Terms], Terms]


def _in_place_of(invitation: Record) -> Draft:
    """What an invitation's author starts instead. It has one id, whichever button a second tap hits."""
    return Draft(id_from(f"{invitation.id} instead"), invitation.players[0], invitation.terms)


def _against_computer(level: str, record: Record, seed: str, now: float) -> Record:
    """Begin a draft. One that has been stored stays as it is."""
    return record if record.rev else offers.play_computer(record, record.players[0].id, level, seed, now)


def _with_mark(decide: Change, mark: int, before: Record) -> Record:
    after = decide(before)
    return replace(after, mark=mark) if after.is_playing and before.is_open else after


class Lobby:
    def __init__(self, store: Store, matches: MatchRecords, ledger: Ledger) -> None:
        self.calls = Invitations(store)
        self._matches = matches
        self._ledger = ledger
        self._clock = store.clock
        self._records, self._presences = store.of(Records), store.of(Presences)
        self._people, self._bans, self._roster = store.of(People), store.of(Bans), store.of(Roster)
        self._challengers, self._levels = store.of(Challengers), store.of(Levels)
        self._locks: WeakValueDictionary[int | None, asyncio.Lock] = WeakValueDictionary()

    async def begin(self, draft: Draft, *, level: str | None = None, past_id: str | None = None) -> None:
        """Play the computer at a level, call the opponent of a past match, or else make an invitation.

        An id that has been used changes nothing, and is never refused.
        """
        async with self._one_at_a_time(draft.author):
            if await self._records.is_taken(draft.id):
                return
            try:
                if level:
                    await self._start(draft.id, partial(_against_computer, level), draft)
                elif past_id:
                    friend = await self.calls.past_opponent(past_id, draft.author.id)
                    await self.challenge(await self.calls.place(draft, friend))
                else:
                    await self.challenge(draft)
            except Refused:
                if not await self._records.is_taken(draft.id):  # as another replica may just have done
                    raise

    async def challenge(self, draft: Draft, friend: Player | None = None) -> None:
        """Store a challenge, and call `friend` to it if they may be. The same one again changes nothing."""
        await self.calls.check_invitee(draft.offer)
        if friend:
            with suppress(Refused):
                draft = await self.calls.place(draft, friend)
        await self._change(draft.id, lambda record: record, draft)

    async def challenge_once(self, draft: Draft) -> None:
        """Store a button's challenge, unless the first tap of a double tap has just stored its like."""
        now = self._clock.now()
        for record in await self._open_challenges(draft.author):
            is_fresh = now - record.since < DOUBLE_TAP_SECONDS
            if is_fresh and (record.venue, record.offer) == (draft.venue, draft.offer):
                return
        await self.challenge(draft)

    async def note_inline_author(self, user_id: int, author: Player) -> int:
        """Keep the name of someone who is offered inline challenges. Returns the game time to date them."""
        made = int(self._clock.now())
        await self._challengers.keep_author(user_id, author, made)
        return made

    async def inline_author(self, user_id: int, made: int) -> Player | None:
        """The author of an inline challenge. None if it has expired, or they asked to be forgotten."""
        author = await self._challengers.author(user_id, made)
        is_expired = self._clock.now() >= made + CHALLENGE_SECONDS
        if author is None or is_expired or await self._people.is_being_erased(user_id):
            return None
        return replace(author, prefs=(await self._people.profile(user_id)).prefs)

    async def last_level(self, user_id: int, latest: Iterable[Outline]) -> str:
        """The level that a player last chose. If none is noted, their `latest` matches may tell."""
        played = (one.players[1].level for one in latest if not one.origin.contest)
        return await self._levels.last(user_id) or next(filter(None, played), LEVELS[0])

    async def exists(self, match_id: str) -> bool:
        return await self._records.load(match_id) is not None

    async def call_again(self, match_id: str, user_id: int, past_id: str) -> None:
        """From an invitation, challenge the opponent of a past match in private."""
        invitation = await self._matches.get(match_id)
        offers.own_offer(invitation, user_id)
        if not offers.is_invitation(invitation) or not await self.exists(past_id):
            raise Refused(Why.OLD_BUTTON)
        friend = await self.calls.past_opponent(past_id, user_id)
        draft = _in_place_of(invitation)
        if not await self._records.is_taken(draft.id):
            draft = await self.calls.place(draft, friend)
        await self._change(draft.id, lambda record: record, draft, besides=match_id)
        await self._set_aside(invitation)

    async def drop_call(self, match_id: str) -> None:
        with suppress(Refused):
            await self._matches.change(match_id, offers.drop_call)

    async def accept(
        self, match_id: str, player: Player, username: str | None, edition: int, draft: Draft | None = None
    ) -> None:
        """Accept a challenge, which begins the match. A second tap changes nothing."""

        def decide(record: Record, seed: str, now: float) -> Record:
            if record.is_playing and record.players[1].id == player.id:
                return record
            return offers.accept(record, player, username, edition, seed, now)

        async with self._one_at_a_time(player):
            await self._start(match_id, decide, draft)

    async def play_computer(self, match_id: str, user_id: int, level: str) -> MatchView:
        """Play the computer on a challenge's terms. A second tap changes nothing.

        An invitation outlives this, as its link may be with a friend.
        """

        def decide(record: Record, seed: str, now: float) -> Record:
            if record.against_computer and record.players[0].id == user_id:
                if record.ending:
                    raise Refused(MatchWhy.MATCH_OVER)
                return record
            return offers.play_computer(record, user_id, level, seed, now)

        invitation = await self._records.load(match_id)
        if invitation is None or not offers.is_invitation(invitation):
            return view(await self._start(match_id, decide, None))
        offers.own_offer(invitation, user_id)
        draft = _in_place_of(invitation)
        match = await self._start(draft.id, decide, draft)
        await self._set_aside(invitation)
        return view(match)

    async def amend(
        self, match_id: str, user_id: int, edit: Edit, page: str, draft: Draft | None = None
    ) -> None:
        """Change a challenge's terms, and turn its rules menu to a page."""
        await self._change(match_id, lambda old: offers.amend(old, user_id, edit(old.terms), page), draft)

    async def call_off(
        self, match_id: str, user_id: int, username: str | None, draft: Draft | None = None
    ) -> None:
        await self._change(match_id, lambda record: offers.call_off(record, user_id, username), draft)

    async def remove(self, match_id: str, club_id: int) -> None:
        await self._change(match_id, lambda record: offers.remove(record, club_id), None)

    async def call_off_all(self, user_id: int) -> None:
        for record in await self._matches.live(keys.user(user_id)):
            if record.is_open and record.players[0].id == user_id:
                with suppress(Refused):
                    await self.call_off(record.id, user_id, None)

    async def withdraw(self, match_id: str) -> None:
        """Cancel a challenge that no one can see."""
        await self._matches.change(
            match_id, lambda record: replace(record, ending=Ending.CANCELLED) if record.is_open else record
        )

    async def rematch(self, match_id: str, user_id: int, player: Player) -> MatchView:
        """Offer a rematch, or start the one that the opponent has offered."""
        last = await self._matches.get(match_id)
        opponent = last.players[1 - turns.seat_in(last, user_id)]
        if not last.ending:
            raise Refused(MatchWhy.NOT_OVER_YET)
        if not last.origin.rematch:
            raise Refused(Why.OLD_BUTTON)
        if opponent.id is not None:
            if await self._people.is_gone(opponent.id):
                raise Refused(MatchWhy.OPPONENT_GONE)
            opponent = replace(opponent, prefs=(await self._people.profile(opponent.id)).prefs)
        elif not opponent.level:
            raise Refused(MatchWhy.OPPONENT_GONE)
        # An inline message keeps its own match's score and seed, so that rematch is played in private.
        venue = last.venue if isinstance(last.venue, Group) else None
        if venue and (await self._people.club(venue.club)).is_banned:
            venue = None

        about = LastMatch(last.mark, last.sheet.scores, turns.seat_in(last, user_id))
        offer = Offer(opponent, rematch=True, follows=last.id, last=about)
        # Each id follows from the one before, so both players' presses, on any button of the series,
        # meet at the first record that isn't over.
        for _ in range(MAX_SERIES):
            previous, match_id = await self._records.load(match_id), id_from(match_id)
            draft = Draft(match_id, player, last.terms, venue, offer)
            try:
                # One offer goes with each match. To insist after it has come to nothing is a call.
                insists = previous is None or not previous.is_finished
                if insists and opponent.id and not await self._records.is_taken(match_id):
                    draft = await self.calls.place(draft, opponent)
                async with self._one_at_a_time(player):
                    return view(await self._offer_or_accept(draft, opponent.level))
            except Refused as refusal:
                if refusal.why is not MatchWhy.GONE:
                    raise
        raise Refused(Why.OLD_BUTTON)

    async def is_at_last_result(self, rematch: Outline, user_id: int | None) -> bool:
        """Whether the player has the match before it open in the Mini App, which tells of the rematch."""
        if user_id is None or not (rematch.offer and rematch.offer.follows):
            return False
        for last in await self._records.readable([rematch.offer.follows]):
            if (seat := last.seat_of(user_id)) is not None:
                return await self._presences.has(MatchSeat(last.id, seat), self._clock.wall())
        return False

    def _one_at_a_time(self, player: Player) -> asyncio.Lock:
        """A chat's updates come one at a time. Requests don't, and would all find room under a limit."""
        return self._locks.setdefault(player.id, asyncio.Lock())

    async def _set_aside(self, invitation: Record) -> None:
        with suppress(Refused):
            await self._matches.change(invitation.id, offers.set_aside)
            aside = await self._open_challenges(invitation.players[0], aside=True)
            for record in aside[:-MAX_ASIDE]:
                await self.withdraw(record.id)

    async def _open_challenges(self, author: Player, *, aside: bool = False) -> list[Record]:
        assert author.id is not None
        live = await self._matches.live(keys.user(author.id))
        return [
            one for one in live if one.offer and one.offer.aside == aside and one.players[0].id == author.id
        ]

    async def _offer_or_accept(self, draft: Draft, level: str | None) -> Record:
        player = draft.author

        def decide(record: Record, seed: str, now: float) -> Record:
            if record.ending:
                raise Refused(MatchWhy.GONE)
            if record.is_playing:
                if not record.played and now - min(record.pressed) < DOUBLE_TAP_SECONDS:
                    return record
                raise Refused(MatchWhy.REMATCH_RUNNING)
            if not record.rev:  # it is the draft, which has never been stored
                return _against_computer(level, record, seed, now) if level else record
            if record.players[0].id == player.id:
                raise Refused(MatchWhy.REMATCH_OFFERED)
            return offers.accept(record, player, None, 0, seed, now)

        return await self._start(draft.id, decide, draft)

    async def _start(
        self, match_id: str, decide: Callable[[Record, str, float], Record], draft: Draft | None
    ) -> Record:
        """Make a change that may begin the match, and so is given a new seed and the time."""
        seed, now = new_seed(), self._clock.now()
        return await self._change(match_id, lambda record: decide(record, seed, now), draft)

    async def _change(self, match_id: str, decide: Change, new: Draft | None, besides: str = "") -> Record:
        """Change a challenge if the players have room for it. `besides` is one about to give up its place."""
        now = self._clock.now()
        draft = new and Record(
            id=new.id, terms=new.terms, players=(new.author,), venue=new.venue, offer=new.offer, since=now
        )
        before = await self._records.load(match_id) or draft
        if before is None:
            raise Refused(MatchWhy.GONE)
        after, is_silent = decide(before), False
        if after.is_open and before is draft:
            await self._check_room(after.players[0], is_asking=True)
            if sum(one.id != besides for one in await self._open_challenges(after.players[0])) >= MAX_OPEN:
                raise Refused(MatchWhy.TOO_MANY_CHALLENGES)
        elif after.is_playing and before.is_open:
            await self._check_room(after.players[1], is_asking=True)
            await self._check_room(after.players[0], is_asking=after.against_computer)
            is_silent = await self.is_at_last_result(before, before.players[0].id)
            decide = partial(_with_mark, decide, await self._matches.free_mark(after))
        if before is draft or (after.is_playing and before.is_open):
            decide = await labelling(self._roster, after, decide)
        record = await self._matches.change(match_id, decide, draft=draft, is_silent=is_silent)
        if before is draft or record.is_playing:
            await self._ledger.enlist_early(record)
            await self.calls.count(record)
        if before.is_open and (user_id := record.players[0].id) and (level := record.players[-1].level):
            await self._levels.note(user_id, level)
        return record

    async def _check_room(self, player: Player, *, is_asking: bool) -> None:
        """Refuse if a player can't have one more match, in words for them or else for their opponent."""
        if player.id is None:
            return
        if await self._people.is_being_erased(player.id):
            raise Refused(Why.BEING_ERASED if is_asking else MatchWhy.OPPONENT_GONE)
        if await self._bans.has(player.id):
            raise Refused(MatchWhy.OPPONENT_GONE)
        live = await self._matches.live(keys.user(player.id))
        if sum(record.is_playing for record in live) >= MAX_RUNNING:
            raise Refused(MatchWhy.TOO_MANY_MATCHES if is_asking else MatchWhy.OPPONENT_HAS_TOO_MANY_MATCHES)
