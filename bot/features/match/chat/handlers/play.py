"""A running match: moves, the table's «Ещё» menu, /hand, /score, /resign and claiming a win."""

from dataclasses import dataclass

from bot.features.match.chat.presses import (
    AboutPress,
    ClaimPress,
    HandPress,
    LeavePress,
    MovePress,
    ResignPress,
    ShowPress,
    TablePress,
)
from bot.features.match.chat.screens import opening, questions, reveal, scores
from bot.features.match.rules import turns
from bot.features.match.rules.refusals import MatchWhy
from bot.features.match.service.matches import Matches
from bot.features.people.chat.context import Context
from bot.game import Move
from bot.locale import Locale
from bot.phrases import wait
from bot.refusals import Refused, Why
from bot.telegram.inbound.routes import Pace, Routes
from bot.telegram.screen import Screen


@dataclass
class TableDelayed(Exception):
    """The table will change late: Telegram has closed the chat for so long, or else the bot is overloaded."""

    closed_seconds: float

    def words(self, t: Locale) -> str:
        if self.closed_seconds:
            cause = t(
                "⏳ Telegram asks for a pause. The table changes in {duration}, and your clock waits.",
                duration=wait(t, self.closed_seconds),
            )
        else:
            cause = t("⏳ Many are playing, so the table changes late. Your clock waits.")
        return " ".join(
            [cause, t("There is no wait in the app: press “To the table”.")] if t.app_url else [cause]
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
    routes.press(TablePress, table_action, Pace.MENU)
    routes.press(AboutPress, explain_key)
    routes.command("score счёт счет очки", score)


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
    if (seconds := pacer.closed_for(user_id)) or pacer.is_overloaded:
        raise TableDelayed(seconds)


async def claim_win(_: object, callback_data: ClaimPress, context: Context, matches: Matches) -> None:
    await matches.claim_win(callback_data.match, context.user.id)


async def hand(_: object, context: Context, matches: Matches) -> None:
    t, found = context.t, await matches.own(context.user.id, context.club_id)
    if context.in_group:
        context.say(opening.where_cards_are(t, found))
    elif not found:
        context.say(_no_match(context))
    elif len(found) == 1:
        await matches.resend_table(found[0].id, context.user.id)
    else:
        context.say(questions.agenda(t, await matches.agenda(context.user.id)))


async def hand_chosen(_: object, callback_data: HandPress, context: Context, matches: Matches) -> None:
    await matches.resend_table(callback_data.match, context.user.id)


async def bring(_: object, callback_data: ShowPress, context: Context, matches: Matches) -> None:
    await matches.bring(callback_data.match, context.user.id)


async def resign(_: object, context: Context, matches: Matches) -> None:
    user_id, found = context.player.id or 0, await matches.own(context.user.id, context.club_id)
    if not found:
        context.say(_no_match(context))
    elif len(found) == 1:
        context.say(questions.resign(context.t, found[0], user_id))
    else:
        context.say(questions.which_to_resign(context.t, found, user_id, in_group=context.in_group))


async def resign_chosen(_: object, callback_data: ResignPress, context: Context, matches: Matches) -> None:
    t = context.t
    context.must_be(callback_data.user)
    if callback_data.sure:
        await matches.resign(callback_data.match, context.user.id)
        context.settle_question(t("The match is over."))
    else:
        match = await matches.view(callback_data.match)
        turns.playing_seat(match, context.user.id)
        if context.club and match.club != context.club.id:
            raise Refused(MatchWhy.NOT_YOUR_MATCH)
        context.show(questions.resign(context.t, match, context.user.id))


async def leave(_: object, callback_data: LeavePress, context: Context, matches: Matches) -> None:
    t = context.t
    context.must_be(callback_data.user)
    try:
        await matches.leave(callback_data.match, context.user.id)
    except Refused as refusal:
        if refusal.why is MatchWhy.NOW_A_LOSS:
            context.settle_question(context.explain(refusal))
        raise
    context.settle_question(t("The match is over."))


async def table_action(_: object, callback_data: TablePress, context: Context, matches: Matches) -> None:
    t, match_id, user_id, toast = context.t, callback_data.match, context.user.id, ""
    match callback_data.action:
        case "open" | "close":
            await matches.show_menu(match_id, user_id, callback_data.action == "open")
        case "react":
            await matches.react(match_id, user_id, callback_data.value)
            toast = t("Your opponent sees it on their table.")
        case "truce" | "agree" | "decline" as action:
            await matches.truce(match_id, user_id, "propose" if action == "truce" else action)
        case "resign":
            match = await matches.view(match_id)
            turns.playing_seat(match, user_id)
            context.say(questions.resign(t, match, user_id))
        case "notice":
            toast = t("Confirm the discard with the top button, or choose another card.")
    context.answer(toast)


async def explain_key(_: object, context: Context) -> None:
    context.answer(reveal.about_the_key(context.own_locale), alert=True)


async def score(_: object, context: Context, matches: Matches) -> None:
    if own := await matches.own(context.user.id, context.club_id):
        context.say(scores.running(context.t, own, by_round=True, with_chats=context.in_private))
    elif others := await matches.running_views(context.owner):
        context.say(scores.running(context.t, others, by_round=len(others) == 1))
    else:
        latest = await matches.history(context.owner, context.club_id, 1)
        context.say(scores.last_result(context.t, latest[0] if latest else None, in_group=context.in_group))


def _no_match(context: Context) -> Screen:
    t = context.t
    return Screen(t("You have no match running here. Start one: {play}", play=context.command("play")))
