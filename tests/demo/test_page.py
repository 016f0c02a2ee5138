"""The page and its server, with a small bot in the real one's place."""

import re

import aiohttp
import pytest
from playwright.async_api import expect

from bot.demo.page import serve_page
from bot.demo.scene import Scene
from bot.errors import StartupError
from bot.local_telegram import LocalTelegram
from tests.demo.browser import PHONE, open_demo
from tests.demo.showcase import running_showcase
from tests.local_telegram.client import connect, keyboard

HELLO = {"verb": "say", "person": "anya", "chat": "club", "text": "Привет"}


@pytest.fixture
async def scene():
    async with LocalTelegram(privacy_mode=False) as telegram:
        yield Scene(telegram)


@pytest.fixture
async def address(scene):
    async with serve_page(scene, 0) as address:
        yield address


@pytest.fixture
async def demo(scene, address):
    permissions = ["clipboard-read", "clipboard-write"]
    async with running_showcase(scene.world), open_demo(address, permissions=permissions) as demo:
        yield demo


async def act(address, action, headers):
    async with aiohttp.request("POST", f"{address}/act", json=action, headers=headers) as response:
        return response.status


async def test_text_commands_replies_and_photos(demo, scene):
    club = demo.club
    await demo.hint.click()
    await expect(club.input).to_have_value("/play")

    typed = '<img src=x onerror="document.title=1"> &amp; <b>'
    await club.say(typed)
    await expect(club.messages.last.locator(".text")).to_have_text(typed)

    await club.open(by="boris")
    await club.messages.last.get_by_label("Ответить").click()
    await club.input.fill("/sh")
    await expect(club.suggestions).to_have_count(1)
    await club.suggestions.click()
    shown = club.message("Жирный")
    await expect(shown.locator(".text b i")).to_have_text("курсив")
    await expect(shown.locator(".quote")).to_have_text(f"Борис/show@{scene.world.username}")
    assert scene.club.last.reply_to.reply_to.text == typed
    await expect(club.root.locator("img")).to_have_count(0)

    await expect(shown.get_by_text("туз")).to_be_hidden()
    await shown.locator(".spoiler").click()
    await expect(shown.get_by_text("туз")).to_be_visible()
    quote = shown.locator("blockquote")
    folded = await quote.bounding_box()
    await quote.click()
    assert (await quote.bounding_box())["height"] > 1.5 * folded["height"]

    await shown.get_by_role("link", name="/photo").click()
    await club.message("Нок!").locator("img").click()
    await expect(demo.dialog.locator("img")).to_have_js_property("naturalWidth", 1000)
    await demo.dialog.click()
    await expect(demo.dialog).to_have_count(0)

    async with connect(scene.world) as bot:
        quiz = {"type": "quiz", "correct_option_ids": [1], "explanation": "Король нужен"}
        options = [{"text": text, "text_parse_mode": None} for text in ("Король", "<b>Туз</b>")]
        await bot.send_poll(scene.club.id, "Что сбросить?", options, question_parse_mode=None, **quiz)
    asked = club.root.locator(".quiz")
    await expect(asked.locator("blockquote")).to_have_count(0)
    await asked.get_by_role("button", name="Король").click()
    await expect(asked.locator("blockquote")).to_have_text("💡 Король нужен")
    await expect(asked.locator(".wrong")).to_have_text("100%Король ✗")
    await club.open(by="anya")
    await expect(asked.locator("blockquote")).to_have_count(0)
    await asked.get_by_role("button", name="<b>Туз</b>").click()
    await expect(asked.locator(".right")).to_have_text("50%<b>Туз</b> ✓")


async def test_buttons_links_and_inline_mode(demo):
    club, elsewhere = demo.club, demo.elsewhere
    await club.say("/show")
    await club.press("Тост", by="boris")
    await expect(club.toast).to_have_text("<b>Борис</b>")
    await club.press("Окно", by="anya")
    await expect(demo.dialog.locator("p")).to_have_text("<b>Аня</b>")
    await demo.close_alert()
    await club.press("Копировать")
    await expect(club.toast).to_have_text("Скопировано")
    assert await demo.page.evaluate("navigator.clipboard.readText()") == "seed-42"
    await club.press("Ссылка")
    await expect(demo.anya.messages.locator(".text")).to_have_text(["/start", "Старт: m1"])

    await club.press("Поделиться")
    await demo.dialog.get_by_text("Соседи").click()
    await expect(elsewhere.input).to_have_value(re.compile(r"\?start=m1\nСыграем\?"))
    await demo.page.keyboard.press("Enter")
    await elsewhere.open(by="boris")
    await elsewhere.message("Сыграем?").get_by_role("link").click()
    await expect(demo.boris.message("Старт: m1")).to_be_visible()
    await elsewhere.say("t.me/some_other_bot")
    await elsewhere.message("some_other_bot").get_by_role("link").click()
    await expect(elsewhere.toast).to_contain_text("только ссылки на этого бота")

    await club.press("Выбрать чат", by="anya")
    await demo.dialog.get_by_text("Соседи").click()
    await elsewhere.suggestions.get_by_text("Вызвать").click()
    await expect(elsewhere.message("Вызов до 150")).to_contain_text("через @")
    await elsewhere.press("Принять", by="boris")
    await expect(elsewhere.messages.last).to_contain_text("Играет Борис")

    await club.press("Правка")
    await expect(club.messages.locator(".text")).to_have_text(["/show", "Исправлено"])
    await club.press("Убрать")
    await expect(club.messages.locator(".text")).to_have_text(["/show"])
    await demo.anya.messages.last.get_by_label("Удалить").click()
    await expect(demo.anya.messages).to_have_count(1)


