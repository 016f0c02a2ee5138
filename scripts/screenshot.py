"""Play in the demo until a round is won, and save the README's pictures: `python -m scripts.screenshot`."""

import asyncio
import io
import itertools
from pathlib import Path

from PIL import Image, ImageDraw
from playwright.async_api import expect

from tests.demo.browser import open_demo
from tests.demo.visitor import demo_command, make_move, move_buttons, open_app, play_round, start_match

DOCS = Path(__file__).parents[1] / "docs"
VIEWPORT = {"width": 1280, "height": 860}
SCALE = 1.25
DRAWS = 5
GAP = 24


async def photograph() -> tuple[Image.Image, Image.Image]:
    async with (
        demo_command() as address,
        open_demo(address, viewport=VIEWPORT, device_scale_factor=SCALE, reduced_motion="reduce") as demo,
    ):
        await start_match(demo, "/play 200")
        for number in itertools.count(1):
            reveal = await play_round(demo, number)
            if "+" in await reveal.locator(".text").inner_text():
                break
        await demo.anya.press("За стол")
        await expect(demo.anya.root.frame_locator("iframe").locator(".outcome.scored")).to_be_visible()
        showdown = await shot(demo, demo.anya.root)
        await demo.anya.root.get_by_label("Закрыть").click()

        # After a draw the keyboard is the whole hand, and after a few there are discards to list.
        for _ in range(DRAWS):
            while "Из колоды" not in await make_move(demo):
                pass
        await expect(reveal.locator("img")).not_to_have_js_property("naturalWidth", 0)
        chats = await shot(demo, demo.page)

        is_anyas_turn = await demo.anya.root.locator(".keyboard").and_(move_buttons(demo)).count()
        mover, other = (demo.anya, demo.boris) if is_anyas_turn else (demo.boris, demo.anya)
        await (await open_app(mover)).locator(".hand button").last.click()
        turn = await shot(demo, mover.root)
        await demo.page.locator("#scheme").click()
        await open_app(other)
        return chats, in_a_row(turn, showdown, await shot(demo, other.root))


async def shot(demo, part) -> Image.Image:
    await demo.page.mouse.move(0, 0)
    await demo.page.evaluate("document.activeElement.blur()")
    await asyncio.sleep(1)  # new buttons wake
    return Image.open(io.BytesIO(await part.screenshot(animations="disabled"))).convert("RGB")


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
