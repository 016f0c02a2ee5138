"""Handlers parse, call the service and answer. Game messages are not theirs to send: delivery does that."""

from aiogram import Dispatcher

from bot.telegram.inbound.handlers import (
    challenges,
    chats,
    coach,
    daily,
    guide,
    inline,
    operator,
    play,
    play_command,
    results,
    settings,
    table_menu,
    tournaments,
)
from bot.telegram.inbound.handlers.routes import Routes
from bot.telegram.inbound.middleware import Middleware


def dispatcher(middleware: Middleware, **dependencies: object) -> Dispatcher:
    """Handlers get the dependencies by their parameters' names."""
    made = Dispatcher(disable_fsm=True)
    made.workflow_data.update(dependencies)
    for observer in made.message, made.callback_query, made.inline_query, made.my_chat_member:
        observer.middleware(middleware)
    # Moves are first because they are most of the traffic; the catch-alls in `chats` must be last.
    for module in (
        play,
        table_menu,
        play_command,
        challenges,
        inline,
        results,
        settings,
        coach,
        tournaments,
        daily,
        operator,
        guide,
        chats,
    ):
        module.register(Routes(made))
    return made
