"""Ratings and totals in plain words, for both front ends."""

from collections.abc import Mapping

from bot.features.match.words import phrases
from bot.features.ratings.rules import PROVISIONAL_MATCHES, Standing, is_provisional
from bot.locale import Locale
from bot.phrases import dotted

_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


def rating(row: Standing) -> str:
    return f"{row.rating}*" if is_provisional(row) else str(row.rating)


def medal(place: int, row: Standing) -> str | None:
    return None if is_provisional(row) else _MEDALS.get(place)


def footnote(t: Locale) -> str:
    return "* " + t("Provisional, with no medal: fewer than {count} matches.", count=PROVISIONAL_MATCHES)


def wins(t: Locale, won: int, matches: int) -> str:
    return t("wins: {wins} of {matches}", wins=won, matches=matches)


def streak(t: Locale, row: Standing) -> str:
    """The run that is on, and the best one if that was longer. One match is no run, so it may be empty."""
    length = abs(row.streak)
    if row.streak > 0:
        run = t.plural("{n} win", "{n} wins", length)
    else:
        run = t.plural("{n} loss", "{n} losses", length)
    has_record = row.best_streak > max(row.streak, 1)
    return dotted(
        t("Streak: {streak}", streak=run) if length > 1 else None,
        t("Most wins in a row: {best}", best=row.best_streak) if has_record else None,
    )


def by_level(t: Locale, total: Standing, levels: Mapping[str, Standing]) -> list[tuple[str, int, int]]:
    """Each level's name, wins and matches. `total` also has the matches whose level wasn't noted."""
    split = [(phrases.level(t, level), row.wins, row.matches) for level, row in levels.items() if row.matches]
    if split and (unsplit := total.matches - sum(row.matches for row in levels.values())) > 0:
        split.append(
            (t("Earlier, at any level"), total.wins - sum(row.wins for row in levels.values()), unsplit)
        )
    return split
