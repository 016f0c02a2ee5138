"""The question of /forget, and the page of /privacy, which must stay true to docs/data.md."""

from aiogram.filters.callback_data import CallbackData

from bot.features.people.chat.screens import cancel_button, contact
from bot.locale import Locale
from bot.telegram.screen import Screen, button, paragraphs


class ForgetPress(CallbackData, prefix="forget"):
    user: int


def forget(t: Locale, user_id: int) -> Screen:
    text = t(
        "Erase your data?\n\n"
        "You will resign your running matches. Your name, settings, statistics and ratings will be "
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
        "your matches with their moves, hints and groups, your tournaments, statistics, ratings and daily "
        "results, and your accuracy and mistakes in the latest matches, which /stats shows only to you.\n"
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
