"""Tournaments that are set for a time, on the stage with a moved clock."""

import asyncio
import json
from dataclasses import replace
from unittest.mock import AsyncMock

import pytest
from redis.exceptions import ConnectionError as RedisIsAway

from bot.durations import DAY, HOUR, MINUTE
from bot.features.match.rules.outline import Ending
from bot.features.match.service.onlookers import WrongTicket
from bot.features.people.rules.players import Group, Player
from bot.features.people.store.people import People
from bot.features.terms.rules import Terms
from bot.features.tournament.rules import entries
from bot.features.tournament.rules.games import System
from bot.features.tournament.rules.start import Start
from bot.features.tournament.rules.view import Stage
from bot.features.tournament.service.changes import TournamentChanges
from bot.features.tournament.service.openings import Openings
from bot.features.tournament.service.tournaments import Caller
from bot.features.tournament.store import TournamentRecords
from bot.storage.queue import NOW, JobKind
from tests.support import snapshot
from tests.support.backups import back_up, go_back
from tests.support.game import cups, players, quick
from tests.support.game.quick import command
from tests.support.servers.replicas import two_replicas

pytestmark = pytest.mark.usefixtures("no_reveals")
no_reveals = cups.no_reveals

WEEKLY = "каждую субботу в 20:00"


async def live(stage, topic=None):
    return await stage.app.services.tournaments.live_at(Group(stage.group.id, topic))


async def advance_to_start(stage, offset=0, topic=None):
    await stage.advance((await cups.stored(stage, topic)).start.at + offset - stage.wall())
    await stage.advance(1)  # one that has ended waits a moment for its messages


async def sleep_until(stage, offset):
    """Be down from now until so long after the start."""
    at = (await cups.stored(stage)).start.at
    await stage.stop()
    await stage.advance(at + offset - stage.wall())
    await stage.start()
    await stage.settle()


def loud(chat):
    return [message.text for message in chat.bot_messages if not message.silent]


async def test_a_weekly_one_calls_starts_and_opens_the_next_in_its_topic(stage):
    users = cups.cast(stage, 3)
    stage.group = stage.telegram.group("Форум", *users, supergroup=True, forum=True)
    topic = stage.group.topic("Карты")
    await cups.sign_up(stage, users[:2], "вылет еженедельно через 3 дня в 20:00", topic)
    [first] = await stage.app.store.of(TournamentRecords).readable(
        await stage.app.store.of(TournamentRecords).latest_by_topic(stage.group.id)
    )
    number = first.venue.topic

    await advance_to_start(stage, -10 * MINUTE, number)
    [post] = topic.bot_messages
    assert post.silent  # it is the one posted anew
    await stage.press(stage.vera, "Участвовать", post)
    await stage.advance(MINUTE)
    assert [sum("Скоро турнир" in text for text in loud(user.chat)) for user in users] == [1, 1, 0]

    await advance_to_start(stage, 0, number)
    assert "полуфинал" in topic.last.text
    for _ in range(2):
        await cups.play_tour(stage, number)
    await stage.advance(HOUR)
    assert "выигрывает турнир" in topic.last.text

    await stage.advance(12 * HOUR)
    [second] = await live(stage, number)
    assert (second.start.at, second.terms, second.organiser) == (
        first.start.at + 7 * DAY,
        first.terms,
        first.organiser,
    )
    assert "Пока никого" in topic.last.text
    assert topic.last.silent


async def test_a_series_with_too_few_says_so_and_stops_at_the_second(stage):
    await cups.sign_up(stage, [stage.boris], WEEKLY)
    await advance_to_start(stage)
    _greeting, notice, sign_up = stage.group.bot_messages
    for message in notice, stage.boris.chat.last:
        assert "не состоится" in message.text
        assert "откроется сама" in message.text
    assert sign_up.find_button("Участвовать")

    await stage.press(stage.anya, "Да", await stage.say(stage.anya, "/forget"))
    await quick.wind_up(stage)
    assert str(stage.anya.id) not in json.dumps(await snapshot.dump(stage.app.store.redis))
    await advance_to_start(stage)
    assert "прекращается" in stage.group.last.text
    assert sign_up.silent
    assert notice.silent
    assert await live(stage) == []


