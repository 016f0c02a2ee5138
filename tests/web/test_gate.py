"""Who is let in, and how much they may ask."""

import asyncio
import logging
import time
from urllib.parse import urlsplit

import pytest

from bot.durations import DAY
from bot.features.people.store.people import Bans
from bot.local_telegram.mini_apps import signed
from bot.logs import RedactingFormatter
from bot.settings import Settings
from bot.web import errors, init_data, limits
from tests.support.pages import Visitor, every_route

TOKEN = "42:TEST"
USER = '{"id":42,"first_name":"Test"}'
# From aiogram's tests, and so signed by other code than ours.
KNOWN = (
    "auth_date=1650385342&user=%7B%22id%22%3A42%2C%22first_name%22%3A%22Test%22%7D&query_id=test"
    "&hash=46d2ea5e32911ec8d30999b56247654460c0d20949b6277af519e76271182803"
)
THEN = 1650385342


def test_a_true_signature_lasts_two_days():
    assert init_data.verify(KNOWN, TOKEN, THEN + 2 * DAY).user.id == 42
    with pytest.raises(errors.Expired):
        init_data.verify(KNOWN, TOKEN, THEN + 2 * DAY + 1)


def test_empty_values_and_unknown_fields_are_signed_too():
    fields = {"user": USER, "auth_date": str(THEN), "start_param": "", "signature": "a-b", "new": "1+1 &="}
    assert init_data.verify(signed(fields, TOKEN), TOKEN, THEN).user.first_name == "Test"


@pytest.mark.parametrize(
    "text",
    [
        "",
        "hash",
        KNOWN.replace("%3A42", "%3A43"),
        KNOWN.partition("&hash")[0],
        KNOWN[:-1] + "я",
        KNOWN[:-1] + "\udcff",
        KNOWN + "&start_param=",
        KNOWN + "&user=%7B%22id%22%3A43%7D",
        "hash=0&" + KNOWN,
        signed({"user": USER, "auth_date": str(THEN)}, "43:OTHER"),
        signed({"user": USER, "auth_date": "1"}, "43:OTHER"),
        signed({"auth_date": str(THEN)}, TOKEN),
        signed({"user": USER}, TOKEN),
        signed({"user": USER, "auth_date": "soon"}, TOKEN),
        *(
            signed({"user": user, "auth_date": str(THEN)}, TOKEN)
            for user in ("[]", '{"id":"42"}', '{"id":null}')
        ),
    ],
)
def test_anything_else_is_unauthorized(text):
    with pytest.raises(errors.Unauthorized):
        init_data.verify(text, TOKEN, THEN)


async def test_every_route_and_the_socket_refuse_the_forged_the_old_and_the_banned(stage, match, visit):
    forged = visit(stage.vera)
    forged.init_data = forged.init_data.replace(str(stage.vera.id), str(stage.anya.id))
    await stage.app.store.of(Bans).add(stage.vera.id, time.time())
    rev = (await stage.record()).rev
    for visitor, status, code in [
        (forged, 401, "unauthorized"),
        (visit(stage.anya, age=2 * DAY + 60), 401, "expired"),
        (visit(stage.vera), 403, "banned"),
    ]:
        for request in every_route(stage, match):
            got, answer = await visitor.ask(*request)
            assert (got, answer["error"]) == (status, code), request
        page = await visitor.connect(match)
        assert await page.closed() == 4000 + status
        assert [message["error"] for message in page.messages] == [code]
    assert (await stage.record()).rev == rev


async def test_a_stranger_cannot_tell_a_match_from_none(stage, match, visit):
    vera = visit(stage.vera)

    async def answers(match_id):
        requests = [request for request in every_route(stage, match_id) if match_id in str(request)]
        page = await vera.connect(match_id)
        await page.until(lambda: page.messages)
        told = {
            (verb, path.replace(match_id, "ID")): await vera.ask(verb, path, body)
            for verb, path, body in requests
        }
        # The rest of a poll's answer is its random token, the time, and the caller's own calls.
        status, poll = told["POST", "poll?number=0"]
        told["POST", "poll?number=0"] = status, [one for one in poll["messages"] if one["type"] != "calls"]
        return told, page.messages

    of_none = await answers("nosuchmatch")
    answered = {
        path.partition("?")[0]: status for (_, path), (status, _) in of_none[0].items() if status != 404
    }
    assert answered == dict.fromkeys(["invitations/ID", "poll", "history", "lesson"], 200)
    assert await answers(match) == of_none
    await visit(stage.anya).post(f"matches/{match}/resign")
    assert await answers(match) == of_none


