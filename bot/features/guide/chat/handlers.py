"""/start, /help, /rules and /learn, the bot's being added or blocked, and whatever nothing else takes."""

from contextlib import suppress
from functools import partial
from typing import Any

from aiogram.types import ChatMemberUpdated, Message

from bot.features.guide.chat import first_hand, pages, tutorial
from bot.features.guide.chat.pages import GuidePress, LearnPress
from bot.features.guide.service import Learners
from bot.features.match.chat.handlers.challenges import dead_link
from bot.features.match.rules.view import MatchView
from bot.features.match.service.matches import Matches
from bot.features.people.chat.context import Context
from bot.features.people.service import Chats
from bot.features.terms.chat import rules_code
from bot.features.terms.rules import Terms
from bot.ids import id_from
from bot.refusals import Refused, Why
from bot.telegram.inbound.guards import Guards
from bot.telegram.inbound.routes import DESPITE_BAN, PACE, Pace, Routes
from bot.telegram.screen import Screen

_OUTSIDE = ("left", "kicked")


def register(routes: Routes) -> None:
    routes.command("start старт начать", partial(start, routes=routes))
    routes.command("help помощь справка команды", show_help)
    routes.command("rules правила", show_rules)
    routes.press(GuidePress, open_page, Pace.COMMAND)
    routes.press(LearnPress, answer_lesson, Pace.MENU)
    routes.link("help", show_help)
    routes.link("rules", show_rules)
    routes.link("rules_", show_coded_rules)
    routes.link("app", offer_app)
    first_hand.register(routes)
    routes.router.my_chat_member.register(status_changed, flags={DESPITE_BAN: True})
    # These take whatever is left, so they are the last of all handlers.
    routes.other_commands(unknown_command)
    routes.router.message.register(not_understood, _is_private_talk, flags={PACE: Pace.COMMAND})
    routes.router.message.register(ignore, _is_private)
    routes.router.callback_query.register(unknown_button)


async def start(message: Message, routes: Routes, **data: Any) -> None:
    """In private, follow the deep link if there is one, and then send whatever the person has missed."""
    context, matches, payload = data["context"], data["matches"], data["command"].args or ""
    if context.in_group and payload:
        await _greet_once(context, data["guards"])
    elif context.in_group:
        context.say(pages.group_greeting(context.t, context.local.terms.rules))
    else:
        try:
            if not await routes.follow_link(payload, message, data):
                await _resume(context, matches)
        except Refused as refusal:
            context.say(dead_link(context, refusal, pages.private_greeting))
        await matches.catch_up(context.user.id)


async def show_coded_rules(_: object, argument: str, context: Context, matches: Matches) -> None:
    rules = rules_code.read(argument) or (await _in_force(context, matches))[0].rules
    context.say(pages.full_rules(context.t, Terms(rules)))


async def offer_app(_: object, context: Context) -> None:
    t = context.t
    context.say(pages.app_door(t) if t.app_url else pages.private_greeting(t))


async def show_help(_: object, context: Context) -> None:
    context.say(pages.group_help(context.t) if context.in_group else pages.private_help(context.t))


async def show_rules(_: object, context: Context, matches: Matches) -> None:
    page = pages.short_rules if context.in_group else pages.full_rules
    context.say(page(context.t, *await _in_force(context, matches)))


async def open_page(query: object, callback_data: GuidePress, context: Context, matches: Matches) -> None:
    match callback_data.page:
        case "rules":
            await show_rules(query, context, matches)
        case "help":
            await show_help(query, context)
        case "variants":
            context.say(pages.variants(context.t))


async def answer_lesson(
    query: object, callback_data: LearnPress, context: Context, learners: Learners, matches: Matches
) -> None:
    t, number, answer = context.t, callback_data.lesson, callback_data.answer
    if not answer:
        await first_hand.learn(query, context, learners, matches)
    elif answer == tutorial.OPEN:
        context.show(tutorial.page(t, number))
    elif answer == tutorial.PROGRESS:
        context.answer(t("Choose your answer above."))
    elif (verdict := tutorial.judge(t, number, answer)) is None:
        raise Refused(Why.OLD_BUTTON)
    elif verdict.right:
        context.show(tutorial.passed(t, number, verdict.reason))
    else:
        context.answer(verdict.reason, alert=True)


async def status_changed(
    change: ChatMemberUpdated, context: Context, chats: Chats, matches: Matches, guards: Guards
) -> None:
    is_in = change.new_chat_member.status not in _OUTSIDE
    if context.in_private:
        await chats.note_reach(context.user.id, is_open=is_in)
    elif is_in and context.club and change.chat.type != "channel":
        await chats.catch_up_group(context.club.id)
        if change.old_chat_member.status in _OUTSIDE and not await matches.has_live(context.owner):
            await _greet_once(context, guards)


async def unknown_command(_: object, context: Context) -> None:
    t, play, help_ = context.t, context.command("play"), context.command("help")
    text = t(
        "I don't know that command. {play} starts a match, and {help} lists the rest.", play=play, help=help_
    )
    context.say(Screen(text))


async def not_understood(_: object, context: Context) -> None:
    t = context.t
    text = t(
        "I understand only buttons and commands. /play starts a match, /hand shows your cards, "
        "/help lists the rest."
    )
    context.say(Screen(text))


async def ignore(_: object) -> None:
    """Take a sticker or a photo with no reply, so that the middleware sees it push the table up."""


async def unknown_button(_: object) -> None:
    raise Refused(Why.OLD_BUTTON)


async def _is_private(message: Message) -> bool:
    return message.chat.type == "private"


async def _is_private_talk(message: Message) -> bool:
    """Whether it is text for this bot: no inline challenge posted here, and no command for another."""
    text = message.text or ""
    for_another = text.startswith("/") and "@" in text.split()[0]
    return message.chat.type == "private" and bool(text) and message.via_bot is None and not for_another


async def _greet_once(context: Context, guards: Guards) -> None:
    """Greet a group once. The link that adds the bot also sends /start, or only that if it is there."""
    if await guards.tally(id_from(f"greeting {context.owner}")) == 1:
        context.say(pages.group_greeting(context.t, context.local.terms.rules))


async def _resume(context: Context, matches: Matches) -> None:
    """Send every table again, since the chat may have been cleared."""
    found = await matches.own(context.user.id, context.club_id)
    for match in found:
        with suppress(Refused):
            await matches.resend_table(match.id, context.user.id)
    if not found:
        context.say(pages.private_greeting(context.t))


async def _in_force(context: Context, matches: Matches) -> tuple[Terms, MatchView | None]:
    """The person's latest running match with its terms, or else this chat's defaults."""
    found = await matches.own(context.user.id, context.club_id)
    return (found[-1].terms, found[-1]) if found else (context.local.terms, None)
