"""The table in Chromium when a move goes wrong, and from a round's last turn to the rematch."""

import re

from playwright.async_api import expect

from bot.features.match.service.thinking import Thinking
from tests.support.game import deals
from tests.support.phone import open_phone

DEAL = deals.HAND, "Jd Qd Kd 9c 9h 9d Ad 2s 2h Kh", "3s"
# iOS 15 has no such signal, and a client may keep its page from the clipboard.
OLD_PHONE = "delete AbortSignal.timeout; delete Navigator.prototype.clipboard;"
NOTE_THE_TABLES_WORDS = """() => {
    const [play, ...lines] = [".play", ".news", ".prompt"].map((name) => document.querySelector(name));
    window.said = new Set();
    const observer = new MutationObserver(() => said.add(lines.map((line) => line.textContent).join("")));
    observer.observe(play, { childList: true, subtree: true });
}"""


async def think_here(_, call, player, *, urgent):
    return call()


async def move_goes_wrong(phone):
    page, cards = phone.page, phone.page.locator(".hand button")
    answer = {"status": 503, "json": {"error": "unavailable", "message": "Подождите"}}
    await page.route("**/moves", lambda route: route.fulfill(**answer))
    await phone.press("Взять")
    await expect(cards).to_have_count(11)
    await expect(phone.banner).to_contain_text("Нет связи")  # though the socket is well

    answer = {"status": 409, "json": {"error": "illegal_move", "message": "Так нельзя"}}
    await expect(page.get_by_text("Так нельзя")).to_be_visible()
    await expect(cards).to_have_count(10)
    await expect(phone.banner).to_be_empty()
    await page.unroute("**/moves")


async def tap_unsteadily(phone, card):
    box, mouse = await phone.card(card).bounding_box(), phone.page.mouse
    await mouse.move(box["x"] + 20, box["y"] + 40)
    await mouse.down()
    await mouse.move(box["x"] + 24, box["y"] + 25)
    await mouse.up()


async def test_a_refused_move_the_opponents_knock_the_review_and_a_rematch(stage, visit, monkeypatch):
    monkeypatch.setattr(Thinking, "ask", think_here)  # a process would take seconds to start
    stage.rig(*DEAL)
    await stage.begin("раунд")
    record, boris = await stage.record(), visit(stage.boris)
    async with open_phone() as phone:
        page = phone.page
        await page.add_init_script(OLD_PHONE)
        await phone.open(stage.anya.launch(f"{stage.settings['web_app_url']}?match={record.id}"))
        await move_goes_wrong(phone)

        await phone.press("Взять 3♠")
        await expect(phone.button("Нок")).to_be_visible()
        await tap_unsteadily(phone, "2d")
        async with page.expect_response("**/moves"):
            await phone.press("Сбросить 2♦")

        await phone.press("Вышедшие карты")
        await page.evaluate(NOTE_THE_TABLES_WORDS)
        await boris.play(record.id, "take", "knock Kh")
        await expect(page.locator(".reveal")).to_contain_text("✊ берёт 2♦︎, сбрасывает К♥︎")
        await expect(page.locator("dialog")).to_contain_text("У соперника из сброса: 2♦︎")  # it kept up
        said = await page.evaluate("[...said]")
        assert said[-1] == "Борис берёт из сброса 2♦︎ и сбрасывает К♥︎Раунд 1: нок!"

        await phone.press("Разбор")
        await expect(page.locator(".card.faulted")).to_have_attribute("data-card", "2d")
        await expect(page.locator(".remark")).to_contain_text("Аня берёт из сброса 3♠︎Ход 1, сброс")
        await expect(page.locator(".review .count")).to_have_text(["Остаток ?", re.compile("Лучший остаток")])
        await expect(page.locator(".table > header")).to_contain_text("0 : 0")
        await expect(page.locator(".card.advised, .move-bars, .card[data-card='9c']")).to_have_count(0)
        await phone.press("Предыдущий ход")
        await expect(page.locator(".card.faulted, .card[data-card='9c']")).to_have_count(0)
        await phone.press("Следующий ход")
        await phone.press("Показать ответ")
        await expect(
            page.locator(".card[data-card='9c'], .move-bars .good, .move-bars .played")
        ).to_have_count(3)
        await expect(page.locator(".card.advised")).to_have_attribute("data-card", "Qc")
        await phone.press("Следующий ход")
        await expect(page.locator(".remark")).to_contain_text("Аня сбрасывает 2♦")
        await phone.tell("back_button_pressed")

        await phone.press("Честная раздача")
        await phone.press("Скопировать")
        await expect(page.get_by_text("есть в чате")).to_be_visible()
        assert (await page.evaluate("`${getSelection()}`")).startswith(f"gin-rummy-bot verify {record.seed} ")
        await phone.tell("back_button_pressed")

        await phone.press("Реванш")
        await expect(phone.button("ждём ответа")).to_be_visible()
        rematch = (await boris.post(f"matches/{record.id}/rematch"))["rematch"]
        await expect(page.locator(".hand button")).to_have_count(10)
        assert f"match={rematch['id']}" in page.url

        await page.add_init_script("delete window.HTMLDialogElement")
        await page.reload()
        await expect(phone.heading("Столу нужна система поновее")).to_be_visible()


async def test_the_turning_point_opens_on_the_lucky_card(stage, visit, monkeypatch):
    monkeypatch.setattr(Thinking, "ask", think_here)
    stage.rig("Jd Qd Kd 9c 9d 8s 4c 2c 2h Ah", "7c 7d 7h 3s 4s 5s 6s 8h 9h 2d", "Kc", "Qc Th")
    await stage.begin("раунд")
    record, anya, boris = await stage.record(), visit(stage.anya), visit(stage.boris)
    await anya.play(record.id, "pass")
    await boris.play(record.id, "pass")
    await anya.play(record.id, "draw", "discard Qc")
    await boris.play(record.id, "draw", "knock 2d")
    async with open_phone() as phone:
        await phone.open(stage.anya.launch(f"{stage.settings['web_app_url']}?match={record.id}"))
        await phone.press("Разбор матча")
        await phone.press("Показать перелом")

        await expect(phone.page.locator(".remark")).to_have_text("Ход 4: Борис берёт из колоды 10♥︎")
        await expect(phone.page.locator(".card.new")).to_have_attribute("data-card", "Th")
