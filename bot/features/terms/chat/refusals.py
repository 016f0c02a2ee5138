"""Why typed or chosen terms are refused."""

from bot.features.terms import words as terms
from bot.features.terms.chat import terms_menu
from bot.features.terms.chat.typed_terms import Conflict, NoSuchClock, UnknownWord
from bot.game import OutOfRange
from bot.locale import Locale
from bot.telegram import text


def out_of_range(t: Locale, error: OutOfRange) -> str:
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


def unknown_word(t: Locale, error: UnknownWord) -> str:
    match error:
        case Conflict():
            return t(
                "“{first}” or “{second}”? Leave just one.",
                first=text.unlinked(error.earlier),
                second=text.unlinked(error.word),
            )
        case NoSuchClock():
            return t(
                "There is no such time for a turn. Choose one of these: {clocks}, or “no clock”.",
                clocks=terms.clocks(t),
            )
    return t(
        "I don't understand “{word}”. After the command you can put a target from 10 to 500, "
        "“round”, a variant (standard, tournament, classic, oklahoma), a time for a turn such as "
        "“2 minutes”, or “by memory”.",
        word=text.unlinked(error.word),
    )
