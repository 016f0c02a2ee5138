"""In Chromium: the home's first tab, an invitation's page, and the rules for a new match."""

from playwright.async_api import expect

from tests.support.phone import open_phone


async def test_a_player_sets_the_rules_invites_friends_and_plays_the_computer(stage, visit):
    await stage.say(stage.anya, "/start")
    async with open_phone() as phone:
        page, links = phone.page, phone.page.get_by_text("Ваше приглашение")

        async def invite():
            """Gives the invitation's id, as a friend would get it."""
            before = len(await phone.told("send_prepared_message"))
            await phone.press("Позвать друга")
            while len(sheets := await phone.told("send_prepared_message")) == before:
                await page.evaluate("new Promise(requestAnimationFrame)")
            return stage.anya.share(sheets[-1]["id"], stage.group).buttons[0].url.rpartition("j_")[2]

        await phone.open(stage.anya.launch(stage.settings["web_app_url"]))
        await phone.press("Правила")
        await phone.press("Цель")
        await phone.button("−10").click()
        await expect(phone.button("Цель")).to_contain_text("90")
        await phone.tell("back_button_pressed")
        await expect(page.locator(".panel")).to_contain_text("до 90 очков")
        assert "до 90 очков" in (await stage.say(stage.anya, "/settings")).text
        place = await phone.button("Играть с компьютером").bounding_box()

        first = await invite()
        await phone.tell("prepared_message_failed")
        await expect(links).to_have_count(1)
        assert await invite() == first
        await phone.tell("prepared_message_sent")
        assert await invite() != first
        await expect(links).to_have_count(2)

        await visit(stage.boris).post(f"invitations/{first}/accept")
        await expect(page.locator(".rows").get_by_role("button", name="Борис")).to_be_visible()
        await phone.press("Отозвать")
        await expect(links).to_have_count(0)
        assert await phone.button("Играть с компьютером").bounding_box() == place

        await phone.press("Любитель")
        await phone.press("Играть с компьютером")
        await expect(page.locator(".hand [data-card]")).to_have_count(10)
        assert (await stage.record()).players[1].level == "normal"
        assert not await phone.told("close")

        await phone.tell("back_button_pressed")
        await phone.press("Профиль")
        call = page.locator("header .call")
        await expect(call).to_be_visible()
        above, title = await call.bounding_box(), await phone.heading("Профиль").bounding_box()
        assert above["y"] + above["height"] <= title["y"]


async def test_a_friends_link_leads_through_changed_terms_to_the_table(stage, visit):
    menu = await stage.say(stage.anya, "/play")
    match = (await stage.record()).id
    async with open_phone() as phone:
        page, cards = phone.page, phone.page.locator(".hand [data-card]")

        async def follow(user):
            await phone.open(user.launch(stage.settings["web_app_url"], start_param=f"j_{match}"))

        await follow(stage.boris)
        await expect(phone.heading("Аня")).to_be_visible()
        await expect(phone.button("Как играть")).to_be_visible()
        await page.route(f"**/invitations/{match}", lambda route: route.abort())  # so that it is out of date
        await stage.press(stage.anya, "Правила", menu)
        await stage.press(stage.anya, "Оклахома", menu)
        await phone.press("Принять")
        await expect(page.get_by_role("alert")).to_contain_text("Правила")
        await page.unroute(f"**/invitations/{match}")
        await expect(page.locator(".invitation-terms")).to_contain_text("Оклахома")
        await phone.press("Принять")
        await expect(cards).to_have_count(10)
        await phone.tell("back_button_pressed")
        await expect(phone.heading("Мои матчи")).to_be_visible()

        await follow(stage.boris)
        await expect(cards).to_have_count(10)
        await follow(stage.vera)
        await expect(phone.heading("Приглашение уже не действует")).to_be_visible()
