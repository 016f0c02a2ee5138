"""What happens to the chats that the bot is in, and «Отмена» under any question."""

from aiogram.types import Message

from bot.features.people.chat.context import Context
from bot.features.people.chat.screens import DismissPress
from bot.features.people.service import Chats
from bot.telegram.inbound.routes import DESPITE_BAN, Pace, Routes


def register(routes: Routes) -> None:
    routes.router.message.register(migrated, _is_migration, flags={DESPITE_BAN: True})
    routes.router.message.register(topic_reopened, _is_reopening, flags={DESPITE_BAN: True})
    routes.router.message.register(write_access_allowed, _is_write_access)
    routes.despite_ban.press(DismissPress, dismiss, Pace.MENU)


async def dismiss(_: object, callback_data: DismissPress, context: Context) -> None:
    context.must_be(callback_data.user)
    t = context.t
    context.settle_question(t("Nothing has changed."))


async def migrated(message: Message, chats: Chats) -> None:
    await chats.migrate(
        message.migrate_from_chat_id or message.chat.id, message.migrate_to_chat_id or message.chat.id
    )


async def topic_reopened(_: object, context: Context, chats: Chats) -> None:
    if context.club:
        await chats.catch_up_group(context.club.id)


async def write_access_allowed(_: object, context: Context, chats: Chats) -> None:
    """Someone who began in the Mini App has let the bot write. It opens their chat, as /start would."""
    await chats.note_reach(context.user.id, is_open=True)


async def _is_write_access(message: Message) -> bool:
    return message.write_access_allowed is not None and message.chat.type == "private"


async def _is_migration(message: Message) -> bool:
    return bool(message.migrate_to_chat_id or message.migrate_from_chat_id)


async def _is_reopening(message: Message) -> bool:
    return message.forum_topic_reopened is not None
