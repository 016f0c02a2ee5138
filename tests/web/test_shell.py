"""What surrounds the table in a browser: the bridge, the list, the notices and the connection."""

import asyncio

import pytest
from playwright.async_api import expect

from bot.features.match.store.presence import MatchSeat, Presences
from bot.web import limits
from tests.support.app_fixtures import HANDS
from tests.support.pages import eventually
from tests.support.phone import open_phone

NIGHT = {"bg_color": "#101820", "text_color": "#fafafa"}


@pytest.fixture
async def phone():
    async with open_phone() as phone:
        yield phone


async def test_the_page_follows_the_client_and_finds_its_way(stage, match, phone):
    app, page = stage.settings["web_app_url"], phone.page
    await phone.open(stage.anya.launch(app, start_param=f"m_{match}", theme=NIGHT))
    await expect(phone.button("Взять")).to_be_visible()
    await expect(page.locator("html")).to_have_attribute("data-scheme", "dark")
    await expect(page.locator("body")).to_have_css("color", "rgb(250, 250, 250)")
    assert await phone.told("ready") == await phone.told("expand") == [{}]
    assert await phone.told("setup_back_button") == [{"is_visible": True}]
    assert await phone.told("setup_swipe_behavior") == [{"allow_vertical_swipe": False}]

    await phone.tell("theme_changed", theme_params={"bg_color": "#ffffff"})
    await phone.tell("viewport_changed", height=600, is_state_stable=True)
    await phone.tell("viewport_changed", height=300, is_state_stable=False)
    await phone.tell("safe_area_changed", top=40, bottom=30)
    await phone.tell("content_safe_area_changed", top=10)
    await expect(page.locator("html")).to_have_attribute("data-scheme", "light")
    assert await page.locator("main").bounding_box() == {"x": 0, "y": 50, "width": 360, "height": 520}

    # The list outlives a reload, even one that loses the launch's parameters.
    await phone.tell("back_button_pressed")
    await expect(phone.heading("Ваш ход")).to_be_visible()
    await phone.open(page.url.partition("#")[0])
    await phone.button("Борис").click()
    await expect(phone.button("Взять")).to_be_visible()

    # The oldest client has no back button, and is told nothing that it doesn't know.
    await phone.open(stage.boris.launch(f"{app}?match={match}", version="6.0"))
    await phone.press("Назад")
    await expect(phone.heading("Ход соперника")).to_be_visible()
    told = {kind.removeprefix("web_app_") for kind, _ in await page.evaluate("told")}
    assert told == {"ready", "expand", "request_theme", "request_viewport"}


async def test_each_refusal_has_a_way_out(stage, match, phone, visit):
    app = stage.settings["web_app_url"]
    table = f"{app}?match={match}"
    await phone.open(table)
    await expect(phone.page.get_by_role("link", name="Открыть бота")).to_be_visible()

    await phone.open(stage.anya.launch(table, age=49 * 3600))
    await expect(phone.heading("Откройте стол заново")).to_be_focused()
    await phone.press("Вернуться в чат")
    assert await phone.told("close") == [{}]

    await phone.open(stage.vera.launch(table))
    await expect(phone.heading("Такого матча нет")).to_be_visible()
    await phone.press("На главную")
    await expect(phone.button("Профиль")).to_be_visible()

    await phone.open_and_connect(stage.anya.launch(table))
    others = [await visit(stage.anya).open(match) for _ in range(limits.SOCKETS_PER_PLAYER)]
    await phone.press("Играть здесь")
    await expect(phone.button("Взять")).to_be_visible()
    assert await others[0].closed() == 4429


async def test_a_lost_answer_and_a_dead_socket_mend_themselves(stage, match, phone, visit):
    page, sockets, dead = phone.page, [], []

    def relay(socket):
        server = socket.connect_to_server()
        server.on_message(lambda message: socket in dead or (sockets.append(socket), socket.send(message)))

    async def lose_the_answer(route):
        await route.fetch()
        await route.abort()

    await page.clock.install()
    await page.route_web_socket("**/socket", relay)
    await page.route("**/moves", lose_the_answer, times=1)
    await phone.open(stage.anya.launch(f"{stage.settings['web_app_url']}?match={match}"))
    await eventually(lambda: sockets)
    dead += sockets

    await phone.press("Взять")
    await expect(phone.page.get_by_text("сбросьте карту").first).to_be_visible()
    await phone.discard("Kc")
    await expect(phone.card("Kc")).to_be_hidden()
    async with asyncio.timeout(30):
        while (await stage.record()).number < 2:  # noqa: ASYNC110
            await asyncio.sleep(0.02)
    await visit(stage.boris).play(match, "draw", "discard Ks")
    await expect(phone.button("Из колоды")).to_be_hidden()

    await page.clock.fast_forward(30_000)  # to the ping
    await page.clock.fast_forward(5_000)  # to the end of the wait for its answer
    await expect(phone.button("Из колоды")).to_be_enabled()
    assert (await stage.record()).number == 4


async def test_a_desktop_window_with_no_socket_and_no_chat_plays_on(stage, phone, visit):
    page, refused = phone.page, []
    stage.rig(**HANDS)
    challenge = await stage.say(stage.anya, f"/play@{stage.telegram.username}", stage.group)
    await stage.press(stage.boris, "Принять", challenge, follow=False)
    match, anya = (await stage.record()).id, visit(stage.anya)

    async def refuse(socket):
        if refused is None:
            socket.connect_to_server()
        else:
            refused.append(socket)
            await socket.close()

    async def presence(*, is_here):
        presences = stage.app.store.of(Presences)
        async with asyncio.timeout(30):
            while await presences.has(MatchSeat(match, 1), stage.wall()) != is_here:  # noqa: ASYNC110
                await asyncio.sleep(0.02)

    async def window(event):
        await page.evaluate("(type) => dispatchEvent(new Event(type))", event)
        await presence(is_here=event == "focus")

    await page.route_web_socket("**/socket", refuse)
    await phone.open(
        stage.boris.launch(f"{stage.settings['web_app_url']}?match={match}", platform="tdesktop")
    )
    await presence(is_here=True)
    await anya.play(match, "take", "discard Kc")
    await expect(phone.button("Из колоды")).to_be_enabled()
    await expect(phone.banner).to_be_empty()
    assert refused
    assert await phone.told("request_write_access") == [{}]
    await phone.tell("write_access_requested", status="cancelled")

    # Behind another window it is no presence, but it follows the match, and learns of another.
    await window("blur")
    await visit(stage.boris).play(match, "draw", "discard Ks")
    await expect(phone.button("Из колоды")).to_be_hidden()
    challenge = await stage.say(stage.boris, f"/play@{stage.telegram.username}", stage.group)
    await stage.press(stage.vera, "Принять", challenge)
    await window("focus")
    await expect(phone.button("Вас ждёт Вера")).to_be_enabled()

    # Once the socket works, the polling ends.
    refused = None
    async with page.expect_event("requestfailed", lambda request: request.url.endswith("/poll")):
        await window("focus")
    await page.route("**/poll", lambda route: phone.problems.append("it still polls"))
    await window("blur")
    await window("focus")
    await phone.press("Вас ждёт Вера")
    await expect(phone.button("Взять")).to_be_enabled()
    assert await phone.told("request_write_access") == [{}], "someone who has refused isn't asked again"
