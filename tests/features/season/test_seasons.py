"""Seasons on a stage, with a moved clock."""

import asyncio
import json
from dataclasses import replace
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from bot.durations import DAY, HOUR, MINUTE
from bot.errors import TryLater
from bot.features.match.rules.origin import CHALLENGE
from bot.features.people.rules.players import Player, Profile
from bot.features.people.store.people import Bans, People
from bot.storage import keys
from bot.storage.queue import JobKind, Task
from bot.telegram.api import Api, Flooded
from bot.telegram.outbound.sender import Sender
from tests.support import TESTS, snapshot
from tests.support.backups import back_up, go_back
from tests.support.game import cups, daily
from tests.support.game.finished import again, finish
from tests.support.game.forgetting import forget, traces
from tests.support.game.quick import command, win
from tests.support.waiting import until

MOSCOW = "Europe/Moscow"


@pytest.fixture
def seasons_never_end(monkeypatch):
    """Here they do. Only for speed, the podium isn't drawn."""
    monkeypatch.setattr("bot.features.season.chat.screens.draw_podium", lambda *_, **__: b"")


async def go_to(stage, moment, zone=MOSCOW):
    await stage.advance(
        datetime.fromisoformat(moment).replace(tzinfo=ZoneInfo(zone)).timestamp() - stage.wall()
    )


async def choose(stage, **profile):
    await stage.app.store.of(People).change(keys.club(stage.group.id), lambda _: Profile(**profile))


async def beats(stage, winner, loser, **changes):
    """A copy of Аня's last match, which ends now."""
    players = tuple(Player(one.id, one.name) for one in (winner, loser))
    record = again(await stage.record(), int(stage.wall() * 1000), players=players, summary=None)
    await finish(stage, [record := replace(record, **{"ended_at": stage.wall()} | changes)])
    return record


async def play_december(stage, where=None):
    """Аня has 4 points, Борис 2 and Вера none."""
    await go_to(stage, "2099-12-20 12:00")
    await win(stage, where=where)
    await beats(stage, stage.anya, stage.vera)
    await beats(stage, stage.boris, stage.vera)


async def season(stage):
    view = await stage.app.services.seasons.view(stage.group.id, 0, 10, 10)
    table = [(one.player.name, one.points) for _, one in view.table]
    return table, [(player.name, points) for _, player, points in view.champions]


def podiums(chat):
    return [one for one in chat.bot_messages if "Итоги сезона" in one.text]


async def test_a_month_of_all_three_kinds_ends_in_one_silent_podium(stage, monkeypatch):
    anya, boris, vera = stage.anya, stage.boris, stage.vera
    await go_to(stage, "2099-12-29 11:00")
    await daily.quick_days(stage, monkeypatch)
    await daily.attempt(stage, vera)
    assert await season(stage) == ([], [])
    await daily.begin(stage, vera, stage.group)  # she gets onto the table afterwards, and twice
    await daily.begin(stage, vera, stage.group)
    await win(stage, boris, anya)
    await cups.begin(stage, 3, "вылет")
    cup = await cups.play_out(stage)
    await stage.app.store.queue.mark(Task(f"tournament:{cup.id}", JobKind.LEDGER))
    await stage.app.services.season_points.note_match(
        await beats(stage, anya, boris, origin=replace(CHALLENGE, rated=False))
    )
    await stage.settle()

    points = {cup.players[seed].name: worth for seed, worth in zip(cup.podium, (10, 7, 5), strict=True)}
    points |= {"Борис": points["Борис"] + 2, "Вера": points["Вера"] + 2}
    table, _ = await season(stage)
    assert dict(table) == points
    assert (await command(stage, anya, "/top", stage.group)).text.startswith(
        "📅 Сезон: декабрь · ещё 3 дня\n1. "
    )

    await go_to(stage, "2100-01-01 09:59")
    assert await season(stage) == ([], table[:1])
    assert not podiums(stage.group)
    await go_to(stage, "2100-01-01 11:00")
    await stage.advance(40 * DAY)
    [post] = podiums(stage.group)
    assert post.silent
    assert [line.split()[1] for line in post.text.splitlines()[1:4]] == [name for name, _ in table]
    assert f"🏅 Чемпион: {table[0][0]} (декабрь)" in (await command(stage, anya, "/top", stage.group)).text
    assert not await stage.app.store.redis.keys("*season:*:tallies")


