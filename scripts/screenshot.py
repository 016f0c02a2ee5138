"""Play in the demo until a round is won, and save the README's picture: `python -m scripts.screenshot`."""

import asyncio
import io
import itertools
from pathlib import Path

from PIL import Image
from playwright.async_api import expect

from tests.demo.browser import open_demo
from tests.demo.visitor import demo_command, make_move, play_round, start_match

TARGET = Path(__file__).parents[1] / "docs" / "demo.png"
VIEWPORT = {"width": 1280, "height": 860}
SCALE = 1.25
DRAWS = 5


async def photograph() -> bytes:
    async with (
        demo_command() as address,
        open_demo(address, viewport=VIEWPORT, device_scale_factor=SCALE) as demo,
    ):
        await start_match(demo, "/play 200")
        for number in itertools.count(1):
            reveal = await play_round(demo, number)
            if "+" in await reveal.locator(".text").inner_text():
                break
        # After a draw the keyboard is the whole hand, and after a few there are discards to list.
        for _ in range(DRAWS):
            while "Из колоды" not in await make_move(demo):
                pass
        await expect(reveal.locator("img")).not_to_have_js_property("naturalWidth", 0)
        await demo.page.mouse.move(0, 0)
        await demo.page.evaluate("document.activeElement.blur()")
        return await demo.page.screenshot(animations="disabled")


def main() -> None:
    picture = Image.open(io.BytesIO(asyncio.run(photograph()))).convert("RGB")
    TARGET.parent.mkdir(exist_ok=True)
    picture.quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=2, dither=Image.Dither.NONE).save(
        TARGET, optimize=True
    )
    print(f"{TARGET}: {TARGET.stat().st_size // 1000} kB")


if __name__ == "__main__":
    main()
