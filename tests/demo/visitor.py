"""A visitor who runs the demo's command and plays both friends, by what the page shows."""

import asyncio
import contextlib
import re
import sys

from playwright.async_api import expect

from bot.game import deadwood, parse_cards

_CARD = re.compile(r"\W*(10|[2-9ТВДК])([♣♦♥♠])\W*")
_NOTATION = str.maketrans("ТВДК♣♦♥♠", "AJQKcdhs")
_MOVE = re.compile("Пас|Из колоды|Нок|Джин|^\\W*(10|[2-9ТВДК])[♣♦♥♠]")


@contextlib.asynccontextmanager
async def demo_command(**process_options):
    """Runs `gin-rummy-bot demo` on a free port, and gives the address that it prints."""
    command = [sys.executable, "-m", "bot", "demo", "--port", "0"]
    process = await asyncio.create_subprocess_exec(
        *command, stdout=asyncio.subprocess.PIPE, **process_options
    )
    try:
        address = None
        while not address:
            line = await process.stdout.readline()
            assert line, "the demo ended before it printed its address"
            address = re.search(r"http://127\.0\.0\.1:\d+", line.decode())
        yield address[0]
    finally:
        with contextlib.suppress(ProcessLookupError):
            process.terminate()
        await process.wait()
    assert process.returncode == 0


async def start_match(demo, command="/play"):
    await demo.club.say(command, by="anya")
    await demo.club.press("Принять", by="boris")
    await demo.club.press("В чате", by="anya")
    for pane in demo.anya, demo.boris:
        await expect(pane.message("Раунд 1")).to_be_visible()


async def open_app(pane):
    """Returns the Mini App's frame, once it shows the hand."""
    await pane.press("За стол")
    app = pane.root.frame_locator("iframe")
    await expect(app.locator(".hand button").nth(9)).to_be_visible()
    return app


def move_buttons(demo):
    keyboards = demo.page.locator(".private .keyboard:has(button)")
    return keyboards.filter(has=demo.page.get_by_role("button", name=_MOVE))


async def make_move(demo):
    """Draw blind, knock if possible, and else discard to the least deadwood. Returns the button's label."""
    moves = move_buttons(demo)
    await expect(moves).to_have_count(1)
    buttons = await moves.locator("button").element_handles()
    labels = await moves.locator("button").all_text_contents()
    label = _choose(labels)
    pressed = buttons[labels.index(label)]
    await pressed.click()
    await pressed.wait_for_element_state("hidden")
    return label


async def play_round(demo, number):
    """Returns the round's reveal in the group."""
    reveal = demo.club.message(f"Раунд {number}:")
    while not await reveal.count() and not re.search("Нок|Джин", await make_move(demo)):
        pass
    await expect(reveal).to_be_visible()
    return reveal


def _choose(labels):
    for label in labels:
        if re.search("Пас|Из колоды|Нок|Джин", label):
            return label
    hand = {label: _notation(card) for label in labels if (card := _CARD.fullmatch(label))}
    return min(
        hand, key=lambda out: deadwood(parse_cards(" ".join(hand[kept] for kept in hand if kept != out)))
    )


def _notation(card):
    return (card[1] + card[2]).translate(_NOTATION).replace("10", "T")
