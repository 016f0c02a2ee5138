"""In Chromium: a press does only what its player could have seen it would do."""

import pytest
from playwright.async_api import expect

from tests.support.game import deals, quick
from tests.support.game.cups import no_reveals  # noqa: F401
from tests.support.phone import open_phone

pytestmark = pytest.mark.usefixtures("no_reveals")


async def open_table(phone, stage, user):
    match = (await stage.record(user)).id
    await phone.open(user.launch(f"{stage.settings['web_app_url']}?match={match}"))
    return match


async def test_a_slow_phone_ignores_the_second_tap_on_knock_and_on_next_round(stage, visit):
    stage.rig(*deals.KNOCK)
    await stage.begin()
    match = (await stage.record()).id
    await visit(stage.anya).play(match, "take")
    async with open_phone() as phone:
        await open_table(phone, stage, stage.anya)
        await phone.slow_down(4)
        onward = phone.button("Следующий раунд")

        await phone.double_tap(phone.button("Нок"), onward)
        assert await onward.is_visible()

        await visit(stage.boris).play(match, "pass")
        await phone.double_tap(onward, phone.button("Пас"))
        assert await phone.button("Пас").is_visible()
        await phone.press("Взять")
        await expect(phone.page.locator(".hand button")).to_have_count(11)


async def test_a_slow_phone_ignores_the_second_tap_on_the_way_home(stage):
    stage.rig(**quick.GIN_IN_ONE)
    for _ in range(4):
        await stage.begin()
        match = await stage.record()
        await stage.app.services.matches.resign(match.id, stage.anya.id)
        await stage.settle()
    async with open_phone(viewport={"width": 320, "height": 560}) as phone:
        await open_table(phone, stage, stage.anya)
        await phone.slow_down(4)

        await phone.double_tap(phone.button("На главную"), phone.page.locator(".rows button").first)

        assert "page=play" in phone.page.url


async def test_yes_never_makes_leaving_a_loss_and_a_knock_asks_before_it_gives_up_gin(stage, visit):
    stage.rig(*deals.GIN[:2], upcard="Ks", stock="Th")
    await stage.begin()
    async with open_phone() as phone:
        match, page = await open_table(phone, stage, stage.anya), phone.page
        await visit(stage.anya).play(match, "pass")
        await phone.press("Меню")
        await phone.press("Сдаться")
        await expect(page.get_by_text("результата не будет")).to_be_visible()
        await visit(stage.boris).play(match, "pass")
        async with page.expect_response(lambda response: response.request.method == "POST"):
            await phone.press("Да")
        assert (await stage.record()).is_playing
        await expect(page.locator(".toast")).to_be_visible()

        await visit(stage.anya).play(match, "draw")
        await phone.card("3s").click()
        await phone.press("Нок")
        await expect(page.get_by_role("alertdialog")).to_contain_text("У вас джин")
        assert not (await stage.record()).played
