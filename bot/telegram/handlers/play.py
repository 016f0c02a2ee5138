"""A running match: moves, /hand, /resign and claiming a win."""

from bot.game import Move
from bot.service import turns
from bot.service.matches import Matches
from bot.service.refusals import Refused, Why
from bot.store import keys
from bot.store.record import Record
from bot.telegram.handlers.routes import Routes
from bot.telegram.presses import ClaimPress, DismissPress, HandPress, MovePress, ResignPress
from bot.telegram.reception import Pace
from bot.telegram.screen import Screen
from bot.telegram.screens import questions
from bot.telegram.visit import Visit


def register(routes: Routes) -> None:
    routes.move(MovePress, play_move)
    routes.press(ClaimPress, claim_win)
    routes.command("hand", hand)
    routes.press(HandPress, hand_chosen, Pace.COMMAND)
    routes.command("resign", resign)
    routes.press(ResignPress, resign_chosen, Pace.MENU)
    routes.press(DismissPress, dismiss, Pace.MENU)


async def play_move(_: object, callback_data: MovePress, visit: Visit, matches: Matches) -> None:
    try:
        move = Move.parse(callback_data.move)
    except ValueError:
        raise Refused(Why.OLD_BUTTON) from None
    await matches.play(
        callback_data.match, visit.user.id, callback_data.number, move, sure=callback_data.sure
    )
    visit.answer()


async def claim_win(_: object, callback_data: ClaimPress, visit: Visit, matches: Matches) -> None:
    await matches.claim_win(callback_data.match, visit.user.id)
    visit.answer()


async def hand(_: object, visit: Visit, matches: Matches) -> None:
    t, records = visit.t, await own_matches(visit, matches)
    if visit.in_group:
        payload = f"m_{records[0].id}" if len(records) == 1 else "hand"
        visit.say(questions.in_private(t, t("Cards are shown only in the private chat."), payload))
    elif not records:
        visit.say(_no_match(visit))
    elif len(records) == 1:
        await matches.resend_table(records[0].id, visit.user.id)
    else:
        visit.say(
            questions.which_match(t, records, lambda record: HandPress(match=record.id), in_group=False)
        )


async def hand_chosen(_: object, callback_data: HandPress, visit: Visit, matches: Matches) -> None:
    await matches.resend_table(callback_data.match, visit.user.id)
    visit.answer()


async def resign(_: object, visit: Visit, matches: Matches) -> None:
    user_id, records = visit.player.id or 0, await own_matches(visit, matches)
    if not records:
        visit.say(_no_match(visit))
    elif len(records) == 1:
        visit.say(questions.resign(visit.t, records[0], user_id))
    else:

        def choice(record: Record) -> ResignPress:
            return ResignPress(match=record.id, user=user_id, sure=False)

        visit.say(questions.which_match(visit.t, records, choice, in_group=visit.in_group))


async def resign_chosen(_: object, callback_data: ResignPress, visit: Visit, matches: Matches) -> None:
    visit.must_be(callback_data.user)
    if callback_data.sure:
        await matches.resign(callback_data.match, visit.user.id)
        visit.remove_pressed()
    else:
        record = await matches.get(callback_data.match)
        turns.playing_seat(record, visit.user.id)
        if visit.club and record.club != visit.club.id:
            raise Refused(Why.NOT_YOUR_MATCH)
        visit.show(questions.resign(visit.t, record, visit.user.id))
    visit.answer()


async def dismiss(_: object, callback_data: DismissPress, visit: Visit) -> None:
    visit.must_be(callback_data.user)
    visit.remove_pressed()
    t = visit.own_voice
    visit.answer(t("Nothing has changed."))


async def own_matches(visit: Visit, matches: Matches) -> list[Record]:
    """The person's running matches: in a group, only those played there."""
    records = await matches.running(keys.user(visit.user.id))
    return [record for record in records if visit.club is None or record.club == visit.club.id]


def _no_match(visit: Visit) -> Screen:
    t = visit.t
    return Screen(
        t(
            "You have no match running here. Start one: {play}",
            play=t.command("play", in_group=visit.in_group),
        )
    )
