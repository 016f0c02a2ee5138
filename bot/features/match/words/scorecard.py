"""How a match went that ends in a scorecard, as an attempt at the daily deal does."""

from bot.features.match.rules import view
from bot.features.match.rules.outline import Ending, Scorecard
from bot.features.match.rules.view import MatchView
from bot.features.match.words.contests import caveat
from bot.locale import Locale
from bot.phrases import dotted, lines, signed

_SQUARES = {0: "🟩", 1: "🟥", None: "⬜"}


def outcome(t: Locale, match: MatchView, emphasis: str = "{}") -> str:
    """How an attempt ended. The result is put into `emphasis`."""
    if (result := view.result_of(match)) is not None:
        return t("Your result: {result}", result=emphasis.format(signed(result))) + f" {squares(match)}"
    if match.ending is Ending.RESIGNED:
        return t("🏳 You resigned, so there is no result.")
    return t("The attempt wasn't finished in time, so there is no result.")


def comparison(t: Locale, match: MatchView) -> str:
    card = match.scorecard or Scorecard()
    place = card.place if card.place and card.place[1] > 1 else None
    return lines(
        _par(t, card.par, view.result_of(match)),
        place and t("Place {place} of {total} at your finish", place=place[0], total=place[1]),
        caveat(t, match),
        streak(t, card.streak),
    )


def _par(t: Locale, par: int | None, result: int | None) -> str:
    if par is None:
        return t("The par isn't ready yet: look in /daily a little later.")
    line = t("Par: {par}. That is what the Master scores with your cards.", par=signed(par))
    if result is None:
        return line
    if result == par:
        return lines(line, t("You are level with it."))
    gap = abs(result - par)
    if result > par:
        return lines(line, t.plural("🎉 You beat it by {n} point!", "🎉 You beat it by {n} points!", gap))
    return lines(line, t.plural("You are {n} point short of it.", "You are {n} points short of it.", gap))


def streak(t: Locale, days: int, best: int = 0) -> str:
    now = t.plural("🔥 Streak: {n} day", "🔥 Streak: {n} days", days) if days else None
    record = t.plural("Best streak: {n} day", "Best streak: {n} days", best) if best > max(days, 1) else None
    return dotted(now, record)


def squares(match: MatchView) -> str:
    return "".join(_SQUARES[line.winner] for line in match.sheet.lines)
