"""A running match: moves, /hand, /resign and claiming a win."""

from collections.abc import Awaitable, Callable

from bot.features.match.chat.presses import (
    ClaimPress,
    HandPress,
    LeavePress,
    MovePress,
    ResignPress,
    ShowPress,
)
from bot.features.match.chat.screens import questions
from bot.features.match.rules import turns
from bot.features.match.rules.refusals import MatchWhy
from bot.features.match.rules.view import MatchView
from bot.features.match.service.matches import Matches
from bot.features.people.chat import screens as people_screens
from bot.features.people.chat.context import Context
from bot.game import Move
from bot.locale import Locale
from bot.phrases import wait
from bot.refusals import Refused, Why
from bot.storage import keys
from bot.telegram.inbound.routes import Pace, Routes
from bot.telegram.screen import Screen


class TableDelayed(Exception):
    """Telegram has closed the chat to the bot for a while, so the table can't change until then."""

    def __init__(self, seconds: float) -> None:
        super().__init__(seconds)
        self.seconds = seconds

    def words(self, t: Locale) -> str:
        return t(
            "⏳ Telegram asks for a pause. The table changes in {duration}, and your clock waits.",
            duration=wait(t, self.seconds),
        )


def register(routes: Routes) -> None:
    routes.move(MovePress, play_move)
    routes.press(ClaimPress, claim_win)
    routes.command("hand карты рука стол", hand)
    routes.press(HandPress, hand_chosen, Pace.COMMAND)
    routes.press(ShowPress, bring, Pace.MENU)
    routes.command("resign сдаться сдаюсь", resign)
    routes.press(ResignPress, resign_chosen, Pace.MENU)
    routes.press(LeavePress, leave, Pace.MENU)
    routes.link("hand", hand)


async def play_move(_: object, callback_data: MovePress, context: Context, matches: Matches) -> None:
    try:
        move = Move.parse(callback_data.move)
    except ValueError:
        raise Refused(Why.OLD_BUTTON) from None
    user_id, pacer = context.user.id, context.sender.pacer
    try:
        await matches.play(callback_data.match, user_id, callback_data.number, move, sure=callback_data.sure)
    except Refused:
        if not await pacer.ask_closed_for(user_id):
            raise
    if seconds := pacer.closed_for(user_id):
        raise TableDelayed(seconds)
    context.answer()


async def claim_win(_: object, callback_data: ClaimPress, context: Context, matches: Matches) -> None:
    await once(matches.claim_win, callback_data.match, context, matches)
    context.answer()


async def hand(_: object, context: Context, matches: Matches) -> None:
    t, found = context.t, await own_matches(context, matches)
    if context.in_group:
        payload = f"m_{found[0].id}" if len(found) == 1 else "hand"
        context.say(people_screens.in_private(t, t("Cards are shown only in the private chat."), payload))
    elif not found:
        context.say(_no_match(context))
    elif len(found) == 1:
        await matches.resend_table(found[0].id, context.user.id)
    else:
        context.say(questions.agenda(t, await matches.agenda(context.user.id)))


async def hand_chosen(_: object, callback_data: HandPress, context: Context, matches: Matches) -> None:
    await matches.resend_table(callback_data.match, context.user.id)
    context.answer()


async def bring(_: object, callback_data: ShowPress, context: Context, matches: Matches) -> None:
    await matches.bring(callback_data.match, context.user.id)
    context.answer()


async def resign(_: object, context: Context, matches: Matches) -> None:
    user_id, found = context.player.id or 0, await own_matches(context, matches)
    if not found:
        context.say(_no_match(context))
    elif len(found) == 1:
        context.say(questions.resign(context.t, found[0], user_id))
    else:
        context.say(questions.which_to_resign(context.t, found, user_id, in_group=context.in_group))


async def resign_chosen(_: object, callback_data: ResignPress, context: Context, matches: Matches) -> None:
    context.must_be(callback_data.user)
    if callback_data.sure:
        await once(matches.resign, callback_data.match, context, matches)
        _close_question(context)
    else:
        match = await matches.view(callback_data.match)
        turns.playing_seat(match, context.user.id)
        if context.club and match.club != context.club.id:
            raise Refused(MatchWhy.NOT_YOUR_MATCH)
        context.show(questions.resign(context.t, match, context.user.id))
    context.answer()


async def leave(_: object, callback_data: LeavePress, context: Context, matches: Matches) -> None:
    context.must_be(callback_data.user)
    try:
        await once(matches.leave, callback_data.match, context, matches)
    except Refused as refusal:
        if refusal.why is MatchWhy.NOW_A_LOSS:
            context.settle_question(context.explain(refusal))
        raise
    _close_question(context)
    context.answer()


def _close_question(context: Context) -> None:
    t = context.t
    context.settle_question(t("The match is over."))


async def once(
    end: Callable[[str, int], Awaitable[object]], match_id: str, context: Context, matches: Matches
) -> None:
    """End a match. The second tap of the player who has just ended it is no error."""
    try:
        await end(match_id, context.user.id)
    except Refused as refusal:
        match = await matches.view(match_id, context.user.id)
        if refusal.why is not MatchWhy.MATCH_OVER or match.ended_by != match.seat:
            raise


async def own_matches(context: Context, matches: Matches) -> list[MatchView]:
    """The person's running matches: in a group, only those played there."""
    found = await matches.running_views(keys.user(context.user.id), context.user.id)
    return [match for match in found if context.club is None or match.club == context.club.id]


def _no_match(context: Context) -> Screen:
    t = context.t
    return Screen(
        t(
            "You have no match running here. Start one: {play}",
            play=t.command("play", in_group=context.in_group),
        )
    )
