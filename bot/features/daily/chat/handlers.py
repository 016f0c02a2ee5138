"""/daily, its buttons and its deep links."""

from contextlib import suppress

from aiogram import F
from aiogram.filters import CommandObject
from aiogram.types import CallbackQuery

from bot.features.daily.chat import group_screens
from bot.features.daily.chat import private_screens as screens
from bot.features.daily.chat.private_screens import DailyPress
from bot.features.daily.rules.daily import DailyWhy, Post
from bot.features.daily.service.daily import Daily
from bot.features.daily.service.results import DailyResults
from bot.features.match.service.matches import Matches
from bot.features.people.chat.context import Context
from bot.refusals import Refused, Why
from bot.storage.redis.connection import UNAVAILABLE
from bot.storage.store import Store
from bot.telegram.api import Api
from bot.telegram.inbound.routes import Pace, Routes


def register(routes: Routes) -> None:
    routes.command("daily раздача день", show)
    routes.start_with(f"{screens.LINK}(_[0-9]{{1,6}})?", follow)
    routes.press(DailyPress, play, Pace.MENU, F.action == "play")
    routes.press(DailyPress, show_key, Pace.COMMAND, F.action == "key")
    routes.press(DailyPress, switch_posting, Pace.MENU, F.action.in_({"post", "stop"}))
    routes.press(DailyPress, show_by_button, Pace.COMMAND)


async def show(_: object, context: Context, daily: Daily, daily_results: DailyResults) -> None:
    await _offer(context, daily, daily_results, once=False)


async def show_by_button(_: object, context: Context, daily: Daily, daily_results: DailyResults) -> None:
    await _offer(context, daily, daily_results, once=True)
    context.answer()


async def follow(
    _: object,
    command: CommandObject,
    context: Context,
    daily: Daily,
    daily_results: DailyResults,
    matches: Matches,
) -> None:
    """A shared link shows the offer. The one behind a group's «Играть» begins at once, if it can."""
    day = (command.args or "").partition("_")[2]
    if not (day and context.in_private and await _begins(context, daily, int(day))):
        await _offer(context, daily, daily_results, once=True)
    await matches.catch_up(context.user.id)


async def play(
    query: CallbackQuery,
    callback_data: DailyPress,
    context: Context,
    daily: Daily,
    daily_results: DailyResults,
) -> None:
    if context.in_private:
        await daily.play(context.player, callback_data.day)
        context.answer()
    elif context.club and (pressed := query.message):
        post = Post(callback_data.day, pressed.chat.id, pressed.message_id, context.topic)
        await daily_results.join(context.player, context.club.id, post)
        context.answer(url=context.t.deep_link(f"{screens.LINK}_{callback_data.day}"))
    else:
        raise Refused(Why.OLD_BUTTON)


async def show_key(
    _: object, callback_data: DailyPress, context: Context, daily: Daily, store: Store
) -> None:
    day = await daily.notice(callback_data.day)
    if day and day.key:
        context.say_once(screens.key(context.t, day))
        context.answer()
    else:
        context.answer(screens.key_withheld(context.own_locale, day, store.clock.wall()), alert=True)


async def switch_posting(
    query: CallbackQuery, callback_data: DailyPress, context: Context, daily_results: DailyResults, api: Api
) -> None:
    club, t = context.club, context.own_locale
    if club is None:
        raise Refused(Why.OLD_BUTTON)
    if not await api.is_admin(club.chat, context.user.id):
        raise Refused(Why.ADMINS_ONLY)
    if callback_data.action == "post":
        await daily_results.start_posting(club.id, context.topic)
        context.answer(group_screens.posting_started(t), alert=True)
    else:
        await daily_results.stop_posting(club.id)
        context.answer(t("I will no longer post the daily deal."))
    news = await daily_results.bulletin(club.id)
    screen = group_screens.bulletin(context.t, news, context.topic)
    context.show(screen)
    if pressed := query.message:
        post = Post(news.today.day, pressed.chat.id, pressed.message_id, context.topic, screen.fingerprint)
        await daily_results.keep_true(club.id, post)


async def _offer(context: Context, daily: Daily, daily_results: DailyResults, *, once: bool) -> None:
    """`once` is for what a button brings, so that a double tap doesn't bring two."""
    club, topic, sender = context.club, context.topic, context.sender
    if club is None:
        (context.say_once if once else context.say)(
            screens.status(context.t, await daily.status(context.user.id))
        )
        return
    news = await daily_results.bulletin(club.id)
    screen = group_screens.bulletin(context.t, news, topic)

    async def send() -> None:
        message = await sender.send(club.chat, screen, topic, reply_to=context.reply_to, sound=False)
        with suppress(*UNAVAILABLE):  # a press on it will do the same
            await daily_results.keep_true(
                club.id, Post(news.today.day, club.chat, message, topic, screen.fingerprint)
            )

    if not (once and sender.is_second_tap(screen, context.owner, topic, context.user.id)):
        context.replies.put(send)


async def _begins(context: Context, daily: Daily, day: int) -> bool:
    """False where /daily's own screen says more than the refusal would."""
    try:
        await daily.play(context.player, day)
    except Refused as refusal:
        if refusal.why not in (DailyWhy.DAY_OVER, DailyWhy.ATTEMPT_USED):
            raise
        return False
    return True
