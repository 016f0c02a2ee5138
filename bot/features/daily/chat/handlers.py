"""/daily, its buttons and its deep links."""

from aiogram import F
from aiogram.filters import CommandObject
from aiogram.types import CallbackQuery

from bot.features.daily.chat import group_screens, private_screens
from bot.features.daily.chat.private_screens import KEY_LINK, DailyPress
from bot.features.daily.rules.daily import DailyWhy, TableMessage
from bot.features.daily.service.daily import Daily
from bot.features.daily.service.reminders import Reminders
from bot.features.daily.service.results import DailyResults
from bot.features.daily.words import LINK
from bot.features.match.service.matches import Matches
from bot.features.people.chat.context import Context
from bot.refusals import Refused, Why
from bot.telegram.inbound.routes import Pace, Routes
from bot.telegram.screen import Screen


def register(routes: Routes) -> None:
    routes.command("daily раздача день", show)
    routes.start_with(f"{LINK}(_[0-9]{{1,6}})?", follow)
    routes.start_with(f"{KEY_LINK}_[0-9]{{1,6}}", follow_to_key)
    routes.press(DailyPress, play, Pace.MENU, F.action == "play")
    routes.press(DailyPress, show_key, Pace.COMMAND, F.action == "key")
    routes.press(DailyPress, switch_posting, Pace.MENU, F.action.in_({"post", "stop"}))
    routes.press(DailyPress, switch_reminder, Pace.MENU, F.action.in_({"remind", "quiet"}))
    routes.press(DailyPress, show, Pace.COMMAND)


async def show(event: object, context: Context, daily: Daily, results: DailyResults) -> None:
    await _offer(context, daily, results, once=isinstance(event, CallbackQuery))


async def follow(
    _: object, command: CommandObject, context: Context, daily: Daily, results: DailyResults, matches: Matches
) -> None:
    """Follow a deep link. A shared one shows the offer, and a group's «Играть» begins the attempt."""
    day = (command.args or "").partition("_")[2]
    if not (day and context.in_private and await _begins(context, daily, int(day))):
        await _offer(context, daily, results, once=True)
    await matches.catch_up(context.user.id)


async def play(
    query: CallbackQuery, callback_data: DailyPress, context: Context, daily: Daily, results: DailyResults
) -> None:
    if context.in_private:
        await daily.play(context.player, callback_data.day)
    elif context.club and (pressed := query.message):
        post = TableMessage(callback_data.day, pressed.chat.id, pressed.message_id, context.topic)
        await results.join(context.player, context.club.id, post.day)
        await results.note_title(context.venue)
        await results.keep_updated(context.club.id, post)
        context.answer(url=context.t.deep_link(f"{LINK}_{callback_data.day}"))
    else:
        raise Refused(Why.OLD_BUTTON)


async def show_key(_: object, callback_data: DailyPress, context: Context, daily: Daily) -> None:
    await _give_key(context, daily, callback_data.day)


async def follow_to_key(_: object, command: CommandObject, context: Context, daily: Daily) -> None:
    await _give_key(context, daily, int((command.args or "").partition("_")[2]))


async def _give_key(context: Context, daily: Daily, number: int) -> None:
    day = await daily.day(number)
    if day and day.key:
        context.say_once((group_screens if context.in_group else private_screens).key(context.t, day))
    elif isinstance(context.event, CallbackQuery):
        context.answer(private_screens.key_withheld(context.own_locale, day, daily.now()), alert=True)
    else:
        context.say_once(Screen(private_screens.key_withheld(context.t, day, daily.now())))


async def switch_reminder(
    _: object, callback_data: DailyPress, context: Context, daily: Daily, reminders: Reminders
) -> None:
    if not context.in_private:
        raise Refused(Why.OLD_BUTTON)
    is_on = callback_data.action == "remind"
    await reminders.switch(context.user.id, is_on=is_on)
    context.answer(private_screens.reminder_switched(context.t, is_on=is_on))
    context.show(private_screens.status(context.t, await daily.status(context.user.id)))


async def switch_posting(
    query: CallbackQuery, callback_data: DailyPress, context: Context, results: DailyResults
) -> None:
    club, t = context.club, context.own_locale
    if club is None:
        raise Refused(Why.OLD_BUTTON)
    is_on = callback_data.action == "post"
    await results.set_subscribed(club, context.user.id, context.topic, is_on=is_on)
    if is_on:
        context.answer(group_screens.posting_started(t), alert=True)
    else:
        context.answer(t("I will no longer post the daily deal."))
    news = await results.group_status(club.id)
    screen = group_screens.status(context.t, news, context.topic)
    context.show(screen)
    if pressed := query.message:
        post = TableMessage(
            news.today.day, pressed.chat.id, pressed.message_id, context.topic, screen.fingerprint
        )
        await results.keep_updated(club.id, post)


async def _offer(context: Context, daily: Daily, results: DailyResults, *, once: bool) -> None:
    """Send today's deal. `once` is for what a button brings, so that a double tap doesn't bring two."""
    club, topic, sender = context.club, context.topic, context.sender
    if club is None:
        say = context.say_once if once else context.say
        say(private_screens.status(context.t, await daily.status(context.user.id)))
        return
    await results.note_title(context.venue)
    news = await results.group_status(club.id)
    screen = group_screens.status(context.t, news, topic)

    async def send() -> None:
        message = await sender.send(club.chat, screen, topic, reply_to=context.reply_to, sound=False)
        post = TableMessage(news.today.day, club.chat, message, topic, screen.fingerprint)
        await results.note_sent(club.id, post)

    if not (once and sender.is_second_tap(screen, context.owner, topic, context.user.id)):
        context.replies.put(send)


async def _begins(context: Context, daily: Daily, day: int) -> bool:
    """Begin an attempt. False if the day is over or used, which /daily's screen explains better."""
    try:
        await daily.play(context.player, day)
    except Refused as refusal:
        if refusal.why not in (DailyWhy.DAY_OVER, DailyWhy.ATTEMPT_USED):
            raise
        return False
    return True
