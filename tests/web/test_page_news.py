"""In Chromium: wherever the player is on the page, they see what needs them and what hasn't gone."""

import re

import pytest
from playwright.async_api import expect

from bot.features.match.service.thinking import Thinking
from tests.support.game import deals
from tests.support.game.cups import no_reveals  # noqa: F401
from tests.support.phone import open_phone

pytestmark = pytest.mark.usefixtures("no_reveals")

TWO_MINUTES = re.compile(r"[12]:\d\d")
PLACES = """() => [...document.querySelectorAll("footer button, .icon, .screen")].map(
    (node) => JSON.stringify(node.getBoundingClientRect()))"""


def address(stage, match):
    return stage.anya.launch(f"{stage.settings['web_app_url']}?match={match}")


async def think_here(_, call, player, *, urgent):
    return call()


async def test_a_result_and_the_list_lead_to_a_match_that_begins_later(stage, match, visit):
    await visit(stage.anya).post(f"matches/{match}/resign")
    async with open_phone() as phone:
        page, call = phone.page, phone.button("Вас ждёт Вера")
        await phone.open(address(stage, match))
        await expect(phone.button("На главную")).to_be_visible()
        places = await page.evaluate(PLACES)

        await stage.begin("2 минуты", opponent=stage.vera)
        await expect(call.get_by_role("timer")).to_have_text(TWO_MINUTES)
        assert await page.evaluate(PLACES) == places
        await call.click()
        await phone.press("Пас")
        await expect(call).to_be_hidden()

        await phone.tell("back_button_pressed")
        await expect(phone.heading("Ход соперника")).to_be_visible()
        await visit(stage.vera).play((await stage.record(stage.vera)).id, "pass")
        await call.click()
        await expect(phone.button("Из колоды")).to_be_visible()


async def test_a_review_and_a_sheet_hide_no_clock_offer_or_end(stage, visit, monkeypatch):
    monkeypatch.setattr(Thinking, "ask", think_here)  # a process would take seconds to start
    stage.rig(*deals.KNOCK)
    await stage.begin("2 минуты")
    match, boris = (await stage.record()).id, visit(stage.boris)
    await visit(stage.anya).play(match, "take", "knock Qc")
    async with open_phone() as phone:
        page = phone.page
        await phone.open(address(stage, match))
        await phone.press("Разбор")
        await expect(page.locator(".review")).to_be_visible()

        await boris.play(match, "pass")
        await expect(phone.button("Ваш ход").get_by_role("timer")).to_have_text(TWO_MINUTES)
        await phone.press("Меню")
        await boris.post(f"matches/{match}/truce", action="propose")
        await expect(page.locator("dialog").get_by_role("button", name="Предлагают отмену")).to_be_visible()
        await phone.tell("back_button_pressed")
        await boris.post(f"matches/{match}/resign")
        await phone.press("Матч окончен")
        await expect(page.locator(".result")).to_be_visible()


async def test_a_move_made_offline_says_so_and_is_sent_or_reported_later(stage, match, visit):
    async with open_phone() as phone:
        page = phone.page
        await phone.open(address(stage, match))
        await page.route("**/moves", lambda route: route.abort())
        await phone.press("Пас")
        await expect(page.locator(".prompt")).to_have_text("Ход ещё не отправлен")
        await phone.tell("back_button_pressed")
        await expect(phone.heading("Мои матчи")).to_be_visible()
        await expect(phone.banner).to_contain_text("Ход не отправлен")
        assert await phone.told("setup_closing_behavior") == [{"need_confirmation": True}]
        await page.unroute("**/moves")
        await expect(phone.banner).to_be_empty()
        assert (await stage.record()).number == 1

        # This one outlives a reload, and by then another move has been made in its place.
        await visit(stage.boris).play(match, "take", "discard Qs")
        await phone.open(address(stage, match))
        await page.route("**/moves", lambda route: route.abort())
        await phone.press("Из колоды")
        await page.reload()
        await visit(stage.anya).play(match, "take")
        await page.unroute("**/moves")
        await expect(page.get_by_role("alert")).to_contain_text("Ваш ход не сыгран")


async def test_a_countdown_ignores_the_phones_clock_and_looks_again_at_zero(stage, match):
    async with open_phone() as phone:
        page, clock = phone.page, phone.page.get_by_role("timer")
        await page.clock.install()
        await phone.open_and_connect(address(stage, match))
        await expect(clock).to_have_text(TWO_MINUTES)

        await page.clock.set_system_time(stage.wall() + 3600)
        await page.clock.run_for(1000)
        assert TWO_MINUTES.match(await clock.inner_text())

        # Only the page's time passes, as when the bot's clock waits out an outage.
        await page.route("**/api/matches/*", lambda route: route.abort())
        await page.clock.fast_forward(125_000)
        await expect(clock).to_have_text("0:00")
        await page.unroute("**/api/matches/*")
        await page.clock.run_for(3000)
        await expect(clock).to_have_text(TWO_MINUTES)
