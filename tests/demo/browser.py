"""The demo's page, as a visitor sees it in Chromium."""

import contextlib
import re
import shutil

from playwright.async_api import async_playwright, expect

PATIENCE_MS = 30_000
DESKTOP = {"width": 1280, "height": 800}
PHONE = {"width": 360, "height": 740}
NAMES = {"anya": "Аня", "boris": "Борис"}
# The shell has no windows or toolbars to draw, and so takes far less CPU.
_PROGRAMS = "chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"

expect.set_options(timeout=PATIENCE_MS)


@contextlib.asynccontextmanager
async def chromium():
    """The one on PATH, or else Playwright's own. With neither, this fails."""
    installed = next(filter(None, map(shutil.which, _PROGRAMS)), None)
    async with (
        async_playwright() as playwright,
        await playwright.chromium.launch(executable_path=installed) as browser,
    ):
        yield browser


@contextlib.asynccontextmanager
async def open_demo(address, **options):
    async with chromium() as browser:
        page = await browser.new_page(**{"viewport": DESKTOP, "locale": "ru"} | options)
        page.set_default_timeout(PATIENCE_MS)
        demo = DemoPage(page)
        await page.goto(address)
        await expect(demo.club.root).to_be_visible()
        yield demo
        assert not demo.problems


class DemoPage:
    def __init__(self, page):
        self.page = page
        self.hint = page.locator("#hint")
        self.dialog = page.locator("dialog")
        self.anya, self.club, self.elsewhere, self.boris = (
            ChatPane(page, key) for key in ("anya", "club", "elsewhere", "boris")
        )
        self.problems = []
        page.on("pageerror", lambda error: self.problems.append(str(error)))
        page.on("request", self._note_if_foreign)

    async def close_alert(self):
        await self.dialog.get_by_role("button", name="ОК", exact=True).click()

    def _note_if_foreign(self, request):
        if not request.url.startswith("http://127.0.0.1:"):
            self.problems.append(f"The page asked for {request.url}")


class ChatPane:
    """In the two shared chats, `by` says who acts: "anya" or "boris"."""

    def __init__(self, page, key):
        self.root = page.locator(f"#{key}")
        self.tab = page.locator(f"[data-tab={key}]")
        self.messages = self.root.locator(".message")
        self.input = self.root.locator("textarea")
        self.toast = self.root.locator(".toast")
        self.suggestions = self.root.locator(".suggestions button")

    def message(self, text):
        return self.messages.filter(has=self.root.page.locator(".text", has_text=text)).last

    def button(self, label):
        """The newest button whose label starts so, after any emoji."""
        pattern = re.compile(rf"^[^0-9A-Za-zА-яЁё]*{re.escape(label)}") if isinstance(label, str) else label
        return self.root.locator(".keyboard button").filter(has_text=pattern).last

    async def open(self, by=None):
        if not await self.root.is_visible():
            await self.tab.click()
        if by:
            await self.root.locator(".personas").get_by_role("button", name=NAMES[by]).click()

    async def say(self, text, by=None):
        await self.open(by)
        await self.input.fill(text)
        await self.input.press("Enter")

    async def copy(self, label):
        """Press a copy button, and return what it put on the clipboard."""
        await self.root.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
        await self.root.page.evaluate("navigator.clipboard.writeText('')")
        await self.press(label)
        await expect(self.toast).to_have_text("Скопировано")
        return await self.root.page.evaluate("navigator.clipboard.readText()")

    async def press(self, label, by=None):
        await self.open(by)
        await self.button(label).click()
