"""The demo opens the Mini App over a chat, as Telegram does."""

from playwright.async_api import expect

from tests.demo.browser import open_demo
from tests.demo.visitor import demo_command, open_app, start_match


async def test_a_table_opens_over_the_chat_and_follows_it():
    async with demo_command() as address, open_demo(address, reduced_motion="reduce") as demo:
        await start_match(demo)
        sheet, app = demo.anya.root.locator(".mini-app"), await open_app(demo.anya)
        chats_cards = await demo.anya.message("Раунд 1").locator(".text").text_content()
        for card in await app.locator(".hand button").all():
            assert (await card.get_attribute("aria-label")).rstrip("\ufe0e\ufe0f") in chats_cards

        await demo.page.locator("#scheme").click()
        await expect(app.locator("html")).to_have_attribute("data-scheme", "dark")

        await sheet.get_by_label("Назад").click()
        await expect(app.get_by_role("button", name="Борис")).to_be_visible()
        await expect(sheet.get_by_label("Назад")).to_be_hidden()

        await sheet.get_by_label("Свернуть").click()
        await expect(demo.anya.input).to_be_editable()
        await sheet.get_by_label("Развернуть").click()

        await app.get_by_role("link", name="Новый матч").click()
        await expect(sheet).to_have_count(0)
        await expect(demo.anya.message("С кем сыграем?")).to_be_visible()
