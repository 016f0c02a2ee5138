"""The bot's side of the tests of the local Telegram."""

import io

import pytest
from aiogram import Bot
from aiogram.client.default import DefaultBotProperties
from aiogram.client.session.aiohttp import AiohttpSession
from aiogram.client.telegram import TelegramAPIServer
from aiogram.exceptions import TelegramBadRequest
from aiogram.types import BufferedInputFile, InlineKeyboardButton, InlineKeyboardMarkup
from PIL import Image


def make_bot(url, token):
    session = AiohttpSession(api=TelegramAPIServer.from_base(url))
    return Bot(token, session, DefaultBotProperties(parse_mode="HTML"))


def connect(telegram):
    return make_bot(telegram.url, telegram.token)


def keyboard(*labels, **fields):
    """One row. Without `fields`, a button's data is its label."""
    row = [InlineKeyboardButton(text=label, **(fields or {"callback_data": label})) for label in labels]
    return InlineKeyboardMarkup(inline_keyboard=[row])


def picture(width=40, height=30):
    png = io.BytesIO()
    Image.new("RGB", (width, height), "darkgreen").save(png, "PNG")
    return BufferedInputFile(png.getvalue(), "table.png")


def refused(reason):
    return pytest.raises(TelegramBadRequest, match=reason)
