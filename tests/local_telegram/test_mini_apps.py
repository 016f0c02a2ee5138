"""Buttons that open a Mini App, and what it is launched with."""

import time
from urllib.parse import parse_qsl

import pytest
from aiogram.exceptions import TelegramBadRequest
from aiogram.types import InlineKeyboardButton, InlineKeyboardMarkup, WebAppInfo
from aiogram.utils.web_app import safe_parse_webapp_init_data

from bot.local_telegram.mini_apps import signed

APP = "https://example.org/app/?match=1"


def opening(url):
    return InlineKeyboardMarkup(
        inline_keyboard=[[InlineKeyboardButton(text="Стол", web_app=WebAppInfo(url=url))]]
    )


@pytest.mark.parametrize("url", [APP, "http://127.0.0.1:8080/app/?match=1", "http://localhost/"])
async def test_a_press_gives_the_address_with_init_data_that_aiogram_accepts(telegram, bot, anya, url):
    await bot.send_message(anya.id, "Ваш ход", reply_markup=opening(url))

    address, _, fragment = (await anya.press("Стол")).url.partition("#")

    launch = safe_parse_webapp_init_data(telegram.token, dict(parse_qsl(fragment))["tgWebAppData"])
    assert (address, launch.user.id, launch.user.first_name) == (url, anya.id, "Аня")
    assert launch.user.allows_write_to_pm


async def test_init_data_can_be_old_and_carry_a_parameter(telegram, boris):
    launch = safe_parse_webapp_init_data(telegram.token, boris.init_data(age=3600, start_param="m_1"))

    assert launch.auth_date.timestamp() == pytest.approx(time.time() - 3600, abs=60)
    assert (launch.start_param, launch.user.allows_write_to_pm) == ("m_1", None)


def test_the_signature_is_that_of_aiograms_example():
    fields = {"auth_date": "1650385342", "user": '{"id":42,"first_name":"Test"}', "query_id": "test"}

    assert signed(fields, "42:TEST").endswith(
        "&hash=46d2ea5e32911ec8d30999b56247654460c0d20949b6277af519e76271182803"
    )


@pytest.mark.parametrize("url", ["http://example.org/", "http://localhost.example.org/", "tg://resolve"])
async def test_an_address_without_https_is_refused(bot, anya, url):
    with pytest.raises(TelegramBadRequest, match="Only HTTPS links are allowed"):
        await bot.send_message(anya.id, "Ваш ход", reply_markup=opening(url))


async def test_the_button_is_refused_in_a_group(bot, club):
    sent = await bot.send_message(club.id, "Вызов")

    with pytest.raises(TelegramBadRequest, match="BUTTON_TYPE_INVALID"):
        await bot.send_message(club.id, "Вызов", reply_markup=opening(APP))
    with pytest.raises(TelegramBadRequest, match="BUTTON_TYPE_INVALID"):
        await sent.edit_reply_markup(reply_markup=opening(APP))
