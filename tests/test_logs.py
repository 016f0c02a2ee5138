"""Logging is global, so each test configures it in a process of its own."""

import os
import subprocess
import sys

SETTINGS = {
    "BOT_TOKEN": "123456:hush-token",
    "WEBHOOK_SECRET": "hush-hook",
    "REDIS_URL": "unix:///run/redis.sock?password=hush-redis",
    "TELEGRAM_PROXY": "socks5://me:hush%40proxy@proxy:1080",
}
PRELUDE = """
import logging, os, warnings
from bot.logs import configure_logging
from bot.settings import load_settings
configure_logging(load_settings())
log = logging.getLogger("bot")
token = os.environ["BOT_TOKEN"]
"""


def logged(script, **settings):
    command = [sys.executable, "-c", PRELUDE + script]
    return subprocess.run(
        command, env=os.environ | SETTINGS | settings, capture_output=True, text=True
    ).stderr


def test_no_secret_gets_out_by_any_road():
    output = logged("""
log.info("argument %s", token)
log.info("encoded /bot%s/getMe", token.replace(":", "%3A"))
log.info("values hush-hook hush-redis hush@proxy")
log.info("proxy %s", os.environ["TELEGRAM_PROXY"])
log.info("unknown redis://me:hush@host 987654321:hush" + "x" * 31)
log.info("a bad call %d", token)
warnings.warn(f"warning {token}")
try:
    raise OSError(f"cause {token}")
except OSError as error:
    log.exception("Caught")
    raise RuntimeError(f"uncaught {token}") from error
""")
    assert "hush" not in output
    for line in (
        "argument ***",
        "encoded /bot***/getMe",
        "values *** *** ***",
        "proxy socks5://me:***@proxy:1080",
        "unknown redis://me:***@host ***",
        "Could not write a log line",
        "warning ***",
        "OSError: cause ***",
        "RuntimeError: uncaught ***",
    ):
        assert line in output


CHATTER = """
for name in ("bot", "aiogram.event", "aiohttp.access"):
    logging.getLogger(name).info("hello")
logging.getLogger("redis.asyncio").debug("a hand")
"""


def test_lines_for_every_update_need_debug():
    assert [line.split()[-2] for line in logged(CHATTER).splitlines()] == ["bot:"]
    speakers = [line.split()[-2] for line in logged(CHATTER, LOG_LEVEL="DEBUG").splitlines()]
    assert speakers == ["bot:", "aiogram.event:", "aiohttp.access:"]