async def test_dates_are_the_readers_own_and_silent_messages_are_marked(scene, address):
    noon = 1_800_014_400  # 15 January 2027, in UTC.
    dates = "|".join(f'<tg-time unix="{noon}" format="{shape}">скоро</tg-time>' for shape in ("r", "dt", ""))
    async with connect(scene.world) as bot, open_demo(address, timezone_id="Europe/Moscow") as demo:
        await demo.page.clock.set_fixed_time(noon - 300)
        await bot.send_message(scene.club.id, "Громко")
        await bot.send_message(scene.club.id, dates, disable_notification=True)
        quiet = demo.club.message("скоро")
        await expect(quiet.locator(".text")).to_have_text("через 5 минут|15.01.27, 15:00|скоро")
        await expect(quiet.get_by_label("Без звука")).to_be_visible()
        await expect(demo.club.root.get_by_label("Без звука")).to_have_count(1)
        await demo.page.clock.set_fixed_time(noon + 7200)
        await expect(quiet).to_contain_text("2 часа назад")


async def test_a_phone_shows_one_chat_at_a_time_in_either_scheme(demo, scene):
    page = demo.page
    await page.set_viewport_size(PHONE)
    await demo.club.say("/show " + "я" * 200)
    await demo.club.press("В личку", by="boris")
    await expect(demo.boris.message("Старт: m1")).to_be_visible()
    await expect(demo.club.root).to_be_hidden()
    scene.people["anya"].say("Ты где?", scene.club)
    await expect(demo.club.tab).to_contain_class("unread")
    await demo.club.open()
    await expect(demo.club.tab).not_to_contain_class("unread")
    for body in await demo.club.messages.locator(".body").all():
        box = await body.bounding_box()
        assert 0 <= box["x"] <= PHONE["width"] - box["width"]

    light = await page.evaluate("getComputedStyle(document.body).backgroundColor")
    await page.emulate_media(color_scheme="dark")
    await expect(page.locator("body")).not_to_have_css("background-color", light)
    await page.locator("#scheme").click()
    await expect(page.locator("body")).to_have_css("background-color", light)


async def test_digits_and_spaces_are_not_drawn_by_the_emoji_font(demo):
    """In that font, each of them is wider than it is tall."""
    widths = await demo.page.evaluate("""() => {
        const pen = document.createElement("canvas").getContext("2d");
        pen.font = `100px ${getComputedStyle(document.body).fontFamily}`;
        return ["0", " "].map(text => pen.measureText(text).width);
    }""")
    assert max(widths) < 80


@pytest.mark.parametrize(
    ("challenge", "guest"),
    [
        ("Аня предлагает", "boris"),
        ("Борис предлагает", "anya"),
        ("Аня предлагает сыграть. Борис, принимаете?", "boris"),
        ("Борис предлагает реванш. Аня, принимаете?", "anya"),
    ],
)
async def test_the_hint_names_the_one_who_can_accept(scene, challenge, guest):
    async with connect(scene.world) as bot:
        await bot.send_message(scene.club.id, challenge, reply_markup=keyboard("✅ Принять"))
    assert scene.snapshot()["hint"]["person"] == guest


async def test_no_other_page_can_act_or_watch(scene, address):
    rebound = f"rebound.example:{address.rpartition(':')[2]}"
    strangers = [
        {},
        {"Origin": "null"},
        {"Origin": "http://127.0.0.1:1"},
        {"Host": rebound, "Origin": f"http://{rebound}"},
    ]
    async with aiohttp.ClientSession() as session:
        for headers in strangers:
            assert await act(address, HELLO, headers) == 403
            with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
                await session.ws_connect(f"{address}/scene", headers=headers)
        async with session.get(address) as page:
            assert "frame-ancestors 'none'" in page.headers["Content-Security-Policy"]
    assert await act(address, HELLO, {"Origin": address}) == 200
    assert [message.text for message in scene.club.messages if message.text] == ["Привет"]


@pytest.mark.parametrize(
    ("change", "status"),
    [
        ({"text": " \n"}, 409),
        ({"text": "я" * 4097}, 400),
        ({"text": "\ud83c"}, 400),
        ({"person": "vera"}, 400),
        ({"chat": "boris"}, 409),
        ({"verb": "press", "message": 999}, 409),
        ({"verb": "post"}, 409),
    ],
)
async def test_an_impossible_action_changes_nothing(scene, address, change, status):
    before = scene.snapshot()
    assert await act(address, HELLO | change, {"Origin": address}) == status
    assert scene.snapshot() == before


async def test_a_port_that_is_busy_or_absurd_gets_one_clear_line(scene, address):
    busy = int(address.rpartition(":")[2])
    for port, line in [
        (busy, f"port {busy}: it is busy. Choose another with --port"),
        (70000, "no port 70000"),
    ]:
        with pytest.raises(StartupError, match=line):
            async with serve_page(scene, port):
                pass
