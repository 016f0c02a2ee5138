"""The message that tells a chat of a restore."""

from bot.features.restore.store import Note
from bot.locale import Locale
from bot.phrases import lines
from bot.telegram import screen
from bot.telegram.screen import Screen, paragraphs


def restore_note(t: Locale, note: Note) -> Screen:
    what = t(
        "♻️ <b>The bot was restored from a backup</b>\n"
        "The backup was made on {when}. Whatever was played after that is lost.",
        when=screen.moment(t, note.made),
    )
    consequences = {
        "match": t("• Matches in progress go on, unrated."),
        "tournament": t("• The tournament's unfinished matches start over, on new decks."),
        "daily": t("• The daily deal counts for the streak, but stays off the tables."),
    }
    due = [words for play, words in consequences.items() if play in note.running]
    return Screen(paragraphs(what, lines(t("The cards may have been seen, so:"), *due) if due else None))
