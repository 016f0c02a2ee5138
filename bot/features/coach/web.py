"""The Mini App's routes and payloads for a hint, a round's review and a match's summing-up."""

from collections.abc import Sequence

from bot.ai import Assessment, Mistake, Option
from bot.ai.analysis import Analysis, turns_begun
from bot.features.coach.rules import PastRound, Practice, Review
from bot.features.coach.service.coaching import Coach
from bot.features.coach.words import advice
from bot.features.coach.words import review as words
from bot.features.coach.words.analysis import sections
from bot.features.match.rules import hands
from bot.features.match.rules.view import MatchView
from bot.features.match.web.payloads.hands import held, names_in_sentences, optional, spelled
from bot.features.match.web.payloads.reveal import settled
from bot.features.match.web.routes import MATCH_PATH, ROUND_PATH, match_and_user
from bot.features.match.words import phrases
from bot.features.match.words.play import last_step
from bot.game import Action, Move, Round, View
from bot.locale import Locale
from bot.phrases import dotted, lines
from bot.web import errors
from bot.web.gate import Call, Json
from bot.web.site import Site

_PILE_SHOWN = 3


def register(site: Site, coach: Coach) -> None:
    async def give_hint(call: Call) -> Json:
        try:
            number = int(call.request.query["number"])
        except (KeyError, ValueError):
            raise errors.BadRequest("number: should be the table's") from None
        match, hand = await coach.ask_for_hint(*match_and_user(call), number)
        best = await coach.hint(match, hand)
        return {
            "move": str(best.move),
            "words": advice.hint(call.t, hand, best, with_bars=False),
            "choices": choices(call.t, hand, best.options),
        }

    async def give_review(call: Call) -> Json:
        past = await coach.past_round(*match_and_user(call), int(call.request.match_info["round"]))
        return review(call.t, await coach.review(past), coach.practice_in(past))

    async def give_summing_up(call: Call) -> Json:
        match = await coach.finished_match(*match_and_user(call))
        return summing_up(call.t, match, await coach.sum_up(match, call.user.id))

    site.route("GET", f"{MATCH_PATH}/hint", give_hint)
    site.route("GET", f"{ROUND_PATH}/review", give_review)
    site.route("GET", f"{MATCH_PATH}/analysis", give_summing_up)


def choices(
    t: Locale, view: View, options: Sequence[Option], played: Move | None = None, *, is_wrong: bool = False
) -> list[Json]:
    """Moves with their bars, the best first. There are none where there was nothing to choose."""
    return [
        {
            "move": str(option.move),
            "label": advice.label(t, view, option.move),
            "share": round(option.share, 2),
            "note": t("your choice") if option.move == played else "" if place else t("the best"),
            "is_best": place == 0,
            "is_played": option.move == played,
            "is_wrong": is_wrong and option.move == played,
        }
        for place, option in enumerate(options if options[1:] else [])
    ]


def review(t: Locale, judged: Review, practice: Practice | None = None) -> Json:
    past, mistakes = judged.past, judged.mistakes
    remarks = {
        place: _remark(t, mistake) | {"practice": practice.place(judged.spot(place)) if practice else None}
        for place, mistake in mistakes.items()
    }
    decisions = {
        place: _decision(t, past, one) for place, one in judged.assessments.items() if words.is_a_choice(one)
    }
    names, prefs = names_in_sentences(t, past.match), past.match.players[past.seat].prefs
    steps = []
    for place, position in enumerate(past.positions):
        result, told = position.result, _told(t, past, position, names)
        is_secret = (
            position.new_card and position.turn != past.seat and position.history[-1].action is Action.DRAW
        )
        steps.append(
            {
                # By seat.
                "hands": settled(result) if result else [held(position.view(seat), prefs) for seat in (0, 1)],
                "new_card": optional(position.new_card),
                "laid_off": spelled(result.layouts[1 - result.closer].laid_off) if result else [],
                "stock": len(position.stock),
                # Its top few, the topmost last.
                "pile": spelled(position.discards[-_PILE_SHOWN:]),
                # How it came about.
                "told": told,
                # While the opponent's hand lies face down: those words, and the cards seen going into it.
                "told_face_down": t("{name} draws from the stock", name=names[position.turn])
                if is_secret
                else told,
                "known": spelled(hands.taken_by(1 - past.seat, position.history)),
                "turn": turns_begun(position),
                # On the move that the player made next.
                "remark": remarks.get(place),
                "decision": decisions.get(place),
            }
        )
    return {
        "index": past.index,
        # By seat, before the round: the coach's advice depends on them.
        "scores": past.match.sheet.after(past.index).scores,
        "verdict": _verdict(t, past, list(mistakes.values())),
        "steps": steps,
    }


def summing_up(t: Locale, match: MatchView, analysis: Analysis) -> Json:
    found = sections(t, match, analysis, names_in_sentences(t, match))
    point, worst = analysis.turning_point, None if match.seat is None else analysis.worst[match.seat]
    return {
        "sections": [
            {
                "title": one.title,
                "words": lines(*one.lines),
                "is_detail": one.is_detail,
                "bar": one.bar._asdict() if one.bar else None,
            }
            for one in found
        ],
        # The round, from 0, and how many of its turns had been played.
        "turning_point": (point.round, point.turn) if point and point.moment else None,
        # Of the reader's costliest mistake.
        "worst_round": worst.round if worst else None,
    }


def _verdict(t: Locale, past: PastRound, mistakes: Sequence[Mistake]) -> str:
    if mistakes:
        count = t.plural("The coach has {n} remark.", "The coach has {n} remarks.", len(mistakes))
        return lines(count, advice.small_print(t, mistakes))
    return advice.no_mistakes(t, past)


def _told(t: Locale, past: PastRound, position: Round, names: Sequence[str]) -> str:
    if position.result:
        sheet = past.match.sheet
        return phrases.round_result(t, past.index + 1, sheet.lines[-1], names, sheet.rounds)
    return last_step(t, position.public_view(), position.new_card, names)


def _decision(t: Locale, past: PastRound, assessment: Assessment) -> Json:
    view = assessment.view
    return {
        "title": dotted(words.decision(t, past, view), words.mark(t, assessment)),
        "choices": choices(t, view, assessment.options, assessment.played, is_wrong=bool(assessment.mistake)),
        "praise": advice.praise(t, assessment) if assessment.praise else None,
    }


def _remark(t: Locale, mistake: Mistake) -> Json:
    question, reason = words.played(t, mistake), advice.remark(t, mistake)
    return {
        "played": str(mistake.played),
        "better": str(mistake.better),
        "heading": t("Better: {move}", move=advice.move_in_words(t, mistake.view, mistake.better)),
        "words": lines(question, reason),
        "grade": mistake.grade.value,
        # The two parts of the words: what is said before the answer, and with it.
        "question": question,
        "reason": reason,
    }
