"""«Подсказка» and «Разбор». The coach thinks in the background, after the press has been checked."""

from bot.service import coaching
from bot.service.computer import Computer
from bot.service.matches import Matches
from bot.service.refusals import Refused, Why
from bot.telegram.handlers.routes import Routes
from bot.telegram.presses import HintPress, ReplayPress, ReviewPress
from bot.telegram.reception import Pace
from bot.telegram.screens import advice, review
from bot.telegram.visit import Visit


def register(routes: Routes) -> None:
    routes.press(HintPress, hint, Pace.MENU)
    routes.press(ReviewPress, open_review, Pace.COMMAND)
    routes.press(ReplayPress, step, Pace.MENU)


async def hint(
    _: object, callback_data: HintPress, visit: Visit, matches: Matches, computer: Computer
) -> None:
    record = await matches.get(callback_data.match)
    view = coaching.hint_view(record, visit.user.id, callback_data.number)

    async def think() -> None:
        visit.answer(advice.hint(visit.t, view, await coaching.hint(computer, record, view)), alert=True)

    visit.outbox.put(think)


async def open_review(
    _: object, callback_data: ReviewPress, visit: Visit, matches: Matches, computer: Computer
) -> None:
    past = await _past_round(visit, matches, callback_data)

    async def think() -> None:
        visit.say(review.summary(visit.t, past, await coaching.mistakes(computer, past)))

    visit.outbox.put(think)
    visit.answer()


async def step(_: object, callback_data: ReplayPress, visit: Visit, matches: Matches) -> None:
    screen = review.replay(visit.t, await _past_round(visit, matches, callback_data), callback_data.turn)
    if callback_data.anew:
        visit.say(screen)
    else:
        visit.show(screen)
    visit.answer()


async def _past_round(visit: Visit, matches: Matches, press: ReviewPress | ReplayPress) -> coaching.PastRound:
    past = coaching.past_round(await matches.get(press.match), visit.user.id, press.round)
    if not visit.in_private:
        raise Refused(Why.OLD_BUTTON)
    return past