@pytest.mark.parametrize(
    ("zone", "last", "first"),
    [("Asia/Vladivostok", "2099-12-31", "2100-01-01"), ("Europe/Berlin", "2097-03-31", "2097-04-01")],
    ids=["the year's turn", "summer time begins that day"],
)
async def test_a_month_ends_at_the_chats_midnight_and_waits_for_late_results(stage, zone, last, first):
    await choose(stage, zone=zone)
    await go_to(stage, f"{last} 23:50", zone)
    await win(stage)
    await go_to(stage, f"{last} 23:59", zone)
    before = stage.wall()
    assert "последний день" in (await command(stage, stage.anya, "/top", stage.group)).text

    await go_to(stage, f"{first} 00:01", zone)
    await beats(stage, stage.boris, stage.vera)
    await beats(stage, stage.anya, stage.vera, ended_at=before)
    assert await season(stage) == ([("Борис", 2), ("Вера", 0)], [])

    await go_to(stage, f"{first} 11:00", zone)
    await beats(stage, stage.anya, stage.vera, ended_at=before)
    assert await season(stage) == ([("Борис", 2), ("Вера", 0)], [("Аня", 4)])
    assert len(podiums(stage.group)) == 1


async def test_the_last_deal_counts_when_it_is_finished_after_midnight(stage, monkeypatch):
    await play_december(stage)
    await go_to(stage, "2099-12-31 11:00")
    await daily.quick_days(stage, monkeypatch)
    await daily.begin(stage, stage.boris)
    await go_to(stage, "2100-01-01 02:50")
    await stage.play_out(stage.boris)
    await go_to(stage, "2100-01-01 11:00")

    assert "🏆 Аня — 4 очка\n🥈 Борис — 4 очка\n\n" in podiums(stage.group)[0].text


async def test_a_change_of_zone_counts_nothing_twice_and_reopens_nothing(stage):
    await play_december(stage)
    await go_to(stage, "2099-12-31 23:00")
    late = await beats(stage, stage.anya, stage.boris)
    await choose(stage, zone="Asia/Vladivostok")
    await stage.app.services.season_points.note_match(late)
    assert await season(stage) == ([], [])

    await go_to(stage, "2100-01-01 03:20")
    await choose(stage, zone="America/Los_Angeles")
    await beats(stage, stage.vera, stage.anya)
    assert await season(stage) == ([("Вера", 2), ("Аня", 0)], [("Аня", 6)])


@pytest.mark.parametrize(("back", "posts"), [("2100-01-03 15:00", 1), ("2100-03-01 15:00", 0)])
async def test_after_an_outage_what_was_left_undone_counts_and_only_fresh_news_is_posted(stage, back, posts):
    await play_december(stage)
    uncounted = replace(
        again(await stage.record(), 1), players=(Player(stage.anya.id, "Аня"), Player(1, "Глеб"))
    )
    await stage.stop()
    await go_to(stage, back)
    await stage.start()
    await stage.settle()
    await finish(stage, [uncounted])
    await stage.advance(3 * MINUTE)

    assert await season(stage) == ([], [("Аня", 6)])
    assert len(podiums(stage.group)) == posts


@pytest.mark.parametrize("fault", ["flood", "away", "lost answer", "crash"])
async def test_a_fault_around_the_post_leaves_exactly_one(stage, monkeypatch, fault):
    await play_december(stage)
    send, call, tried = Sender.send, Api.call, []

    async def faulty(*args, **how):
        tried.append(None)
        if fault == "flood" and len(tried) == 1:
            raise Flooded("too fast", seconds=30)
        await send(*args, **how)
        if fault != "flood":
            raise asyncio.CancelledError if fault == "crash" else TryLater("timed out", seconds=30)

    async def away(*args, **params):
        tried.append(None)
        if len(tried) == 1:
            raise TryLater("no connection", seconds=30)
        return await call(*args, **params)

    monkeypatch.setattr(*((Api, "call", away) if fault == "away" else (Sender, "send", faulty)))
    stage.skipped += 12 * DAY
    stage.app.worker.wake(Task(f"season:{stage.group.id}", JobKind.CLOCK))
    await until(lambda: tried and stage.app.worker.is_idle)
    stage.skipped += MINUTE
    await stage.advance(HOUR)

    assert len(podiums(stage.group)) == 1


