"""An open page is told of the other matches that need its player."""

import pytest

from bot.features.match.service.feeds import watchers
from bot.features.match.service.tables import Tables
from bot.features.match.store.changes import Changes
from bot.storage import keys
from tests.support.game import cups, quick
from tests.support.game.cups import no_reveals  # noqa: F401

pytestmark = pytest.mark.usefixtures("no_reveals")


@pytest.fixture(autouse=True)
def _no_sweeps(monkeypatch):
    """Or they would hide a message that isn't sent."""
    monkeypatch.setattr(watchers, "SWEEP_SECONDS", 3600)


def ignore(*_):
    pass


def needs(page):
    return [(call["id"], call["need"]) for call in page.calls]


async def test_a_page_on_a_result_hears_of_the_next_tour(stage, visit):
    users = await cups.begin(stage, 3)
    [first] = await stage.app.services.match_records.running(keys.club(stage.group.id))
    playing = [user for user in users if first.seat_of(user.id) is not None]
    pages = {user.id: await visit(user).open(first.id) for user in playing}
    await visit(stage.telegram.users[first.players[0].id]).play(first.id, "take", "knock 2c")
    await quick.wind_up(stage)

    [second] = await stage.app.services.match_records.running(keys.club(stage.group.id))
    if second.players[0].id not in pages:
        await visit(stage.telegram.users[second.players[0].id]).play(second.id, "pass")
    [page] = (pages[player.id] for player in second.players if player.id in pages)
    await page.until(lambda: page.calls)
    [call], now = page.calls, page.messages[-1]["now"]
    assert (call["id"], call["need"]) == (second.id, "move")
    assert 0 < call["deadline"] - now <= call["clock"] + 1
    assert page.tables[-1]["end"]


async def test_a_call_lasts_while_the_player_is_needed(stage, match, visit):
    anya, boris = visit(stage.anya), visit(stage.boris)
    hers, his = await anya.connect(None), await boris.connect(None, {"calls": True})
    await hers.until(lambda: needs(hers) == [(match, "move")])
    await his.until(lambda: his.messages)
    assert his.messages[0]["calls"] == []
    assert "7c" not in str(hers.messages)

    await anya.play(match, "pass")
    await hers.until(lambda: not hers.calls and needs(his) == [(match, "move")])
    await boris.post(f"matches/{match}/truce", action="propose")
    await hers.until(lambda: needs(hers) == [(match, "answer")])
    assert hers.calls[0]["deadline"] is None  # the clock is his
    await anya.post(f"matches/{match}/truce", action="agree")
    await hers.until(lambda: not hers.calls and not his.calls)


async def test_the_sweep_finds_a_match_that_was_not_heard_of_and_a_deadline_that_moved(
    stage, visit, monkeypatch
):
    await stage.stop()
    listen = Changes.listen
    monkeypatch.setattr(Changes, "listen", lambda self, *_: listen(self, ignore, ignore))
    await stage.start()
    page = await visit(stage.anya).connect(None, {"calls": True})
    await page.until(lambda: page.messages)
    stage.rig(**quick.GIN_IN_ONE)
    await stage.begin("2 минуты")
    assert not page.calls

    await stage.app.services.watchers.sweep()
    await page.until(lambda: page.calls)
    deadline = page.calls[0]["deadline"]

    clock = stage.app.store.clock
    now = clock.now()
    monkeypatch.setattr(clock, "now", lambda: now)  # as in an outage
    monkeypatch.setattr(clock, "wall", lambda: deadline + 1)
    await stage.app.services.watchers.sweep()
    await page.until(lambda: page.calls[0]["deadline"] > deadline + 60)


async def test_neither_the_pages_own_match_nor_a_sweep_reads_anything_for_calls(
    stage, match, visit, monkeypatch
):
    page = await visit(stage.boris).connect(match, {"calls": True})
    await page.until(lambda: len(page.messages) == 2)
    assert [message["type"] for message in page.messages] == ["table", "calls"]
    read = []
    monkeypatch.setattr(Tables, "call", lambda *args: read.append(args))
    monkeypatch.setattr(Tables, "live", lambda *args: read.append(args))

    await stage.press(stage.anya, "Пас")
    await page.reaches(1)
    await stage.app.services.watchers.sweep()
    await page.ping()

    assert (read, page.calls) == ([], [])
