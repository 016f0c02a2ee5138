"""The page's modules come a group at a time, and a load that fails mends itself."""

from playwright.async_api import expect

from tests.support.game import deals
from tests.support.phone import open_phone


async def test_each_screen_loads_when_needed_and_after_a_failure_too(stage):
    stage.rig(*deals.GIN)
    await stage.begin()
    async with open_phone() as phone:
        page, asked = phone.page, []
        page.on("request", lambda request: asked.append(request.url.rpartition("/")[2]))

        # The styles are lost on the way, and then a module of the first group.
        await page.route("**/style.css", lambda route: route.abort(), times=1)
        await page.route("**/presses.js", lambda route: route.abort(), times=2)
        await phone.open(stage.anya.launch(stage.settings["web_app_url"]))
        await expect(phone.heading("Ваш ход")).to_be_visible()
        assert "felt.js" not in asked

        # With no connection the page stays, says so, and opens the table once it can.
        await page.context.set_offline(True)
        await phone.button("Борис").click()
        await expect(phone.banner).to_contain_text("Нет связи")
        asked.clear()
        await page.context.set_offline(False)
        await phone.press("Взять")
        assert not {"tabs.js", "reveal.js"} & set(asked)

        assert len({await face.get_attribute("data-hue") for face in await page.locator(".face").all()}) == 2
        await expect(page.locator(".note")).to_contain_text("Джин: после сброса все ваши карты в комбинациях")

        # The bot has been upgraded since the table came, and no longer has this version's modules.
        await page.route("**/reveal.js", lambda route: route.fulfill(status=404), times=1)
        await phone.press("Джин")
        await expect(phone.heading("Раунд 1: джин!")).to_be_visible()
