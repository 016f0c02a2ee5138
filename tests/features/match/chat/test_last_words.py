"""What a match's first sound and last message say."""

import asyncio

from bot.features.match.store.records import Records
from bot.telegram.outbound.permits import Priority
from tests.support.game import quick


async def test_the_first_sound_says_that_the_match_has_begun_and_the_total_is_in_sight(stage):
    stage.rig(**quick.GIN_IN_ONE)
    await stage.begin("турнирные 50")
    assert stage.table(stage.boris).text.startswith("⏳ Матч начался. Ходит Аня")

    await quick.go_gin(stage, stage.anya)
    assert stage.group.last.text.split("\n")[2].startswith("Итого: Аня")


async def test_a_reveal_that_waits_its_turn_loses_a_forgotten_name(stage):
    stage.rig(**quick.GIN_IN_ONE)
    await stage.begin("раунд")
    await stage.press(stage.anya, "Взять", stage.table(stage.anya))
    match, seen, turn = await stage.record(), stage.group.last, asyncio.Event()
    ahead = asyncio.create_task(stage.app.sender.pacer.make(stage.group.id, turn.wait, Priority.REPLY))

    await stage.anya.press(quick.GIN, stage.table(stage.anya))
    await stage.boris.chat.wait_for("80 : 0")
    await stage.boris.press("Да", await stage.boris.ask("/forget"))
    async with asyncio.timeout(stage.telegram.patience):
        while (await stage.app.store.of(Records).load(match.id)).players[1].name:  # noqa: ASYNC110
            await asyncio.sleep(0.02)
    turn.set()
    await ahead
    await quick.wind_up(stage)

    assert "Аня 80 : 0 Аноним" in stage.group.find("80 : 0", after=seen).text
