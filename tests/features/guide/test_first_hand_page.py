"""The first hand and the rules in the Mini App."""

from playwright.async_api import expect

from tests.support.app_fixtures import has_app, match  # noqa: F401
from tests.support.phone import open_phone


async def test_the_lesson_leads_only_to_what_is_ones_own(stage, match, visit):  # noqa: F811
    async def waiting(user, match_id):
        return (await visit(user).get(f"lesson?match={match_id}"))["waiting"]

    assert await waiting(stage.anya, match) == await waiting(stage.anya, "") == f"match/{match}"
    assert await waiting(stage.vera, match) is await waiting(stage.vera, "nosuchmatch") is None

    await stage.say(stage.boris, "/play")
    offer = (await stage.record(stage.boris)).id
    assert await waiting(stage.vera, offer) == f"invitation/{offer}"


async def test_from_the_rules_through_the_first_hand_to_a_match_and_back_to_it(stage):
    url = stage.settings["web_app_url"]
    async with open_phone(viewport={"width": 320, "height": 568}) as phone:
        page = phone.page
        await phone.open(stage.vera.launch(f"{url}?page=rules"))
        await expect(page.get_by_role("img", name="7 треф")).to_be_visible()
        await expect(page.get_by_text("27 − 8 = 19")).to_be_visible()
        await phone.press("Как играть")

        await phone.press("Пас")
        await expect(page.get_by_text("Можно и так")).to_be_visible()
        await phone.play_first_hand()
        assert await stage.record(stage.vera) is None
        await phone.press("Сыграть по-настоящему")
        await phone.press("С компьютером")
        await page.wait_for_url("**/?match=*")
        assert (await stage.record(stage.vera)).players[1].level == "easy"

        stage.rig("7c 7d 7h 3s 4s 5s Jd Qd Kc 2c", "9c 9h 4c 2h Ah Th Qs 8d 5d 3h", "6s")
        await stage.begin("2 минуты")
        waiting = (await stage.record()).id
        await phone.open(stage.boris.launch(f"{url}?page=lesson/{waiting}"))
        await expect(page.get_by_text("Цель — собрать комбинации").first).to_be_visible()
        await stage.press(stage.anya, "Пас")
        await expect(phone.button("Вас ждёт Аня")).to_be_visible()
        await phone.play_first_hand()
        await phone.press("К матчу")
        await page.wait_for_url(f"**/?match={waiting}*")
