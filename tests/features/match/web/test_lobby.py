"""Beginning a match from the Mini App, and the challenges that wait there."""

import asyncio

from bot.features.match.service.lobby import MAX_OPEN, MAX_RUNNING
from bot.storage import keys
from bot.telegram.inbound.routes import Pace
from tests.support.game.quick import wind_up


async def begin(visitor, opponent, key="k", **more):
    return (await visitor.post("matches", opponent=opponent, key=key, **more))["id"]


async def refusal(visitor, path, **body):
    return (await visitor.ask("POST", path, body))[1].get("error")


async def test_one_key_begins_one_match_which_is_whole_and_silent_in_the_chat(stage, visit):
    await stage.say(stage.anya, "/start")
    anya = visit(stage.anya)

    [match] = set(await asyncio.gather(*(begin(anya, "easy") for _ in range(5))))
    await stage.settle()

    record = await stage.record()
    assert (record.id, record.players[1].level, record.terms.clock) == (match, "easy", None)
    assert stage.table(stage.anya).buttons
    assert not stage.anya.chat.sounds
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


async def test_the_level_is_the_last_one_played_in_either_front_end(stage, visit):
    anya = visit(stage.anya)
    assert (await anya.get("matches"))["level"] == "easy"

    await begin(anya, "normal")
    assert (await anya.get("matches"))["level"] == "normal"
    await stage.say(stage.anya, "/play")
    await stage.press(stage.anya, "Мастер")
    assert (await anya.get("matches"))["level"] == "strong"

    await stage.press(stage.anya, "Да", await stage.say(stage.anya, "/forget"))
    await wind_up(stage)
    assert (await anya.get("matches"))["level"] == "easy"


async def test_with_no_level_noted_a_match_tells_it_but_not_the_daily_deal(stage, visit):
    anya = visit(stage.anya)
    await anya.post("daily")
    assert (await anya.get("matches"))["level"] == "easy"

    await begin(anya, "normal")
    assert await stage.app.store.redis.hdel(keys.of_user(stage.anya.id), "level")
    assert (await anya.get("matches"))["level"] == "normal"


async def test_invitations_accepted_together_stay_within_the_limit(stage, visit):
    anya, boris = visit(stage.anya), visit(stage.boris)
    for number in range(MAX_RUNNING - 1):
        await begin(anya, "easy", str(number))
    paths = [f"invitations/{await begin(boris, 'friend', key)}/accept" for key in "abc"]
    refusals = await asyncio.gather(*(refusal(anya, path) for path in paths))
    assert sorted(refusals, key=bool) == [None, "too_many_matches", "too_many_matches"]


async def test_a_shared_invitation_begins_a_match_for_two_who_never_opened_the_chat(stage, visit):
    anya, boris, vera = map(visit, (stage.anya, stage.boris, stage.vera))
    match = await begin(anya, "friend", terms={"target": 50, "preset": "oklahoma", "clock": None})
    path = f"invitations/{match}"

    shared = await anya.post(f"{path}/share")
    [button] = stage.anya.share(shared["prepared"], stage.group).buttons
    assert button.url.endswith(f"=j_{match}")
    assert f"j_{match}" in shared["link"]
    seen = await boris.get(path)
    assert (seen["challenge"]["name"], seen["is_newcomer"]) == ("Аня", True)
    assert "Оклахома" in seen["terms"]
    assert await refusal(anya, f"{path}/accept") == "own_challenge"
    assert await refusal(boris, f"{path}/cancel") == await refusal(boris, f"{path}/share") == "not_the_author"
    assert await refusal(boris, f"{path}/accept", edition=1) == "terms_changed"

    assert await boris.post(f"{path}/accept") == await boris.post(f"{path}/accept") == {"id": match}
    await stage.settle()

    record = await stage.record()
    assert (record.is_playing, record.terms.rules.target, record.terms.clock) == (True, 50, None)
    assert (await anya.get(path))["state"] == (await boris.get(path))["state"] == "begun"
    assert await vera.get(path) == await vera.get("invitations/none")
    assert await refusal(anya, f"{path}/cancel") == "already_accepted"
    await stage.say(stage.boris, "/start")
    assert stage.table(stage.boris).buttons
    copied = [button.copy_text or "" for one in stage.boris.chat.messages for button in one.buttons]
    assert record.deals.commitment in "".join(copied)


