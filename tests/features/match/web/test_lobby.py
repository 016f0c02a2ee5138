"""Beginning a match from the Mini App, and the challenges that wait there."""

import asyncio

from bot.features.match.service.lobby import MAX_OPEN, MAX_RUNNING


async def begin(visitor, opponent, key="k", **more):
    return (await visitor.post("matches", opponent=opponent, key=key, **more))["id"]


async def test_one_key_begins_one_match_which_is_whole_and_silent_in_the_chat(stage, visit):
    await stage.say(stage.anya, "/start")
    anya = visit(stage.anya)

    [match] = set(await asyncio.gather(*(begin(anya, "easy") for _ in range(5))))
    await stage.settle()

    record = await stage.record()
    assert (record.id, record.players[1].level, record.terms.clock) == (match, "easy", None)
    assert stage.table(stage.anya).buttons
    assert record.calls == (0, 0)
    assert await begin(visit(stage.boris), "easy") != match
    await anya.post(f"matches/{match}/resign")
    assert await begin(anya, "strong") == await begin(anya, "friend") == match
    assert (await anya.get("matches"))["running"] == []


async def test_the_chats_limits_hold_against_requests_that_come_together(stage, visit):
    anya = visit(stage.anya)
    for opponent, limit, code in [
        ("friend", MAX_OPEN, "too_many_challenges"),
        ("easy", MAX_RUNNING, "too_many_matches"),
    ]:
        bodies = [{"opponent": opponent, "key": f"{opponent} {number}"} for number in range(limit + 2)]
        answers = await asyncio.gather(*(anya.ask("POST", "matches", body) for body in bodies))
        assert [answer["error"] for status, answer in answers if status != 200] == [code, code]
        assert [await anya.ask("POST", "matches", body) for body in bodies] == answers
