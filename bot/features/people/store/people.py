"""What players and chats have chosen in /settings, their usernames and bans, and where a group has moved."""

from collections.abc import Callable
from dataclasses import replace

from bot.durations import DAY
from bot.features.people.rules import zones
from bot.features.people.rules.players import Club, Profile
from bot.storage import keys
from bot.storage.codec import Codec
from bot.storage.store import Store

USERNAME_SECONDS = 30 * DAY

_PROFILES = Codec(Profile)

_ADMISSION = "return {redis.call('HEXISTS', KEYS[2], 'banned'), redis.call('HGET', KEYS[1], 'profile')}"
_SWAP = """
if (redis.call('HGET', KEYS[1], 'profile') or '') ~= ARGV[1] then return 0 end
redis.call('HSET', KEYS[1], 'profile', ARGV[2])
return 1
"""


def erasure_of(user_id: int) -> str:
    """The subject that exists while a person is being forgotten."""
    return f"forget:{user_id}"


class People:
    def __init__(self, store: Store) -> None:
        self._redis = store.redis
        self._bans = store.of(Bans)
        self._admission = store.redis.register_script(_ADMISSION)
        self._swap = store.redis.register_script(_SWAP)

    async def profile(self, user_id: int) -> Profile:
        text = await self._redis.hget(keys.of_user(user_id), "profile")
        return _profile(text, "a player's profile")

    async def profile_unless_banned(self, user_id: int) -> Profile | None:
        """Read the profile and the ban in one call, since the Mini App asks at each request."""
        is_banned, text = await self._admission([keys.of_user(user_id), keys.of_user(user_id, "ban")])
        return None if is_banned else _profile(text, "a player's profile")

    async def club(self, chat_id: int) -> Club:
        """A group, by any id that it has had."""
        stored = await self._redis.hgetall(keys.of_club(chat_id))
        is_banned = "banned" in stored
        if "first" in stored:
            chat_id = int(stored["first"])
            stored = await self._redis.hgetall(keys.of_club(chat_id))
        profile = _profile(stored.get("profile"), "a chat's profile")
        return Club(chat_id, int(stored.get("chat", chat_id)), profile, is_banned or "banned" in stored)

    async def change(self, owner: str, edit: Callable[[Profile], Profile]) -> tuple[Profile, Profile]:
        """Edit a profile, and return it before and after. If another change comes first, edit that one's."""
        key = keys.key(owner)
        while True:
            text = await self._redis.hget(key, "profile")
            after = edit(before := _profile(text, "a profile"))
            if after == before or await self._swap([key], [text or "", _PROFILES.dump(after)]):
                return before, after

    async def migrate(self, old_chat: int, new_chat: int) -> None:
        """Note that a group has become a supergroup. No keys move: the new id becomes an alias."""
        await self._redis.hset(keys.of_club(new_chat), "first", old_chat)
        await self._redis.hset(keys.of_club(old_chat), "chat", new_chat)

    async def username(self, user_id: int) -> str | None:
        username = str(await self._redis.get(keys.of_user(user_id, "username")) or "")
        return username if username and await self.last_holder(username) == user_id else None

    async def note_username(self, user_id: int, username: str | None, *, in_private: bool) -> None:
        """Keep the index of usernames fresh. Only the private chat adds a person to it."""
        name, own = (username or "").lower(), keys.of_user(user_id, "username")
        before = await self._redis.set(own, name, ex=USERNAME_SECONDS, xx=not in_private, get=True)
        if before and before != name:
            await self._release(str(before), user_id)
        if name and (in_private or before is not None):
            await self._redis.set(keys.key(keys.handle(name)), user_id, ex=USERNAME_SECONDS)

    async def last_holder(self, username: str) -> int | None:
        """Who was last seen with a username. It may have changed hands since."""
        user_id = await self._redis.get(keys.key(keys.handle(username)))
        return None if user_id is None else int(user_id)

    async def has_used_the_bot(self, user_id: int) -> bool:
        traces = (keys.of_user(user_id, part) for part in ("", "username", "history"))
        return bool(await self._redis.exists(*traces))

    async def is_being_erased(self, user_id: int) -> bool:
        return bool(await self._redis.exists(keys.key(erasure_of(user_id))))

    async def is_gone(self, user_id: int) -> bool:
        """Whether a person is banned or being erased, and so is to be left alone."""
        return await self.is_being_erased(user_id) or await self._bans.has(user_id)

    async def erase(self, user_id: int) -> None:
        """Delete the person's profile and username."""
        if username := await self._redis.get(keys.of_user(user_id, "username")):
            await self._release(str(username), user_id)
        await self._redis.delete(keys.of_user(user_id), keys.of_user(user_id, "username"))

    async def _release(self, username: str, user_id: int) -> None:
        if await self.last_holder(username) == user_id:
            await self._redis.delete(keys.key(keys.handle(username)))


class Bans:
    """Keeps a group's ban in its hash, which is read anyway, and a person's apart, to outlast /forget."""

    def __init__(self, store: Store) -> None:
        self._redis = store.redis

    async def since(self, chat_id: int) -> float | None:
        """When a ban began, in Unix time."""
        stored = await self._redis.hget(_ban_key(chat_id), "banned")
        return None if stored is None else float(stored)

    async def has(self, chat_id: int) -> bool:
        return await self._redis.hexists(_ban_key(chat_id), "banned")

    async def add(self, chat_id: int, now: float) -> bool:
        """Ban a person or a group. False if they were banned already."""
        return bool(await self._redis.hsetnx(_ban_key(chat_id), "banned", int(now)))

    async def remove(self, chat_id: int) -> bool:
        return bool(await self._redis.hdel(_ban_key(chat_id), "banned"))


def _profile(text: object, name: str) -> Profile:
    """Parse a profile. A zone that this system doesn't know gives way to the bot's."""
    profile = _PROFILES.load_or(Profile(), None if text is None else str(text), name)
    return replace(profile, zone=None) if profile.zone and not zones.known(profile.zone) else profile


def _ban_key(chat_id: int) -> str:
    return keys.of_user(chat_id, "ban") if chat_id > 0 else keys.of_club(chat_id)
