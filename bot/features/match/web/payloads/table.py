"""A table as it goes to the page, in an answer or a push."""

from bot.features.match.rules.outline import Alarm
from bot.features.match.rules.table_actions import REACTIONS, can_call_off
from bot.features.match.rules.view import MatchView
from bot.features.match.service.tables import LiveTable
from bot.features.match.web.payloads.end import end
from bot.features.match.web.payloads.hands import names_in_sentences, spelled
from bot.features.match.web.payloads.turn import own_turn, public_turn
from bot.features.match.words import contests, phrases, play
from bot.features.people.rules.names import plain
from bot.features.people.rules.players import Look
from bot.features.terms import words as terms_words
from bot.game import Sheet
from bot.locale import Locale
from bot.web.gate import Json


def public_table(t: Locale, match: MatchView) -> Json:
    """A table as anyone may see it. Pairs go by seat."""
    sheet, public, names = match.sheet, match.public, names_in_sentences(t, match)
    return {
        "number": match.number,
        "seat": match.seat,
        "names": list(plain(t, match.players)),
        "against_computer": match.against_computer,
        "scores": sheet.scores,
        "rounds": sheet.rounds,
        "target": None if sheet.rounds else sheet.rules.target,
        "goal": _goal(t, sheet),
        "billing": contests.title(t, match),
        "contest": _contest(t, match),
        "seal": match.seal,
        "standing": contests.standing(t, match, names),
        "sheet": [{"outcome": phrases.outcome(t, one.outcome), "points": one.points} for one in sheet.lines],
        "by_memory": match.terms.by_memory,
        "turn": match.turn,
        "clock": match.terms.clock,
        "deadline": match.deadline,
        "onlookers": match.onlookers,
        "round": public_turn(t, match, public) if public else None,
        "end": end(t, match, names) if match.ending else None,
    }


def table(t: Locale, match: MatchView) -> Json:
    """The public table, with what is one seat's own."""
    assert match.seat is not None
    seat, view, public = match.seat, match.round, public_table(t, match)
    names, prefs = names_in_sentences(t, match), match.players[seat].prefs
    truce = play.truce(t, match, names[1 - seat]) if view else None
    question, answer = play.resignation(t, match, names[seat])
    route = "resign" if match.can_be_lost else "leave"  # it does what the question says, and no more
    return public | {
        "hand": spelled(view.hand) if view else [],
        "legal_moves": list(map(str, view.legal_moves())) if view else [],
        "can_review": match.is_finished or match.origin.early_review,
        "four_colours": prefs.look is Look.FOUR_COLOURS,
        "order": prefs.order,
        "hints": match.hints,
        "can_claim": bool(view) and match.alarm is Alarm.OVERDUE and match.turn != seat,
        # Those that can be sent.
        "reactions": () if match.against_computer else REACTIONS,
        # The opponent's.
        "reaction": match.reactions[seat],
        "can_call_off": can_call_off(match),
        "truce": {"words": truce, "is_mine": match.truce == seat} if truce else None,
        "resignation": {"question": question, "answer": answer, "route": route},
        "round": own_turn(t, match, view, public["round"]) if view else None,
    }


def _contest(t: Locale, match: MatchView) -> Json | None:
    """The page of what the match is part of."""
    contest, subject = match.origin.contest, match.origin.subject
    if contest is None or subject is None:
        return None
    if contest.kind == "daily":
        return {"place": "daily", "label": t("To the daily deal")}
    _, _, tournament_id = subject.partition(":")
    return {"place": f"tournament/{tournament_id}", "label": t("To the tournament")}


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
