"""The ways into the first hand in the chat, its steps, and the way back to what waits."""

import re

from aiogram.types import CallbackQuery, Message

from bot.features.guide import rules
from bot.features.guide.chat import first_hand_screens as screens
from bot.features.guide.chat.first_hand_screens import EasyGamePress, OnwardPress, StepPress
from bot.features.guide.service import Learners
from bot.features.guide.words import first_hand as words
from bot.features.match.chat import lessons
from bot.features.match.chat.handlers.challenges import invitation
from bot.features.match.chat.presses import HowToPlayPress
from bot.features.match.chat.screens.reveal import early_end
from bot.features.match.service.calls import Draft
from bot.features.match.service.lobby import Lobby
from bot.features.match.service.matches import Matches
from bot.features.match.service.tables import Tables
from bot.features.people.chat.context import Context
from bot.features.people.chat.screens import in_private
from bot.refusals import Refused, Why
from bot.telegram.inbound.routes import PACE, Pace, Routes
from bot.telegram.signer import Signer

_HOW_TO_PLAY = re.compile(
    r"\b(как|не умею|не знаю|научи\w*)( \w+){0,4} (по|с)?игра(ть|ют|ется)\b"
    r"|\bиграть( \w+){0,2} (не умею|как$)"
    r"|\b(how|don t know|teach me)( \w+){0,3} play\b"
)
_HOW_TO_BEGIN = re.compile(r"\b(с|со|против|with|against) \w")
"""«Как играть с другом?» asks about the bot, and not about the game."""


def register(routes: Routes) -> None:
    routes.command("learn обучение учиться", learn)
    routes.link("learn", learn)
    routes.router.message.register(learn, _is_the_question, flags={PACE: Pace.COMMAND})
    routes.press(HowToPlayPress, learn_before_match, Pace.COMMAND)
    routes.press(StepPress, take_step, Pace.MENU)
    routes.press(OnwardPress, go_onward, Pace.COMMAND)
    routes.press(EasyGamePress, play_easy_game, Pace.COMMAND)


def asks_how_to_play(text: str) -> bool:
    plain = " ".join(re.findall(r"\w+", text.casefold()))
    return bool(_HOW_TO_PLAY.search(plain)) and not _HOW_TO_BEGIN.search(plain)


async def learn(_: object, context: Context, learners: Learners, matches: Matches) -> None:
    await _begin(context, learners, matches, "")


async def learn_before_match(
    _: object, callback_data: HowToPlayPress, context: Context, learners: Learners, matches: Matches
) -> None:
    await _begin(context, learners, matches, callback_data.match)


async def take_step(_: object, callback_data: StepPress, context: Context, learners: Learners) -> None:
    t, user, step = context.t, context.user, rules.step(callback_data.step, context.player)
    if not context.in_private:
        raise Refused(Why.OLD_BUTTON)
    if step.move and callback_data.move == str(step.move):
        waiting = await learners.waiting(user.id, user.username, callback_data.match or "")
        context.show(screens.screen(t, rules.step(step.number + 1, context.player), waiting))
    elif callback_data.move:
        context.answer(words.correction(t, step) or "")


async def go_onward(
    _: object,
    callback_data: OnwardPress,
    context: Context,
    learners: Learners,
    matches: Matches,
    tables: Tables,
) -> None:
    """The lesson stays as it is. Were it to shrink, the table above would come under a second tap."""
    user = context.user
    waiting = await learners.waiting(user.id, user.username, callback_data.match or "")
    if waiting is None:
        lessons.send(context, screens.skipped(context.t))
    elif waiting.seat is None:
        lessons.send(context, await invitation(context, matches, tables, waiting.id))
    elif waiting.ending:
        lessons.send(context, early_end(context.t, waiting))
    else:
        await matches.bring(waiting.id, user.id)


async def play_easy_game(
    query: CallbackQuery, context: Context, lobby: Lobby, matches: Matches, signer: Signer
) -> None:
    """The match's id follows from the lesson's message, so a second tap finds it begun."""
    if not (context.in_private and query.message):
        raise Refused(Why.OLD_BUTTON)
    match_id = signer.id_for("first game", context.user.id, query.message.message_id)
    if await lobby.exists(match_id):
        await matches.resend_table(match_id, context.user.id)
    else:
        await lobby.begin(Draft(match_id, context.player, context.local.terms), level="easy")


async def _begin(context: Context, learners: Learners, matches: Matches, match_id: str) -> None:
    t, user = context.t, context.user
    if context.in_private:
        waiting = await learners.waiting(user.id, user.username, match_id)
        screen = screens.screen(t, rules.step(0, context.player), waiting)
        lessons.send(context, screen, matches)
    elif isinstance(context.event, CallbackQuery):
        context.answer(url=t.deep_link("learn"))
    else:
        context.say(in_private(t, t("The tutorial is in the private chat, and takes five minutes."), "learn"))


async def _is_the_question(message: Message) -> bool:
    return message.chat.type == "private" and message.via_bot is None and asks_how_to_play(message.text or "")
