"""A small bot that uses everything the page has to show."""

import asyncio
import contextlib
from urllib.parse import urlencode

from aiogram import Dispatcher, F
from aiogram.filters import Command
from aiogram.types import (
    BotCommand,
    CopyTextButton,
    InlineKeyboardButton,
    InlineKeyboardMarkup,
    InlineQueryResultArticle,
    InputTextMessageContent,
    SwitchInlineQueryChosenChat,
)

from tests.local_telegram.client import connect, keyboard, picture

FORMATTED = (
    "🃏 <b>Жирный <i>курсив</i></b> <tg-spoiler>туз</tg-spoiler> /photo\n"
    "<blockquote expandable>1\n2\n3\n4\n5\n6</blockquote>\nконец"
)


def every_button(link):
    actions = {
        "Тост": {"callback_data": "toast"},
        "Окно": {"callback_data": "alert"},
        "Правка": {"callback_data": "edit", "style": "primary"},
        "Убрать": {"callback_data": "delete", "style": "danger"},
        "В личку": {"callback_data": "link", "style": "success"},
        "Ссылка": {"url": link},
        "Поделиться": {"url": "https://t.me/share/url?" + urlencode({"url": link, "text": "Сыграем?"})},
        "Выбрать чат": {
            "switch_inline_query_chosen_chat": SwitchInlineQueryChosenChat(
                query="150", allow_group_chats=True
            )
        },
        "Копировать": {"copy_text": CopyTextButton(text="seed-42")},
    }
    buttons = [InlineKeyboardButton(text=label, **action) for label, action in actions.items()]
    return InlineKeyboardMarkup(inline_keyboard=[buttons[:3], buttons[3:6], buttons[6:]])


def showcase(link):
    dispatcher = Dispatcher()

    @dispatcher.message(Command("start"))
    async def start(message, command):
        await message.answer(f"Старт: {command.args}")

    @dispatcher.message(Command("show"))
    async def show(message):
        await message.reply(FORMATTED, reply_markup=every_button(link))

    @dispatcher.message(Command("photo"))
    async def photo(message):
        await message.answer_photo(picture(1000, 600), caption="Нок!")

    @dispatcher.callback_query(F.data.in_({"toast", "alert"}))
    async def toast(query):
        await query.answer(f"<b>{query.from_user.first_name}</b>", show_alert=query.data == "alert")

    @dispatcher.callback_query(F.data == "link")
    async def open_private_chat(query):
        await query.answer(url=link)

    @dispatcher.callback_query()
    async def change(query, bot):
        await query.answer()
        if query.inline_message_id:
            await bot.edit_message_text(
                f"Играет {query.from_user.first_name}", inline_message_id=query.inline_message_id
            )
        elif query.data == "edit":
            await query.message.edit_text("Исправлено", reply_markup=query.message.reply_markup)
        else:
            await query.message.delete()

    @dispatcher.inline_query()
    async def inline(query):
        content = InputTextMessageContent(message_text=f"Вызов до {query.query}")
        article = InlineQueryResultArticle(
            id="1", title="Вызвать", input_message_content=content, reply_markup=keyboard("Принять")
        )
        await query.answer([article])

    return dispatcher


@contextlib.asynccontextmanager
async def running_showcase(telegram):
    dispatcher = showcase(f"https://t.me/{telegram.username}?start=m1")
    async with connect(telegram) as bot:
        await bot.set_my_commands([BotCommand(command=name, description="…") for name in ("show", "photo")])
        polling = asyncio.create_task(
            dispatcher.start_polling(bot, handle_signals=False, handle_as_tasks=False)
        )
        await telegram.updates.confirmed()
        try:
            yield
        finally:
            await dispatcher.stop_polling()
            await polling
