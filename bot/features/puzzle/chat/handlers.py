"""/puzzle and its buttons. A puzzle lives beside the player's matches as a lesson does."""

from collections.abc import Awaitable, Callable

from aiogram.filters import CommandObject
from aiogram.types import CallbackQuery

from bot.ai.puzzles import Theme
from bot.features.coach.rules import Spot
from bot.features.match.chat import lessons
from bot.features.match.service.matches import Matches
from bot.features.people.chat.context import Context
from bot.features.puzzle import words
from bot.features.puzzle.chat import screens
from bot.features.puzzle.chat.screens import AnswerPress, MistakePress, NextPress, PuzzlePress
from bot.features.puzzle.rules.views import Sitting
from bot.features.puzzle.service.puzzles import Puzzles
from bot.game import Move
from bot.refusals import Refused, Why
from bot.telegram.api import MessageGone
from bot.telegram.inbound.routes import Pace, Routes
from bot.telegram.outbound.sender import address

GroupQuiz = Callable[[Context, Theme | None], Awaitable[None]]


def register(routes: Routes) -> None:
    routes.command("puzzle puzzles задача задачи", puzzle)
    routes.link("puzzle", follow_link)
    routes.link("puzzle_", follow_link)
    routes.press(AnswerPress, answer, Pace.MENU)
    routes.press(NextPress, go_on, Pace.COMMAND)
    routes.press(PuzzlePress, choose, Pace.COMMAND)
    routes.press(MistakePress, try_mistake, Pace.COMMAND)


async def puzzle(
    _: object,
    command: CommandObject,
    context: Context,
    puzzles: Puzzles,
    matches: Matches,
    group_quiz: GroupQuiz,
) -> None:
    if context.in_group:
        await group_quiz(context, words.theme_in(command.args or ""))
    else:
        await _open(context, puzzles, matches, command.args or "")


async def follow_link(_: object, argument: str, context: Context, puzzles: Puzzles, matches: Matches) -> None:
    await _open(context, puzzles, matches, argument)


async def choose(
    _: object, callback_data: PuzzlePress, context: Context, puzzles: Puzzles, matches: Matches
) -> None:
    _must_be_private(context)
    await _open(context, puzzles, matches, callback_data.theme or "")


async def go_on(
    _: object, callback_data: NextPress, context: Context, puzzles: Puzzles, matches: Matches
) -> None:
    """The verdict stays as it is. Were it to shrink, what is above would come under a second tap."""
    _must_be_private(context)
    await _send(context, matches, await puzzles.onward(context.player, callback_data.sitting))


async def try_mistake(
    _: object, callback_data: MistakePress, context: Context, puzzles: Puzzles, matches: Matches
) -> None:
    _must_be_private(context)
    spot = Spot(callback_data.match, callback_data.round, callback_data.place)
    await _send(context, matches, await puzzles.from_mistake(context.player, spot))


async def answer(
    query: CallbackQuery, callback_data: AnswerPress, context: Context, puzzles: Puzzles, matches: Matches
) -> None:
    _must_be_private(context)
    if not (callback_data.move and query.message):
        return
    try:
        move = Move.parse(callback_data.move)
    except ValueError:
        raise Refused(Why.OLD_BUTTON) from None
    sitting = await puzzles.answer(context.player, callback_data.sitting, move)
    if notice := words.too_late(context.t, sitting, move):
        context.answer(notice)
    where, screen = address(context.user.id, query.message.message_id), screens.screen(context.t, sitting)

    async def show() -> None:
        try:
            await context.sender.turn_page(where, screen)
        except MessageGone:  # also if the player has turned pictures off since: a photo can't become text
            lessons.send(context, screen, matches)

    context.replies.put(show)


async def _open(context: Context, puzzles: Puzzles, matches: Matches, wish: str) -> None:
    """Words that name no theme get the themes to choose from."""
    theme = words.theme_in(wish)
    if wish and not theme:
        lessons.send(context, screens.themes(context.t, await puzzles.progress(context.user.id)), matches)
    else:
        await _send(context, matches, await puzzles.open(context.player, theme))


async def _send(context: Context, matches: Matches, sitting: Sitting) -> None:
    waiting = (match for match in await matches.agenda(context.user.id) if match.turn == match.seat)
    lessons.send(context, screens.screen(context.t, sitting, next(waiting, None)), matches)


def _must_be_private(context: Context) -> None:
    if not context.in_private:
        raise Refused(Why.OLD_BUTTON)
