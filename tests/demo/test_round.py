"""The demo's command, with the real bot and its own Redis, played in a browser."""

import os
import re

import pytest
from playwright.async_api import expect

from bot.local_telegram import LocalTelegram
from tests.demo.browser import open_demo
from tests.demo.visitor import demo_command, play_round, start_match


@pytest.fixture
async def telegram():
    async with LocalTelegram() as telegram:
        yield telegram


async def look_at_the_mini_app(demo, score):
    sheet, app = demo.anya.root.locator(".mini-app"), demo.anya.root.frame_locator("iframe")
    await demo.page.emulate_media(reduced_motion="reduce")
    await demo.anya.press("За стол")
    await expect(app.get_by_role("heading", name=score)).to_be_visible()

    await demo.page.locator("#scheme").click()
    await expect(app.locator("html")).to_have_attribute("data-scheme", "dark")

    await sheet.get_by_label("Назад").click()
    await expect(app.get_by_role("button", name="Борис")).to_be_visible()
    await expect(sheet.get_by_label("Назад")).to_be_hidden()

    await sheet.get_by_label("Свернуть").click()
    await demo.anya.input.click()
    await sheet.get_by_label("Развернуть").click()

    await sheet.get_by_label("Закрыть").click()
    await expect(sheet).to_have_count(0)


async def test_a_round_from_play_to_the_score_and_the_mini_app_beside_a_real_env_file(telegram, tmp_path):
    real_data, scratch = tmp_path / "real-data", tmp_path / "scratch"
    scratch.mkdir()
    real = {"BOT_TOKEN": telegram.token, "TELEGRAM_API_URL": telegram.url, "DATA_DIR": str(real_data)}
    (tmp_path / ".env").write_text("".join(f"{name}={value}\n" for name, value in real.items()))
    environment = os.environ | real | {"TMPDIR": str(scratch)}

    async with demo_command(cwd=tmp_path, env=environment) as address, open_demo(address) as demo:
        await expect(demo.hint).to_contain_text("/play")
        await start_match(demo, "/play 500")
        reveal = await play_round(demo, 1)
        await expect(reveal.locator("img")).not_to_have_js_property("naturalWidth", 0)
        score = re.search(r"Аня \d+ : \d+ Борис", await reveal.text_content())[0]

        await demo.club.say("/score", by="boris")
        answer = demo.club.root.locator(".message:has-text('/score') + .message")
        await expect(answer).to_contain_text(score)
        for pane in demo.anya, demo.boris:
            await expect(pane.messages.last).to_contain_text(f"Раунд 2 · {score}")
        await look_at_the_mini_app(demo, score)

    assert not telegram.counts
    assert not real_data.exists()
    assert not list(scratch.glob("gin-rummy-demo-*"))
