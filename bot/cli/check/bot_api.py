"""The proxy, the token, BotFather's switches, the webhook and the menu button, by calls that only read."""

from contextlib import aclosing
from typing import Any
from urllib.parse import urlsplit

from bot.cli.check.findings import Finding, failed, ok, skipped, warning
from bot.errors import TryLater
from bot.metrics import Metrics
from bot.settings import Settings
from bot.telegram import menu_button
from bot.telegram.api import Api, Rejected, TokenRejected

PATIENCE_SECONDS = 5
_WEBHOOK_PORTS = (443, 80, 88, 8443)


async def examine(settings: Settings, *, knows_webhook: bool) -> tuple[list[Finding], str | None]:
    """Check Telegram. Returns the findings, and the bot's username if the token works."""
    assert settings.bot_token
    token, proxy = settings.bot_token.get_secret_value(), settings.telegram_proxy
    route = (
        ok("Proxy", f"Telegram answers through {_host(proxy)}")
        if proxy
        else ok("Telegram", "it answers, with no proxy")
    )
    async with aclosing(Api(token, settings.telegram_api_url, proxy, Metrics())) as api:
        try:
            me = await api.call("getMe", within=PATIENCE_SECONDS)
        except (TokenRejected, Rejected) as error:
            where = "BOT_TOKEN and TELEGRAM_API_URL" if settings.telegram_api_url else "BOT_TOKEN"
            advice = f"Telegram rejects it ({error}). Check {where}; BotFather's /token shows the right one"
            return [route, failed("Token", advice), skipped("Inline mode, webhook", "no token")], None
        except TryLater as error:
            rest = skipped("Token, inline mode, webhook", "Telegram has to answer first")
            return [_unreachable(settings, error), rest], None
        webhook = (
            await _webhook(api, settings) if knows_webhook else skipped("Webhook", "its URL comes first")
        )
        url = settings.web_app_url
        ways_in = [_main_app(me, url), await _menu_button(api, url)] if url else []
    accepted = ok("Token", f"@{me['username']}, bot {me['id']}")
    return [route, accepted, *_switches(me), webhook, *ways_in], me["username"]


def _unreachable(settings: Settings, error: TryLater) -> Finding:
    if proxy := settings.telegram_proxy:
        return failed(
            "Proxy",
            f"no answer from Telegram through {_host(proxy)} ({error}). "
            "Check the scheme, address and password in TELEGRAM_PROXY, and that the proxy is up",
        )
    advice = "Check TELEGRAM_API_URL" if settings.telegram_api_url else "If it is blocked, set TELEGRAM_PROXY"
    return failed("Telegram", f"no answer ({error}). {advice}")


def _switches(me: dict[str, Any]) -> list[Finding]:
    return [
        ok("Inline mode", "on")
        if me.get("supports_inline_queries")
        else failed("Inline mode", "off, so no one can send a challenge by @name. Send BotFather /setinline"),
        ok("Groups", "the bot can be added")
        if me.get("can_join_groups")
        else warning("Groups", "the bot can't be added to any. Send BotFather /setjoingroups"),
        failed(
            "Topics",
            "on in private chats, so a command's answer and its table land in different places. "
            "Turn Threaded Mode off in the bot's settings in BotFather",
        )
        if me.get("has_topics_enabled")
        else ok("Topics", "off in private chats"),
    ]


def _main_app(me: dict[str, Any], url: str) -> Finding:
    if me.get("has_main_web_app"):
        return ok("Main app", f"set, so groups' buttons open it. Telegram won't tell if its address is {url}")
    return ok(
        "Main app",
        "none, so groups' buttons lead through the private chat. To have them open the app, send BotFather "
        f"/mybots, choose Bot Settings, Configure Mini App, Enable Mini App, and give it {url}",
    )


async def _menu_button(api: Api, url: str) -> Finding:
    try:
        button = await api.call("getChatMenuButton", within=PATIENCE_SECONDS)
    except (TryLater, Rejected) as error:
        return failed("Menu button", f"Telegram didn't tell its state ({error}). Try again")
    address = menu_button.address_of(button)
    if address and address.partition("?")[0] in (url, url.rstrip("/")):
        return ok("Menu button", "it opens the app")
    if menu_button.is_operators(button):
        return ok(
            "Menu button",
            f"your own, which opens {address}, and is left alone. To have it open the app, "
            "reset it with BotFather's /setmenubutton, and restart the bot",
        )
    now = f"opens {address.partition('?')[0]}" if address else "lists the commands"
    return ok("Menu button", f"it {now}, and will open the app once the bot has started")


async def _webhook(api: Api, settings: Settings) -> Finding:
    try:
        info = await api.call("getWebhookInfo", within=PATIENCE_SECONDS)
    except (TryLater, Rejected) as error:
        return failed("Webhook", f"Telegram didn't tell its state ({error}). Try again")
    wanted, actual, pending = settings.webhook_url, info.get("url"), info.get("pending_update_count", 0)
    waiting = f"updates waiting: {pending}"
    if not (wanted or actual):
        return ok("Webhook", f"none, as long polling needs; {waiting}")
    if wanted and not settings.telegram_api_url and (urlsplit(wanted).port or 443) not in _WEBHOOK_PORTS:
        return failed("Webhook", "Telegram calls only the ports 443, 80, 88 and 8443. Change WEBHOOK_URL")
    if not actual:
        return warning("Webhook", f"not registered; {waiting}. Start the bot, and check again")
    if actual != wanted:
        return failed(
            "Webhook",
            f"updates go to an address at {_host(actual)} that is not WEBHOOK_URL. A start will take them "
            "over, so first stop any other bot on this token",
        )
    # Telegram keeps its last error for good, so that alone says nothing of the present.
    if pending and (cause := info.get("last_error_message")):
        return failed(
            "Webhook",
            f"{waiting}, and Telegram's last error is: {cause}. "
            "See that the bot runs, and that WEBHOOK_URL leads to its HTTP_PORT with a valid certificate",
        )
    return ok("Webhook", f"registered at {_host(actual)}; {waiting}")


def _host(url: str) -> str:
    """A URL's host alone, since a webhook's path is often its secret."""
    return urlsplit(url).netloc.rpartition("@")[2]
