"""What a match is part of, in words. No other screen of a match knows of tournaments or the daily deal."""

from collections.abc import Sequence
from datetime import date

from babel.dates import format_date

from bot.features.match.rules.outline import Ending, Outline
from bot.locale import Locale
from bot.phrases import dotted


def title(t: Locale, match: Outline) -> str | None:
    return dotted(_event(t, match), caveat(t, match)) or None


def _event(t: Locale, match: Outline) -> str | None:
    contest = match.origin.contest
    if contest is None:
        return None
    if contest.kind == "daily":
        return t("Daily deal, {day}", day=day(t, contest.number))
    return t("Tournament, {tour}", tour=tour(t, contest.number, contest.of, contest.kind == "knockout"))


def standing(t: Locale, match: Outline, shown: Sequence[str]) -> str | None:
    """Where the two stood when they were paired."""
    contest = match.origin.contest
    if contest is None or contest.places is None:
        return None

    def entry(name: str, place: int, wins: int) -> str:
        if contest.kind == "knockout" or contest.number == 1:
            return t("{name}: seed {place}", name=name, place=place)
        won = t.plural("{n} win", "{n} wins", wins)
        return t("{name}: place {place}, {wins}", name=name, place=place, wins=won)

    return " · ".join(map(entry, shown, contest.places, contest.wins))


def resignation(t: Locale, match: Outline, name: str) -> str | None:
    """The question before resigning, if that costs more than the match."""
    if match.origin.contest is None or match.origin.contest.kind != "daily":
        return None
    return t(
        "{name}, do you resign? It uses up your one attempt at this deal: your points won't count, "
        "and nor will the day in your streak.",
        name=name,
    )


def tour(t: Locale, number: int, of: int, is_knockout: bool) -> str:
    if not is_knockout:
        return t("tour {number} of {tours}", number=number, tours=of)
    if number == of:
        return t("the final")
    return t("semi-final") if number == of - 1 else t("1/{games} final", games=2 ** (of - number))


def day(t: Locale, number: int) -> str:
    return format_date(date.fromordinal(number), "d MMMM", t.language)


def caveat(t: Locale, match: Outline) -> str | None:
    """The line that marks a match whose cards may be known, since the bot was restored from a backup."""
    origin = match.origin
    if not origin.restored:
        return None
    if origin.has_scorecard:
        return t("♻️ Not on the tables: the bot was restored from a backup")
    if origin.contest and match.ending is Ending.CANCELLED:
        return t("♻️ The bot was restored from a backup, so this match is played anew")
    return t("♻️ Unrated: the bot was restored from a backup")
