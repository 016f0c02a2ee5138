"""The season's part of /top, and its podium."""

from functools import partial

from bot.art import draw_podium
from bot.features.people.rules.names import plain
from bot.features.season import words
from bot.features.season.rules import Podium, SeasonView
from bot.features.season.service.seasons import Seasons
from bot.locale import Locale
from bot.phrases import dotted, lines
from bot.telegram.screen import Picture, Screen, folded, paragraphs
from bot.telegram.text import html

ROWS, CHAMPIONS = 3, 4
_MEDALS = ("🏆", "🥈", "🥉")


async def add_to_top(t: Locale, club_id: int, user_id: int, seasons: Seasons) -> str | None:
    return in_top(t, await seasons.view(club_id, user_id, ROWS, CHAMPIONS))


def in_top(t: Locale, season: SeasonView) -> str | None:
    """The leaders and the holder. Earlier champions and the rule are folded."""
    if not (season.table or season.champions):
        return None
    names = {player: html(name) for player, name in words.names(t, season).items()}
    table = [f"{place}. {names[one.player]} · {words.points(t, one.points)}" for place, one in season.table]
    past = [f"{names[player]} ({words.month(t, month)})" for month, player, _ in season.champions]
    return lines(
        dotted(f"📅 <b>{words.title(t, season.month)}</b>", words.days_left(t, season)),
        *(table or [t("No one has points yet.")]),
        t("🏅 Holder: {name}", name=past[0]) if past else None,
        folded(lines(t("Before: {names}", names=", ".join(past[1:])) if past[1:] else None, *words.rule(t))),
    )


def podium(t: Locale, result: Podium) -> Screen:
    best = plain(t, [player for player, _ in result.places])
    heading = words.title(t, result.month, with_year=True)
    places = (
        f"{medal} {html(name)} — {words.points(t, points)}"
        for medal, name, (_, points) in zip(_MEDALS, best, result.places, strict=False)
    )
    text = paragraphs(
        lines(t("📅 <b>The season is over: {month}</b>", month=words.month(t, result.month)), *places),
        t("A new season has begun, and all start from nought: {top}", top=t.command("top", in_group=True)),
    )
    draw = partial(draw_podium, best, heading=heading, lettering=t.lettering)
    return Screen(text, picture=Picture(f"podium {best} {heading}", draw))
