"""The Mini App in Chromium, with the bridge that Telegram's apps for phones give it."""

import contextlib
import re
import time

from playwright.async_api import expect

from tests.demo.browser import PATIENCE_MS, PHONE, chromium
from tests.support.waiting import until

_BRIDGE = """
window.told = [];
window.TelegramWebviewProxy = { postEvent: (type, data) => told.push([type, JSON.parse(data)]) };
"""


@contextlib.asynccontextmanager
async def open_phone(**options):
    """A script's error, or anything that the content security policy stops, fails the test."""
    async with chromium() as browser:
        page = await browser.new_page(
            **{"viewport": PHONE, "locale": "ru", "reduced_motion": "reduce"} | options
        )
        page.set_default_timeout(PATIENCE_MS)
        await page.add_init_script(_BRIDGE)
        phone = Phone(page)
        yield phone
        assert not phone.problems


async def _middle(control):
    box = await control.bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


class Phone:
    def __init__(self, page):
        self.page = page
        self.banner = page.locator("#connection")
        self.problems = []
        self._devtools = None
        page.on("pageerror", lambda error: self.problems.append(error.stack))
        page.on("console", self._note_if_blocked)

    async def open(self, url):
        """Always a new load, even where only the fragment differs."""
        await self.page.goto("about:blank")
        await self.page.goto(url)

    async def open_and_connect(self, url):
        """Returns once the page's socket has brought it a table."""
        frames = []
        self.page.on("websocket", lambda socket: socket.on("framereceived", lambda one: frames.append(one)))
        await self.open(url)
        await until(lambda: any('"type":"table"' in frame for frame in frames))

    def heading(self, name):
        return self.page.get_by_role("heading", name=name)

    def button(self, name):
        return self.page.get_by_role("button", name=name)

    async def press(self, label):
        """The button whose label starts so, after any emoji, once it can be pressed."""
        await self.button(re.compile(rf"^[^0-9A-Za-zА-яЁё]*{label}")).first.click()

    async def discard(self, card):
        await self.card(card).click()
        await self.press("Сбросить")

    async def play_first_hand(self):
        await self.press("Взять 7♠")
        await self.discard("Kd")
        await self.press("Из колоды")
        await self.press("Нок")
        await expect(self.page.get_by_text("Разница, 18")).to_be_visible()

    def card(self, card):
        return self.page.locator(f".hand [data-card='{card}']")

    async def slow_down(self, times):
        await self._command("Emulation.setCPUThrottlingRate", {"rate": times})

    async def tap(self, control, at):
        """A tap that was made at that Unix time, and reaches the page only now."""
        await self._tap(await _middle(control), at)

    async def double_tap(self, control, outcome):
        """The page is so busy that it gets the second tap well after it has drawn the first's outcome."""
        await control.click(trial=True)
        point, now = await _middle(control), time.time()
        await self._tap(point, now)
        await outcome.click(trial=True)
        await self.page.wait_for_timeout(450)
        await self._tap(point, now + 0.15)
        await self.page.evaluate("new Promise(requestAnimationFrame)")

    async def _tap(self, point, at):
        for kind in "mousePressed", "mouseReleased":
            event = {"type": kind, "button": "left", "clickCount": 1, "timestamp": at}
            await self._command("Input.dispatchMouseEvent", event | point)

    async def _command(self, name, parameters):
        self._devtools = self._devtools or await self.page.context.new_cdp_session(self.page)
        await self._devtools.send(name, parameters)

    async def tell(self, event, **data):
        await self.page.evaluate("([type, data]) => Telegram.WebView.receiveEvent(type, data)", [event, data])

    async def told(self, event):
        """The data of each such event that the page has sent."""
        return [data for kind, data in await self.page.evaluate("told") if kind == f"web_app_{event}"]

    async def until_told(self, event):
        while not (told := await self.told(event)):
            await self.page.evaluate("new Promise(requestAnimationFrame)")
        return told

    def _note_if_blocked(self, message):
        if "Content Security Policy" in message.text:
            self.problems.append(message.text)
