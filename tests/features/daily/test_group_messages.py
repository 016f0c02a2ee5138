"""What is shown of the daily deal stays true: the groups' messages, and the streak around midnight."""

import asyncio

import pytest

from bot.durations import DAY, MINUTE
from bot.features.daily.rules.daily import TableMessage
from bot.features.daily.rules.record import TableMessages
from bot.features.daily.store import DailyStore
from bot.features.match.store.records import Records
from tests.support.game.daily import PLAY, attempt, begin, give_up, quick_days, skip_to, today
from tests.support.game.quick import command

EMPTY = "результатов ещё нет"


@pytest.fixture(autouse=True)
async def _quick(stage, monkeypatch):
    await quick_days(stage, monkeypatch)


async def test_the_morning_post_and_every_reply_get_the_results_unpressed(stage):
    await stage.press(stage.anya, "Присылать сюда", await command(stage, stage.anya, "/daily", stage.group))
    await stage.begin()
    await skip_to(stage, 10)
    post = stage.group.last
    assert EMPTY in post.text
    replies = [await command(stage, user, "/daily", stage.group) for user in (stage.boris, stage.vera)]

    await attempt(stage, stage.anya)
    await stage.advance(MINUTE)
    assert ["Аня 0" in one.text for one in (post, *replies)] == [True] * 3


async def test_a_heap_of_messages_is_put_right_a_few_at_a_time(stage):
    heap = [await command(stage, stage.vera, "/daily", stage.group) for _ in range(8)]
    stage.anya.delete(heap.pop(3))
    await stage.press(stage.anya, PLAY, heap[0])
    await stage.play_out(stage.anya)
    assert 0 < sum(EMPTY not in one.text for one in heap) <= 3

    for _ in range(3):
        await stage.advance(MINUTE)
    assert not [one for one in heap if EMPTY in one.text]
    assert ["Аня 0" in one.text for one in heap] == [True, False, False, False, False, True, True]
    assert "/daily" in heap[1].text

    await stage.press(stage.boris, PLAY, heap[1])
    await stage.advance(MINUTE)
    assert "Аня 0" in heap[1].text


async def test_a_message_that_comes_as_yesterdays_are_let_go_is_kept(stage, monkeypatch):
    await command(stage, stage.vera, "/daily", stage.group)
    store, club = stage.app.store, stage.group.id
    bury, adding = store.queue.bury, []

    async def bury_late(subject, **how):
        if subject == f"board:{club}" and not adding:
            post = TableMessage(today(stage) + 1, club, 99)
            adding.append(asyncio.create_task(stage.app.services.results.keep_updated(club, post)))
            await asyncio.wait(adding, timeout=0.1)
        await bury(subject, **how)

    monkeypatch.setattr(store.queue, "bury", bury_late)
    await skip_to(stage, 5)
    await stage.advance(MINUTE)
    await adding[0]
    assert [
        post.message for post in (await store.of(DailyStore).table_messages.load(str(club))).messages
    ] == [99]


async def test_a_board_stored_with_one_message_still_edits_it(stage):
    table = await command(stage, stage.vera, "/daily", stage.group)
    boards, club = stage.app.store.of(DailyStore).table_messages, stage.group.id
    rev = (await boards.load(str(club))).rev
    await boards.commit(TableMessages(str(club), rev, today(stage), club, table.id), {})
    await stage.begin()
    await attempt(stage, stage.anya)
    await stage.advance(MINUTE)
    assert "Аня 0" in table.text


async def test_a_player_who_joins_the_chats_games_later_that_day_is_listed(stage):
    await attempt(stage, stage.boris)
    table = await command(stage, stage.vera, "/daily", stage.group)
    assert EMPTY in table.text

    await stage.begin()
    await stage.advance(MINUTE)
    assert "1. Борис 0" in table.text


async def test_a_result_after_midnight_reaches_both_days_messages(stage):
    await skip_to(stage, 23, 50)
    await begin(stage, stage.anya, stage.group)
    yesterdays = stage.group.last
    title = yesterdays.text.splitlines()[0]
    await skip_to(stage, 0, 10)
    todays = await command(stage, stage.boris, "/daily", stage.group)

    await stage.play_out(stage.anya)
    await stage.advance(MINUTE)
    assert yesterdays.text.startswith(title)
    assert "1. Аня 0" in yesterdays.text
    assert "Сегодня" not in yesterdays.text
    assert "Вчера лучше всех: Аня" in todays.text


@pytest.mark.parametrize(("is_finished", "streak"), [(True, "Серия: 4 дня"), (False, "Серия: 1 день")])
async def test_the_streak_stands_while_yesterdays_attempt_is_open(stage, is_finished, streak):
    anya = stage.anya
    for _ in range(2):
        await attempt(stage, anya)
        await stage.advance(DAY)
    await begin(stage, anya)
    await skip_to(stage, 0, 5)
    assert "Серия: 2 дня" in (await stage.say(anya, "/daily")).text

    await begin(stage, anya)
    todays = await stage.record()
    while (await stage.app.store.of(Records).load(todays.id)).is_playing:
        assert await stage.move(anya)
    assert "Серия: 3 дня" in anya.chat.find("Ваш результат").text
    status = await stage.say(anya, "/daily")
    assert "Серия: 3 дня" in status.text

    await stage.press(anya, "Доиграть", status)
    await (stage.play_out(anya) if is_finished else give_up(stage, anya))
    assert streak in (await stage.say(anya, "/daily")).text
