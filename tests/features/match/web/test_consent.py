"""A request does no more than its player has agreed to."""

import pytest

from bot.features.match.rules.outline import Ending
from tests.support.game import deals, quick


async def test_leaving_with_no_result_never_becomes_a_loss(stage, match, visit):
    anya = visit(stage.anya)
    asked = (await anya.play(match, "pass"))["resignation"]
    assert "результата не будет" in asked["question"]
    await visit(stage.boris).play(match, "pass")

    status, answer = await anya.ask("POST", f"matches/{match}/{asked['route']}")
    assert (status, answer["error"]) == (409, "now_a_loss")
    assert (await anya.get(f"matches/{match}"))["resignation"]["route"] == "resign"

    assert (await anya.ask("POST", f"matches/{match}/resign"))[1]["end"]["winner"] == 1


async def test_leaving_in_time_can_be_repeated(stage, match, visit):
    for _ in range(2):
        await visit(stage.anya).post(f"matches/{match}/leave")
    assert (await stage.app.services.match_records.get(match)).ending is Ending.LEFT


@pytest.mark.parametrize(
    ("deal", "move", "slip"),
    [(deals.GIN, "knock 3s", "gives_up_gin"), (deals.BIG_GIN, "knock 3s", "gives_up_big_gin")],
)
async def test_a_knock_that_gives_up_gin_is_refused_until_the_player_is_sure(stage, visit, deal, move, slip):
    stage.rig(*deal)
    await stage.begin("турнирные")
    match, anya = (await stage.record()).id, visit(stage.anya)
    warnings = (await anya.play(match, "take"))["round"].get("knock_warnings")

    status, answer = await anya.ask("POST", f"matches/{match}/moves", {"number": 1, "move": move})

    assert (status, answer.get("error"), answer.get("slip")) == (409, "slip", slip)
    assert "3s" in warnings
    assert "2d" not in warnings
    assert (await anya.play(match, move))["sheet"]


async def test_the_chat_asks_before_a_gin_that_gives_up_big_gin(stage):
    stage.rig(*deals.BIG_GIN)
    await stage.begin("турнирные")

    await quick.go_gin(stage, stage.anya)

    assert not (await stage.record()).played
    assert "У вас большой джин" in stage.table(stage.anya).text
    assert stage.table(stage.anya).find_button("Большой джин")
    await stage.press(stage.anya, "Да", stage.table(stage.anya))
    assert (await stage.record()).played[0].outcome.name == "GIN"
