"""/stats and /top."""

from collections.abc import Sequence

from bot.match.players import Player
from bot.service.ratings import PROVISIONAL_MATCHES
from bot.store.standings import Standing
from bot.telegram.ui import names, phrases
from bot.telegram.ui.locale import Locale
from bot.telegram.ui.screen import Screen, lines, paragraphs

TOP = 15
_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


def in_club(
    t: Locale, players: Sequence[Player], row: Standing, place: int | None, duel: Standing | None
) -> Screen:
    """The first player's figures here, and their head-to-head with the second, if there is one."""
    shown = names.shown(t, players)
    rating = t("Rating: {rating} · place {place}", rating=row.rating, place=place) if place else None
    text = paragraphs(
        lines(
            t("📊 <b>{name} in this chat</b>", name=shown[0]),
            _figures(t, row),
            rating,
            f"<i>{_provisional(t)}</i>" if _is_provisional(row) else None,
            t("<i>Matches with the computer are counted apart, in the private chat.</i>"),
        ),
        _duel(t, shown, duel) if duel else t("For a head-to-head, send this command as a reply to a friend."),
    )
    return Screen(text)


def personal(t: Locale, people: Standing, computer: Standing) -> Screen:
    return Screen(
        paragraphs(
            lines(t("📊 <b>Your matches with people</b>"), _figures(t, people)),
            lines(t("🤖 <b>With the computer</b>"), _figures(t, computer)) if computer.matches else None,
        )
    )


def top(t: Locale, rows: Sequence[Standing], own: tuple[int, Standing] | None) -> Screen:
    """`own` is the caller's place and row, shown as well if it is below the table."""
    if not rows:
        return Screen(
            t(
                "No one has a rating here yet. Finish a match with a friend: {play}",
                play=t.command("play", in_group=True),
            )
        )
    placed = [*enumerate(rows, 1), *([own] if own and own[0] > len(rows) else [])]
    shown = names.shown(t, [Player(name=row.name, aka=row.aka) for _, row in placed])
    table = (_entry(t, place, name, row) for (place, row), name in zip(placed, shown, strict=True))
    return Screen(
        paragraphs(
            lines(t("🏆 <b>This chat's ratings</b>"), *table), _footnote(t, [row for _, row in placed])
        )
    )


def own_ratings(t: Locale, clubs: Sequence[tuple[str, int, Standing]]) -> Screen:
    """The caller's place and row in each chat, by its title."""
    if not clubs:
        return Screen(t("Each group keeps its own ratings. Finish a match in one, and yours will show here."))
    table = (_entry(t, place, names.html(title), row) for title, place, row in clubs)
    return Screen(
        paragraphs(
            lines(t("🏆 <b>Your places in groups</b>"), *table), _footnote(t, [row for *_, row in clubs])
        )
    )


def _entry(t: Locale, place: int, name: str, row: Standing) -> str:
    wins = t("wins: {wins} of {matches}", wins=row.wins, matches=row.matches)
    return f"{_MEDALS.get(place, f'{place}.')} {name} — <b>{_rating(row)}</b> · {wins}"


def _rating(row: Standing) -> str:
    return f"{row.rating}*" if _is_provisional(row) else str(row.rating)


def _is_provisional(row: Standing) -> bool:
    return 0 < row.matches < PROVISIONAL_MATCHES


def _provisional(t: Locale) -> str:
    return t("The rating is provisional: fewer than {count} matches.", count=PROVISIONAL_MATCHES)


def _footnote(t: Locale, rows: Sequence[Standing]) -> str | None:
    return f"<i>* {_provisional(t)}</i>" if any(map(_is_provisional, rows)) else None


def _figures(t: Locale, row: Standing) -> str:
    if not row.matches:
        return t("No wins or losses against people yet.")
    if row.streak > 0:
        streak = t.plural("{n} win", "{n} wins", row.streak)
    else:
        streak = t.plural("{n} loss", "{n} losses", -row.streak)
    return lines(
        t("Matches won: {wins} of {matches}", wins=row.wins, matches=row.matches),
        t("Rounds won: {wins} of {rounds}", wins=row.rounds_won, rounds=row.rounds),
        t("Gins: {gins} · undercuts: {undercuts}", gins=row.gins, undercuts=row.undercuts),
        t("Streak: {streak} · most wins in a row: {best}", streak=streak, best=row.best_streak),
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
