"""`gin-rummy-bot check`: tries the set-up. It takes no updates, and changes nothing."""

import asyncio
import logging
from collections.abc import AsyncGenerator, Callable
from contextlib import aclosing

from bot.cli.check import bot_api, chat, limits, mini_app, storage
from bot.cli.check.findings import Finding, State, failed, ok, skipped
from bot.errors import StartupError
from bot.logs import RedactingFormatter
from bot.settings import Settings, read_settings

_TELEGRAM = ("bot_token", "telegram_api_url", "telegram_proxy")


def run(chat_id: int | None, *, pace: bool = False) -> int:
    logging.disable()  # a library's line could hold a secret, and the report has each failure
    return asyncio.run(check(chat_id, lambda line: print(line, flush=True), pace=pace))


async def check(chat_id: int | None, say: Callable[[str], None], *, pace: bool = False) -> int:
    """Says a line for each part, and returns the exit code. With `pace`, the chat gets play and no tour."""
    if pace and (chat_id or 0) <= 0:
        say(str(failed("Pace", "tables are played in private chats, so give your own id with --chat")))
        return 1
    try:
        settings, faults = read_settings()
    except StartupError as error:
        say(str(failed("Settings", str(error))))
        say("Nothing else can be checked without the settings.")
        return 1
    redact, states = RedactingFormatter(settings).redact, []
    async with aclosing(_findings(settings, faults, chat_id, pace)) as findings:
        async for finding in findings:
            say(redact(str(finding)))
            states.append(finding.state)
    failures, warnings = states.count(State.FAILED), states.count(State.WARNING)
    say(f"Failures: {failures}. Warnings: {warnings}." if failures or warnings else "All is well.")
    return 1 if failures else 0


async def _findings(
    settings: Settings, faults: dict[str, str], chat_id: int | None, pace: bool
) -> AsyncGenerator[Finding, None]:
    """Check each part. One with a bad setting is skipped, since the default would be another server."""
    if settings.bot_token is None:
        faults = {"bot_token": "BOT_TOKEN is not set: put the token from BotFather in .env"} | faults
    for fault in faults.values():
        yield failed("Settings", fault)
    if not faults:
        yield ok("Settings", "all are valid")

    username = None
    async with asyncio.TaskGroup() as group:  # so that several silent servers cost one wait
        stored = group.create_task(_of_storage(settings, faults))
        app = group.create_task(mini_app.examine(settings.web_app_url)) if settings.web_app_url else None
        if faults.keys() & _TELEGRAM:
            findings = [skipped("Telegram", "its settings come first")]
        else:
            findings, username = await bot_api.examine(settings, knows_webhook="webhook_url" not in faults)
    for finding in findings + stored.result() + (app.result() if app else []):
        yield finding

    if chat_id is None:
        return
    if username is None:
        yield skipped("Chat", "Telegram has to accept the token first")
    else:
        # Never both: the tour would spend the allowance that the play is to measure.
        async for finding in (limits.examine if pace else chat.show_tour)(settings, username, chat_id):
            yield finding


async def _of_storage(settings: Settings, faults: dict[str, str]) -> list[Finding]:
    if "redis_url" in faults or ("data_dir" in faults and not settings.redis_url):
        return [skipped("Redis", "its settings come first")]
    return await storage.examine(settings)
