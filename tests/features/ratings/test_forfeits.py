"""Wins with no round played out: how often they count, and what the screens say of those that don't."""

import asyncio
from dataclasses import replace

import pytest

from bot.durations import DAY, MINUTE
from bot.features.match.rules.outline import Ending
from bot.features.match.store.lists import Lists
from bot.features.match.store.records import MATCH, RECORDS, Records, record_of
from bot.features.ratings.rules import AGAINST_PEOPLE, row_of
from bot.features.ratings.service.totals import Totals
from bot.features.ratings.store import Standings
from bot.ids import short_id
from bot.storage import keys
from bot.storage.queue import NOW, JobKind, Lease, Task
from tests.support.game.daily import MOSCOW, skip_to
from tests.support.game.quick import GIN_IN_ONE, both_pass, by_link, command, go_gin, resign, wind_up

ONCE_A_DAY = "раз в день"


@pytest.fixture(autouse=True)
async def _at_noon(stage):
    stage.rig(**GIN_IN_ONE)
    await skip_to(stage, 12)


async def give_away(stage, loser):
    """Pass, pass, resign. Returns the group's result."""
    await stage.begin("", stage.anya, loser)
    await both_pass(stage, stage.anya, loser)
    await resign(stage, loser)
    await stage.advance(MINUTE)
    return stage.group.last.text


async def rows(stage):
    """Аня's in the chat, against Борис there, and in all."""
    standings, anya = stage.app.store.of(Standings), stage.anya.id
    in_chat = await standings.read(keys.club(stage.group.id), [row_of(anya), row_of(anya, stage.boris.id)])
    return in_chat + await standings.read(keys.user(anya), [AGAINST_PEOPLE])


async def test_a_pairs_wins_with_no_round_count_once_a_day(stage):
    assert "Рейтинг: Аня" in await give_away(stage, stage.boris)
    once = await rows(stage)
    assert [row.wins for row in once] == [1, 1, 1]

    result = await give_away(stage, stage.boris)
    assert await rows(stage) == once
    assert "Рейтинг:" not in result
    for text in result, stage.anya.chat.last.text, stage.boris.chat.last.text:
        assert ONCE_A_DAY in text
    assert (await command(stage, stage.anya, "/history", stage.group)).text.count(ONCE_A_DAY) == 1
    await by_link(stage, stage.boris, stage.anya)
    await both_pass(stage, stage.boris, stage.anya)
    await resign(stage, stage.anya)
    assert await rows(stage) == once

    assert "Рейтинг: Аня" in await give_away(stage, stage.vera)
    await stage.begin("200")
    await go_gin(stage, stage.anya)
    await resign(stage, stage.boris)
    await stage.advance(DAY)
    assert "Рейтинг: Аня" in await give_away(stage, stage.boris)
    assert [row.wins for row in await rows(stage)] == [4, 3, 4]


async def test_of_thirty_at_once_one_counts_however_often_the_ledger_runs(stage):
    await give_away(stage, stage.boris)
    first, store = await stage.record(), stage.app.store
    await stage.advance(DAY)
    copies = (
        replace(first, id=short_id(n.to_bytes(10)), rev=0, summary=None, ended_at=stage.wall())
        for n in range(30)
    )
    leases = [
        Lease(Task(MATCH.subject(one.id), JobKind.LEDGER), "", {"rev": "1", "record": RECORDS.dump(one)})
        for one in [await store.of(Records).commit(copy, {}) for copy in copies]
    ]
    # One job was cut short just after it had claimed the day.
    await Totals(store, MOSCOW).discount_repeat(record_of(leases[7]))
    for _ in range(2):
        await asyncio.gather(*map(stage.app.services.ledger.run, leases))
        own, duel, total = await rows(stage)
        assert {own.wins, duel.wins, total.wins} == {2}
    history = await store.of(Records).readable(await store.of(Lists).history(keys.club(stage.group.id), 99))
    assert (len(history), sum(one.origin.rated for one in history)) == (31, 2)


async def test_to_be_forgotten_does_not_earn_a_friend_another_win(stage):
    await give_away(stage, stage.boris)
    await stage.press(stage.boris, "Да", await stage.say(stage.boris, "/forget"))
    await wind_up(stage)
    assert ONCE_A_DAY in await give_away(stage, stage.boris)


async def test_the_history_says_which_wins_are_not_in_the_statistics(stage):
    await stage.begin()
    begun = await stage.record()
    origin = replace(begun.origin, rated=False)
    early = replace(begun, ending=Ending.TIMED_OUT, winner=1, origin=origin, ended_at=stage.wall())
    await stage.app.store.of(Records).commit(early, {JobKind.LEDGER: NOW})
    await stage.settle()

    assert "пока нет" in (await command(stage, stage.boris, "/stats", stage.group)).text
    for text in "/history", "/score":
        shown = (await command(stage, stage.boris, text, stage.group)).text
        assert "Не идёт в рейтинг и статистику: матч окончен раньше, чем оба сделали по ходу." in shown
