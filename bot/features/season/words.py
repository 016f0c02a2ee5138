"""A season in plain words, for both front ends."""

from datetime import date

from babel.dates import format_date

from bot.features.people.rules.names import plain
from bot.features.people.rules.players import Player
from bot.features.season import rules
from bot.features.season.rules import SeasonView
from bot.locale import Locale


def month(t: Locale, number: int, *, with_year: bool = False) -> str:
    return format_date(
        date.fromordinal(rules.first_day(number)), "LLLL y" if with_year else "LLLL", t.language
    )


def title(t: Locale, number: int, *, with_year: bool = False) -> str:
    return t("Season: {month}", month=month(t, number, with_year=with_year))


def days_left(t: Locale, season: SeasonView) -> str:
    if season.days_left == 1:
        return t("the last day")
    return t.plural("{n} day left", "{n} days left", season.days_left)


def points(t: Locale, count: int) -> str:
    return t.plural("{n} point", "{n} points", count)


def names(t: Locale, season: SeasonView) -> dict[Player, str]:
    """What to call everyone in it."""
    players = (*(one.player for _, one in season.table), *(one for _, one, _ in season.champions))
    everyone = list(dict.fromkeys(players))
    return dict(zip(everyone, plain(t, everyone), strict=True))


def rule(t: Locale) -> list[str]:
    """How points are given, a line for each source, and how a tie is broken."""
    return [
        t(
            "Tournament: {places} for the podium, {entry} for the rest. Your best {count} count.",
            places="/".join(map(str, rules.PLACE_POINTS)),
            entry=rules.ENTRY_POINTS,
            count=rules.BEST_TOURNAMENTS,
        ),
        t(
            "Daily deal: {deal}, or {par} if no worse than the Master. Your best {count} count.",
            deal=rules.DEAL_POINTS,
            par=rules.PAR_POINTS,
            count=rules.BEST_DEALS,
        ),
        t(
            "Match: {win} for a win. Your first {count} count, up to {same} with one opponent.",
            win=rules.WIN_POINTS,
            count=rules.FIRST_MATCHES,
            same=rules.WITH_ONE_OPPONENT,
        ),
        t("A tie goes to more tournament points, then to whoever got there first."),
    ]
