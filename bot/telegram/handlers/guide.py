"""/start with its deep links, /help, /rules and /learn."""

from contextlib import suppress

from aiogram.filters import CommandObject

from bot.game import Rules
from bot.service.matches import Matches
from bot.service.refusals import Refused, Why
from bot.telegram.handlers.challenges import invitation
from bot.telegram.handlers.play import hand, own_matches
from bot.telegram.handlers.routes import Routes
from bot.telegram.handlers.settings import forget
from bot.telegram.presses import GuidePress, LearnPress
from bot.telegram.reception import Pace
from bot.telegram.screen import Screen
from bot.telegram.screens import guide, questions, refusals, scores, tutorial
from bot.telegram.visit import Visit


def register(routes: Routes) -> None:
    routes.command("start", start)
    routes.command("help", show_help)
    routes.command("rules", show_rules)
    routes.press(GuidePress, open_page, Pace.COMMAND)
    routes.command("learn", learn)
    routes.press(LearnPress, answer_lesson, Pace.MENU)


async def start(message: object, command: CommandObject, visit: Visit, matches: Matches) -> None:
    if visit.in_group:
        # A payload here comes with being added by a link, and joining has its own greeting.
        if not command.args:
            visit.say(guide.group_greeting(visit.t))
        return
    match (command.args or "").split("_", 1):
        case ["m", match_id]:
            await _open_match(visit, matches, match_id)
        case ["j", match_id]:
            visit.say(await invitation(visit, matches, match_id))
        case ["rules"]:
            await show_rules(message, visit, matches)
        case ["help"]:
            await show_help(message, visit)
        case ["learn"]:
            await learn(message, visit)
        case ["hand"]:
            await hand(message, visit, matches)
        case ["forget"]:
            await forget(message, visit)
        case _:
            await _resume(visit, matches)
    await matches.catch_up(visit.user.id)


async def show_help(_: object, visit: Visit) -> None:
    visit.say(guide.group_help(visit.t) if visit.in_group else guide.private_help(visit.t))


async def show_rules(_: object, visit: Visit, matches: Matches) -> None:
    rules = await _rules_in_force(visit, matches)
    visit.say(guide.short_rules(visit.t, rules) if visit.in_group else guide.full_rules(visit.t, rules))


async def open_page(query: object, callback_data: GuidePress, visit: Visit, matches: Matches) -> None:
    match callback_data.page:
        case "rules":
            await show_rules(query, visit, matches)
        case "help":
            await show_help(query, visit)
        case "variants":
            visit.say(guide.variants(visit.t))
    visit.answer()


async def learn(_: object, visit: Visit) -> None:
    t = visit.t
    if visit.in_group:
        visit.say(
            questions.in_private(
                t, t("The tutorial is in the private chat, and takes five minutes."), "learn"
            )
        )
    else:
        visit.say(tutorial.page(t, 0))


async def answer_lesson(query: object, callback_data: LearnPress, visit: Visit) -> None:
    if not callback_data.answer:
        await learn(query, visit)
        visit.answer()
        return
    verdict = tutorial.judge(visit.t, callback_data.lesson, callback_data.answer)
    if verdict is None:
        raise Refused(Why.OLD_BUTTON)
    if verdict.right:
        visit.show(tutorial.page(visit.t, callback_data.lesson + 1, verdict.reason))
        visit.answer()
    else:
        visit.answer(verdict.reason, alert=True)


async def _open_match(visit: Visit, matches: Matches, match_id: str) -> None:
    record = await matches.get(match_id)
    if record.offer or record.seat_of(visit.user.id) is None:
        # A bystander's «Мои карты» may be their first word with the bot.
        visit.say(
            Screen(refusals.explain(visit.t, Refused(Why.NOT_YOUR_MATCH))), guide.private_greeting(visit.t)
        )
    elif record.ending:
        visit.say(*scores.full_sheet(visit.t, record))
    else:
        await matches.resend_table(match_id, visit.user.id)


async def _resume(visit: Visit, matches: Matches) -> None:
    """Send every table again, since the chat may have been cleared."""
    records = await own_matches(visit, matches)
    for record in records:
        with suppress(Refused):
            await matches.resend_table(record.id, visit.user.id)
    if not records:
        visit.say(guide.private_greeting(visit.t))


async def _rules_in_force(visit: Visit, matches: Matches) -> Rules:
    """Those of the person's latest running match, or else this chat's defaults."""
    records = await own_matches(visit, matches)
    return (records[-1].terms if records else visit.local.terms).rules
