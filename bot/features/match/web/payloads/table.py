"""A table as it goes to the page, in an answer or a push."""

from collections.abc import Sequence

from bot.features.match.rules.outline import Alarm, Ending, Summary
from bot.features.match.rules.table_actions import REACTIONS, can_call_off
from bot.features.match.rules.view import MatchView
from bot.features.match.service.tables import LiveTable
from bot.features.match.web.payloads.hands import names_in_sentences, spelled
from bot.features.match.web.payloads.turn import turn
from bot.features.match.words import contests, phrases, play, results, scorecard
from bot.features.people.rules.names import plain
from bot.features.people.rules.players import Look
from bot.features.terms import words as terms_words
from bot.game import Sheet
from bot.locale import Locale
from bot.phrases import signed
from bot.web.gate import Json


def table(t: Locale, match: MatchView) -> Json:
    """A seat's table. Pairs go by seat."""
    assert match.seat is not None
    seat, view, sheet = match.seat, match.round, match.sheet
    names, prefs = names_in_sentences(t, match), match.players[seat].prefs
    truce = play.truce(t, match, names[1 - seat]) if view else None
    question, answer = play.resignation(t, match, names[seat])
    route = "resign" if match.can_be_lost else "leave"  # it does what the question says, and no more
    return {
        "number": match.number,
        "hand": spelled(view.hand) if view else [],
        "legal_moves": list(map(str, view.legal_moves())) if view else [],
        "seat": seat,
        "names": list(plain(t, match.players)),
        "scores": sheet.scores,
        "target": None if sheet.rounds else sheet.rules.target,
        "goal": _goal(t, sheet),
        "billing": contests.title(t, match),
        "standing": contests.standing(t, match, names),
        "sheet": [{"outcome": phrases.outcome(t, one.outcome), "points": one.points} for one in sheet.lines],
        "can_review": match.is_finished or match.origin.early_review,
        "by_memory": match.terms.by_memory,
        "four_colours": prefs.look is Look.FOUR_COLOURS,
        "order": prefs.order,
        "hints": match.hints,
        "turn": match.turn,
        "clock": match.terms.clock,
        "deadline": match.deadline,
        "can_claim": bool(view) and match.alarm is Alarm.OVERDUE and match.turn != seat,
        # Those that can be sent.
        "reactions": () if match.against_computer else REACTIONS,
        # The opponent's.
        "reaction": match.reactions[seat],
        "can_call_off": can_call_off(match),
        "truce": {"words": truce, "is_mine": match.truce == seat} if truce else None,
        "resignation": {"question": question, "answer": answer, "route": route},
        "round": turn(t, match, view) if view else None,
        "end": _end(t, match, names) if match.ending else None,
    }


def _end(t: Locale, match: MatchView, names: Sequence[str]) -> Json:
    has_scorecard = match.origin.has_scorecard
    return {
        "verdict": scorecard.outcome(t, match) if has_scorecard else phrases.verdict(t, match, names),
        "winner": match.winner,
        "is_played_out": match.ending is Ending.WON,
        # What goes under the score sheet.
        "totals": _totals(t, match),
        # With others who had the same cards.
        "comparison": scorecard.comparison(t, match) if has_scorecard else results.uncounted(t, match),
        "has_rematch": match.origin.rematch,
        # The command that checks the deals, where the key may be shown.
        "verify": results.verify_command(match) if match.key else None,
    }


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


def _goal(t: Locale, sheet: Sheet) -> str:
    """What the match is played to. It follows the round's number, where "one round" would stutter."""
    is_one_round = sheet.rules.target is None and not sheet.rounds
    return t("to the first win") if is_one_round else terms_words.target(t, sheet.rules, sheet.rounds)


def as_json(t: Locale, live: LiveTable, now: float) -> Json:
    return {
        **table(t, live.match),
        "id": live.match.id,
        "rev": live.rev,
        "now": now,
        "rematch": live.rematch and live.rematch._asdict(),
    }
