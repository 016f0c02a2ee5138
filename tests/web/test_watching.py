"""In Chromium: a match as an onlooker sees it, from its first move to its replay."""

import re

import pytest
from playwright.async_api import expect

from tests.support.game import deals
from tests.support.game.cups import no_reveals  # noqa: F401
from tests.support.phone import open_phone

pytestmark = pytest.mark.usefixtures("no_reveals")

FACE_UP = "() => [...document.querySelectorAll('.card.up')].map((card) => card.dataset.card).sort()"


async def test_an_onlooker_follows_a_match_and_then_steps_through_it(stage, visit):
    stage.rig(*deals.KNOCK)
    await stage.begin("раунд")
    record, anya, boris = await stage.record(), visit(stage.anya), visit(stage.boris)
    async with open_phone() as phone:
        page = phone.page
        told, remark = page.locator(".told"), page.locator(".remark")
        await phone.open(stage.vera.launch(stage.settings["web_app_url"], start_param=f"w_{record.ticket}"))
        await expect(page.locator(".to-move")).to_contain_text("Аня")
        await expect(page.get_by_role("img", name="1 зритель")).to_be_visible()
        assert await page.evaluate(FACE_UP) == ["3s"]

        await anya.play(record.id, "take", "discard Qc")
        await expect(told).to_have_text(re.compile("Аня.*3♠.*Д♣"))
        assert await page.evaluate(FACE_UP) == ["3s", "Qc"]
        await boris.play(record.id, "draw", "discard 9c")
        await phone.press("Ходы")
        await expect(page.get_by_role("listitem")).to_have_text([re.compile("Борис.*9♣"), re.compile("Аня")])
        await expect(page.locator(".card.down")).to_have_count(19 + 5)  # the stock is drawn as five
        assert await page.evaluate(FACE_UP) == ["3s", "9c", "Qc"]

        await anya.play(record.id, "draw", "knock Kh")
        await expect(page.locator(".reveal")).to_be_visible()
        await expect(page.locator(".card.up")).to_have_count(20)
        await phone.press("К итогу")
        await expect(phone.heading(re.compile("Выигрывает Аня"))).to_be_visible()

        await phone.press("Пересмотреть")
        await page.get_by_role("slider").fill("2")
        await expect(phone.button("Пуск")).to_be_visible()
        await phone.press("Следующий ход")
        await expect(remark).to_have_text(re.compile("Борис.*К♠"))
        await page.get_by_role("slider").fill("6")
        await phone.press("Пуск")
        await expect(phone.button("Сначала")).to_be_visible()
        await expect(page.locator(".points")).not_to_have_text("0 : 0")
        await phone.tell("back_button_pressed")
        await expect(phone.button("Пересмотреть")).to_be_visible()
        assert not await phone.told("request_write_access")
