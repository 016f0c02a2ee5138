"""«Подсказка» and «Разбор». The coach thinks in the background, after the press has been checked."""

from bot.match.refusals import Refused, Why
from bot.service import coaching
from bot.service.computer import Computer
from bot.service.matches import Matches
from bot.telegram.inbound.context import Context
from bot.telegram.inbound.handlers.routes import Routes
from bot.telegram.inbound.middleware import Pace
from bot.telegram.ui import advice, review
from bot.telegram.ui.presses import HintPress, ReplayPress, ReviewPress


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
        context.answer(advice.hint(context.t, view, await coaching.hint(computer, match, view)), alert=True)

    context.replies.put(think)


async def open_review(
    _: object, callback_data: ReviewPress, context: Context, matches: Matches, computer: Computer
) -> None:
    past = await _past_round(context, matches, callback_data)

    async def think() -> None:
        context.say(review.summary(context.t, past, await coaching.mistakes(computer, past)))

    context.replies.put(think)
    context.answer()


async def step(_: object, callback_data: ReplayPress, context: Context, matches: Matches) -> None:
    screen = review.replay(context.t, await _past_round(context, matches, callback_data), callback_data.turn)
    if callback_data.anew:
        context.say(screen)
    else:
        context.show(screen)
    context.answer()


async def _past_round(
    context: Context, matches: Matches, press: ReviewPress | ReplayPress
) -> coaching.PastRound:
    past = await coaching.load_past_round(matches, press.match, context.user.id, press.round)
    if not context.in_private:
        raise Refused(Why.OLD_BUTTON)
    return past
