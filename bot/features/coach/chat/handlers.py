"""«Подсказка» and «Разбор». The coach thinks in the background, after the press has been checked."""

import logging
from html import escape

from bot.features.coach.chat import analysis, review
from bot.features.coach.chat.review import AnswerPress, LookBackPress, ReplayPress
from bot.features.coach.rules import PastRound, Review
from bot.features.coach.service.coaching import Coach
from bot.features.coach.words import advice
from bot.features.match.chat.presses import AnalysisPress, HintPress, ReviewPress
from bot.features.match.rules.view import MatchView
from bot.features.match.service.matches import Matches
from bot.features.match.service.thinking import CannotThink
from bot.features.people.chat.context import Context
from bot.refusals import Refused, Why
from bot.telegram.inbound.routes import Pace, Routes
from bot.telegram.screen import Screen, paragraphs

log = logging.getLogger(__name__)


def register(routes: Routes) -> None:
    routes.press(HintPress, hint, Pace.MENU)
    routes.press(ReviewPress, open_review, Pace.COMMAND)
    routes.press(AnalysisPress, open_analysis, Pace.COMMAND)
    routes.press(ReplayPress, step, Pace.MENU)
    routes.press(LookBackPress, look_back, Pace.MENU)
    routes.press(AnswerPress, answer, Pace.MENU)


async def hint(_: object, callback_data: HintPress, context: Context, coach: Coach) -> None:
    match, hand = await coach.ask_for_hint(callback_data.match, context.user.id, callback_data.number)

    async def think() -> None:
        try:
            text = advice.hint(context.t, hand, await coach.hint(match, hand))
        except Exception as error:
            text = _apology(context, error)
        context.answer(text, alert=True)

    context.is_answered = True  # by the hint, once it is ready
    context.replies.put(think)


async def open_review(
    _: object, callback_data: ReviewPress, context: Context, matches: Matches, coach: Coach
) -> None:
    past = await _past_round(context, coach, callback_data)
    match = await matches.view(callback_data.match, context.user.id)
    is_last = match.is_finished and past.index == len(match.sheet.lines) - 1

    async def think() -> None:
        if coach.is_reviewing(past) or (is_last and coach.is_summing_up(match, context.user.id)):
            return  # an earlier press will bring it
        try:
            screen = review.summary(context.t, await coach.review(past), coach.practice_in(past))
        except Exception as error:
            screen = Screen(escape(_apology(context, error), quote=False))
        else:
            if is_last:
                screen = await _summed_up(context, coach, match, under=screen)
            else:
                screen = analysis.with_button(context.t, screen, match)
        context.say(screen)

    context.replies.put(think)


async def open_analysis(_: object, callback_data: AnalysisPress, context: Context, coach: Coach) -> None:
    match = await coach.finished_match(callback_data.match, context.user.id)
    if not context.in_private:
        raise Refused(Why.OLD_BUTTON)

    async def think() -> None:
        if not coach.is_summing_up(match, context.user.id):
            context.say_once(await _summed_up(context, coach, match))

    context.replies.put(think)


async def step(_: object, callback_data: ReplayPress, context: Context, coach: Coach) -> None:
    past = await _past_round(context, coach, callback_data)
    _show_turn(context, coach, past, callback_data.turn, anew=callback_data.anew)


async def look_back(_: object, callback_data: LookBackPress, context: Context, coach: Coach) -> None:
    past = await _past_round(context, coach, callback_data)
    _show_turn(context, coach, past, callback_data.turn, anew=False, asked=callback_data.asked)


async def answer(_: object, callback_data: AnswerPress, context: Context, coach: Coach) -> None:
    past, place = await _past_round(context, coach, callback_data), callback_data.place
    if place >= len(past.moves):
        raise Refused(Why.OLD_BUTTON)
    _show_turn(context, coach, past, past.turn_of(place), anew=callback_data.anew, answered=place)


def _show_turn(
    context: Context,
    coach: Coach,
    past: PastRound,
    turn: int,
    *,
    anew: bool,
    answered: int = -1,
    asked: int = 0,
) -> None:
    async def think() -> None:
        try:
            judged, sorry = await coach.review(past), None
        except Exception as error:  # the cards can still be shown
            judged, sorry = Review(past, {}), escape(_apology(context, error), quote=False)
        screen = review.replay(context.t, judged, turn, coach.practice_in(past), answered, asked)
        (context.say_once if anew else context.show)(Screen(paragraphs(screen.text, sorry), screen.keyboard))

    context.replies.put(think)


async def _summed_up(context: Context, coach: Coach, match: MatchView, under: Screen | None = None) -> Screen:
    """The match's summing-up, or an apology. Either goes below `under`, so a failure costs no review."""
    try:
        return analysis.summing_up(context.t, match, await coach.sum_up(match, context.user.id), under=under)
    except Exception as error:
        sorry = escape(_apology(context, error), quote=False)
        return Screen(paragraphs(under.text, sorry), under.keyboard) if under else Screen(sorry)


def _apology(context: Context, error: Exception) -> str:
    """Log a failure and return words for it. The middleware can't: it has finished with the press."""
    log.error("The coach failed: %s", error, exc_info=None if isinstance(error, CannotThink) else error)
    return context.explain(error)


async def _past_round(
    context: Context, coach: Coach, press: ReviewPress | ReplayPress | LookBackPress | AnswerPress
) -> PastRound:
    past = await coach.past_round(press.match, context.user.id, press.round)
    if not context.in_private:
        raise Refused(Why.OLD_BUTTON)
    return past
