"""What is kept of a person for their challenges: the name on inline ones, and the calls to friends."""

from bot.durations import DAY
from bot.features.people.rules.players import Player
from bot.storage import keys
from bot.storage.codec import Codec
from bot.storage.store import Store

_PLAYERS = Codec(Player)


class Challengers:
    def __init__(self, store: Store) -> None:
        self._redis = store.redis

    async def keep_author(self, user_id: int, author: Player, made: int) -> None:
        """Remember the name behind an inline challenge, which Telegram doesn't give with a press on it."""
        if not await self._redis.exists(keys.of_user(user_id, "author")):
            # Challenges from before a /forget must not get their author back.
            await self._redis.set(keys.of_user(user_id, "author_since"), made, ex=2 * DAY)
        await self._redis.set(keys.of_user(user_id, "author"), _PLAYERS.dump(author), ex=2 * DAY)

    async def author(self, user_id: int, made: float) -> Player | None:
        """Who made an inline challenge at that game time, unless they have been forgotten since."""
        text, since = await self._redis.mget(
            [keys.of_user(user_id, "author"), keys.of_user(user_id, "author_since")]
        )
        if text is None or made < int(since or 0):
            return None
        return _PLAYERS.load(str(text), "an inline challenge's author")

    async def drop_author(self, user_id: int) -> None:
        """End the person's inline challenges that no one has pressed."""
        await self._redis.delete(keys.of_user(user_id, "author"))

    async def calls(self, user_id: int, now: float) -> set[str]:
        """The challenges of the last day that this person had a friend called to, and no one accepted."""
        await self._redis.zremrangebyscore(keys.of_user(user_id, "calls"), 0, now - DAY)
        return set(map(str, await self._redis.zrange(keys.of_user(user_id, "calls"), 0, -1)))

    async def note_call(self, user_id: int, match_id: str, now: float) -> None:
        await self._redis.zadd(keys.of_user(user_id, "calls"), {match_id: now}, nx=True)
        await self._redis.expire(keys.of_user(user_id, "calls"), DAY)

    async def drop_call(self, user_id: int, match_id: str) -> None:
        await self._redis.zrem(keys.of_user(user_id, "calls"), match_id)

    async def erase(self, user_id: int) -> None:
        await self._redis.delete(
            *(keys.of_user(user_id, part) for part in ("calls", "author", "author_since"))
        )
