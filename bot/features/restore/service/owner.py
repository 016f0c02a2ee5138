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
from bot.features.match.store.records import MATCH, Records
from bot.features.restore.store import keyspace
from bot.features.restore.store.keyspace import OWNER
from bot.features.tournament.store import TOURNAMENT, TournamentRecords
from bot.storage.queue import JobKind, Task
from bot.storage.store import Store

log = logging.getLogger(__name__)

_AT_ONCE = 32


async def claim(store: Store, bot_id: int, previous_bot_id: int | None) -> None:
    """Adopt data that has no owner, or that of the bot named as the previous. Raises `StartupError`."""
    owner = await keyspace.claim(store.redis, bot_id)
    if owner in (None, str(bot_id)):
        return
    if not owner.isdecimal():
        raise StartupError(f"{OWNER} in Redis is damaged: set it to the id of the bot that last ran here")
    if owner != str(previous_bot_id):
        raise StartupError(
            f"This data belongs to bot {owner}, and BOT_TOKEN is that of bot {bot_id}: check the token, "
            "or set another DATA_DIR or REDIS_URL. To move the matches to this bot on purpose, "
            f"stop the other and set PREVIOUS_BOT_ID={owner}"
        )
    log.warning("Taking the data over from bot %s", owner)
    try:
        await _forget_all_messages(store)
    except NewerFormat as error:
        raise StartupError(f"Can't take the data over: {error}") from None
    # Last, so that a takeover that is cut short begins again.
    await keyspace.claim(store.redis, bot_id, replaces=True)


async def _forget_all_messages(store: Store) -> None:
    """Drop every stored message id, even of a finished match: it may still owe a chat its last edit."""
    async for batch in store.of(Records).all_ids(_AT_ONCE):
        await asyncio.gather(*(_forget_messages(store, match_id) for match_id in batch))
    async for batch in store.of(TournamentRecords).all_ids(_AT_ONCE):
        for subject in map(TOURNAMENT.subject, batch):
            await keyspace.forget_messages(store.redis, subject)
            await store.queue.mark(Task(subject, JobKind.PUBLIC))


async def _forget_messages(store: Store, match_id: str) -> None:
    subject = MATCH.subject(match_id)
    await keyspace.forget_messages(store.redis, subject)
    with suppress(Damaged):  # no job acts on it
        record = await store.of(Records).load(match_id)
        if record and isinstance(record.venue, Inline):
            # No other message can stand in for an inline one, so the match goes on in private.
            await store.of(Records).commit(replace(record, venue=None), {})
        if record and not record.ending:
            for kind in keyspace.CHATS:
                await store.queue.mark(Task(subject, kind))
