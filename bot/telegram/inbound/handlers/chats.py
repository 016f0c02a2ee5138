"""What happens to the chats that the bot is in, and whatever no other handler takes."""

from hashlib import sha256

from aiogram.types import ChatMemberUpdated, Message

from bot.match.refusals import Refused, Why
from bot.service.lobby import short_id
from bot.service.matches import Matches
from bot.service.tournaments import Tournaments
from bot.store.store import Store
from bot.telegram.inbound.context import Context
from bot.telegram.inbound.handlers.routes import Routes
from bot.telegram.inbound.middleware import DESPITE_BAN, PACE, Pace
from bot.telegram.ui import guide
from bot.telegram.ui.screen import Screen

_OUTSIDE = ("left", "kicked")


def register(routes: Routes) -> None:
    router = routes.router
    router.my_chat_member.register(status_changed, flags={DESPITE_BAN: True})
    router.message.register(migrated, _is_migration, flags={DESPITE_BAN: True})
    router.message.register(topic_reopened, _is_reopening, flags={DESPITE_BAN: True})
    routes.other_commands(unknown_command)
    router.message.register(not_understood, _is_private_talk, flags={PACE: Pace.COMMAND})
    router.message.register(ignore, _is_private)
    router.callback_query.register(unknown_button)


async def status_changed(
    change: ChatMemberUpdated,
    context: Context,
    matches: Matches,
    store: Store | None = None,
    tournaments: Tournaments | None = None,
) -> None:
    if tournaments and context.in_private:
        await tournaments.note_reach(context.user.id, change.new_chat_member.status not in _OUTSIDE)
    if change.new_chat_member.status in _OUTSIDE or change.chat.type == "channel":
        return
    if context.club is None:
        await matches.catch_up(context.user.id)
        return
    await matches.catch_up_club(context.club.id)
    if change.old_chat_member.status in _OUTSIDE and not await matches.live(context.owner):
        await greet_once(context, store)


async def greet_once(context: Context, store: Store | None) -> None:
    """The link that adds the bot also sends /start, and sends only that if the bot is there already."""
    digest = short_id(sha256(f"greeting {context.owner}".encode()).digest())
    if store is None or await store.guards.tally(digest) == 1:
        context.say(guide.group_greeting(context.t, context.local.terms.rules))


async def migrated(message: Message, store: Store, matches: Matches) -> None:
    old = message.migrate_from_chat_id or message.chat.id
    await store.people.migrate(old, message.migrate_to_chat_id or message.chat.id)
    await matches.catch_up_club(old)


async def topic_reopened(_: object, context: Context, matches: Matches) -> None:
    if context.club:
        await matches.catch_up_club(context.club.id)


async def unknown_command(_: object, context: Context) -> None:
    t = context.t
    context.say(
        Screen(
            t(
                "I don't know that command. {play} starts a match, and {help} lists the rest.",
                play=t.command("play", in_group=context.in_group),
                help=t.command("help", in_group=context.in_group),
            )
        )
    )


async def not_understood(_: object, context: Context) -> None:
    t = context.t
    context.say(
        Screen(
            t(
                "I understand only buttons and commands. /play starts a match, /hand shows your cards, "
                "/help lists the rest."
            )
        )
    )


async def ignore(_: object) -> None:
    """A sticker or a photo gets no reply. It is taken so that the middleware sees it bury the table."""


async def unknown_button(_: object) -> None:
    raise Refused(Why.OLD_BUTTON)


async def _is_migration(message: Message) -> bool:
    return bool(message.migrate_to_chat_id or message.migrate_from_chat_id)


async def _is_reopening(message: Message) -> bool:
    return message.forum_topic_reopened is not None


async def _is_private(message: Message) -> bool:
    return message.chat.type == "private"


async def _is_private_talk(message: Message) -> bool:
    """Text for this bot: not an inline challenge posted here, and not a command for another bot."""
    text = message.text or ""
    for_another = text.startswith("/") and "@" in text.split()[0]
    return message.chat.type == "private" and bool(text) and message.via_bot is None and not for_another
