"""What the page can ask for, and do."""

import asyncio

from bot.game import Move
from tests.support.game import quick


async def test_a_player_is_given_their_own_hand_and_moves(stage, match, visit):
    anya, boris = [await visit(user).get(f"matches/{match}") for user in (stage.anya, stage.boris)]
    assert sorted(anya["hand"]) == sorted(["7c", "7d", "7h", "3s", "4s", "5s", "Jd", "Qd", "Kc", "2c"])
    assert (anya["number"], anya["legal_moves"]) == (0, ["take", "pass"])
    assert "9c" in boris["hand"]
    assert boris["legal_moves"] == []


async def test_a_player_switches_between_the_page_and_the_chat_in_mid_turn(stage, match, visit):
    table = await visit(stage.anya).play(match, "take")
    assert "discard Kc" in table["legal_moves"]
    await stage.settle()
    await stage.press(stage.anya, "К♣", stage.table(stage.anya))
    assert (await visit(stage.boris).get(f"matches/{match}"))["legal_moves"] == ["take", "draw"]


async def test_a_move_sent_twice_is_played_once_however_late_the_repeat(stage, match, visit):
    anya, path = visit(stage.anya), f"matches/{match}/moves"
    twice = await asyncio.gather(*(anya.post(path, number=0, move="pass") for _ in range(2)))
    assert [table["number"] for table in twice] == [1, 1]
    await visit(stage.boris).play(match, "pass")
    await stage.advance(30)
    assert (await anya.post(path, number=0, move="pass"))["number"] == 2

    for number, move in (1, "pass"), (0, "take"), (7, "draw"):  # the opponent's, another, and one from ahead
        status, answer = await anya.ask("POST", path, {"number": number, "move": move})
        assert (status, answer["error"]) == (409, "old_button")
    assert (await stage.record()).number == 2


async def test_a_slip_is_refused_with_its_reason_until_the_player_is_sure(stage, match, visit):
    anya, path = visit(stage.anya), f"matches/{match}/moves"
    rev = (await anya.play(match, "take"))["rev"]
    status, answer = await anya.ask("POST", path, {"number": 1, "move": "discard 7c"})
    assert (status, answer["error"], answer["slip"]) == (409, "slip", "breaks_a_meld")
    assert (await stage.record()).rev == rev
    await anya.post(path, number=1, move="discard 7c", sure=True)
    assert str((await stage.record()).round.view(0).upcard) == "7c"


async def test_a_refusal_has_a_code_and_the_readers_words(stage, match, visit):
    anya, boris, path = visit(stage.anya), visit(stage.boris), f"matches/{match}/moves"
    assert await anya.ask("POST", path, {"number": 0, "move": "draw"}) == (
        409,
        {"error": "illegal_move", "message": "Первую открытую карту можно только взять или спасовать."},
    )
    assert await boris.post("prefs", language="en", look="four") == {
        "language": "en",
        "look": "four",
        "order": "pairs",
        "two_taps": False,
        "soundless": False,
        "muted": False,
        "is_newcomer": True,
    }
    assert await boris.ask("POST", path, {"number": 0, "move": "pass"}) == (
        409,
        {"error": "not_your_turn", "message": "It is your opponent's turn."},
    )
    assert (await stage.record()).players[1].prefs.look == "four"


async def test_a_bad_body_is_named_and_changes_nothing(stage, match, visit):
    anya, path = visit(stage.anya), f"matches/{match}/moves"
    for body, field in [
        (b"{", "body"),
        (b"\xff", "body"),
        (b"[" * 1000, "body"),
        (b'{"move": "pass"}', "number"),
        (b'{"number": false, "move": "pass"}', "number"),
        (b'{"number": -1, "move": "pass"}', "number"),
        (b'{"number": 0, "move": "discard"}', "move"),
        (b'{"number": 0, "move": "\\ud800"}', "body"),
        (b'{"number": 0, "move": "pass", "sure": "no"}', "sure"),
    ]:
        status, answer = await anya.ask("POST", path, data=body)
        assert (status, answer["detail"].partition(":")[0]) == (400, field), body
    assert (await stage.record()).number == 0


async def test_reactions_a_truce_and_a_rematch(stage, match, visit):
    anya, boris, path = visit(stage.anya), visit(stage.boris), f"matches/{match}"
    page = await boris.open(match)
    await anya.post(f"{path}/reactions", reaction=1)
    assert (await stage.record()).reactions == ("", "👏")
    await anya.post(f"{path}/truce", action="propose")
    for _ in range(2):
        await boris.post(f"{path}/truce", action="agree")

    for _ in range(2):
        offer = (await anya.post(f"{path}/rematch"))["rematch"]
        assert offer["state"] == "offered"
    await page.until(lambda: page.tables[-1]["rematch"] == offer | {"state": "invited"})
    assert (await boris.post(f"{path}/rematch"))["rematch"] == offer | {"state": "playing"}
    assert len((await anya.get(f"matches/{offer['id']}"))["hand"]) == 10


async def test_a_second_resignation_is_no_error_but_for_the_opponent(stage, match, visit):
    await quick.both_pass(stage)
    for _ in range(2):
        await visit(stage.anya).post(f"matches/{match}/resign")
    status, answer = await visit(stage.boris).ask("POST", f"matches/{match}/resign")
    assert (status, answer["error"]) == (409, "match_over")
    await stage.settle()
    assert (await stage.record()).winner == 1
    assert match in str(await visit(stage.boris).get("matches"))


async def test_the_repeat_of_a_knock_that_ended_the_match_is_no_error(stage, visit):
    stage.rig(**quick.GIN_IN_ONE)
    await stage.begin("раунд")
    match, anya = (await stage.record()).id, visit(stage.anya)
    assert (await anya.ask("GET", f"matches/{match}/rounds/0"))[1]["error"] == "not_over_yet"
    await anya.play(match, "take", "knock 2c")
    await anya.post(f"matches/{match}/moves", number=1, move=str(Move.parse("knock 2c")))
    # A knock takes two places in the record, and its second reads like a discard.
    assert (await anya.ask("POST", f"matches/{match}/moves", {"number": 2, "move": "discard 2c"}))[0] == 409
