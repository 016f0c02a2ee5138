"""/start with its deep links, /help, /rules and /learn."""

from contextlib import suppress
from functools import partial
from typing import Any

from aiogram.types import Message

from bot.features.guide.chat import pages, tutorial
from bot.features.guide.chat.greeting import greet_once
from bot.features.guide.chat.presses import GuidePress, LearnPress
from bot.features.match.chat.handlers.challenges import dead_link
from bot.features.match.chat.handlers.play import own_matches
from bot.features.match.service.matches import Matches
from bot.features.people.chat import screens as people_screens
from bot.features.people.chat.context import Context
from bot.features.terms.chat import rules_code
from bot.features.terms.rules import Terms
from bot.refusals import Refused, Why
from bot.telegram.inbound.routes import Pace, Routes


def register(routes: Routes) -> None:
    routes.command("start старт начать", partial(start, routes=routes))
    routes.command("help помощь справка команды", show_help)
    routes.command("rules правила", show_rules)
    routes.press(GuidePress, open_page, Pace.COMMAND)
    routes.command("learn обучение учиться", learn)
    routes.press(LearnPress, answer_lesson, Pace.MENU)
    routes.link("help", show_help)
    routes.link("rules", show_rules)
    routes.link("rules_", show_coded_rules)
    routes.link("learn", learn)


async def start(message: Message, routes: Routes, **data: Any) -> None:
    """In private, follow the deep link if there is one, and then send whatever the person has missed."""
    context, matches, payload = data["context"], data["matches"], data["command"].args or ""
    if context.in_group and payload:
        await greet_once(context, data["store"])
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
    rules = rules_code.read(argument) or (await _terms_in_force(context, matches)).rules
    context.say(pages.full_rules(context.t, rules))


async def show_help(_: object, context: Context) -> None:
    context.say(pages.group_help(context.t) if context.in_group else pages.private_help(context.t))


async def show_rules(_: object, context: Context, matches: Matches) -> None:
    terms = await _terms_in_force(context, matches)
    page = pages.short_rules if context.in_group else pages.full_rules
    context.say(page(context.t, terms.rules, by_memory=terms.by_memory, rounds=terms.rounds))


async def open_page(query: object, callback_data: GuidePress, context: Context, matches: Matches) -> None:
    match callback_data.page:
        case "rules":
            await show_rules(query, context, matches)
        case "help":
            await show_help(query, context)
        case "variants":
            context.say(pages.variants(context.t))
    context.answer()


async def learn(_: object, context: Context) -> None:
    t = context.t
    if context.in_group:
        context.say(
            people_screens.in_private(
                t, t("The tutorial is in the private chat, and takes five minutes."), "learn"
            )
        )
    else:
        context.say(tutorial.page(t, 0))


async def answer_lesson(query: object, callback_data: LearnPress, context: Context) -> None:
    t, number, answer = context.t, callback_data.lesson, callback_data.answer
    if not answer:
        await learn(query, context)
    elif answer == tutorial.OPEN:
        context.show(tutorial.page(t, number))
    elif answer == tutorial.PROGRESS:
        context.answer(t("Choose your answer above."))
        return
    elif (verdict := tutorial.judge(t, number, answer)) is None:
        raise Refused(Why.OLD_BUTTON)
    elif verdict.right:
        context.show(tutorial.passed(t, number, verdict.reason))
    else:
        context.answer(verdict.reason, alert=True)
        return
    context.answer()


async def _resume(context: Context, matches: Matches) -> None:
    """Send every table again, since the chat may have been cleared."""
    found = await own_matches(context, matches)
    for match in found:
        with suppress(Refused):
            await matches.resend_table(match.id, context.user.id)
    if not found:
        context.say(pages.private_greeting(context.t))


async def _terms_in_force(context: Context, matches: Matches) -> Terms:
    """Those of the person's latest running match, or else this chat's defaults."""
    found = await own_matches(context, matches)
    return found[-1].terms if found else context.local.terms
