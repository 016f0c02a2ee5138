"""How a round's points come about, and what a finished match adds to them."""

from collections.abc import Iterable, Sequence

from bot.features.match.rules.outline import Ending
from bot.features.match.rules.view import MatchView
from bot.features.match.words import phrases
from bot.game import Line, Outcome, Result, Sheet
from bot.locale import Locale
from bot.phrases import lines

_FIRST_TURN_MOVES = 2


def arithmetic(result: Result) -> str:
    if result.winner is None:
        return ""
    low, high = sorted(layout.deadwood for layout in result.layouts)
    sum_ = f"{high} − {low}" if result.outcome in (Outcome.KNOCK, Outcome.UNDERCUT) else str(high)
    if result.outcome is not Outcome.KNOCK:
        sum_ += f" + {result.bonus}"
    if result.multiplier > 1:
        sum_ = f"({sum_}) × {result.multiplier}"
    return f"{sum_} = {result.points[result.winner]}"


def sums(t: Locale, result: Result, line: Line, shown: Sequence[str]) -> str | None:
    if result.winner is None:
        return None
    notes = []
    if result.bonus:
        notes.append(
            t(
                "{bonus} is the {outcome} bonus",
                bonus=result.bonus,
                outcome=phrases.outcome(t, result.outcome),
            )
        )
    if result.multiplier > 1:
        notes.append(t("spades double"))
    lost = -line.points[1 - result.winner]
    return lines(
        arithmetic(result) + (f" ({', '.join(notes)})" if notes else ""),
        t("Undercut penalty: {name} −{points}", name=shown[1 - result.winner], points=lost) if lost else None,
    )


def tally(t: Locale, sheet: Sheet, shown: Sequence[str]) -> str | None:
    """The final count line by line, where the rules add anything to the score."""
    items = (f"{label}: {first} : {second}" for label, (first, second) in tally_items(t, sheet).items())
    return lines(*items, total(t, sheet, shown)) or None


def tally_items(t: Locale, sheet: Sheet) -> dict[str, tuple[int, int]]:
    count = sheet.tally()
    if count is None or count.total == count.rounds:
        return {}
    items = {
        t("Points from rounds"): count.rounds,
        t("For rounds won ({bonus} each)", bonus=sheet.rules.box_bonus): count.boxes,
        t("For the win"): count.game,
        t("For the shutout"): count.shutout,
    }
    return {label: points for label, points in items.items() if any(points)}


def total(t: Locale, sheet: Sheet, shown: Sequence[str]) -> str | None:
    count = sheet.tally()
    if count is None or count.total == count.rounds:
        return None
    return t("In all: {score}", score=phrases.score(shown, count.total))


def summary(t: Locale, match: MatchView, shown: Sequence[str]) -> str:
    return lines(ratings(t, match, shown), head_to_head(t, match, shown), uncounted(t, match))


def uncounted(t: Locale, match: MatchView) -> str | None:
    """Say that a won match is in no rating or statistics, and why, unless its ending or title tells."""
    if match.winner is None or match.origin.rated or match.origin.restored:
        return None
    if match.summary and match.summary.is_repeat:
        return t("Not in ratings or statistics: a pair's win with no round played out counts once a day.")
    is_forfeit = match.ending in (Ending.RESIGNED, Ending.TIMED_OUT) and not match.origin.has_scorecard
    if is_forfeit and not match.summary and match.number <= _FIRST_TURN_MOVES:
        return t("Not in ratings or statistics: it ended before both had moved.")
    return t("Not in ratings or statistics.")


def ratings(t: Locale, match: MatchView, shown: Sequence[str]) -> str | None:
    if not (match.summary and match.summary.ratings):
        return None
    changes = [f"{change:+}".replace("-", "−") for change in match.summary.changes]
    now = map("{} ({})".format, match.summary.ratings, changes)
    return t("Rating: {players}", players=_each(shown, now))


def head_to_head(t: Locale, match: MatchView, shown: Sequence[str]) -> str | None:
    wins = match.summary.head_to_head if match.summary else None
    return t("Head-to-head: {players}", players=_each(shown, wins)) if wins else None


def verify_command(match: MatchView) -> str:
    """The command that checks the deals of a match that shows its key."""
    dealt = len(match.sheet.lines) + (match.ending is not Ending.WON)
    return f"gin-rummy-bot verify {match.key} {match.seal} --rounds {dealt}"


def _each(shown: Sequence[str], values: Iterable[object]) -> str:
    return ", ".join(f"{name} {value}" for name, value in zip(shown, values, strict=True))
