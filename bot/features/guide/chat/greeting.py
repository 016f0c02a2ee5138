"""What the bot does when it is added to a chat, blocked, or let back in."""

from hashlib import sha256

from aiogram.types import ChatMemberUpdated

from bot.features.guide.chat import pages
from bot.features.match.service.matches import Matches
from bot.features.people.chat.context import Context
from bot.features.people.service import Chats
from bot.ids import short_id
from bot.storage.store import Store
from bot.telegram.inbound.guards import Guards

_OUTSIDE = ("left", "kicked")


async def status_changed(
    change: ChatMemberUpdated, context: Context, chats: Chats, matches: Matches, store: Store
) -> None:
    is_in = change.new_chat_member.status not in _OUTSIDE
    if context.in_private:
        await chats.note_reach(context.user.id, is_open=is_in)
    elif is_in and context.club and change.chat.type != "channel":
        await chats.catch_up_group(context.club.id)
        if change.old_chat_member.status in _OUTSIDE and not await matches.has_live(context.owner):
            await greet_once(context, store)


async def greet_once(context: Context, store: Store) -> None:
    """The link that adds the bot also sends /start, and sends only that if the bot is there already."""
    digest = short_id(sha256(f"greeting {context.owner}".encode()).digest())
    if await store.of(Guards).tally(digest) == 1:
        context.say(pages.group_greeting(context.t, context.local.terms.rules))
