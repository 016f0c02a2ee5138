"""How a match went that ends in a scorecard, as an attempt at the daily deal does."""

from bot.features.match.rules import view
from bot.features.match.rules.outline import Ending, Scorecard
from bot.features.match.rules.view import MatchView
from bot.features.match.words.contests import caveat
from bot.locale import Locale
from bot.phrases import dotted, lines, signed

_SQUARES = {0: "🟩", 1: "🟥", None: "⬜"}


def outcome(t: Locale, match: MatchView) -> str:
    """How an attempt ended: above all, how it compares with the par."""
    if (gap := margin(match)) is not None:
        return against_par(t, gap)
    if view.result_of(match) is not None:
        return t("The deal is played")
    if match.ending is Ending.RESIGNED:
        return t("🏳 You resigned, so there is no result.")
    return t("The attempt wasn't finished in time, so there is no result.")


def margin(match: MatchView) -> int | None:
    """The result less the par, once both are known."""
    result, par = view.result_of(match), (match.scorecard or Scorecard()).par
    return None if result is None or par is None else result - par


def against_par(t: Locale, gap: int) -> str:
    if gap > 0:
        return t.plural("🎉 {n} point better than the Master", "🎉 {n} points better than the Master", gap)
    if gap < 0:
        return t.plural("{n} point behind the Master", "{n} points behind the Master", -gap)
    return t("Level with the Master")


def comparison(t: Locale, match: MatchView) -> str:
    return lines(*details(t, match), streak(t, (match.scorecard or Scorecard()).streak))


def details(t: Locale, match: MatchView) -> list[str]:
    """The lines that explain the outcome."""
    card, result = match.scorecard or Scorecard(), view.result_of(match)
    said = (
        [] if result is None else [t("Your result: {result}", result=signed(result)) + f" {squares(match)}"]
    )
    if card.par is not None:
        said.append(t("The Master with your cards: {par}", par=signed(card.par)))
    elif match.scorecard:
        said.append(t("The Master is still playing your cards: look again a little later."))
    if card.place and card.place[1] > 1:
        said.append(t("Place {place} of {total} at your finish", place=card.place[0], total=card.place[1]))
    return [*said, *filter(None, [caveat(t, match)])]


def streak(t: Locale, days: int, best: int = 0) -> str:
    now = t.plural("🔥 Streak: {n} day", "🔥 Streak: {n} days", days) if days else None
    return dotted(now, best_streak(t, days, best))


def best_streak(t: Locale, days: int, best: int) -> str | None:
    return t.plural("Best streak: {n} day", "Best streak: {n} days", best) if best > max(days, 1) else None


def squares(match: MatchView) -> str:
    return "".join(_SQUARES[line.winner] for line in match.sheet.lines)
