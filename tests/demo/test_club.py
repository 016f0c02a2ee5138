"""A tournament and the daily deal in the demo, on a phone's screen."""

from playwright.async_api import expect

from tests.demo.browser import PATIENCE_MS, PHONE, open_demo
from tests.demo.visitor import demo_command, make_move, move_buttons


async def test_guests_fill_a_tournament_which_a_friend_watches_to_the_podium():
    async with demo_command() as address, open_demo(address, viewport=PHONE) as demo:
        await expect(demo.hint).to_contain_text("Позвать гостей")
        await demo.club.say("/tournament раунд вылет", by="anya")
        await expect(demo.hint).to_contain_text("Не хватает игроков?")
        await demo.page.get_by_role("button", name="Позвать гостей на турнир").click()
        await expect(demo.club.message("3 игрока")).to_contain_text("3. Дина")
        await demo.club.press("Начать")

        await demo.club.press("Смотреть", by="boris")
        app = demo.boris.root.frame_locator("iframe")
        await expect(app.locator(".live")).to_contain_text("Дина")
        await expect(app.locator(".medallist.place-1")).to_be_visible(timeout=4 * PATIENCE_MS)

        await demo.club.open()
        podium = demo.club.message("выигрывает турнир")
        await expect(podium.locator("img")).not_to_have_js_property("naturalWidth", 0)
        await expect(demo.club.message("Турнир, финал")).not_to_contain_text("⏳")
        await demo.hint.click()
        await expect(demo.anya.input).to_have_value("/daily")


async def test_the_daily_deal_is_played_to_its_scorecard():
    async with demo_command() as address, open_demo(address, viewport=PHONE) as demo:
        await demo.anya.say("/daily")
        await demo.anya.press("Играть")
        scorecard = demo.anya.message("Ваш результат")
        while True:
            await expect(scorecard.or_(move_buttons(demo))).to_be_visible()
            if await scorecard.count():
                break
            await make_move(demo)

        await expect(scorecard).to_contain_text("Раздача дня")
        await expect(demo.anya.button("Разбор 3")).to_be_visible()
