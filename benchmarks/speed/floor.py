"""The floor: a bare aiogram bot with no storage, which answers a press and edits one message.

It is written as aiogram's users would write it, and spared what would flatter the comparison:
it has no filter on presses, no logging, and no `InlineKeyboardBuilder`.
"""

import asyncio
import os

from aiogram import Bot, Dispatcher
from aiogram.client.session.aiohttp import AiohttpSession
from aiogram.client.telegram import TelegramAPIServer
from aiogram.types import CallbackQuery, InlineKeyboardButton, InlineKeyboardMarkup, Message

ROWS = [["7♣️", "7♦️", "7♥️"], ["3♠️", "4♠️", "5♠️", "6♠️"], ["Д♣️", "5♥️", "2♦️", "Т♣️"], ["Нок"]]
TEXT = """<b>Ход {number} · Аня 27 : 14 Борис · до 100</b>
Вы берёте из колоды 3♠️

7♣️ 7♦️ 7♥️
3♠️ 4♠️ 5♠️ 6♠️
Остаток 18: Д♣️ 5♥️ 2♦️ Т♣️

В колоде 23 карты.
<b>Теперь сбросьте карту.</b>"""

dispatcher = Dispatcher()


def keyboard(number: int) -> InlineKeyboardMarkup:
    return InlineKeyboardMarkup(
        inline_keyboard=[
            [InlineKeyboardButton(text=label, callback_data=f"{number}:{label}") for label in row]
            for row in ROWS
        ]
    )


@dispatcher.message()
async def start(message: Message) -> None:
    await message.answer(TEXT.format(number=0), parse_mode="HTML", reply_markup=keyboard(0))


@dispatcher.callback_query()
async def press(query: CallbackQuery) -> None:
    number = int(query.data.partition(":")[0]) + 1
    await query.answer()
    await query.message.edit_text(
        TEXT.format(number=number), parse_mode="HTML", reply_markup=keyboard(number)
    )


if __name__ == "__main__":
    session = AiohttpSession(api=TelegramAPIServer.from_base(os.environ["TELEGRAM_API_URL"]))
    asyncio.run(dispatcher.start_polling(Bot(os.environ["BOT_TOKEN"], session)))
