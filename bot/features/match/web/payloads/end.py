"""How a match ended, for the result's screen. Pairs go by seat."""

from collections.abc import Sequence

from bot.features.match.rules.outline import Ending, Summary
from bot.features.match.rules.view import MatchView
from bot.features.match.words import phrases, results, scorecard
from bot.locale import Locale
from bot.phrases import signed
from bot.web.gate import Json


def end(t: Locale, match: MatchView, names: Sequence[str]) -> Json:
    has_scorecard = match.origin.has_scorecard
    verdict = scorecard.outcome(t, match) if has_scorecard else phrases.verdict(t, match, names)
    return {
        "verdict": verdict,
        # The same as its reader takes it: what happened, and why.
        "headline": verdict if has_scorecard else _headline(t, match, names),
        "reason": None if has_scorecard else _reason(t, match, names),
        "rating": _rating(match),
        # Before the first round, and after each.
        "running_scores": match.sheet.running_scores,
        "winner": match.winner,
        "is_played_out": match.ending is Ending.WON,
        # What goes under the score sheet.
        "totals": _totals(t, match),
        # With others who had the same cards.
        "comparison": scorecard.comparison(t, match) if has_scorecard else results.uncounted(t, match),
        "has_rematch": match.origin.rematch and match.seat is not None,
        # The command that checks the deals, where the key may be shown.
        "verify": results.verify_command(match) if match.key else None,
    }


def _headline(t: Locale, match: MatchView, names: Sequence[str]) -> str:
    if match.winner is None:
        return t("Drawn") if match.ending is Ending.WON else t("No result")
    if match.seat is None:
        return t("{name} wins", name=names[match.winner])
    return t("Victory") if match.winner == match.seat else t("Defeat")


def _reason(t: Locale, match: MatchView, names: Sequence[str]) -> str | None:
    if match.ending is Ending.WON:
        own, other = match.sheet.scores[::-1] if match.seat else match.sheet.scores
        rounds, score = len(match.sheet.lines), f"{own} : {other}"
        return t.plural("{score} in {n} round", "{score} in {n} rounds", rounds, score=score)
    if match.winner is None:
        return phrases.verdict(t, match, names)
    loser = 1 - match.winner
    # Whoever doesn't deal goes first, and a turn is two moves at most.
    is_first_turn = not match.sheet.lines and match.number <= (2 if loser == match.first_dealer else 1)
    if match.ending is Ending.TIMED_OUT and is_first_turn:
        return t("⏰ A no-show: {name} doesn't make a first move in time.", name=names[loser])
    return phrases.forfeit(t, match, names)


def _rating(match: MatchView) -> Json | None:
    """The reader's own."""
    summary, seat = match.summary, match.seat
    if summary is None or summary.ratings is None or seat is None:
        return None
    return {"now": summary.ratings[seat], "change": summary.changes[seat]}


def _totals(t: Locale, match: MatchView) -> list[Json]:
    count, summary = match.sheet.tally(), match.summary or Summary()
    # The first item is the score itself, which the sheet has already.
    rows = list(results.tally_items(t, match.sheet).items())[1:]
    if count and rows:
        rows.append((t("In all"), count.total))
    totals = [{"label": label, "values": list(map(str, points))} for label, points in rows]
    if summary.ratings:
        changes = zip(summary.ratings, map(signed, summary.changes), strict=True)
        totals.append({"label": t("Rating"), "values": [f"{now} ({change})" for now, change in changes]})
    if summary.head_to_head:
        totals.append({"label": t("Head-to-head"), "values": list(map(str, summary.head_to_head))})
    return totals
