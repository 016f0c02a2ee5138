"""/admin, /ban, /unban and /announce. For anyone but an operator in private, no route here matches."""

from aiogram.filters import CommandObject
from aiogram.types import CallbackQuery, Message

from bot.features.admin.chat import broadcast as screens
from bot.features.admin.chat import operator, pasted
from bot.features.admin.chat.broadcast import BroadcastPress
from bot.features.admin.service.backups import Backups
from bot.features.admin.service.banning import Banning
from bot.features.admin.service.broadcasts import Broadcasts
from bot.features.admin.service.counting import Counting
from bot.features.admin.service.inquiries import Inquiries
from bot.features.people.chat.context import Context
from bot.telegram.inbound.routes import Routes
from bot.telegram.screen import Screen
from bot.telegram.signer import Signer


def register(routes: Routes) -> None:
    routes.operator_command("admin", admin)
    routes.operator_command("ban", ban)
    routes.operator_command("unban", unban)
    routes.operator_command("announce", announce)
    routes.operator_press(BroadcastPress, steer_broadcast)


async def admin(
    _: object,
    command: CommandObject,
    context: Context,
    counting: Counting,
    inquiries: Inquiries,
    broadcasts: Broadcasts,
    backups: Backups,
) -> None:
    t = context.t
    if not command.args:
        going = [screens.status(t, one, await broadcasts.progress(one)) for one in await broadcasts.going()]
        context.say(operator.overview(t, await counting.figures(), await backups.state()), *going)
    elif match_id := pasted.match_id(command.args):
        file = await inquiries.match(match_id)
        context.say(operator.match_file(t, file) if file else operator.no_match(t, match_id))
    elif chat_id := await _named(command, context, inquiries):
        context.say(operator.chat_file(t, await inquiries.chat(chat_id)))


async def ban(
    _: object,
    command: CommandObject,
    context: Context,
    banning: Banning,
    inquiries: Inquiries,
    admin_ids: frozenset[int],
) -> None:
    t, chat_id = context.t, await _named(command, context, inquiries)
    if chat_id in admin_ids:
        context.say(Screen(t("An operator can't be banned. Take the id out of ADMIN_IDS first.")))
    elif chat_id:
        file = await inquiries.chat(chat_id)  # before the ban ends a challenge that alone has the name
        context.say(operator.banned(t, file, is_new=await banning.ban(chat_id)))


async def unban(
    _: object, command: CommandObject, context: Context, banning: Banning, inquiries: Inquiries
) -> None:
    if chat_id := await _named(command, context, inquiries):
        file = await inquiries.chat(chat_id)
        context.say(operator.unbanned(context.t, file, was_banned=await banning.unban(chat_id)))


async def announce(message: Message, context: Context, broadcasts: Broadcasts, signer: Signer) -> None:
    # A command's `args` have lost any punctuation that they began with.
    t, text = context.t, "".join((message.text or message.caption or "").split(maxsplit=1)[1:]).strip()
    if objection := screens.objection(t, text):
        context.say(objection)
        return
    broadcast_id = signer.id_for(message.chat.id, message.message_id, message.date.timestamp())
    await broadcasts.draft(broadcast_id, context.user.id, text)
    context.say(screens.news(text), screens.question(t, broadcast_id, await broadcasts.count_running()))


async def steer_broadcast(
    query: CallbackQuery, callback_data: BroadcastPress, context: Context, broadcasts: Broadcasts
) -> None:
    match callback_data.action:
        case "send":
            status = query.message.message_id if query.message else None
            broadcast = await broadcasts.confirm(callback_data.broadcast, status)
        case "drop":
            broadcast = await broadcasts.drop(callback_data.broadcast)
        case "stop":
            broadcast = await broadcasts.stop(callback_data.broadcast)
        case "show":
            broadcast = await broadcasts.get(callback_data.broadcast)
    if broadcast is None:
        context.answer(screens.gone(context.t))
    else:
        context.show(screens.status(context.t, broadcast, await broadcasts.progress(broadcast)))


async def _named(command: CommandObject, context: Context, inquiries: Inquiries) -> int | None:
    """The person or group that a command names. If there is none, the operator is told why."""
    words = command.args or ""
    if username := pasted.username(words):
        found, why_not = await inquiries.id_of(username), operator.no_username(context.t, username)
    else:
        found, why_not = pasted.chat_id(words), operator.no_id(context.t, command.command.lower())
    if found is None:
        context.say(why_not)
    return found
