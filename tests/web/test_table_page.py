"""The table in Chromium: taps, drags and keys, and that everything fits the smallest phone."""

import re

import pytest
from playwright.async_api import expect

from tests.support.game import deals
from tests.support.phone import open_phone

SMALLEST = {"width": 320, "height": 500}
DEAL = deals.HAND, "Jd Qd Kd 9c 9h 9d 7s 2s 2h Ah", "3s", "Ks Kh Kc"

# What sticks out of the window or, for a button, lies under something else.
MISFITS = """() => [...document.querySelectorAll(".card, .table button, h2, section p")].filter((node) => {
    const { left, top, right, bottom, width } = node.getBoundingClientRect();
    const above = document.elementFromPoint((left + right) / 2, (top + bottom) / 2);
    const isCovered = node.tagName === "BUTTON" && !node.contains(above);
    return width && (left < 0 || top < 0 || right > innerWidth || bottom > innerHeight || isCovered);
}).map((node) => node.outerHTML.slice(0, 120))"""


class Table:
    def __init__(self, phone):
        self.phone, self.page = phone, phone.page
        self.cards = self.page.get_by_role("toolbar", name="Ваши карты").get_by_role("button")
        self.deadwood = self.page.locator(".deadwood")
        self.pile = self.page.locator(".pile").last

    def button(self, label):
        return self.phone.button(re.compile(rf"^[^\wА-я]*{label}")).first

    def card(self, card):
        return self.page.locator(f".hand [data-card='{card}']")

    async def order(self):
        return await self.cards.evaluate_all("cards => cards.map((card) => card.dataset.card)")

    async def keys(self, *keys):
        for key in keys:
            await self.page.keyboard.press(key)

    async def fits(self):
        assert await self.page.evaluate(MISFITS) == []


@pytest.fixture
async def table(stage):
    stage.rig(*DEAL)
    stage.boris = stage.telegram.user("<b>Борис</b> Преображенский-Задунайский")
    await stage.begin(where=stage.telegram.group("Клуб", stage.anya, stage.boris))
    async with open_phone(viewport=SMALLEST) as phone:
        await phone.open(
            stage.anya.launch(f"{stage.settings['web_app_url']}?match={(await stage.record()).id}")
        )
        yield Table(phone)


async def test_a_round_by_taps_and_drags(stage, table, visit):
    match, page = (await stage.record()).id, table.page
    await table.button("Взять 3♠").dblclick()
    await expect(table.button("Нок: сбросить Д♣️, остаток 8")).to_be_visible()
    await table.fits()

    await table.card("7d").dblclick()
    await expect(table.deadwood).to_have_text("Останется 32")
    await table.pile.dblclick()
    await expect(page.get_by_role("alertdialog")).to_contain_text("часть комбинации")
    await table.button("Отмена").click()

    # The reactions lie over the knock button.
    await table.button("Реакция").click()
    await table.phone.button("🤔").dblclick()
    await expect(page.get_by_text("Соперник увидит")).to_be_visible()
    assert ((record := await stage.record()).number, record.reactions[1]) == (1, "🤔")

    in_order = await table.order()
    await table.card("Ac").drag_to(table.cards.first)
    await table.card("Qc").drag_to(table.pile)
    await expect(table.deadwood).to_have_text("Остаток 8")
    await expect(table.cards).to_have_count(10)
    await expect(page.get_by_role("log")).to_contain_text("Ходит")
    await visit(stage.boris).play(match, "draw", "discard Ks")
    await expect(table.button("Взять К♠")).to_be_visible()
    # It came face down from his hand, and turned over.
    await expect(page.locator(".card[data-card=Ks]")).to_have_attribute("data-turns", "true")
    await page.reload()
    await table.button("Из колоды").click()
    await expect(table.card("Kh")).to_be_visible()
    assert await table.order() == ["Ac", *(card for card in in_order if card not in ("Ac", "Qc")), "Kh"]
    await table.button("Разложить").click()
    assert (await table.order())[:7] == in_order[:7]

    await table.button("Нок").click()
    await expect(table.phone.heading("Раунд 1: андеркат!")).to_be_visible()
    await expect(table.phone.heading(re.compile("^Аня 0 : 30 <b>Борис"))).to_be_visible()
    await expect(page.get_by_role("img", name="2♠️ 3♠️ 4♠️ 5♠️ 6♠️ 7♠️")).to_be_visible()
    await table.fits()

    await table.button("Следующий раунд").click()
    await expect(page.get_by_text("Раунд 2")).to_be_visible()
    await table.fits()


async def test_a_round_by_keys_and_its_end_while_away(stage, table, visit):
    match, page = (await stage.record()).id, table.page
    spoken, focused = page.get_by_role("log"), page.locator(":focus")
    await expect(table.button("Пас")).to_be_visible()
    await table.keys("d")
    await expect(focused).to_have_accessible_name("3♠️")
    await expect(spoken).to_contain_text("Лучший остаток 8")

    await table.keys("End", "Shift+ArrowLeft", "Enter")
    last = (await table.order())[-2]
    await expect(table.card(last)).to_have_attribute("aria-pressed", "true")
    await expect(page.locator(".card.focused")).to_have_attribute("data-card", last)
    await table.keys("d")
    await expect(spoken).to_contain_text("Ходит <b>Борис")
    assert str((await stage.record()).round.discards[-1]) == last

    address = page.url
    await page.goto("about:blank")
    await visit(stage.boris).play(match, "take", "discard 7s")
    await visit(stage.anya).play(match, "draw", "discard Ks")
    await visit(stage.boris).play(match, "draw", "knock Kh")
    await page.goto(address)
    await expect(focused).to_have_text("Раунд 1: нок!")
    await expect(table.button("Следующий раунд")).to_be_enabled()
    await table.keys("Tab", "Tab", "Enter")
    await expect(page.get_by_text("Раунд 2")).to_be_visible()
