"""/start with its deep links, /help, /rules and /learn."""

from contextlib import suppress

from aiogram.filters import CommandObject

from bot.match.refusals import Refused, Why
from bot.match.terms import Terms
from bot.service.matches import Matches
from bot.service.tournaments import Tournaments
from bot.store.store import Store
from bot.telegram.inbound.context import Context
from bot.telegram.inbound.handlers.challenges import dead_link, invitation
from bot.telegram.inbound.handlers.chats import greet_once
from bot.telegram.inbound.handlers.play import hand, own_matches
from bot.telegram.inbound.handlers.routes import Routes
from bot.telegram.inbound.handlers.settings import forget
from bot.telegram.inbound.handlers.tournaments import arrive
from bot.telegram.inbound.middleware import Pace
from bot.telegram.ui import guide, opening, privacy, questions, refusals, rules_code, scores, tutorial
from bot.telegram.ui.presses import GuidePress, LearnPress
from bot.telegram.ui.screen import Screen


def register(routes: Routes) -> None:
    routes.command("start", start)
    routes.command("help", show_help)
    routes.despite_ban.command("privacy", show_privacy)
    routes.command("rules", show_rules)
    routes.press(GuidePress, open_page, Pace.COMMAND)
    routes.command("learn", learn)
    routes.press(LearnPress, answer_lesson, Pace.MENU)


async def start(
    message: object,
    command: CommandObject,
    context: Context,
    matches: Matches,
    store: Store | None = None,
    tournaments: Tournaments | None = None,
) -> None:
    if context.in_group:
        if command.args:
            await greet_once(context, store)
        else:
            context.say(guide.group_greeting(context.t, context.local.terms.rules))
        return
    try:
        if tournaments and (command.args or "").startswith("t_"):
            await arrive(context, tournaments, (command.args or "").removeprefix("t_"))
        else:
            await _follow(message, command.args or "", context, matches)
    except Refused as refusal:
        context.say(dead_link(context, refusal))
    await matches.catch_up(context.user.id)


async def _follow(message: object, payload: str, context: Context, matches: Matches) -> None:
    match payload.split("_", 1):
        case ["m", match_id]:
            await _open_match(context, matches, match_id)
        case ["a", match_id]:
            if (await matches.view(match_id, context.user.id)).seat is None:
                raise Refused(Why.NOT_YOUR_MATCH)
            await context.withdraw_if_over(match_id)
        case ["i", match_id]:
            await _show_terms(context, matches, match_id)
        case ["j", match_id]:
            await _open_invitation(context, matches, match_id)
        case ["rules"]:
            await show_rules(message, context, matches)
        case ["rules", code]:
            rules = rules_code.read(code) or (await _terms_in_force(context, matches)).rules
            context.say(guide.full_rules(context.t, rules))
        case ["help"]:
            await show_help(message, context)
        case ["learn"]:
            await learn(message, context)
        case ["hand"]:
            await hand(message, context, matches)
        case ["privacy"]:
            await show_privacy(message, context)
        case ["forget"]:
            await forget(message, context)
        case _:
            await _resume(context, matches)


async def show_help(_: object, context: Context) -> None:
    context.say(guide.group_help(context.t) if context.in_group else guide.private_help(context.t))


async def show_privacy(_: object, context: Context) -> None:
    t = context.t
    if context.in_group:
        context.say(questions.in_private(t, t("The private chat tells what I keep about you."), "privacy"))
    else:
        context.say(privacy.page(t))


async def show_rules(_: object, context: Context, matches: Matches) -> None:
    terms = await _terms_in_force(context, matches)
    page = guide.short_rules if context.in_group else guide.full_rules
    context.say(page(context.t, terms.rules, by_memory=terms.by_memory, rounds=terms.rounds))


async def open_page(query: object, callback_data: GuidePress, context: Context, matches: Matches) -> None:
    match callback_data.page:
        case "rules":
            await show_rules(query, context, matches)
        case "help":
            await show_help(query, context)
        case "variants":
            context.say(guide.variants(context.t))
    context.answer()


async def learn(_: object, context: Context) -> None:
    t = context.t
    if context.in_group:
        context.say(
            questions.in_private(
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


async def _open_invitation(context: Context, matches: Matches, match_id: str) -> None:
    match = await matches.view(match_id, context.user.id)
    if match.offer is None and match.seat is not None:
        await _open_match(context, matches, match_id)
    else:
        context.say(await invitation(context, matches, match_id))


async def _open_match(context: Context, matches: Matches, match_id: str) -> None:
    match = await matches.view(match_id, context.user.id)
    if match.offer or match.seat is None:
        # A bystander's «Мои карты» may be their first word with the bot.
        context.say(
            Screen(refusals.explain(context.t, Refused(Why.NOT_YOUR_MATCH))),
            guide.private_greeting(context.t),
        )
    elif match.ending:
        context.say(*scores.full_sheet(context.t, match))
    else:
        await matches.resend_table(match_id, context.user.id)


async def _show_terms(context: Context, matches: Matches, match_id: str) -> None:
    match = await matches.view(match_id, context.user.id)
    if match.offer:
        raise Refused(Why.GONE)
    context.say(Screen(opening.heading(context.t, match, private=match.seat is not None)))


async def _resume(context: Context, matches: Matches) -> None:
    """Send every table again, since the chat may have been cleared."""
    found = await own_matches(context, matches)
    for match in found:
        with suppress(Refused):
            await matches.resend_table(match.id, context.user.id)
    if not found:
        context.say(guide.private_greeting(context.t))


async def _terms_in_force(context: Context, matches: Matches) -> Terms:
    """Those of the person's latest running match, or else this chat's defaults."""
    found = await own_matches(context, matches)
    return found[-1].terms if found else context.local.terms
