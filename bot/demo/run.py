"""The demo: the real bot, the local Telegram, and a page that plays its two users."""

import asyncio
import socket
import tempfile
from pathlib import Path

import bot.app
from bot.demo.page import serve_page
from bot.demo.scene import Scene
from bot.local_telegram.pace import Pace
from bot.local_telegram.server import HOST, LocalTelegram
from bot.settings import Settings

DEFAULT_PORT = 8765


async def run_demo(port: int, stop: asyncio.Event, *, paced: bool = False) -> None:
    """Run until `stop` is set. Nothing is read from the environment or .env, and nothing is kept."""
    # With privacy mode off, a bare /play is heard even if it is typed before the bot has said hello.
    async with (
        LocalTelegram(privacy_mode=False, pace=Pace() if paced else None) as telegram,
        serve_page(Scene(telegram), port) as address,
    ):
        announcing = asyncio.create_task(_announce(telegram, address))
        try:
            with tempfile.TemporaryDirectory(prefix="gin-rummy-demo-") as folder:
                app_port = _free_port()
                telegram.main_app = f"http://{HOST}:{app_port}/app/"
                settings = Settings.isolated(
                    bot_token=telegram.token,
                    telegram_api_url=telegram.url,
                    data_dir=Path(folder),
                    flood_limits="on" if paced else "off",
                    http_host=HOST,
                    http_port=app_port,
                    web_app_url=telegram.main_app,
                )
                await bot.app.run(settings, stop)
        finally:
            announcing.cancel()


def _free_port() -> int:
    """The Mini App has an origin of its own, as in Telegram, and the bot must know it before it starts."""
    with socket.create_server((HOST, 0)) as holder:
        return int(holder.getsockname()[1])


async def _announce(telegram: LocalTelegram, address: str) -> None:
    """Give the address once the bot listens, so that it comes below whatever the start has printed."""
    await telegram.changes.until(lambda: telegram.counts["getUpdates"], within=None)
    print(f"The demo is at {address} (Ctrl+C stops it)", flush=True)
