"""Buttons that open a Mini App, and what it is launched with."""

import time
from urllib.parse import parse_qsl

import pytest
from aiogram.exceptions import TelegramBadRequest, TelegramForbiddenError
from aiogram.types import (
    InlineKeyboardButton,
    InlineKeyboardMarkup,
    InlineQueryResultArticle,
    InputTextMessageContent,
    MenuButtonWebApp,
    WebAppInfo,
)
from aiogram.utils.web_app import safe_parse_webapp_init_data

from bot.local_telegram.mini_apps import signed
from tests.local_telegram.client import keyboard, refused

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


def launched(telegram, url):
    address, _, fragment = url.partition("#")
    return address, safe_parse_webapp_init_data(telegram.token, dict(parse_qsl(fragment))["tgWebAppData"])


async def test_a_link_opens_the_main_mini_app_once_there_is_one(telegram, bot, club, boris):
    link = f"https://t.me/{telegram.username}?startapp=j_1"
    await bot.send_message(club.id, "Вызов", reply_markup=keyboard("Играть", url=link))
    assert not (await bot.get_me()).has_main_web_app
    with pytest.raises(ValueError, match="no Main Mini App"):
        boris.launch_link(link)

    telegram.main_app = APP
    address, launch = launched(telegram, (await boris.press("Играть", club)).url)

    assert (await bot.get_me()).has_main_web_app
    assert (address, launch.start_param, boris.chat.started) == (APP, "j_1", False)


async def test_a_chats_own_menu_button_comes_before_the_default_one(telegram, bot, anya):
    def button(url):
        return MenuButtonWebApp(text="Играть", web_app=WebAppInfo(url=url))

    await bot.set_chat_menu_button(menu_button=button(APP))
    await bot.set_chat_menu_button(anya.id, button("https://example.org/own"))
    assert launched(telegram, anya.launch_menu())[0] == "https://example.org/own"
    await bot.set_chat_menu_button(anya.id)
    assert launched(telegram, anya.launch_menu())[0] == APP
    await bot.set_chat_menu_button()
    assert (await bot.get_chat_menu_button()).type == "commands"
    with refused("Only HTTPS"):
        await bot.set_chat_menu_button(menu_button=button("http://example.org/"))


async def test_write_access_opens_the_chat_and_is_reported_once(telegram, bot, boris, news):
    boris.init_data()
    with pytest.raises(TelegramForbiddenError):
        await bot.send_message(boris.id, "Ваш ход")

    boris.allow_writing()
    boris.allow_writing()

    assert [update.message.write_access_allowed.from_request for update in await news()] == [True]
    assert launched(telegram, boris.launch(APP))[1].user.allows_write_to_pm
    await bot.send_message(boris.id, "Ваш ход")


async def test_a_prepared_message_is_one_persons_for_some_chats_and_a_while(bot, clock, club, anya, boris):
    content = InputTextMessageContent(message_text="Сыграем?")
    result = InlineQueryResultArticle(
        id="1", title="Вызов", input_message_content=content, reply_markup=keyboard("Принять")
    )
    with refused("at least one chat type"):
        await bot.save_prepared_inline_message(anya.id, result)
    prepared = await bot.save_prepared_inline_message(anya.id, result, allow_group_chats=True)

    message = anya.share(prepared.id, club)
    await bot.edit_message_text("Играем", inline_message_id=message.inline_id)

    assert (message.sender, message.text) == (anya, "Играем")
    with pytest.raises(ValueError, match="has no prepared"):
        boris.share(prepared.id, club)
    with pytest.raises(ValueError, match="may not be sent"):
        anya.share(prepared.id)
    clock.skip(2 * 24 * 3600)
    with pytest.raises(ValueError, match="has no prepared"):
        anya.share(prepared.id, club)
