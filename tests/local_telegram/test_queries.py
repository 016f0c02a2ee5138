import asyncio

import pytest
from aiogram.types import InlineQueryResultArticle, InputMediaPhoto, InputTextMessageContent

from bot.local_telegram import Answer
from tests.local_telegram.client import keyboard, picture, refused


async def next_event(bot, kind):
    (update,) = await bot.get_updates(timeout=20)
    await bot.get_updates(offset=update.update_id + 1)
    return getattr(update, kind)


@pytest.mark.parametrize(
    ("wanted", "found"),
    [("Да", "✅ Да, сдаться"), ("7♣️", "🆕 7♣️"), ("Взять", "Взять 7♣️"), ("Пас", "Пас"), ("Нок", None)],
)
async def test_a_button_is_found_by_its_first_words(bot, anya, wanted, found):
    labels = ["Дальше", "✅ Да, сдаться", "Взять 7♣️", "🆕 7♣️", "Пас не глядя", "Пас"]
    await bot.send_message(anya.id, "Ход", reply_markup=keyboard(*labels))
    button = anya.chat.find_button(wanted)
    assert (button and button.label) == found


async def test_a_press_waits_for_its_button_and_its_toast(bot, anya, news):
    await news()
    press = asyncio.create_task(anya.press("Пас"))
    await bot.send_message(anya.id, "Ход", reply_markup=keyboard("Пас"))
    query = await next_event(bot, "callback_query")
    with refused("MESSAGE_TOO_LONG"):
        await query.answer("я" * 201)
    await query.answer("Не ваш ход", show_alert=True)
    assert await press == Answer("Не ваш ход", alert=True)
    with refused("query is too old"):
        await query.answer()


async def test_an_answer_can_open_the_private_chat(telegram, bot, boris, club, news):
    await bot.send_message(club.id, "Сыграем?", reply_markup=keyboard("Принять"))
    await news()
    press = asyncio.create_task(boris.press("Принять", club))
    query = await next_event(bot, "callback_query")
    for url in ["https://example.org", f"https://t.me/{telegram.username}?start={'x' * 65}"]:
        with refused("URL_INVALID"):
            await query.answer(url=url)
    await query.answer(url=f"https://t.me/{telegram.username}?start=m-1")
    await press
    assert boris.chat.last.text == "/start m-1"


async def test_old_and_forged_presses_arrive(bot, anya, news):
    sent = await bot.send_message(anya.id, "Ход", reply_markup=keyboard("Пас"))
    table, old = anya.chat.last, anya.chat.last.button("Пас")
    await sent.edit_text("Ждём")
    anya.tap(old)
    await sent.delete()
    anya.tap(table.forge("knock"))
    stale, forged = [update.callback_query for update in (await news())[-2:]]
    assert (stale.data, stale.message.text) == ("Пас", "Ждём")
    assert (forged.data, forged.message.date) == ("knock", 0)


@pytest.mark.parametrize(("personal", "asked"), [(False, 0), (True, 1)])
async def test_an_inline_result_is_cached_and_posted_where_the_bot_is_not(
    telegram, bot, anya, boris, news, personal, asked
):
    await news()
    elsewhere = telegram.group("Без бота", anya, boris, with_bot=False)
    typing = asyncio.create_task(anya.inline("150", elsewhere))
    content = InputTextMessageContent(message_text="<b>Сыграем?</b>")
    article = InlineQueryResultArticle(
        id="1", title="Вызов", input_message_content=content, reply_markup=keyboard("Принять")
    )
    await (await next_event(bot, "inline_query")).answer([article], is_personal=personal)
    found = await typing
    assert await anya.inline("150", elsewhere) is found
    first, second = anya.post(found.results[0], elsewhere), anya.post(found.results[0], elsewhere)

    boris.tap(second.button("Принять"))
    query = await next_event(bot, "callback_query")
    assert query.message is None
    assert await bot.edit_message_text("Играем", inline_message_id=query.inline_message_id) is True
    assert (first.html, second.html) == ("<b>Сыграем?</b>", "Играем")
    with refused("wrong file identifier"):
        await bot.edit_message_media(InputMediaPhoto(media=picture()), inline_message_id=first.inline_id)
    with refused("chat not found"):
        await bot.send_message(elsewhere.id, "Привет")

    await asyncio.gather(boris.inline("150", elsewhere, within=0.01), return_exceptions=True)
    assert telegram.updates.pending == asked


async def test_an_answers_text_suppresses_its_link(telegram, bot, anya):
    await bot.send_message(anya.id, "Вызов", reply_markup=keyboard("Принять"))
    press = anya.tap(anya.chat.last.button("Принять"))
    await bot.answer_callback_query(press.id, "Принято", url=f"https://t.me/{telegram.username}?start=m1")
    assert await press.answer() == Answer("Принято")