async def test_one_for_later_blocks_none_for_now_and_all_can_be_found_and_banned(stage):
    for words in "через 30 минут", "через 30 минут", "через 2 часа", "через 3 часа":
        await command(stage, stage.anya, f"/tournament {words}", stage.group)
    assert "не больше 3" in (await command(stage, stage.anya, "/tournament через 5 часов", stage.group)).text
    await command(stage, stage.boris, "/tournament", stage.group)
    assert [one.is_scheduled for one in await live(stage)] == [True, True, True, False]

    await stage.advance(MINUTE)
    listed, before = stage.group.find("Другие турниры"), len(stage.group.bot_messages)
    for _ in range(2):
        await stage.press(stage.vera, listed.buttons[0])
    assert stage.group.last.find_button("Начать сейчас")
    assert len(stage.group.bot_messages) == before

    await stage.app.services.tournaments.expel(stage.group.id)
    await stage.advance(1)
    assert await live(stage) == []
    assert len(await stage.app.store.of(TournamentRecords).latest_by_topic(stage.group.id)) == 1


async def test_a_repeated_update_opens_no_second_one(stage):
    for delay in HOUR, 2 * HOUR:  # “in an hour”, read again an hour later
        start, venue = Start(stage.wall() + delay, "UTC"), Group(stage.group.id)
        await stage.app.services.tournaments.open(venue, Player(1, "Аня"), System.LEAGUE, Terms(), start, 7)
    assert len(await live(stage)) == 1


async def test_it_starts_five_minutes_late_with_no_call_though_another_is_on(stage):
    users = cups.cast(stage, 3)
    await cups.sign_up(stage, users, "через 2 часа")
    await cups.begin(stage, 3, "вылет")
    await sleep_until(stage, 5 * MINUTE)
    assert [one.stage for one in await live(stage)] == [Stage.PLAYING] * 2
    assert not any(user.chat.find("Скоро турнир") for user in users)


async def test_twenty_minutes_late_it_is_put_to_the_organiser(stage):
    users = cups.cast(stage, 3)
    await cups.sign_up(stage, users, "через 2 часа")
    await sleep_until(stage, 20 * MINUTE)
    question = stage.group.last
    assert question.silent
    assert [sum("не на связи" in text for text in loud(user.chat)) for user in users] == [1, 0, 0]
    assert not any(map(players.tables, users))
    assert "организатор" in (await stage.press(stage.boris, "Начать", question)).text

    await stage.press(stage.anya, "Через час")
    assert "Теперь турнир начнётся" in stage.boris.chat.last.text
    assert "другое время" in (await stage.press(stage.anya, "Начать", question)).text

    await sleep_until(stage, -4 * MINUTE)
    assert "Скоро турнир" in loud(stage.boris.chat)[-1]
    await sleep_until(stage, DAY)
    await stage.press(stage.anya, "Начать", stage.group.last)
    assert (await cups.stored(stage)).stage is Stage.PLAYING


async def test_cancelling_skips_a_week_or_ends_the_series(stage):
    await cups.sign_up(stage, [], WEEKLY)
    first = await cups.stored(stage)
    for answer, outcome, left in (
        ("Да, этот", "откроется сама", [7 * DAY]),
        ("Да, все", "больше не проводится", []),
    ):
        await stage.press(stage.anya, "Управление", stage.group.last)
        panel = stage.group.last
        await stage.press(stage.anya, "Отменить турнир", panel)
        await stage.press(stage.anya, answer, panel)
        await stage.advance(1)
        assert outcome in panel.text
        assert [one.start.at - first.start.at for one in await live(stage)] == left


async def test_a_series_ends_when_the_bot_is_out_of_the_group(stage):
    await cups.sign_up(stage, [], WEEKLY)
    stage.group.kick_bot()
    await advance_to_start(stage)
    assert await stage.app.store.of(TournamentRecords).live_at(Group(stage.group.id)) == ([], 3)


async def test_two_replicas_call_and_start_once(stage):
    users = cups.cast(stage, 3)
    await cups.sign_up(stage, users, "через 20 минут")
    async with two_replicas(stage):
        stage.skipped += 11 * MINUTE
        await asyncio.gather(*(user.chat.wait_for("Скоро турнир") for user in users))
        stage.skipped += 11 * MINUTE
        await stage.group.wait_for("тур 1 из 3")
    assert [user.chat.transcript().count("Скоро турнир") for user in users] == [1, 1, 1]
    assert stage.group.transcript().count("тур 1 из 3") == 1


