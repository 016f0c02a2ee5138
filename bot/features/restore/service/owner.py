"""Which bot the data belongs to.

Each bot numbers the messages of a private chat by itself, so to a second bot the stored ids name
other messages than those meant.
"""

import asyncio
import logging
from contextlib import suppress
from dataclasses import replace

from bot.errors import Damaged, NewerFormat, StartupError
from bot.features.match.rules.outline import Inline
from bot.features.match.store.deliveries import DELIVERY_STATES, SEATS
from bot.features.match.store.records import MATCH, Records
from bot.features.tournament.store import TOURNAMENT
from bot.storage import keys
from bot.storage.queue import JobKind, Task
from bot.storage.store import Store

log = logging.getLogger(__name__)

KEY = keys.key("owner")
_CHATS = (JobKind.PUBLIC, *SEATS)
_AT_ONCE = 32


async def claim(store: Store, bot_id: int, previous_bot_id: int | None) -> None:
    """Adopt data that has no owner, or that of the bot named as the previous. Raises `StartupError`."""
    owner = await store.redis.set(KEY, bot_id, nx=True, get=True)
    if owner in (None, str(bot_id)):
        return
    if not str(owner).isdecimal():
        raise StartupError(f"{KEY} in Redis is damaged: set it to the id of the bot that last ran here")
    if owner != str(previous_bot_id):
        raise StartupError(
            f"This data belongs to bot {owner!s}, and BOT_TOKEN is that of bot {bot_id}: check the token, "
            "or set another DATA_DIR or REDIS_URL. To move the matches to this bot on purpose, "
            f"stop the other and set PREVIOUS_BOT_ID={owner!s}"
        )
    log.warning("Taking the data over from bot %s", owner)
    try:
        await _forget_all_messages(store)
    except NewerFormat as error:
        raise StartupError(f"Can't take the data over: {error}") from None
    # Last, so that a takeover that is cut short begins again.
    await store.redis.set(KEY, bot_id)


async def _forget_all_messages(store: Store) -> None:
    """Of finished matches too: one may still owe a chat its last edit."""
    batch: list[str] = []
    async for key in store.redis.scan_iter("gin:{*}:match:*", count=1000, _type="hash"):
        batch.append(key.rpartition(":")[2])
        if len(batch) == _AT_ONCE:
            await asyncio.gather(*(_forget_messages(store, match_id) for match_id in batch))
            batch.clear()
    await asyncio.gather(*(_forget_messages(store, match_id) for match_id in batch))
    async for key in store.redis.scan_iter(f"gin:{{*}}:{TOURNAMENT.name}:*", count=1000, _type="hash"):
        subject = TOURNAMENT.subject(key.rpartition(":")[2])
        await _forget_boards(store, subject)
        await store.queue.mark(Task(subject, JobKind.PUBLIC))


async def _forget_boards(store: Store, subject: str) -> None:
    key, fields = keys.key(subject), [f"note:{kind}" for kind in _CHATS]
    for field, text in zip(fields, await store.redis.hmget(key, fields), strict=True):
        with suppress(Damaged):  # its next job starts it afresh
            state = text and DELIVERY_STATES.load(str(text), f"{field} of {subject}")
            if state and (state.board or state.litter):
                state.board, state.litter, state.drawn = None, None, ""
                await store.redis.hset(key, field, DELIVERY_STATES.dump(state))


async def _forget_messages(store: Store, match_id: str) -> None:
    subject = MATCH.subject(match_id)
    await _forget_boards(store, subject)
    with suppress(Damaged):  # no job acts on it
        record = await store.of(Records).load(match_id)
        if record and isinstance(record.venue, Inline):
            # No other message can stand in for an inline one, so the match goes on in private.
            await store.of(Records).commit(replace(record, venue=None), {})
        if record and not record.ending:
            for kind in _CHATS:
                await store.queue.mark(Task(subject, kind))
