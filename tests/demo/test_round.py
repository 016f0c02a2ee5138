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


async def test_a_round_from_play_to_the_reveal_and_the_score_beside_a_real_env_file(telegram, tmp_path):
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

    assert not telegram.counts
    assert not real_data.exists()
    assert not list(scratch.glob("gin-rummy-demo-*"))
