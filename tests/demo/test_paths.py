"""The paths beyond a plain match, with the real bot, in a browser."""

import re

import pytest
from playwright.async_api import expect

from tests.demo.browser import open_demo
from tests.demo.visitor import demo_command, make_move


@pytest.fixture
async def demo():
    async with demo_command() as address, open_demo(address) as page:
        yield page


async def play_to_the_end(demo, pane):
    """The next table follows a round's end only if the match goes on, so wait for one or the other."""
    end = pane.message("выигрывает матч")
    while True:
        await expect(end.or_(demo.page.locator(".private .text", has_text="Ваш ход")).first).to_be_visible()
        if await end.count():
            return end
        await make_move(demo)


async def test_house_rules_records_english_and_invitations(demo):
    club, elsewhere, anya, boris = demo.club, demo.elsewhere, demo.anya, demo.boris
    await club.say("/play", by="anya")
    await expect(club.button("Принять")).to_be_visible()  # the greeting has «Правила» too
    for label in "Правила", "Классика", "Подробнее", "Цель", "один раунд", "Готово":
        await club.press(label)
    await expect(club.button("Отмена")).to_be_visible()
    await club.press("Принять", by="boris")
    await club.press("В чате", by="anya")
    seal = await club.copy("Честная раздача")
    end = await play_to_the_end(demo, club)
    await expect(end).to_contain_text("За победу всухую")
    assert re.fullmatch(f"gin-rummy-bot verify [0-9a-f]{{64}} {seal} --rounds \\d+", await club.copy("Ключ"))

    await club.say("/top")
    await expect(club.message("Рейтинг чата")).to_contain_text("побед: 1 из 1")
    await club.say("/stats")
    await expect(club.message("Аня в этом чате")).to_contain_text("из 1")
    await club.say("/history")
    await club.press(re.compile("№ 1"))
    await expect(club.message("· Классика").locator("img")).not_to_have_js_property("naturalWidth", 0)

    await boris.say("/settings")
    await boris.press("English")
    await expect(boris.message("Your settings")).to_be_visible()
    await anya.say("/play 250")
    await anya.press("Позвать друга")
    await demo.dialog.get_by_text("Соседи").click()
    await demo.page.keyboard.press("Enter")
    await elsewhere.open(by="boris")
    await elsewhere.message("Сыграем в джин-рамми?").get_by_role("link").click()
    await boris.press("Accept")
    await expect(boris.message("Round 1 · Аня 0 : 0 Борис · to 250")).to_be_visible()

    await elsewhere.open(by="anya")
    await elsewhere.input.fill("@gin_rummy_demo_bot ")
    await elsewhere.suggestions.filter(has_text="Оклахома").click()
    await elsewhere.press("Принять", by="boris")
    await expect(elsewhere.message("играют до 150 очков")).to_contain_text("Аня 0 : 0 Борис · до 150")


async def test_friends_who_never_opened_the_chat_meet_by_the_menu_button_and_the_share_sheet(demo):
    hers, his = (pane.root.frame_locator("iframe") for pane in (demo.anya, demo.boris))
    await demo.page.emulate_media(reduced_motion="reduce")
    await demo.anya.root.locator(".app-button").click()
    await hers.get_by_role("button", name="Позвать друга").click()
    await demo.dialog.get_by_role("button", name="Разрешить").click()
    await demo.dialog.get_by_text("Соседи").click()

    await demo.elsewhere.press("Принять", by="boris")
    await his.get_by_role("button", name="Принять").click()
    await demo.dialog.get_by_role("button", name="Отмена").click()
    await hers.get_by_role("button", name="Борис").first.click()

    for app in hers, his:
        await expect(app.locator(".hand button").nth(9)).to_be_visible()
    await expect(demo.anya.root).to_contain_text("Вы разрешили боту писать вам")
    await expect(demo.boris.messages).to_have_count(0)


async def test_a_match_against_the_computer_with_a_hint_and_a_review_and_the_tutorial(demo):
    anya = demo.anya
    await anya.say("/play 20")
    await anya.press("Мастер")
    await anya.press("Подсказка")
    await expect(demo.dialog).to_contain_text("Лучше всего")
    await demo.close_alert()
    await play_to_the_end(demo, anya)

    await anya.press("Разбор")
    await expect(anya.message("Разбор раунда")).to_be_visible()
    await anya.press("По ходам")
    await anya.press(re.compile("⏭"))
    await expect(anya.messages.last).to_contain_text(re.compile(r"ход (\d+) из \1"))

    await anya.say("/learn")
    await anya.press("Пропустить")
    await anya.press("Тонкости")
    await anya.press(re.compile("^Д♥"))
    await expect(demo.dialog).to_contain_text("Туз")
    await demo.close_alert()
    await anya.press(re.compile("^Т♥"))
    await expect(anya.messages.last).to_contain_text("Верно!")
    await anya.press("Дальше")
    await expect(anya.message("Урок 2")).to_be_visible()
    await anya.press(re.compile("3♠"))
    await anya.press("Дальше")
    await expect(anya.message("Урок 3")).to_be_visible()
