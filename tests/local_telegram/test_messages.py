import asyncio
import re

import aiohttp
import pytest
from aiogram.exceptions import TelegramForbiddenError, TelegramNotFound, TelegramUnauthorizedError
from aiogram.types import (
    BotCommand,
    BotCommandScopeAllChatAdministrators,
    BotCommandScopeAllGroupChats,
    CopyTextButton,
    InputMediaPhoto,
    ReplyParameters,
)

from bot.local_telegram import LocalTelegram
from tests.local_telegram.client import connect, keyboard, make_bot, picture, refused


async def test_the_token_and_the_method_are_checked(telegram, bot):
    assert (await bot.get_me()).username == telegram.username
    async with make_bot(telegram.url, "1:wrong") as stranger:
        with pytest.raises(TelegramUnauthorizedError):
            await stranger.get_me()
    with pytest.raises(TelegramNotFound, match="method not found"):
        await bot.send_dice(1)


async def test_a_json_body_works_like_a_form(telegram, anya):
    markup = {"inline_keyboard": [[{"text": "Пас", "callback_data": "p", "style": "danger"}]]}
    body = {"chat_id": anya.id, "text": "Ход", "reply_markup": markup, "disable_notification": True}
    async with aiohttp.request("POST", f"{telegram.url}/bot{telegram.token}/sendmessage", json=body) as reply:
        assert (await reply.json())["result"]["text"] == "Ход"
    assert anya.chat.last.silent
    assert anya.chat.last.button("Пас").style == "danger"


async def test_the_bot_writes_only_to_those_who_let_it(bot, club, boris, news):
    with refused("chat not found"):
        await bot.send_message(boris.id, "1")
    boris.say(f"/play@{club.world.username}", club)
    with pytest.raises(TelegramForbiddenError, match="can't initiate conversation"):
        await bot.send_message(boris.id, "2")
    boris.start()
    await bot.send_message(boris.id, "3")
    boris.block()
    with pytest.raises(TelegramForbiddenError, match="blocked by the user"):
        await bot.send_message(boris.id, "4")
    boris.unblock()
    await bot.send_message(boris.id, "5")
    boris.delete_account()
    with pytest.raises(TelegramForbiddenError, match="user is deactivated"):
        await bot.send_message(boris.id, "6")

    assert [message.text for message in boris.chat.bot_messages] == ["3", "5"]
    assert [u.my_chat_member.new_chat_member.status for u in (await news())[-2:]] == ["kicked", "member"]


async def test_lengths_are_measured_after_parsing(bot, anya):
    await bot.send_message(anya.id, f"<b>{'&lt;' * 4096}</b>")
    await bot.send_photo(anya.id, picture(), caption=f"<b>{'я' * 1024}</b>")
    with refused("message is too long"):
        await bot.send_message(anya.id, "я" * 4097)
    with refused("caption is too long"):
        await bot.send_photo(anya.id, picture(), caption="я" * 1025)
    with refused("message text is empty"):
        await bot.send_message(anya.id, "<b> </b>")


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"callback_data": "я" * 33}, "BUTTON_DATA_INVALID"),
        ({"style": "primary"}, "Text buttons are unallowed"),
        ({"callback_data": "x", "style": "blue"}, "invalid button style"),
        ({"url": "javascript:alert(1)"}, "Wrong HTTP URL"),
        ({"copy_text": CopyTextButton(text="x" * 257)}, "BUTTON_COPY_TEXT_INVALID"),
    ],
)
async def test_a_bad_button_is_refused(telegram, bot, anya, fields, reason):
    with refused(reason):
        await bot.send_message(anya.id, "Ход", reply_markup=keyboard("Пас", **fields))
    assert [call.method for call in telegram.refused] == ["sendMessage"]


async def test_a_row_is_cut_to_twelve_buttons_without_a_word(bot, anya):
    await bot.send_message(anya.id, "Ход", reply_markup=keyboard(*"abcdefghijklm"))
    assert "".join(anya.chat.last.labels) == "abcdefghijkl"


async def test_edits(bot, anya):
    sent = await bot.send_message(anya.id, "<b>Ход</b>", reply_markup=keyboard("Пас"))
    table = anya.chat.last
    with refused("message is not modified"):
        await sent.edit_text("<strong>Ход</strong> ", reply_markup=keyboard("Пас"))
    await sent.edit_reply_markup(reply_markup=keyboard("Нок"))
    assert (table.html, table.labels) == ("<b>Ход</b>", ["Нок"])
    await sent.edit_text("Ждём")
    assert (table.text, table.labels, table.edits) == ("Ждём", [], 2)
    assert "[Нок]" in anya.chat.transcript(edits=True)
    assert "[Нок]" not in anya.chat.transcript()

    with refused("message can't be edited"):
        await bot.edit_message_text("x", chat_id=anya.id, message_id=anya.say("hi").id)
    anya.clear_chat()
    with refused("message to edit not found"):
        await sent.edit_text("x")
    with refused("message to delete not found"):
        await sent.delete()


