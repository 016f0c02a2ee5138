"""«Разбор»: a finished round's costliest decisions, and the round turn by turn with both hands open.

A mistake comes first as a question, with nothing that would give its answer away.
"""

from collections.abc import Sequence

from aiogram.filters.callback_data import CallbackData

from bot.ai import Assessment, Mistake
from bot.features.coach.rules import PastRound, Practice, Review
from bot.features.coach.words import advice
from bot.features.coach.words import review as words
from bot.features.match.words import phrases
from bot.features.people.chat import names
from bot.game import Action, Phase, Round, Seat
from bot.locale import Locale
from bot.phrases import dotted, lines
from bot.telegram.screen import Button, Index, Screen, ShortId, button, paragraphs


class ReplayPress(CallbackData, prefix="replay"):
    """A step of the replay. It stays in people's chats, so its prefix and fields never change."""

    match: ShortId
    round: Index
    turn: Index
    anew: bool = False
    """Whether to send a new message, and leave the pressed one as it is."""


class AnswerPress(CallbackData, prefix="answer"):
    """The step of the replay that has this move, with the answer to it. Its fields never change either."""

    match: ShortId
    round: Index
    place: Index
    anew: bool = False


class LookBackPress(CallbackData, prefix="lookback"):
    """A step of the replay on the way back from an unanswered question. Its fields never change either."""

    match: ShortId
    round: Index
    turn: Index
    asked: Index
    """The question's turn."""


def summary(t: Locale, review: Review, practice: Practice | None = None) -> Screen:
    past, mistakes = review.past, sorted(review.costliest, key=_place)
    # The numbers tie each mistake to its buttons.
    numbers = [f"{number}. " if mistakes[1:] else "" for number in range(1, len(mistakes) + 1)]
    numbered = list(zip(numbers, mistakes, strict=True))
    others = len(review.mistakes) - len(mistakes)
    text = paragraphs(
        t("🔍 <b>Review of round {number}</b>", number=past.index + 1),
        paragraphs(*(number + _question(t, past, mistake) for number, mistake in numbered))
        or advice.no_mistakes(t, past),
        t.plural("The steps show {n} more remark.", "The steps show {n} more remarks.", others)
        if others
        else None,
        lines(*(_title(t, past, one) for one in review.assessments.values() if one.praise)),
        f"<i>{advice.small_print(t, mistakes)}</i>",
    )
    tries = [_try(t, review, mistake, practice, number) for number, mistake in numbered]
    answers = [
        _answer(
            t("Answer {number}", number=place) if number else t("💡 Show the answer"),
            past,
            mistake,
            anew=True,
        )
        for place, (number, mistake) in enumerate(numbered, 1)
    ]
    keyboard = [*tries, answers, [_step(t("▶️ Turn by turn, hands open"), past, 0, anew=True)]]
    return Screen(text, list(filter(None, keyboard)))


def replay(
    t: Locale, review: Review, turn: int, practice: Practice | None = None, answered: int = -1, asked: int = 0
) -> Screen:
    """The table after so many turns. It stops short at a mistake whose place is beyond `answered`.

    Before the turn `asked`, whose question the player has left open, the opponent's cards stay face down.
    """
    past, stops = review.past, _stops(review.past)
    last = len(stops) - 1
    turn = min(turn, last)
    position, shown = past.positions[stops[turn]], names.shown(t, past.match.players)
    own = {place: one for place, one in review.assessments.items() if past.turn_of(place) == turn}
    question = next((one.mistake for place, one in own.items() if one.mistake and place > answered), None)
    asked = max(asked, turn) if question else asked
    seats = [past.seat] if turn < asked else [past.seat, 1 - past.seat]
    head = lines(
        t("🔍 <b>Round {number} · turn {turn} of {turns}</b>", number=past.index + 1, turn=turn, turns=last),
        _told(t, past.positions[stops[turn - 1] : stops[turn] + 1], shown, seats)
        if turn
        else t("{name} deals", name=shown[position.dealer]),
    )
    back = {"⏮": 0, "◀️": turn - 1} if turn else {}
    forward = {"▶️": turn + 1, "⏭": last} if turn < last else {}
    steps = [_step(label, past, to, asked=asked) for label, to in (back | forward).items()]
    judged = [
        _judged(t, past, one)
        for place, one in own.items()
        if words.is_a_choice(one) and (question is None or place < _place(question))
    ]
    if question:
        ways = [_try(t, review, question, practice), [_answer(t("💡 Show the answer"), past, question)]]
        return Screen(paragraphs(head, *judged, _question(t, past, question)), [*filter(None, ways), steps])
    return Screen(paragraphs(head, *judged, _table(t, past, position, shown, seats)), [steps])


