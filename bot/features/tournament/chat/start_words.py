"""The questions about a start that isn't clear."""

from datetime import datetime
from html import escape

from babel.dates import format_datetime

from bot.features.tournament.chat.typed_start import Doubt, UnclearStart
from bot.locale import Locale
from bot.phrases import lines
from bot.telegram.screen import Screen, paragraphs
from bot.telegram.text import unlinked


def reason(t: Locale, error: UnclearStart) -> str:
    words = unlinked(error.words)
    return {
        Doubt.MORNING_OR_EVENING: t("“{words}”: before noon or after?", words=words),
        Doubt.HOUR_OR_TARGET: t("“{words}”: the hour of the start, or the points to play to?", words=words),
        Doubt.WHICH_DAY: t("“{words}”: which day do you mean?", words=words),
        Doubt.NO_HOUR: t("At what time does it start? I need the hour too."),
        Doubt.NO_SUCH_TIME: t("“{words}”: there is no such time of day.", words=words),
        Doubt.NO_SUCH_DAY: t("“{words}”: there is no such date.", words=words),
        Doubt.NO_SUCH_ZONE: t("“{words}”: I know no such time zone.", words=words),
        Doubt.SKIPPED: t("The clocks go forward that night, and skip this time. Choose another."),
        Doubt.DOUBLED: t("The clocks go back that night, so this time comes twice. Choose another."),
        Doubt.PAST: t("That time has passed."),
        Doubt.TOO_FAR: t("That is too far off: a tournament can be set a month ahead at most."),
    }[error.doubt]


def question(t: Locale, error: UnclearStart) -> Screen:
    """Why no sign-up was opened, and whole commands to send instead, which a tap copies."""

    def command(*words: str) -> str:
        typed = " ".join(filter(None, (t.command("tournament", in_group=True), *words)))
        return f"<code>{escape(typed, quote=False)}</code>"

    weekly = t("weekly") if error.is_weekly else ""
    commands = [command(_as_typed(t, option), weekly, error.rest) for option in error.options]
    if error.doubt is Doubt.HOUR_OR_TARGET:
        commands.append(command(t("to {target}", target=error.words.split()[-1].lstrip("вВ")), error.rest))
    if not commands:
        how, commands = t("For example:"), [command(t("tomorrow at 20:00"), error.rest)]
    elif error.doubt is Doubt.PAST:
        how = t("If you mean tomorrow, tap to copy this, and send it:")
    else:
        how = t("Tap a command to copy it, and send it:")
    return Screen(paragraphs(lines(escape(reason(t, error), quote=False), how), *commands))


def only_tournaments(t: Locale, *, in_group: bool) -> Screen:
    """The answer to /play with a time."""
    return Screen(
        t(
            "A match begins as soon as its challenge is accepted. Only a tournament can be set for a time, "
            "in a group: <code>{tournament} tomorrow at 20:00</code>.",
            tournament=t.command("tournament", in_group=in_group),
        )
    )


def _as_typed(t: Locale, moment: datetime) -> str:
    day = format_datetime(moment, "EEE d MMMM", locale=t.language)
    return t("{day} at {time}", day=day, time=moment.strftime("%H:%M"))
