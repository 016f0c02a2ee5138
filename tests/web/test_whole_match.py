"""Аня plays in a browser and Борис in the chat, while the bot is a process that gets killed."""

import sys

from playwright.async_api import expect

from bot.game import Card
from tests.support.game import players
from tests.support.pages import app_settings
from tests.support.phone import open_phone
from tests.support.servers.process import BotProcess

# In each round the non-dealer takes 6s, and has gin at their third turn, against a deadwood of 51.
DEAL = "7c 7d 7h 3s 4s 5s Jd Qd Kc 2c", "9c 9h 4c 2h Ah Th Qs 8d 5d 3h", "6s", "Ks Jh 6c Kd"
RIGGED_BOT = (
    f"import bot.cli, tests.support.game.deals as deals; deals.rig(setattr, *{DEAL}); exit(bot.cli.main())"
)


async def in_chat(user, *presses):
    for press in presses:
        label = players.label(Card.parse(press)) if press.isascii() else press
        assert not (await user.press(label)).text


async def sees_reveal(phone, outcome, score, onward):
    await expect(phone.heading(outcome)).to_be_visible()
    await expect(phone.heading(score)).to_be_visible()
    await phone.press(onward)


async def test_a_match_between_the_app_and_the_chat_outlives_the_bot(telegram, redis_url, tmp_path):
    anya, boris = telegram.user("Аня"), telegram.user("Борис")
    club = telegram.group("Клуб", anya, boris)
    command = [sys.executable, "-c", RIGGED_BOT]
    with BotProcess(tmp_path, telegram, command=command, redis_url=redis_url, **app_settings()) as bot:
        await bot.start()
        async with open_phone() as phone:
            await club.wait_for("Сыграть")
            challenge = await anya.ask("/play 50", club)
            await boris.press("Принять", challenge)
            await anya.press("Мои карты", challenge)

            # One turn begins in the chat and ends in the app, and the next goes the other way.
            await in_chat(anya, "Взять")
            await phone.open((await anya.press("За стол")).url)
            await phone.discard("Kc")
            await in_chat(boris, "Из колоды", "Ks")
            await phone.press("Из колоды")
            await expect(phone.card("Jh")).to_be_visible()
            await phone.tell("visibility_changed", is_visible=False)
            await in_chat(anya, "Jh")
            await in_chat(boris, "Из колоды", "Qs")
            await phone.tell("visibility_changed", is_visible=True)
            await phone.press("Из колоды")
            await expect(phone.card("Kd")).to_be_visible()
            await phone.card("3s").click()
            await phone.press("Нок")
            await phone.press("Да")  # she has gin
            await sees_reveal(phone, "нок", "Аня 49 : 0 Борис", "Следующий раунд")

            # A move that is made while the bot is down is played when it is back.
            await in_chat(boris, "Взять", "Kc")
            await expect(phone.button("Из колоды")).to_be_enabled()
            bot.kill()
            await phone.press("Из колоды")
            await expect(phone.banner).to_contain_text("Нет связи")
            await bot.start()
            await expect(phone.card("Ks")).to_be_visible()
            await expect(phone.banner).to_be_empty()
            await phone.discard("Ks")
            await in_chat(boris, "Из колоды", "Jh")
            await phone.press("Из колоды")
            await expect(phone.card("6c")).to_be_visible()
            await phone.discard("Qs")
            await in_chat(boris, "Из колоды", "Джин")
            await sees_reveal(phone, "джин", "Аня 49 : 76 Борис", "К итогу")
            await expect(phone.heading("Поражение")).to_be_visible()
            await expect(phone.page.get_by_role("img", name="49 : 0, 49 : 76")).to_be_visible()

        for chat in club, anya.chat, boris.chat:
            assert "Аня 49 : 76 Борис" in (await chat.wait_for("Борис выигрывает матч")).text
        assert await bot.terminate() == 0
        assert "ERROR" not in bot.whole_log
