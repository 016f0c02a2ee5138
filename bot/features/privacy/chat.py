"""/privacy, whose page must stay true to docs/data.md, and /forget."""

from aiogram.filters.callback_data import CallbackData

from bot.features.people.chat.context import Context
from bot.features.people.chat.screens import cancel_button, contact, in_private
from bot.features.privacy.service import Erasure
from bot.locale import Locale
from bot.telegram.inbound.routes import Pace, Routes
from bot.telegram.screen import Screen, button, paragraphs


class ForgetPress(CallbackData, prefix="forget"):
    user: int


def register(routes: Routes) -> None:
    routes.despite_ban.command("privacy приватность данные", show_privacy)
    routes.despite_ban.command("forget забыть", forget)
    routes.despite_ban.press(ForgetPress, forget_confirmed, Pace.COMMAND)
    routes.link("privacy", show_privacy)
    routes.link("forget", forget)


async def forget(_: object, context: Context) -> None:
    t = context.t
    if context.in_group:
        context.say(in_private(t, t("You can erase your data in the private chat."), "forget"))
    else:
        context.say(question(t, context.user.id))


async def forget_confirmed(_: object, callback_data: ForgetPress, context: Context, erasure: Erasure) -> None:
    context.must_be(callback_data.user)
    await erasure.request(context.user.id, context.user.username)
    t = context.t
    context.show(
        Screen(
            t("Done. Your data is erased as soon as your opponents have their results, usually in seconds.")
        )
    )


async def show_privacy(_: object, context: Context) -> None:
    t = context.t
    if context.in_group:
        context.say(in_private(t, t("The private chat tells what I keep about you."), "privacy"))
    else:
        context.say(page(t))


def question(t: Locale, user_id: int) -> Screen:
    text = t(
        "Erase your data?\n\n"
        "You will resign your running matches. Your name, settings, statistics, ratings and puzzles will be "
        "erased. Your opponents keep their matches, without your name. Messages already in chats stay.\n\n"
        "This can't be undone."
    )
    return Screen(
        text, [[button(t("Yes, erase"), ForgetPress(user=user_id), "danger"), cancel_button(t, user_id)]]
    )


def page(t: Locale) -> Screen:
    kept = t(
        "🔒 <b>What I keep about you</b>\n"
        "• Until you erase them: your Telegram id and name (with your surname or username), your settings, "
        "your matches with their moves, hints and groups, your tournaments, statistics, ratings, daily "
        "results, seasons' points and places, and your accuracy and mistakes in the latest matches, which "
        "/stats shows only to you. Also your results in puzzles, and the rounds of yours that have become "
        "puzzles.\n"
        "• For 30 days after your last command: your username, so that friends can challenge you.\n"
        "• For up to two weeks: working notes, such as the days on which you played.\n"
        "I keep a message only until I have handled it. I don't know your phone number or your contacts."
    )
    seen = t(
        "<b>Who sees it</b>\n"
        "Your opponents and the groups where you play see your name and results. Whoever runs this bot has "
        "access to all that it stores."
    )
    erasing = t(
        "<b>How to erase it</b>\n"
        "Send /forget. Your running matches end, and your opponents keep theirs without your name or id.\n"
        "What stays: messages already in chats, the server's backups and logs, and until the daily deal "
        "closes, a note that you tried it. If you are banned, your id and the ban's date stay too: /forget "
        "doesn't lift a ban."
    )
    return Screen(paragraphs(kept, seen, erasing, contact(t)))