async def test_a_socket_is_closed_when_its_signature_grows_old(stage, match, visit):
    page = await visit(stage.boris, age=2 * DAY - 30).open(match)
    await stage.advance(40)
    await page.socket.send_json({"type": "ping"})
    assert await page.closed() == 4401
    assert page.messages[-1]["error"] == "expired"


async def test_a_large_body_is_refused_without_waiting_for_it(stage, match, visit):
    async def endless():
        yield b" " * (limits.LARGEST_BODY + 1)
        await asyncio.Event().wait()

    anya = visit(stage.anya)
    for body in b" " * (limits.LARGEST_BODY + 1), endless():
        status, answer = await anya.ask("POST", f"matches/{match}/moves", data=body)
        assert (status, answer["error"]) == (413, "too_large")


async def test_a_flood_is_refused_to_its_sender_alone_and_moves_make_none(stage, match, visit, monkeypatch):
    monkeypatch.setattr(limits, "BURST", 3.5)
    monkeypatch.setattr(limits, "PER_SECOND", 0.001)
    anya, boris = visit(stage.anya), visit(stage.boris)
    await anya.play(match, "take", "discard Kc")
    statuses = [(await anya.ask("GET", "prefs"))[0] for _ in range(5)]
    assert statuses == [200, 200, 200, 429, 429]
    await boris.play(match, "draw")


async def test_a_flood_of_frames_closes_its_socket_alone(stage, match, visit, monkeypatch):
    flooding, other = [await visit(stage.anya).open(match) for _ in range(2)]
    monkeypatch.setattr(limits, "BURST", 5.5)
    monkeypatch.setattr(limits, "PER_SECOND", 0.001)
    for _ in range(6):
        await flooding.socket.send_json({"type": "ping"})

    await flooding.until(lambda: flooding.reading.done() or flooding.messages.count({"type": "pong"}) == 6)
    assert flooding.messages[-1].get("error") == "too_fast"
    assert await flooding.closed() == 1013
    await other.ping()


async def test_the_oldest_socket_gives_way_and_a_nameless_one_is_not_kept(
    stage, match, visit, http, monkeypatch
):
    pages = [await visit(stage.anya).open(match) for _ in range(limits.SOCKETS_PER_PLAYER + 1)]
    assert await pages[0].closed() == 4429

    monkeypatch.setattr(limits, "UNNAMED_SOCKETS", 2)
    url = f"{stage.settings['web_app_url']}api/socket"
    nameless = [await http.ws_connect(url) for _ in range(3)]
    assert (await nameless[0].receive(2)).data == 1013
    monkeypatch.setattr(limits, "HELLO_SECONDS", 0.01)
    assert (await (await http.ws_connect(url)).receive(2)).data == 1013

    await pages[1].socket.send_str("x" * (limits.LARGEST_FRAME + 1))
    await pages[2].socket.send_str("[]")
    assert [await page.closed() for page in pages[1:3]] == [1009, 4400]
    stage.app.services.sockets.close_silent()
    await pages[3].ping()
    monkeypatch.setattr(limits, "SILENCE_SECONDS", 0)
    stage.app.services.sockets.close_silent()
    assert await pages[3].closed() == 1013


@pytest.mark.logs_errors
async def test_init_data_is_in_no_log(stage, match, visit, http, caplog):
    caplog.set_level(logging.DEBUG)
    anya = visit(stage.anya)
    await anya.play(match, "take")
    await (await anya.open(match)).socket.close()
    await Visitor(http, anya.url, anya.init_data + "x").ask("GET", "matches")
    url = urlsplit(anya.url)
    for broken in (f"Authorization: tma {anya.init_data}\0", f"Authorization : tma {anya.init_data}"):
        reader, writer = await asyncio.open_connection(url.hostname, url.port)
        writer.write(f"GET {url.path}api/matches HTTP/1.1\r\nHost: x\r\n{broken}\r\n\r\n".encode())
        assert b" 400 " in await reader.readline()
        writer.close()

    formatter = RedactingFormatter(Settings.isolated())
    signature = anya.init_data.rpartition("=")[2][:20]
    assert signature in caplog.text, "aiohttp no longer quotes a bad header, so this tests less"
    logged = "\n".join(map(formatter.format, caplog.records))
    assert signature not in logged
    assert "first_name%22" not in logged