async def test_a_restore_does_not_post_again(stage):
    await play_december(stage)
    await back_up(stage)
    await go_to(stage, "2100-01-01 11:00")
    await go_back(stage, HOUR)
    await stage.advance(HOUR)

    assert await season(stage) == ([], [("Аня", 4)])
    assert len(podiums(stage.group)) == 1


@pytest.mark.parametrize("why", ["turned off", "banned"])
async def test_a_chat_that_gets_no_post_still_has_its_champion(stage, why):
    await play_december(stage)
    await choose(stage, season_post=why != "turned off")
    if why == "banned":
        await stage.app.store.of(Bans).add(stage.group.id, 0)
    await go_to(stage, "2100-01-01 11:00")

    assert await season(stage) == ([], [("Аня", 4)])
    assert not podiums(stage.group)


async def test_two_players_make_no_season_and_a_banned_one_gets_no_place(stage):
    await go_to(stage, "2099-11-20 12:00")
    await win(stage)
    await play_december(stage)
    await stage.app.store.of(Bans).add(stage.anya.id, 0)
    await go_to(stage, "2100-01-01 11:00")

    assert await season(stage) == ([], [("Борис", 2)])
    assert "Аня" not in podiums(stage.group)[0].text


@pytest.mark.parametrize("is_closed", [False, True])
async def test_the_podium_goes_to_the_topic_of_play_or_else_to_the_chat(stage, is_closed):
    stage.group = stage.telegram.group("Форум", stage.anya, stage.boris, stage.vera, forum=True)
    topic = stage.group.topic("Карты")
    await play_december(stage, topic)
    if is_closed:
        topic.close()
    await go_to(stage, "2100-01-01 11:00")

    assert [one.topic for one in podiums(stage.group)] == [None if is_closed else topic]


async def test_a_supergroup_keeps_its_season(stage):
    await play_december(stage)
    moved = stage.group.migrate()
    await go_to(stage, "2100-01-01 11:00")

    assert len(podiums(moved)) == 1
    assert "Чемпион: Аня" in (await command(stage, stage.anya, "/top", moved)).text


async def test_forget_clears_the_table_and_the_podiums_of_one_who_only_played_deals(stage, monkeypatch):
    gleb = stage.telegram.user("Глеб", last_name="Жеглов", username="zheglov")
    stage.group.add(gleb)
    await go_to(stage, "2099-12-31 11:00")
    await daily.quick_days(stage, monkeypatch)
    await daily.attempt(stage, gleb, stage.group)
    await win(stage)
    await go_to(stage, "2100-01-01 11:00")
    await daily.attempt(stage, gleb)
    assert await season(stage) == ([("Глеб", 2)], [("Глеб", 2)])

    await forget(stage, gleb)
    assert not await traces(stage, gleb)
    assert await season(stage) == ([], [("", 2)])
    assert "Чемпион: Аноним" in (await command(stage, stage.anya, "/top", stage.group)).text


async def test_an_upgrade_in_mid_month_keeps_the_months_wins(stage, redis):
    fixture = json.loads((TESTS / "fixtures" / "format-2.json").read_text(encoding="utf-8"))
    await stage.stop()
    await redis.flushall()
    await snapshot.restore(redis, {key: one for key, one in fixture["redis"].items() if ":club:" in key})
    await stage.advance(fixture["time"] + HOUR - stage.wall())
    await stage.start()
    assert not await redis.exists(keys.of_club(-5000000004, "month"))  # though no one has played or looked

    view = await stage.app.services.seasons.view(-5000000004, 5000000001, 1, 0)
    rows = [(place, one.player.name, one.points, one.carried) for place, one in view.table]
    assert rows == [(1, "Борис", 2, (2, 1)), (2, "Аня", 2, (2, 1))]