def _table(t: Locale, past: PastRound, position: Round, shown: Sequence[str], seats: Sequence[Seat]) -> str:
    layouts = (
        position.result.layouts if position.result else [position.view(seat).layout() for seat in (0, 1)]
    )
    hands = (
        lines(
            f"<b>{shown[seat]}</b>",
            phrases.hand(t, layouts[seat]),
            t("lays off {cards}", cards=t.cards(layouts[seat].laid_off)) if layouts[seat].laid_off else None,
        )
        for seat in seats
    )
    if position.result:
        line, rounds = past.match.sheet.lines[past.index], past.match.terms.rounds
        return paragraphs(*hands, phrases.round_result(t, past.index + 1, line, shown, rounds))
    return paragraphs(*hands, phrases.piles(t, position.view(past.seat)))


def _stops(past: PastRound) -> list[int]:
    """The indexes of the positions between turns."""
    return [index for index, position in enumerate(past.positions) if position.phase is not Phase.DISCARD]


def _told(t: Locale, turn: Sequence[Round], shown: Sequence[str], seats: Sequence[Seat]) -> str:
    """Tell what happened in one turn, which is given as its positions. Only the cards of `seats` are open."""
    name, picked = shown[turn[0].turn], turn[1].new_card
    if picked is None:
        return t("{name} passes", name=name)
    if turn[1].history[-1].action is Action.TAKE:
        start = t("{name} takes {card}", name=name, card=picked)
    elif turn[0].turn in seats:
        start = t("{name} draws {card}", name=name, card=picked)
    else:
        start = t("{name} draws from the stock", name=name)
    thrown = turn[2].history[-1].card
    return t("{start} and discards {card}", start=start, card=thrown) if thrown else start


def _title(t: Locale, past: PastRound, assessment: Assessment) -> str:
    return dotted(f"<b>{words.decision(t, past, assessment.view)}</b>", words.mark(t, assessment))


def _question(t: Locale, past: PastRound, mistake: Mistake) -> str:
    view = mistake.view
    return lines(
        dotted(f"<b>{words.decision(t, past, view)}</b>", words.graded(t, mistake)),
        phrases.hand(t, view.layout()),
        t("The new card is {card}", card=view.new_card) if view.new_card else phrases.upcard(t, view),
        words.played(t, mistake),
    )


def _judged(t: Locale, past: PastRound, assessment: Assessment) -> str:
    view, mistake = assessment.view, assessment.mistake
    return lines(
        _title(t, past, assessment),
        t("Better: <b>{move}</b>", move=advice.move_in_words(t, view, mistake.better)) if mistake else None,
        advice.remark(t, mistake) if mistake else None,
        advice.praise(t, assessment) if assessment.praise else None,
        advice.bars(t, view, assessment.options, assessment.played),
    )


def _place(mistake: Mistake) -> int:
    return len(mistake.view.history)


def _try(
    t: Locale, review: Review, mistake: Mistake, practice: Practice | None, number: str = ""
) -> list[Button]:
    if practice is None:
        return []
    label = t("Find a better move")
    return [button(f"🧩 {number}{label}", practice.press(review.spot(_place(mistake))))]


def _answer(label: str, past: PastRound, mistake: Mistake, *, anew: bool = False) -> Button:
    return button(label, AnswerPress(match=past.match.id, round=past.index, place=_place(mistake), anew=anew))


def _step(label: str, past: PastRound, turn: int, *, anew: bool = False, asked: int = 0) -> Button:
    if turn < asked:
        return button(label, LookBackPress(match=past.match.id, round=past.index, turn=turn, asked=asked))
    return button(label, ReplayPress(match=past.match.id, round=past.index, turn=turn, anew=anew))
