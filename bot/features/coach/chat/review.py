"""«Разбор»: a finished round's costliest decisions, and the round turn by turn with both hands open."""

from collections.abc import Sequence

from aiogram.filters.callback_data import CallbackData

from bot.ai import Mistake
from bot.features.coach.rules import PastRound
from bot.features.coach.words import advice
from bot.features.match.words import phrases
from bot.features.people.chat import names
from bot.game import Action, Phase, Round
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


def summary(t: Locale, past: PastRound, mistakes: Sequence[Mistake]) -> Screen:
    text = paragraphs(
        t("🔍 <b>Review of round {number}</b>", number=past.index + 1),
        paragraphs(*(_mistake(t, past, mistake) for mistake in mistakes)) or advice.no_mistakes(t, past),
        f"<i>{advice.small_print(t, mistakes)}</i>",
    )
    return Screen(text, [[_step(t("▶️ Turn by turn, hands open"), past, 0, anew=True)]])


def replay(t: Locale, past: PastRound, turn: int) -> Screen:
    """The table after so many turns."""
    stops = _stops(past)
    last = len(stops) - 1
    turn = min(turn, last)
    position, shown = past.positions[stops[turn]], names.shown(t, past.match.players)
    layouts = (
        position.result.layouts if position.result else [position.view(seat).layout() for seat in (0, 1)]
    )
    hands = (
        lines(
            f"<b>{shown[seat]}</b>",
            phrases.hand(t, layouts[seat]),
            t("lays off {cards}", cards=t.cards(layouts[seat].laid_off)) if layouts[seat].laid_off else None,
        )
        for seat in (past.seat, 1 - past.seat)
    )
    if position.result:
        state = phrases.round_result(
            t, past.index + 1, past.match.sheet.lines[past.index], shown, past.match.terms.rounds
        )
    else:
        state = phrases.piles(t, position.view(past.seat))
    text = paragraphs(
        lines(
            t(
                "🔍 <b>Round {number} · turn {turn} of {turns}</b>",
                number=past.index + 1,
                turn=turn,
                turns=last,
            ),
            _told(t, past.positions[stops[turn - 1] : stops[turn] + 1], shown)
            if turn
            else t("{name} deals", name=shown[position.dealer]),
        ),
        *hands,
        state,
    )
    back = [_step("⏮", past, 0), _step("◀️", past, turn - 1)] if turn else []
    forward = [_step("▶️", past, turn + 1), _step("⏭", past, last)] if turn < last else []
    return Screen(text, [back + forward])


def _stops(past: PastRound) -> list[int]:
    """The indexes of the positions between turns."""
    return [index for index, position in enumerate(past.positions) if position.phase is not Phase.DISCARD]


def _told(t: Locale, turn: Sequence[Round], shown: Sequence[str]) -> str:
    """Tell what happened in one turn, which is given as its positions."""
    name, picked = shown[turn[0].turn], turn[1].new_card
    if picked is None:
        return t("{name} passes", name=name)
    if turn[1].history[-1].action is Action.TAKE:
        start = t("{name} takes {card}", name=name, card=picked)
    else:
        start = t("{name} draws {card}", name=name, card=picked)
    thrown = turn[2].history[-1].card
    return t("{start} and discards {card}", start=start, card=thrown) if thrown else start


def _mistake(t: Locale, past: PastRound, mistake: Mistake) -> str:
    view = mistake.view
    turn = sum(stop <= len(view.history) for stop in _stops(past))
    title = (
        t("<b>Turn {turn}, the discard</b>", turn=turn)
        if view.new_card
        else t("<b>Turn {turn}, the pick-up</b>", turn=turn)
    )
    return lines(
        dotted(title, advice.price(t, mistake)),
        phrases.hand(t, view.layout()),
        t("The new card is {card}", card=view.new_card) if view.new_card else phrases.upcard(t, view),
        t("Played: {move}", move=advice.move_in_words(t, view, mistake.played)),
        t("Better: <b>{move}</b>", move=advice.move_in_words(t, view, mistake.better)),
        advice.remark(t, mistake),
    )


def _step(label: str, past: PastRound, turn: int, *, anew: bool = False) -> Button:
    return button(label, ReplayPress(match=past.match.id, round=past.index, turn=turn, anew=anew))
