"""Plain phrases about the daily deal, for both front ends."""

from bot.features.daily.rules.daily import DailyWhy, DayView, Leaderboard
from bot.features.match.rules import view
from bot.features.match.rules.outline import Scorecard
from bot.features.match.rules.view import MatchView
from bot.features.match.words import contests, scorecard
from bot.locale import Locale
from bot.phrases import lines, signed

LINK = "daily"
"""A link's payload. After `_` may come a day, which the chat begins, or for the app a chat's ticket."""


def pitch(t: Locale) -> str:
    return t(
        "Three rounds against the Master, with the same cards for everyone: about five minutes. "
        "One attempt, and no hints. Can you do better than the Master would in your seat?"
    )


def unrated(t: Locale) -> str:
    return t("It counts in no rating or statistics, since friends can tell each other the cards.")


def spent(t: Locale) -> str:
    return t("You have had today's attempt. Its result is erased, but the cards are the same all day.")


def restored(t: Locale, day: DayView) -> str | None:
    if not day.restored:
        return None
    return t(
        "♻️ The bot was restored from a backup, and some of today's attempts may be lost. "
        "New results count for the streak, but stay off the tables."
    )


def shared(t: Locale, match: MatchView) -> str | None:
    """A result to pass on, if there is one. It tells no cards and no par: its readers have yet to play."""
    assert match.origin.contest
    if (result := view.result_of(match)) is None:
        return None
    card = match.scorecard or Scorecard()
    lead = signed(result) if card.par is None else scorecard.against_par(t, result - card.par)
    return lines(
        f"{lead} {scorecard.squares(match)}" + (f" 🔥{card.streak}" if card.streak > 1 else ""),
        t("Gin rummy, the daily deal of {day}", day=contests.day(t, match.origin.contest.number)),
    )


def legend(t: Locale, table: Leaderboard) -> str | None:
    """What a table's numbers are."""
    if not (table.is_against_par and table.winners):
        return None
    return t("Plus or minus: how far ahead of the Master with the same cards, or behind.")


def more_players(t: Locale, table: Leaderboard) -> str | None:
    hidden = table.total - len(table.rows)
    return t.plural("And {n} more player.", "And {n} more players.", hidden) if hidden > 0 else None


def yesterdays_best(t: Locale, table: Leaderboard, names: list[str]) -> str | None:
    """`names` are those of the table's winners."""
    if (best := table.rows[0][1] if table.rows else None) is None:
        return None
    shown = [*names, "…"] if len(names) == len(table.rows) < table.total else names
    return t("🏆 Yesterday's best: {names} ({result})", names=", ".join(shown), result=signed(best))


def refused(t: Locale, why: DailyWhy) -> str:
    return {
        DailyWhy.DAY_OVER: t("That day's deal can no longer be begun. Today's is in /daily."),
        DailyWhy.ATTEMPT_USED: t(
            "You have had your one attempt at this deal. There is a new one each day: /daily"
        ),
        DailyWhy.NO_RESULT: t("You have no result today to share."),
        DailyWhy.NOT_IN_CHAT: t(
            "I can't see you in the chat that this link is from. You can still play. "
            "To be on its table, press “In the chat” there."
        ),
    }[why]
