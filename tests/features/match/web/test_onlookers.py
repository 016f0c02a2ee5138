"""A ticket shows a group's match to anyone, live, and lets them change nothing but the count."""

import asyncio
import json
from dataclasses import replace

from bot import app
from bot.features.match.rules.programme import OtherTable, Programme
from bot.features.match.service.feeds import stands
from bot.features.match.service.onlookers import PROGRAMME_SECONDS
from bot.features.match.service.tables import leased_table
from bot.features.match.store.audiences import LAPSE_SECONDS, Audiences
from bot.features.match.store.records import MATCH, Records
from bot.features.match.web import sockets
from bot.features.match.web.payloads import watching
from bot.features.people.rules.players import Player
from bot.features.people.store.people import Bans
from bot.settings import Settings
from bot.storage import keys
from bot.storage.queue import JobKind, Task
from tests.support.game import quick
from tests.support.pages import eventually
from tests.support.servers.replicas import Balancer


async def watch(visitor, ticket):
    return await visitor.open(None, hello={"ticket": ticket})


async def counts(page, number):
    await page.until(lambda: page.tables[-1]["onlookers"] == number)


async def test_a_match_is_watched_to_its_end_and_replayed(stage, visit):
    stage.rig(**quick.GIN_IN_ONE)
    await stage.begin()
    record, anya = await stage.record(), visit(stage.anya)
    ticket, stranger = record.ticket, visit(stage.telegram.user("Гость"))
    path, page = f"watch/{ticket}", await watch(stranger, ticket)

    await anya.play(record.id, "take")
    table = await stranger.get(path)
    assert (table["seat"], table["number"], table["round"]["pile"]) == (None, 0, ["6s"])
    assert table.keys() - (await anya.get(f"matches/{record.id}")).keys() == {"ticket", "others"}
    for early in "rounds/0", "replay/0":
        assert (await stranger.ask("GET", f"{path}/{early}"))[1]["error"] == "not_over_yet"
    for route, body in ("moves", {"number": 1, "move": "pass"}), ("reactions", {"reaction": 0}):
        for name in record.id, ticket:
            assert (await stranger.ask("POST", f"matches/{name}/{route}", body))[0] == 404

    await anya.play(record.id, "knock 2c")
    await page.until(lambda: page.tables[-1]["sheet"])
    [pushed] = [one["reveal"] for one in page.messages if one["type"] == "reveal"]
    assert pushed == await stranger.get(f"{path}/rounds/0")
    assert pushed["shown"] == (await anya.get(f"matches/{record.id}/rounds/0"))["shown"]

    await anya.post(f"matches/{record.id}/resign")
    await page.until(lambda: page.tables[-1]["end"])
    assert page.tables[-1]["end"]["headline"] == "Выигрывает Борис"
    replay = await stranger.get(f"{path}/replay/0")
    moves = [(frame["seat"], frame["action"], frame["card"]) for frame in replay["frames"]]
    assert moves == [(None, None, None), (0, "take", "6s"), (0, "knock", "2c")]
    assert (replay["rounds"], replay["scores"], replay["reveal"]["shown"]) == (2, [0, 0], pushed["shown"])
    assert (await stranger.get(f"{path}/replay/1"))["reveal"] is None
    assert (await stranger.ask("GET", f"{path}/replay/2"))[0] == 409

    await stage.settle()
    await stage.press(stage.anya, "Да, стереть", await stage.say(stage.anya, "/forget"))
    await stage.advance(60)
    await stage.app.services.watchers.sweep()
    await page.until(lambda: page.tables[-1]["names"] == ["Аноним", "Борис"])
    assert "Аня" not in json.dumps(await stranger.get(f"{path}/replay/0"), ensure_ascii=False)


async def test_only_a_ticket_of_a_group_that_is_not_banned_admits(stage, match, visit):
    record, vera, store = await stage.record(), visit(stage.vera), stage.app.store
    ticket = record.ticket

    async def statuses(name):
        return {(await vera.ask("GET", f"watch/{name}{rest}"))[0] for rest in ("", "/rounds/0", "/replay/0")}

    for wrong in match, match + "a" * 16, ticket[:-1], ticket + "a", match + "я" * 16:
        assert await statuses(wrong) == {404}
    refused = await vera.connect(None, {"ticket": match + "a" * 16})
    await refused.until(lambda: refused.messages)
    await refused.ping()
    assert refused.messages[0]["error"] == "not_found"
    assert (await vera.ask("POST", "poll", {"match": match, "ticket": ticket}))[0] == 400

    page = await watch(vera, ticket)
    await store.of(Bans).add(stage.group.id, 0)
    await stage.app.services.watchers.sweep()
    await page.until(lambda: page.messages[-1].get("error") == "not_found")
    assert await statuses(ticket) == {404}

    await store.of(Bans).remove(stage.group.id)
    assert await statuses(ticket) == {200, 409}
    await store.of(Records).change(match, lambda stored: replace(stored, venue=None))
    assert await statuses(ticket) == {404}


