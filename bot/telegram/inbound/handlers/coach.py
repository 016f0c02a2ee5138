"""«Подсказка» and «Разбор». The coach thinks in the background, after the press has been checked."""

import logging
from html import escape

from bot.match.refusals import Refused, Why
from bot.service import coaching
from bot.service.computer import Computer
from bot.service.matches import Matches
from bot.service.thinking import CannotThink
from bot.telegram.inbound.context import Context
from bot.telegram.inbound.handlers.routes import Routes
from bot.telegram.inbound.middleware import Pace
from bot.telegram.ui import refusals, review
from bot.telegram.ui.presses import HintPress, ReplayPress, ReviewPress
from bot.telegram.ui.screen import Screen
from bot.words import advice
from bot.words.locale import Locale

log = logging.getLogger(__name__)


def register(routes: Routes) -> None:
    routes.press(HintPress, hint, Pace.MENU)
    routes.press(ReviewPress, open_review, Pace.COMMAND)
    routes.press(ReplayPress, step, Pace.MENU)


async def hint(
    _: object, callback_data: HintPress, context: Context, matches: Matches, computer: Computer
) -> None:
    match, view = await coaching.table_for_hint(
        matches, callback_data.match, context.user.id, callback_data.number
    )

    async def think() -> None:
        try:
            text = advice.hint(context.t, view, await coaching.hint(computer, match, view))
        except Exception as error:
            text = _apology(context.t, error)
        context.answer(text, alert=True)

    context.replies.put(think)


async def open_review(
    _: object, callback_data: ReviewPress, context: Context, matches: Matches, computer: Computer
) -> None:
    past = await _past_round(context, matches, callback_data)

    async def think() -> None:
        if coaching.is_under_review(computer, past):
            return  # an earlier press will bring it
        try:
            screen = review.summary(context.t, past, await coaching.mistakes(computer, past))
        except Exception as error:
            screen = Screen(escape(_apology(context.t, error), quote=False))
        context.say(screen)

    context.replies.put(think)
    context.answer()


async def step(_: object, callback_data: ReplayPress, context: Context, matches: Matches) -> None:
    screen = review.replay(context.t, await _past_round(context, matches, callback_data), callback_data.turn)
    if callback_data.anew:
        context.say(screen)
    else:
        context.show(screen)
    context.answer()


def _apology(t: Locale, error: Exception) -> str:
    """The middleware can't give it: by now it has finished with the press."""
    log.error("The coach failed: %s", error, exc_info=None if isinstance(error, CannotThink) else error)
    return refusals.explain(t, error)


async def _past_round(
    context: Context, matches: Matches, press: ReviewPress | ReplayPress
) -> coaching.PastRound:
    past = await coaching.load_past_round(matches, press.match, context.user.id, press.round)
    if not context.in_private:
        raise Refused(Why.OLD_BUTTON)
    return past