async def test_a_photo_is_uploaded_once_and_sent_again_by_its_id(telegram, bot, anya, club):
    sent = await bot.send_photo(club.id, picture(), caption="Нок")
    await bot.send_photo(anya.id, sent.photo[-1].file_id)
    assert anya.chat.last.photo == club.last.photo == picture().data
    assert telegram.album.uploads == 1
    with refused("wrong file identifier"):
        await bot.send_photo(anya.id, "no-such-id")
    with refused("PHOTO_INVALID_DIMENSIONS"):
        await bot.send_photo(anya.id, picture(210, 10))


async def test_text_can_become_a_photo_but_not_back(bot, anya):
    sent = await bot.send_message(anya.id, "Ход")
    with refused("no caption in the message"):
        await sent.edit_caption(caption="x")
    await sent.edit_media(InputMediaPhoto(media=picture(), caption="<i>Рука</i>"))
    assert anya.chat.last.html == "<i>Рука</i>"
    await sent.edit_caption(caption="Нок")
    assert (anya.chat.last.text, anya.chat.last.photo) == ("Нок", picture().data)
    with refused("no text in the message"):
        await sent.edit_text("Ход")


async def test_a_reply_needs_its_target(bot, anya):
    said = anya.say("/score")
    await bot.send_message(anya.id, "0 : 0", reply_parameters=ReplyParameters(message_id=said.id))
    assert anya.chat.last.reply_to is said
    anya.delete(said)
    with refused("message to be replied not found"):
        await bot.send_message(anya.id, "0 : 0", reply_parameters=ReplyParameters(message_id=said.id))
    lenient = ReplyParameters(message_id=said.id, allow_sending_without_reply=True)
    assert (await bot.send_message(anya.id, "0 : 0", reply_parameters=lenient)).reply_to_message is None


async def test_what_the_bot_may_delete(bot, anya, club):
    with refused("message can't be deleted"):
        await bot.delete_message(club.id, anya.say("hi", club).id)
    old, new = await bot.send_message(club.id, "old"), await bot.send_message(club.id, "new")
    club.find("old").date -= 49 * 3600
    await new.delete()
    with refused("can't be deleted for everyone"):
        await old.delete()
    assert [message.text for message in club.bot_messages] == ["old"]


async def test_the_menu_is_the_narrowest_list_that_applies(telegram, bot, anya, boris, club):
    async def offer(name, **where):
        await bot.set_my_commands([BotCommand(command=name, description="…")], **where)

    await offer("help")
    await offer("play", scope=BotCommandScopeAllGroupChats())
    await offer("english", scope=BotCommandScopeAllGroupChats(), language_code="en")
    await offer("settings", scope=BotCommandScopeAllChatAdministrators(), language_code="ru")
    menus = [telegram.profile.menu(*seat) for seat in [(anya, anya.chat), (boris, club), (anya, club)]]
    assert [menu[0]["command"] for menu in menus] == ["help", "play", "settings"]
    with refused("BOT_COMMAND_INVALID"):
        await offer("игра")
    with refused("BOT_SHARETEXT_INVALID"):
        await bot.set_my_short_description("x" * 121)


async def test_a_wait_ends_with_the_message_or_with_the_chat_in_its_error(bot, anya, club):
    waiting = asyncio.create_task(anya.chat.wait_for(re.compile(r"\d+ : \d+")))
    await bot.send_message(anya.id, "Аня 46 : 14 Борис")
    assert await waiting is anya.chat.last
    with pytest.raises(TimeoutError, match=r"(?s)Аня sends.*The bot never got '/play'"):
        await anya.ask("/play", club, within=0.01)


async def test_a_chat_keeps_only_its_latest_messages():
    async with LocalTelegram(history=2) as telegram, connect(telegram) as bot:
        anya = telegram.user("Аня")
        anya.start()
        for text in "abc":
            await bot.send_message(anya.id, text)
        assert [message.text for message in anya.chat.messages] == ["b", "c"]


async def test_sounds_are_the_bots_loud_messages_even_deleted_ones(bot, anya):
    loud = await bot.send_message(anya.id, "Ваш ход")
    quiet = await bot.send_photo(anya.id, picture(), disable_notification=True)
    await quiet.edit_caption(caption="Нок")
    await loud.delete()
    assert anya.chat.last.silent
    assert [(message.text, message.deleted) for message in anya.chat.sounds] == [("Ваш ход", True)]


async def test_a_reply_to_a_deleted_message_goes_only_if_it_may_go_alone(bot, anya):
    asked = anya.say("/score")
    strict = ReplyParameters(message_id=asked.id)
    await bot.send_message(anya.id, "Счёт", reply_parameters=strict)
    assert anya.chat.last.reply_to is asked
    anya.delete(asked)
    with refused("message to be replied not found"):
        await bot.send_message(anya.id, "Счёт", reply_parameters=strict)
    lenient = ReplyParameters(message_id=asked.id, allow_sending_without_reply=True)
    assert (await bot.send_message(anya.id, "Счёт", reply_parameters=lenient)).reply_to_message is None


async def test_a_copy_button_holds_256_characters(bot, anya):
    def copying(size):
        return keyboard("Копировать", copy_text=CopyTextButton(text="я" * size))

    await bot.send_message(anya.id, "Сид", reply_markup=copying(256))
    assert anya.chat.last.button("Копировать").copy_text == "я" * 256
    with refused("BUTTON_COPY_TEXT_INVALID"):
        await bot.send_message(anya.id, "Сид", reply_markup=copying(257))
