"""«Подсказка» and «Разбор». The coach thinks in the background, after the press has been checked."""

import logging
from html import escape

from bot.features.coach.chat import analysis, review
from bot.features.coach.chat.presses import ReplayPress
from bot.features.coach.service import coaching
from bot.features.coach.service.analyses import Analyses
from bot.features.coach.service.reviews import Reviews
from bot.features.coach.words import advice
from bot.features.match.chat.presses import AnalysisPress, HintPress, ReviewPress
from bot.features.match.rules.refusals import MatchWhy
from bot.features.match.rules.view import MatchView
from bot.features.match.service.computer import Computer
from bot.features.match.service.match_records import MatchRecords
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


async def hint(
    _: object,
    callback_data: HintPress,
    context: Context,
    matches: Matches,
    match_records: MatchRecords,
    computer: Computer,
) -> None:
    match, view = await coaching.table_for_hint(
        match_records, callback_data.match, context.user.id, callback_data.number
    )

    async def think() -> None:
        try:
            text = advice.hint(context.t, view, await coaching.hint(computer, match, view))
        except Exception as error:
            text = _apology(context, error)
        context.answer(text, alert=True)

    context.replies.put(think)


async def open_review(
    _: object,
    callback_data: ReviewPress,
    context: Context,
    matches: Matches,
    match_records: MatchRecords,
    reviews: Reviews,
    analyses: Analyses | None = None,
) -> None:
    past = await _past_round(context, match_records, callback_data)
    match = await matches.view(callback_data.match, context.user.id)
    is_last = match.is_finished and past.index == len(match.sheet.lines) - 1

    async def think() -> None:
        if coaching.is_under_review(reviews, past) or (
            analyses and is_last and analyses.is_awaited(match.id, context.user.id)
        ):
            return  # an earlier press will bring it
        try:
            screen = review.summary(context.t, past, await coaching.mistakes(reviews, past))
        except Exception as error:
            screen = Screen(escape(_apology(context, error), quote=False))
        else:
            if analyses and is_last:
                screen = await _summed_up(context, analyses, match, under=screen)
            else:
                screen = analysis.with_button(context.t, screen, match)
        context.say(screen)

    context.replies.put(think)
    context.answer()


async def open_analysis(
    _: object, callback_data: AnalysisPress, context: Context, matches: Matches, analyses: Analyses
) -> None:
    match = await matches.view(callback_data.match, context.user.id)
    if match.seat is None:
        raise Refused(MatchWhy.NOT_YOUR_MATCH)
    if not match.is_finished:
        raise Refused(MatchWhy.NOT_OVER_YET)
    if not context.in_private:
        raise Refused(Why.OLD_BUTTON)

    async def think() -> None:
        if not analyses.is_awaited(match.id, context.user.id):
            context.say_once(await _summed_up(context, analyses, match))

    context.replies.put(think)
    context.answer()


async def step(
    _: object, callback_data: ReplayPress, context: Context, matches: Matches, match_records: MatchRecords
) -> None:
    screen = review.replay(
        context.t, await _past_round(context, match_records, callback_data), callback_data.turn
    )
    if callback_data.anew:
        context.say(screen)
    else:
        context.show(screen)
    context.answer()


async def _summed_up(
    context: Context, analyses: Analyses, match: MatchView, under: Screen | None = None
) -> Screen:
    """A failure here doesn't cost the player the round's review."""
    try:
        return analysis.summing_up(
            context.t, match, await analyses.of(match.id, context.user.id), under=under
        )
    except Exception as error:
        sorry = escape(_apology(context, error), quote=False)
        return Screen(paragraphs(under.text, sorry), under.keyboard) if under else Screen(sorry)


def _apology(context: Context, error: Exception) -> str:
    """The middleware can't give it: by now it has finished with the press."""
    log.error("The coach failed: %s", error, exc_info=None if isinstance(error, CannotThink) else error)
    return context.explain(error)


async def _past_round(
    context: Context, match_records: MatchRecords, press: ReviewPress | ReplayPress
) -> coaching.PastRound:
    past = await coaching.load_past_round(match_records, press.match, context.user.id, press.round)
    if not context.in_private:
        raise Refused(Why.OLD_BUTTON)
    return past