async def test_people_are_counted_once_over_replicas_and_the_count_lapses(stage, match, visit, monkeypatch):
    monkeypatch.setattr(stands, "_RECOUNT_SECONDS", 0)
    ticket = (await stage.record()).ticket
    await stage.stop()
    async with Balancer() as balancer:
        first, second = (
            balancer.settings(index) | {"web_app_url": f"http://127.0.0.1:{port}/gin/"}
            for index, port in enumerate(balancer.ports)
        )
        await stage.start(**first)
        here, there, store = first["web_app_url"], second["web_app_url"], stage.app.store
        async with app.running(Settings.isolated(**stage.settings | second), stage.wall):
            anya = visit(stage.anya, here)
            own = await anya.open(match)
            vera = [await watch(visit(stage.vera, url), ticket) for url in (here, there)]
            await watch(visit(stage.boris, there), ticket)
            guest = await watch(visit(stage.telegram.user("Гость"), there), ticket)
            await counts(own, 2)
            await guest.socket.close()
            await counts(own, 1)

            await anya.play(match, "take", "discard Kc")
            for page in vera:
                assert (await page.reaches(2))["round"]["their_turn"] == {"taken": "6s", "thrown": "Kc"}
            lease = await store.queue.peek(Task(MATCH.subject(match), JobKind.SEAT_1))
            assert leased_table(lease, 1, store.clock).onlookers == 1
            assert "here:seat1" not in lease.stored
            [token] = await store.redis.zrange(keys.key(MATCH.subject(match), "onlookers"), 0, -1)
            assert str(stage.vera.id) not in token

            for page in vera:
                await page.socket.close()
            await counts(own, 0)
        await store.of(Audiences).note(match, ["of-a-dead-replica"], [])
        await counts(own, 1)
        stage.skipped += LAPSE_SECONDS + 1
        await stage.app.services.watchers.sweep()
        await counts(own, 0)


async def test_onlookers_share_a_table_and_wait_for_no_slow_one(stage, match, visit, monkeypatch):
    ticket, built, build = (await stage.record()).ticket, [], watching.onlookers_table
    monkeypatch.setattr(stands, "_RECOUNT_SECONDS", 0)
    slow, *pages = [await watch(visit(stage.telegram.user(f"Гость {n}")), ticket) for n in range(12)]
    vera = visit(stage.vera)
    mark = (await vera.post("poll", ticket=ticket, wait=False))["mark"]
    await counts(slow, 13)
    mark = (await vera.post("poll", ticket=ticket, mark=mark, wait=False))["mark"]
    show, stuck = sockets.SocketPage.show_scene, []

    async def show_unless_slow(page, scene):
        if page._user.first_name == "Гость 0":
            stuck.append(page)
            await asyncio.Event().wait()
        await show(page, scene)

    monkeypatch.setattr(sockets.SocketPage, "show_scene", show_unless_slow)
    monkeypatch.setattr(watching, "onlookers_table", lambda t, scene: built.append(scene) or build(t, scene))
    held = asyncio.create_task(vera.post("poll", ticket=ticket, mark=mark))
    await visit(stage.anya).play(match, "pass")

    for page in pages:
        assert (await page.reaches(1))["round"]["news"] == "Аня пасует"
    assert [one["table"]["number"] for one in (await held)["messages"] if "table" in one] == [1]
    await eventually(lambda: stuck)
    assert len(built) == len(set(built)) <= 2  # its deadline may have moved


async def test_an_event_is_followed_from_a_finished_table_to_its_podium(stage, match, visit):
    record, readings = await stage.record(), []
    pair = Player(1, "Галя"), Player(2, "Дима")
    programme = Programme(
        (OtherTable(record.ticket, record.players, (0, 0), True), OtherTable("x", pair, (3, 9)))
    )

    async def read(event_id):
        readings.append(event_id)
        return programme

    await visit(stage.anya).post(f"matches/{match}/resign")
    await stage.settle()
    stage.app.services.onlookers.programmes["cup"] = read
    origin = replace(record.origin, subject="cup:7")
    await stage.app.store.of(Records).change(match, lambda stored: replace(stored, origin=origin))
    page = await watch(visit(stage.vera), record.ticket)
    others = (await visit(stage.vera).get(f"watch/{record.ticket}"))["others"]
    assert others["tables"] == [{"ticket": "x", "names": ["Галя", "Дима"], "scores": [3, 9], "note": None}]
    assert others["note"]
    assert readings == ["7"]

    programme = Programme(is_over=True, podium=((1, pair[1]),))
    stage.skipped += PROGRAMME_SECONDS
    await stage.app.services.watchers.sweep()
    await page.until(lambda: page.tables[-1]["others"]["is_over"])
    assert page.tables[-1]["others"]["podium"] == [{"place": 1, "name": "Дима"}]
