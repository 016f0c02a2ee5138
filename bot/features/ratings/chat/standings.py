"""The screens of /stats and /top."""

from collections.abc import Mapping, Sequence

from bot.features.coach.chat.analysis import section_text
from bot.features.coach.rules import Form
from bot.features.coach.words import analysis
from bot.features.match.words import phrases
from bot.features.people.chat import names
from bot.features.people.rules.players import Player
from bot.features.ratings import words
from bot.features.ratings.rules import PROVISIONAL_MATCHES, Placed, Standing, is_provisional
from bot.features.ratings.service.statistics import TOP
from bot.locale import Locale
from bot.phrases import lines
from bot.telegram.screen import Screen, folded, paragraphs
from bot.telegram.text import html

_LONGEST_UNFOLDED, _ABOVE_THE_FOLD = 8, 5


def in_club(
    t: Locale, players: Sequence[Player], row: Standing, place: int | None, duel: Standing | None
) -> Screen:
    """The first player's figures here, and their head-to-head with the second, if there is one."""
    shown = names.shown(t, players)
    rating = t("Rating: {rating} · place {place}", rating=row.rating, place=place) if place else None
    provisional = t("The rating is provisional: fewer than {count} matches.", count=PROVISIONAL_MATCHES)
    text = paragraphs(
        lines(
            t("📊 <b>{name} in this chat</b>", name=shown[0]),
            _figures(t, row),
            rating,
            f"<i>{provisional}</i>" if is_provisional(row) else None,
            t("<i>Matches with the computer are counted apart, in the private chat.</i>"),
        ),
        _duel(t, shown, duel) if duel else t("For a head-to-head, send this command as a reply to a friend."),
    )
    return Screen(text)


def personal(
    t: Locale, people: Standing, computer: Standing, levels: Mapping[str, Standing], forms: Sequence[Form]
) -> Screen:
    """A player's own figures. `computer` has all such matches, and `levels` those whose level was noted."""
    by_level = (
        f"• {name} — {words.wins(t, wins, matches)}"
        for name, wins, matches in words.by_level(t, computer, levels)
    )
    with_computer = lines(t("🤖 <b>With the computer</b>"), _figures(t, computer), *by_level)
    uncounted = t("<i>The daily deal counts in no statistics: see /daily.</i>")
    return Screen(
        paragraphs(
            lines(t("📊 <b>Your matches with people</b>"), _figures(t, people), uncounted),
            with_computer if computer.matches else None,
            section_text(analysis.form(t, forms)) if forms else None,
        )
    )


def top(t: Locale, placed: Sequence[Placed], above: Sequence[str | None], *additions: str | None) -> Screen:
    """A group's tables. The caller's own row, if it comes after the best, is never folded away."""
    shown = names.shown(t, [row.player for _, row in placed])
    table = [_entry(t, place, name, row) for (place, row), name in zip(placed, shown, strict=True)]
    if len(table) > _LONGEST_UNFOLDED:
        table[_ABOVE_THE_FOLD:TOP] = [folded(lines(*table[_ABOVE_THE_FOLD:TOP]))]
    if table:
        ratings = lines(t("🏆 <b>This chat's ratings</b>"), *table)
    else:
        play = t.command("play", in_group=True)
        ratings = t("No one has a rating here yet. Finish a match with a friend: {play}", play=play)
    return Screen(paragraphs(*above, ratings, *additions, _footnote(t, [row for _, row in placed])))


def own_ratings(t: Locale, clubs: Sequence[tuple[str, int, Standing]]) -> Screen:
    """The caller's place and row in each chat, by its title."""
    if not clubs:
        return Screen(t("Each group keeps its own ratings. Finish a match in one, and yours will show here."))
    table = (_entry(t, place, html(title), row) for title, place, row in clubs)
    return Screen(
        paragraphs(
            lines(t("🏆 <b>Your places in groups</b>"), *table), _footnote(t, [row for *_, row in clubs])
        )
    )


def _entry(t: Locale, place: int, name: str, row: Standing) -> str:
    who = f"{medal} {name}" if (medal := words.medal(place, row)) else name
    return f"{place}. {who} — <b>{words.rating(row)}</b> · {words.wins(t, row.wins, row.matches)}"


def _footnote(t: Locale, rows: Sequence[Standing]) -> str | None:
    return f"<i>{words.footnote(t)}</i>" if any(map(is_provisional, rows)) else None


def _figures(t: Locale, row: Standing) -> str:
    if not row.matches:
        return t("No wins or losses against people yet.")
    return lines(
        t("Matches won: {wins} of {matches}", wins=row.wins, matches=row.matches),
        t("Rounds won: {wins} of {rounds}", wins=row.rounds_won, rounds=row.rounds),
        t("Gins: {gins} · undercuts: {undercuts}", gins=row.gins, undercuts=row.undercuts),
        words.streak(t, row),
    )


def _duel(t: Locale, shown: Sequence[str], duel: Standing) -> str:
    if not duel.matches:
        return t(
            "{first} and {second} have played no match to a win here yet.", first=shown[0], second=shown[1]
        )
    return lines(
        t("⚔️ <b>Head-to-head</b>"),
        t("Matches: {score}", score=phrases.score(shown, (duel.wins, duel.matches - duel.wins))),
        t("Rounds won: {wins} of {rounds}", wins=duel.rounds_won, rounds=duel.rounds),
    )