async def test_a_groups_challenge_is_shown_only_to_its_author_and_the_member_it_names(stage, match, visit):
    outsider = stage.telegram.user("Глеб", username="gleb")
    await stage.say(stage.anya, "/play", stage.group)
    await stage.say(stage.anya, "/play @gleb", stage.group)
    await stage.say(stage.boris, "/settings")
    await stage.press(stage.boris, "Не звать")  # so that the challenge has only his username
    await stage.say(stage.anya, "/play @boris", stage.group)
    for_anyone, _, for_boris = (one["id"] for one in (await visit(stage.anya).get("matches"))["challenges"])

    [waiting] = (await visit(stage.boris).get("matches"))["challenges"]
    assert (waiting["id"], waiting["name"], waiting["group"]) == (for_boris, "Аня", "В группе «Клуб»")
    stranger = visit(outsider)
    assert (await stranger.get("matches"))["challenges"] == []
    for challenge in for_anyone, for_boris:
        assert await stranger.get(f"invitations/{challenge}") == await stranger.get("invitations/none")
        assert await refusal(stranger, f"invitations/{challenge}/accept") == "not_found"

    await visit(stage.boris).post(f"invitations/{for_boris}/cancel")
    await stage.settle()
    assert stage.group.find("@boris отклоняет")


async def test_a_recent_opponent_is_called_by_a_past_match_and_a_rematch_waits_too(stage, match, visit):
    anya, boris = visit(stage.anya), visit(stage.boris)
    await stage.get_going()
    await anya.post(f"matches/{match}/resign")
    await stage.settle()
    assert (await anya.get("matches"))["recent"] == [{"past": match, "name": "Борис"}]
    call = {"opponent": "friend", "key": "k", "past": match}
    assert await refusal(visit(stage.vera), "matches", **call) == "not_found"
    heard = [len(user.chat.sounds) for user in (stage.anya, stage.boris)]

    called = (await anya.post("matches", **call))["id"]
    await stage.settle()

    assert [len(user.chat.sounds) for user in (stage.anya, stage.boris)] == [heard[0], heard[1] + 1]
    assert (await anya.get("matches"))["recent"] == []
    await anya.post(f"matches/{match}/rematch")
    first, rematch = (await boris.get("matches"))["challenges"]
    assert (first["id"], rematch["about"]) == (called, "Предлагает реванш")
    assert "Аня" in rematch["follows"]
    await anya.post(f"invitations/{called}/cancel")
    await boris.post(f"invitations/{rematch['id']}/accept")
    after = await anya.get("matches")
    assert (after["challenges"], [one["id"] for one in after["running"]]) == ([], [rematch["id"]])


async def test_a_request_that_makes_no_sense_or_comes_too_often_begins_nothing(stage, visit):
    anya = visit(stage.anya)
    for body in [
        {"opponent": "easy"},
        {"opponent": "genius", "key": "k"},
        {"opponent": "easy", "key": "k", "past": "match"},
        {"opponent": "easy", "key": "k", "terms": {"target": 5}},
        {"opponent": "easy", "key": "k", "terms": {"rounds": 1}},
    ]:
        assert await refusal(anya, "matches", **body) == "bad_request", body

    _, limit = Pace.COMMAND.value
    for number in range(limit):
        assert await refusal(anya, "matches", opponent="friend", key=str(number), past="none") == "not_found"
    assert await refusal(anya, "matches", opponent="easy", key="k") == "too_fast"
    assert await stage.record() is None


async def test_an_open_page_is_told_when_an_invitation_is_made_and_accepted(stage, visit):
    anya = visit(stage.anya)
    page = await anya.connect(None, {"calls": True})
    await page.until(lambda: page.messages)

    match = await begin(anya, "friend")
    await page.until(lambda: page.messages[-1]["challenges"] == [match])
    await visit(stage.boris).post(f"invitations/{match}/accept")
    await page.until(lambda: page.messages[-1]["challenges"] == [])


async def test_play_in_the_app_keeps_a_username_from_lapsing(stage, visit, redis):
    await stage.say(stage.boris, "/start")
    holder = keys.key(keys.handle("boris"))
    await redis.expire(holder, 60)

    await visit(stage.boris).post("matches", opponent="friend", key="a")

    assert await redis.ttl(holder) > 60
