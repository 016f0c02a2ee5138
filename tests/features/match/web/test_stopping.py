"""Sockets that end at an awkward moment. The stage fails a test that logs an error."""

import asyncio
import socket

from bot.features.match.store.presence import MatchSeat, Presences

HANDSHAKE = (
    b"GET /gin/api/socket HTTP/1.1\r\nHost: x\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
    b"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
)


async def test_a_page_lost_in_the_handshake_is_no_error_and_one_that_is_leaving_is_waited_for(
    stage, match, visit, monkeypatch
):
    with socket.create_connection(("127.0.0.1", stage.settings["http_port"])) as lost:
        lost.sendall(HANDSHAKE)

    presence, is_leaving = stage.app.store.of(Presences), asyncio.Event()
    leave = presence.leave

    async def slowly(*args):
        is_leaving.set()
        await asyncio.sleep(0.1)
        await leave(*args)

    monkeypatch.setattr(presence, "leave", slowly)
    page = await visit(stage.boris).open(match)
    await page.socket.close()
    await is_leaving.wait()
    await stage.app.services.sockets.aclose()
    assert not await presence.has(MatchSeat(match, 1), stage.wall())