async def test_one_sequel_opens_though_two_replicas_race_and_crash_before_noting_it(stage, monkeypatch):
    await cups.sign_up(stage, [], WEEKLY)
    store, first = stage.app.store, await cups.stored(stage)
    ended = await store.of(TournamentRecords).commit(replace(first, stage=Stage.EXPIRED))
    changes = TournamentChanges(store, is_paced=False)

    async def crash(*_):
        raise RedisIsAway

    with monkeypatch.context() as patch:
        patch.setattr(changes, "change", crash)
        racing = (Openings(store, changes).open_sequel(ended) for _ in range(2))
        assert all(await asyncio.gather(*racing, return_exceptions=True))
    [sequel] = await live(stage)
    tournaments, anya = stage.app.services.tournaments, Caller(stage.anya.id)
    await tournaments.end_series(sequel.id, anya)
    await Openings(store, changes).open_sequel(ended)
    assert [one.id for one in await live(stage)] == [sequel.id]

    await tournaments.cancel(sequel.id, anya, sequel.organiser, 0)
    await Openings(store, changes).open_sequel(await store.of(TournamentRecords).load(ended.id))
    assert await live(stage) == []


@pytest.mark.parametrize("is_deleted", [False, True])
async def test_a_sequel_that_is_cancelled_before_the_retry_stays_cancelled(stage, monkeypatch, is_deleted):
    await cups.sign_up(stage, [], WEEKLY)
    store, first = stage.app.store, await cups.stored(stage)
    records, changes = store.of(TournamentRecords), TournamentChanges(store, is_paced=False)
    ended = await records.commit(replace(first, stage=Stage.EXPIRED))
    with monkeypatch.context() as patch:
        patch.setattr(changes, "change", AsyncMock(side_effect=RedisIsAway))
        with pytest.raises(RedisIsAway):
            await Openings(store, changes).open_sequel(ended)
    await stage.settle()
    sequel = await cups.stored(stage)
    cancelled = entries.cancel(sequel)
    await records.commit(cancelled, {JobKind.LEDGER: NOW} if is_deleted else {})
    await stage.advance(1)
    assert (await records.load(sequel.id) is None) == is_deleted

    await Openings(store, changes).open_sequel(ended)
    assert await live(stage) == []


async def test_a_restore_across_the_start_asks_the_organiser(stage):
    await cups.sign_up(stage, cups.cast(stage, 3), "через 2 часа")
    await back_up(stage)
    await advance_to_start(stage)
    lost = (await cups.stored(stage)).open_games[0].ticket
    await go_back(stage, HOUR)
    assert (await cups.stored(stage)).missed_start

    await stage.press(stage.anya, "Начать", stage.group.find("не на связи"))
    assert (await cups.stored(stage)).open_games[0].ticket not in (lost, None)
    with pytest.raises(WrongTicket):
        await stage.app.services.onlookers.scene(lost)


async def test_after_a_restore_a_tour_has_new_tickets_and_the_old_lead_to_them(stage):
    await cups.begin(stage, 3)
    [before] = (await cups.stored(stage)).open_games
    await back_up(stage)
    await go_back(stage)

    [after] = (await cups.stored(stage)).open_games
    old, new = [await stage.app.services.onlookers.scene(game.ticket) for game in (before, after)]
    assert (old.match.ending, new.match.ending) == (Ending.CANCELLED, None)
    assert [table.ticket for table in old.programme.tables] == [after.ticket]


async def test_a_latecomer_is_told_once_and_one_who_is_arriving_can_leave(stage):
    *_, late, shy = users = cups.cast(stage, 9)
    await stage.press(stage.anya, "Начать", await cups.sign_up(stage, users[:7]))
    tournaments, cup = stage.app.services.tournaments, await cups.stored(stage)

    await stage.press(late, "Участвовать", stage.group.last)
    assert late.chat.transcript().count("со следующего тура") == len(late.chat.bot_messages) == 1

    caller = Caller(shy.id, await stage.app.store.of(People).club(stage.group.id))
    await tournaments.join(cup.id, caller, Player(shy.id, "Гость"))
    assert await tournaments.ask_to_leave(cup.id, caller) is None
    assert (await cups.stored(stage)).user_ids == {user.id for user in users[:8]}
