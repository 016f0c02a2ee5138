"""Play in the demo, and save the README's pictures: `python -m scripts.screenshot`."""

import asyncio
import io
import itertools
from pathlib import Path

from PIL import Image, ImageDraw
from playwright.async_api import expect

from tests.demo.browser import PATIENCE_MS, open_demo
from tests.demo.visitor import demo_command, make_move, move_buttons, play_round, start_match
from tests.support.phone import open_phone

DOCS = Path(__file__).parents[1] / "docs"
VIEWPORT = {"width": 1280, "height": 860}
PHONE = {"width": 390, "height": 780}
SCALE = 1.25
DRAWS = 5
GAP = 24


async def photograph() -> tuple[Image.Image, Image.Image]:
    async with (
        demo_command() as address,
        open_demo(address, viewport=VIEWPORT, device_scale_factor=SCALE, reduced_motion="reduce") as demo,
        open_phone(viewport=PHONE, device_scale_factor=SCALE, has_touch=True) as phone,
    ):
        await start_match(demo, "/play 100")
        rounds = itertools.count(1)
        chats = await the_chats(demo, rounds)
        table = await the_table(demo, phone)
        winner = await play_out(demo, rounds)
        result = await the_result(winner, phone)
        await demo.page.locator("#scheme").click()
        tournament = await the_tournament(demo, winner, phone)
        await demo.page.locator("#scheme").click()
        return chats, in_a_row(await the_home(demo, winner, phone), table, result, tournament)


async def the_chats(demo, rounds) -> Image.Image:
    for number in rounds:
        reveal = await play_round(demo, number)
        if "+" in await reveal.locator(".text").inner_text():
            break
    # After a draw the keyboard is the whole hand, and after a few there are discards to list.
    for _ in range(DRAWS):
        while "Из колоды" not in await make_move(demo):
            pass
    await expect(reveal.locator("img")).not_to_have_js_property("naturalWidth", 0)
    return await shot(demo.page)


async def the_table(demo, phone) -> Image.Image:
    is_anyas_turn = await demo.anya.root.locator(".keyboard").and_(move_buttons(demo)).count()
    await open_home(demo.anya if is_anyas_turn else demo.boris, phone)
    await phone.page.locator("[data-does^='open ']").click()
    onward, card = phone.button("Следующий раунд"), phone.page.locator(".hand button").last
    await expect(onward.or_(card).first).to_be_visible()
    if await onward.count():
        await onward.click()
    await card.click()
    picture = await shot(phone.page)
    await phone.page.goto("about:blank")  # so that the chat takes over again
    return picture


async def play_out(demo, rounds):
    """Returns the winner's chat."""
    verdict = demo.club.message("выигрывает матч")
    for number in rounds:
        await play_round(demo, number)
        await expect(verdict.or_(move_buttons(demo)).first).to_be_visible()
        if await verdict.count():
            break
    return demo.anya if "Аня выигрывает матч" in await verdict.inner_text() else demo.boris


async def the_result(pane, phone) -> Image.Image:
    await open_home(pane, phone)
    await phone.button("Победа").click()
    onward, headline = phone.button("К итогу"), phone.heading("Победа")
    await expect(onward.or_(headline)).to_be_visible()
    if await onward.count():
        await onward.click()
    return await shot(phone.page)


async def the_tournament(demo, pane, phone) -> Image.Image:
    await demo.club.say("/tournament 20 вылет", by="anya")
    await demo.page.get_by_role("button", name="Позвать гостей на турнир").click()
    await expect(demo.club.message("3 игрока")).to_be_visible()
    await demo.club.press("Начать")
    await expect(demo.club.message("выигрывает турнир")).to_be_visible(timeout=10 * PATIENCE_MS)
    await open_home(pane, phone)
    await phone.press("Клубы")
    await phone.page.locator("[data-does^='open club']").click()
    await phone.button("3 игрока").click()
    await expect(phone.page.locator(".podium")).to_be_visible()
    return await shot(phone.page)


async def the_home(demo, pane, phone) -> Image.Image:
    await demo.club.say("/play", by="anya")
    await demo.club.press("Принять", by="boris")
    await open_home(pane, phone)
    await phone.press("Играть с компьютером")
    await expect(phone.page.locator(".hand button").first).to_be_visible()
    await asyncio.sleep(3)  # the computer may have the first move
    await open_home(pane, phone)
    await expect(phone.heading("Последние результаты")).to_be_visible()
    return await shot(phone.page)


async def open_home(pane, phone) -> None:
    """The demo's frame is no phone's size, so the phone opens the address that the menu button gives it."""
    await pane.root.locator(".app-button").click()
    address = await pane.root.locator("iframe").get_attribute("src")
    await pane.root.get_by_label("Закрыть").click()
    await phone.open(address)


async def shot(page) -> Image.Image:
    await page.mouse.move(0, 0)
    await asyncio.sleep(1)  # new buttons wake
    await page.evaluate("document.activeElement.blur()")
    return Image.open(io.BytesIO(await page.screenshot(animations="disabled"))).convert("RGB")


def in_a_row(*phones: Image.Image) -> Image.Image:
    width, height = phones[0].size
    row = Image.new("RGB", (len(phones) * (width + GAP) + GAP, height + 2 * GAP), "#e9edf1")
    outline = Image.new("L", (width, height))
    ImageDraw.Draw(outline).rounded_rectangle((1, 1, width - 2, height - 2), 16 * SCALE, fill=255)
    for place, phone in enumerate(phones):
        row.paste(phone.crop((0, 0, width, height)), (GAP + place * (width + GAP), GAP), outline)
    return row


def main() -> None:
    chats, app = asyncio.run(photograph())
    chats.quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=2, dither=Image.Dither.NONE).save(
        DOCS / "demo.png", optimize=True
    )
    app.save(DOCS / "mini-app.webp", quality=90)  # 256 colours would band the felt


if __name__ == "__main__":
    main()
