"""/privacy, and what a banned person is told. The first must stay true to docs/data.md."""

from html import escape

from bot.telegram.ui.screen import Screen, lines, paragraphs
from bot.words.locale import Locale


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


def contact(t: Locale) -> str | None:
    return t.support and t("Questions and complaints: {contact}", contact=escape(t.support, quote=False))


def ban_toast(t: Locale, *, of_group: bool) -> str:
    return t("The bot is turned off for this group.") if of_group else t("You are banned from this bot.")


def ban_notice(t: Locale) -> Screen:
    rights = t("/privacy says what I keep about you, and /forget erases it.")
    return Screen(lines(ban_toast(t, of_group=False), rights, contact(t)))
