"""The Mini App's page in Chromium: what it loads, the taps to one's cards, and how soon a tap shows."""

import asyncio
from collections.abc import AsyncIterator
from statistics import median

from playwright.async_api import Browser, Locator, Page, expect
from yarl import URL

from benchmarks.speed.pages import AppFriends
from benchmarks.speed.report import Row
from bot.local_telegram import LocalTelegram
from tests.demo.browser import PATIENCE_MS, PHONE, chromium
from tests.support.servers.forwarder import Forwarder
from tests.support.servers.process import BotProcess

SLOWED = 4
LARGEST_LOAD = 150_000
LONGEST_TAP_MS = 100

_FINGER_SECONDS = 0.08
"""How long a finger stays on the glass."""

# Each time runs from its event to the end of the frame that shows the page's next change. A finger
# marks its button as it comes down, and that mark's going doesn't count as the outcome.
_WATCH_TAPS = """
Object.assign(window, { touches: [], taps: [] });
for (const [type, times] of [["pointerdown", touches], ["pointerup", taps]]) {
  addEventListener(type, ({ timeStamp }) => {
    const watcher = new MutationObserver((changes) => {
      if (times === taps && changes.every((one) => one.attributeName === "data-pressed")) return;
      watcher.disconnect();
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => times.push(performance.now() - timeStamp);
      requestAnimationFrame(() => port2.postMessage(0));
    });
    watcher.observe(document.body, { subtree: true, childList: true, attributes: true });
  }, true);
}
"""


async def measure(telegram: LocalTelegram, bot: BotProcess, turns: int) -> AsyncIterator[Row]:
    pair = AppFriends(telegram)
    await pair.begin()
    (user, opponent), table = pair.users, pair.addresses[0]
    async with chromium() as browser:
        for what, address in ("a table", table), ("the home", table.with_query(None)):
            launch = URL(user.launch(str(address)), encoded=True)
            yield await _first_load(browser, bot.settings["http_port"], what, launch, opponent.name)
        page = await browser.new_page(viewport=PHONE, has_touch=True)
        page.set_default_timeout(PATIENCE_MS)
        await page.add_init_script(_WATCH_TAPS)
        await page.goto(user.launch_menu())
        devtools = await page.context.new_cdp_session(page)
        await devtools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWED})
        yield await _taps_to_cards(page)
        for row in await _tap_to_effect(page, turns):
            yield row


async def _first_load(browser: Browser, port: int, what: str, launch: URL, shown: str) -> Row:
    """Every byte between a new browser and the bot, until the screen is shown and nothing more is fetched."""
    async with Forwarder(port) as wire, await browser.new_page(viewport=PHONE) as page:
        await page.goto(str(launch.with_port(wire.own_port)), wait_until="networkidle")
        await expect(page.get_by_text(shown).first).to_be_visible()
        total = wire.sent + wire.received
        measured = f"{total / 1000:.0f} kB, of which {wire.sent / 1000:.0f} kB are the browser's requests"
    return Row(f"First load of {what} in the Mini App", measured, "under 150 kB", total < LARGEST_LOAD)


async def _tap(control: Locator) -> None:
    page = control.page
    await expect(control).to_be_enabled()
    box, count = await control.bounding_box(), await page.evaluate("taps.length")
    point = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
    finger = await page.context.new_cdp_session(page)
    down = asyncio.create_task(
        finger.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [point]})
    )
    await asyncio.sleep(_FINGER_SECONDS)
    await finger.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    await down
    await page.wait_for_function("count => taps.length > count", arg=count, polling=250)


async def _taps_to_cards(page: Page) -> Row:
    await _tap(page.get_by_role("button", name="Играть с компьютером"))
    await expect(page.locator(".hand [data-card]")).to_have_count(10)
    taps = await page.evaluate("taps.length")
    return Row("From opening the Mini App to one's cards against the computer", f"{taps} tap", "1", taps == 1)


async def _tap_to_effect(page: Page, turns: int) -> list[Row]:
    """Turns against the computer, and then each tab of the home."""

    def button(name: str) -> Locator:
        return page.get_by_role("button", name=name).first

    onward = button("Следующий раунд")
    for _ in range(turns):
        await expect(onward.or_(page.locator(".prompt.yours")).first).to_be_visible()
        if await onward.is_visible():
            await _tap(onward)
            continue
        if await button("Пас").is_visible():
            await _tap(button("Пас"))
            continue
        await _tap(button("Из колоды"))
        await expect(page.locator(".hand [data-card]")).to_have_count(11)
        await _tap(page.locator(".hand [data-card]").last)
        await _tap(page.locator(".actions").get_by_role("button", name="Сбросить"))
    await _tap(button("Назад"))
    for tab in "Раздача дня", "Клубы", "Профиль", "Игры":
        await _tap(page.locator(".home-tabs").get_by_role("button", name=tab))
    touches, taps = await page.evaluate("[touches, taps]")
    return [
        Row(
            f"From a tap to its first visible effect, with the CPU slowed {SLOWED} times",
            _spread(touches),
            f"under {LONGEST_TAP_MS} ms",
            max(touches) < LONGEST_TAP_MS,
        ),
        Row("From the finger's lifting to the tap's outcome", _spread(taps)),
    ]


def _spread(times: list[float]) -> str:
    return f"at most {max(times):.0f} ms, median {median(times):.0f} ms, in {len(times)} taps"
