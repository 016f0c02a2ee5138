"""In Chromium: whole evenings in the Mini App, which is never left."""

import re

import pytest
from playwright.async_api import expect

from tests.support.game import cups, daily, quick
from tests.support.phone import open_phone

pytestmark = pytest.mark.usefixtures("no_reveals")
no_reveals = cups.no_reveals


@pytest.fixture(autouse=True)
async def _with_main_app(stage):
    await stage.stop()
    stage.telegram.main_app = stage.settings["web_app_url"]
    await stage.start()
    await stage.settle()


async def go_gin(phone, onward="К итогу"):
    await phone.press("Взять")
    await phone.press("Джин")
    await phone.press(onward)


async def test_a_newcomer_goes_from_a_friends_link_through_the_first_hand_to_a_win(stage, visit):
    zoya, anya = stage.telegram.user("Зоя"), visit(stage.anya)
    stage.rig(quick.GIN_IN_ONE["second"], quick.GIN_IN_ONE["first"], quick.GIN_IN_ONE["upcard"])
    match = (await anya.post("matches", opponent="friend", key="a", terms={"target": 50}))["id"]
    shared = await anya.post(f"invitations/{match}/share")
    message = stage.anya.share(shared["prepared"], stage.telegram.group("Соседи", stage.anya, zoya))

    async with open_phone() as phone:
        await phone.open(zoya.launch_link(message.buttons[0].url))
        await phone.press("Как играть")
        await phone.play_first_hand()
        await phone.press("К приглашению")
        await phone.press("Принять")
        await expect(phone.card("7c")).to_be_visible()
        await phone.until_told("request_write_access")
        zoya.allow_writing()
        await phone.tell("write_access_requested", status="allowed")
        await anya.play(match, "pass")
        await go_gin(phone)

        await expect(phone.heading("Победа")).to_be_visible()
        await expect(phone.page.locator(".reason")).to_have_text("80 : 0 за 1 раунд")
        await phone.press("На главную")
        await expect(phone.button("Аня").filter(has_text="Победа")).to_be_visible()
        await expect(phone.button("Как играть")).to_have_count(0)
        assert not await phone.told("close")

    await stage.settle()
    assert zoya.chat.find("Зоя выигрывает матч")
    assert not zoya.chat.sounds


async def test_a_regular_plays_an_invitation_the_daily_deal_and_a_tournament(stage, visit, monkeypatch):
    anya, boris, vera = stage.anya, stage.boris, stage.vera
    await stage.say(anya, "/start")
    await quick.win(stage)
    past = (await stage.record()).id
    await daily.quick_days(stage, monkeypatch)
    age = -int(stage.skipped)

    async with open_phone() as phone:
        page = phone.page
        await phone.open(anya.launch_menu(age=age))
        await expect(phone.heading("Недавние соперники")).to_be_visible()

        caller = visit(boris, age=age)
        match = (await caller.post("matches", opponent="friend", past=past, key="a", terms={"target": 50}))[
            "id"
        ]
        await phone.press("Принять")
        await expect(phone.card("9c")).to_be_visible()
        await caller.play(match, "take", "knock 2c")
        await phone.press("К итогу")
        await expect(phone.heading("Поражение")).to_be_visible()
        await phone.press("На главную")

        await phone.press("Раздача дня")
        await page.locator(".daily-today").get_by_role("button", name="Играть").click()
        await go_gin(phone, "Следующий раунд")
        await phone.press("Следующий раунд")  # the computer has gin in the second
        await go_gin(phone)
        await expect(phone.heading("Вровень с Мастером")).to_be_visible()
        await phone.press("К раздаче дня")
        await expect(page.get_by_text("Серия: 1 день")).to_be_visible()

        post = await cups.sign_up(stage, [])
        await phone.press("Клубы")
        await expect(phone.button("Запись")).to_contain_text("пока никого")
        await phone.press("Запись на турнир")
        await phone.press("Участвовать")
        await expect(phone.heading("Вы в турнире")).to_be_visible()
        for user in boris, vera:
            await stage.press(user, "Участвовать", post)
        await phone.press("Начать")

        await expect(page.get_by_text("Вы отдыхаете")).to_be_visible()
        await expect(page.locator(".awaited li")).to_contain_text("0 : 0")
        await cups.play_tour(stage)
        await page.wait_for_url("**match=**")  # by itself
        await go_gin(phone)
        await phone.press("К турниру")
        await expect(phone.button("За стол").get_by_role("timer")).to_have_text(re.compile(r"^[12]:\d\d$"))
        await phone.press("За стол")
        await go_gin(phone)
        await phone.press("К турниру")

        await expect(phone.heading("Вы выигрываете турнир!")).to_be_visible()
        await expect(page.locator(".podium b").first).to_have_text("Аня")
        await phone.press("Клубы")
        await page.locator("[data-does^='open club']").click()
        await expect(phone.button("3 игрока")).to_contain_text("Аня")
        await phone.press("Профиль")
        await phone.press("История")
        await expect(page.locator("[data-does^='open ']")).to_have_count(5)
        assert not await phone.told("close")
