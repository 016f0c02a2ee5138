"""What an operator may look up. A match is given as an onlooker's view, and never with its key."""

from dataclasses import dataclass, replace

from bot.features.admin.store.counts import Counts
from bot.features.match.rules.record import Record
from bot.features.match.rules.view import MatchView, view
from bot.features.match.store.lists import Lists
from bot.features.match.store.records import Records
from bot.features.people.rules.players import Group, Player
from bot.features.people.store.people import Bans, People
from bot.storage import keys
from bot.storage.store import Store

LIVE, FINISHED = 15, 10
"""How many of the latest matches are listed."""


@dataclass(frozen=True, slots=True)
class Reach:
    """How a match's messages fare in one player's private chat."""

    is_closed: bool
    has_cards: bool
    is_banned: bool


@dataclass(frozen=True, slots=True)
class MatchFile:
    match: MatchView
    began_at: float | None
    waited: float
    """Seconds since the turn began or the challenge was made, in game time."""
    reach: tuple[Reach | None, ...]
    """By seat. None for the computer, and for someone who is forgotten."""


@dataclass(frozen=True, slots=True)
class ChatFile:
    """What is known of a person or a group."""

    id: int
    name: str
    live: list[MatchView]
    finished: list[MatchView]
    total: int
    """How many finished matches there are in all."""
    banned_at: float | None
    is_known: bool
    username: str | None = None
    is_closed: bool | None = None
    """Whether the private chat was closed to the bot, when their latest match wrote to it."""
    is_being_erased: bool = False
    former_id: int | None = None


class Inquiries:
    def __init__(self, store: Store) -> None:
        self._records = store.of(Records)
        self._lists = store.of(Lists)
        self._people = store.of(People)
        self._bans = store.of(Bans)
        self._counts = store.of(Counts)
        self._clock = store.clock

    async def match(self, match_id: str) -> MatchFile | None:
        if (record := await self._records.load(match_id)) is None:
            return None
        reach = [await self._reach(record, seat, player) for seat, player in enumerate(record.players)]
        waited = max(self._clock.now() - record.since, 0)
        return MatchFile(shown(record), await self._counts.began_at(match_id), waited, tuple(reach))

    async def chat(self, chat_id: int) -> ChatFile:
        return await (self._person(chat_id) if chat_id > 0 else self._group(chat_id))

    async def id_of(self, username: str) -> int | None:
        return await self._people.last_holder(username)

    async def _person(self, user_id: int) -> ChatFile:
        file = await self._file(user_id, keys.user(user_id))
        for match in file.live + file.finished:
            if (seat := match.seat_of(user_id)) is not None:
                state = await self._records.delivery_state(match.id, seat)
                file = replace(file, name=file.name or match.players[seat].name)
                if file.is_closed is None and (state.closed or state.board or state.dealt_at is not None):
                    file = replace(file, is_closed=state.closed)
        return replace(
            file,
            is_known=file.is_known or await self._people.has_used_the_bot(user_id),
            username=await self._people.username(user_id),
            is_being_erased=await self._people.is_being_erased(user_id),
        )

    async def _group(self, chat_id: int) -> ChatFile:
        club = await self._people.club(chat_id)
        file = await self._file(club.id, keys.club(club.id))
        titles = (one.venue.title for one in file.live + file.finished if isinstance(one.venue, Group))
        return replace(
            file,
            id=club.chat,
            name=next(titles, ""),
            banned_at=file.banned_at or await self._bans.since(club.chat),
            former_id=None if club.id == club.chat else club.id,
        )

    async def _file(self, chat_id: int, owner: str) -> ChatFile:
        live = [
            one for one in await self._records.readable(await self._lists.live(owner, LIVE)) if not one.ending
        ]
        finished = await self._records.readable(await self._lists.history(owner, FINISHED))
        return ChatFile(
            id=chat_id,
            name="",
            live=list(map(shown, reversed(live))),
            finished=list(map(shown, finished)),
            total=await self._lists.history_length(owner),
            banned_at=await self._bans.since(chat_id),
            is_known=bool(live or finished),
        )

    async def _reach(self, record: Record, seat: int, player: Player) -> Reach | None:
        if player.id is None:
            return None
        state = await self._records.delivery_state(record.id, seat)
        return Reach(state.closed, state.dealt_at is not None, await self._bans.has(player.id))


def shown(record: Record) -> MatchView:
    return replace(view(record), key=None, watched=None, ticket=None)
