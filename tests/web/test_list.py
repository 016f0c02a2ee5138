"""The list of one's matches."""

from tests.support.game import deals, quick


async def test_each_player_sees_a_match_from_their_own_side(stage, match, visit):
    await stage.say(stage.boris, "/daily")
    await stage.press(stage.boris, "Играть")

    [anyas] = (await visit(stage.anya).get("matches"))["running"]
    by_opponent = {one["opponent"]: one for one in (await visit(stage.boris).get("matches"))["running"]}

    assert (anyas["id"], anyas["opponent"], anyas["state"]) == (match, "Борис", "mine")
    assert anyas["progress"] == "Раунд 1 · до 100 очков"
    assert anyas["time_left"].startswith("На ход ещё ")
    assert anyas["mark"] in stage.table(stage.anya).text
    assert by_opponent["Аня"]["state"] == "theirs"
    assert by_opponent["Компьютер"]["billing"].startswith("Раздача дня")
    assert by_opponent["Компьютер"]["progress"] == "Раунд 1 из 3"


async def test_the_time_left_goes_by_the_bots_clock(stage, match, visit):
    await stage.advance(80)

    [running] = (await visit(stage.anya).get("matches"))["running"]

    assert running["time_left"].startswith("На ход ещё ")
    assert "секунд" in running["time_left"]


async def test_a_finished_match_has_its_outcome_and_ones_own_score_first(stage, visit):
    stage.rig(*deals.KNOCK)
    await stage.begin("10")
    await deals.close_round(stage, stage.anya)

    lists = [await visit(user).get("matches") for user in (stage.anya, stage.boris, stage.vera)]

    assert [one["running"] for one in lists] == [[], [], []]
    results = [[(match["outcome"], match["scores"]) for match in one["finished"]] for one in lists]
    assert results == [[("Победа", [19, 0])], [("Поражение", [0, 19])], []]
    assert lists[0]["finished"][0]["forfeit"] is None


async def test_a_match_that_was_given_up_says_so(stage, match, visit):
    await quick.both_pass(stage)
    await quick.resign(stage, stage.boris)

    [finished] = (await visit(stage.anya).get("matches"))["finished"]

    assert (finished["outcome"], finished["forfeit"]) == ("Победа", "🏳 Борис сдаётся.")


async def test_the_link_to_a_new_match_is_a_bare_play(stage):
    link = f"https://t.me/{stage.telegram.username}?start=new"

    await stage.vera.chat.wait_for("С кем сыграем?", after=stage.vera.follow(link))
