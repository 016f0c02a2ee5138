"""Why not, for what only a chat can refuse. The rest is in `bot.words.refusals`."""

from bot.errors import Damaged
from bot.game import IllegalMove, OutOfRange
from bot.match.refusals import Refused
from bot.store.codec import NewerFormat
from bot.telegram.ui import names, terms_menu
from bot.telegram.ui.play_words import Conflict, NoSuchClock, UnknownWord
from bot.telegram.ui.tournament_words import UnknownTournamentWord
from bot.words import phrases, refusals, terms
from bot.words.locale import Locale


class TableDelayed(Exception):
    """Telegram has closed the chat to the bot for a while, so the table can't change until then."""

    def __init__(self, seconds: float) -> None:
        super().__init__(seconds)
        self.seconds = seconds


EXPLAINED = (TableDelayed, Refused, IllegalMove, OutOfRange, UnknownWord, Damaged, NewerFormat)


def explain(t: Locale, error: Exception) -> str:
    match error:
        case OutOfRange():
            return _out_of_range(t, error)
        case Conflict():
            return t(
                "“{first}” or “{second}”? Leave just one.",
                first=names.unlinked(error.earlier),
                second=names.unlinked(error.word),
            )
        case NoSuchClock():
            return t(
                "There is no such time for a turn. Choose one of these: {clocks}, or “no clock”.",
                clocks=terms.clocks(t),
            )
        case UnknownTournamentWord():
            return t(
                "I don't understand “{word}”. After the command you can put “league” or “knockout”, "
                "“correspondence” or a time for a turn, a target from 10 to 500, and a variant (standard, "
                "tournament, classic, oklahoma).",
                word=names.unlinked(error.word),
            )
        case UnknownWord():
            return t(
                "I don't understand “{word}”. After the command you can put a target from 10 to 500, "
                "“round”, a variant (standard, tournament, classic, oklahoma), a time for a turn such as "
                "“2 minutes”, or “by memory”.",
                word=names.unlinked(error.word),
            )
        case TableDelayed():
            return t(
                "⏳ Telegram asks for a pause. The table changes in {duration}, and your clock waits.",
                duration=phrases.wait(t, error.seconds),
            )
    return refusals.explain(t, error)


def _out_of_range(t: Locale, error: OutOfRange) -> str:
    if error.allowed.step > 1:
        low, high = error.allowed
        return t("{rule}: either {low} or {high}.", rule=terms_menu.title(t, error.rule), low=low, high=high)
    allowed = t(
        "{rule}: the value can be from {low} to {high}.",
        rule=terms_menu.title(t, error.rule),
        low=error.allowed[0],
        high=error.allowed[-1],
    )
    return f"{allowed} " + t("For a one-round match, write “round”.") if error.rule == "target" else allowed
