"""Nothing that a player, an organiser, a group or Redis does can hold a tournament up."""

import asyncio
import json

import pytest

from bot.durations import DAY, MINUTE
from bot.features.match.rules.outline import Ending
from bot.features.match.store.records import MATCH
from bot.features.ratings.store import Standings
from bot.features.tournament.rules.view import Exit
from bot.features.tournament.service import runner
from bot.local_telegram import Fault
from bot.storage import keys
from tests.support import snapshot
from tests.support.game import cups, players, quick
from tests.support.game.quick import command
from tests.support.waiting import due_tasks, until

pytestmark = pytest.mark.usefixtures("no_reveals")
no_reveals = cups.no_reveals

TIME_UP = 2 * MINUTE + 1


async def exits(stage):
    return [entrant.exit for entrant in (await cups.stored(stage)).entrants]


async def last_result(stage, user):
    match = await stage.latest_result(user)
    return match.ending, None if match.winner is None else match.players[match.winner].name


async def test_a_no_show_is_withdrawn_and_a_slow_player_only_loses(stage):
    anya, boris, vera, guest = await cups.begin(stage, 4)  # Аня — Гость4, Борис — Вера
    await stage.press(boris, "Взять", stage.table(boris))
    await stage.advance(TIME_UP)
    await stage.advance(MINUTE)

    assert await exits(stage) == [Exit.ABSENT, None, None, None]
    assert await last_result(stage, anya) == (Ending.TIMED_OUT, guest.name)
    assert await last_result(stage, boris) == (Ending.TIMED_OUT, vera.name)
    assert "Аня выбывает за неявку" in stage.group.find("тур 1 из 3").text
    assert "✅ Вера — Аня · досрочно" in stage.group.find("тур 2 из 3").text
    assert not players.tables(anya)
    assert not await stage.app.store.of(Standings).top(stage.group.id, 5)  # in neither match did both move
    assert "выбыли из турнира за неявку" in anya.chat.last.text
    assert "Соперник выбыл из турнира" in vera.chat.last.text


async def test_whoever_is_left_when_the_rest_miss_their_first_turns_wins_but_has_no_title(stage):
    await cups.begin(stage, 3, "вылет")
    await stage.advance(TIME_UP)
    await stage.advance(TIME_UP)

    assert stage.group.last.text.startswith("🏆 Вера выигрывает турнир")
    assert stage.vera.chat.last.text.startswith("🏆 Вера выигрывает турнир")
    assert await stage.app.services.tournaments.champions(stage.group.id, 5) == []


async def test_if_the_final_has_no_winner_there_is_no_champion(stage):
    await cups.begin(stage, 3, "вылет")
    for user in stage.anya, stage.vera:
        user.delete_account()
    await stage.press(stage.boris, "Да", await stage.say(stage.boris, "/resign"))
    await stage.advance(TIME_UP)
    await stage.advance(1)

    assert "без чемпиона" in stage.group.last.text
    assert await cups.stored(stage) is None


async def test_a_player_whom_the_cards_cant_reach_loses_and_two_such_both_lose(stage):
    users = cups.cast(stage, 8)  # seeds 0 — 7, 3 — 4, 1 — 6 and 2 — 5, the first of each to move
    post = await cups.sign_up(stage, users, "вылет")
    for seed in 0, 3, 4, 6, 5:
        users[seed].delete_account()
    await stage.press(stage.anya, "Начать", post)
    await stage.press(users[2], "Пас", stage.table(users[2]))
    await stage.advance(TIME_UP)

    assert [await last_result(stage, users[seed]) for seed in (0, 3, 1, 2)] == [
        (Ending.TIMED_OUT, users[7].name),
        (Ending.ABORTED, None),
        (Ending.NO_SHOW, None),
        (Ending.TIMED_OUT, users[2].name),
    ]
    tournament = await cups.stored(stage)
    assert [game.winner for game in tournament.tours[0]] == [7, None, None, 2]
    assert tournament.withdrawn == {0, 1, 3, 4, 5, 6}
    assert cups.pairs(tournament) == [(7, 2)]


async def test_a_first_table_that_telegram_holds_up_loses_no_match(stage):
    post = await cups.sign_up(stage, cups.cast(stage, 3))
    held = stage.telegram.faults.add(Fault.FLOOD, chat=stage.boris.chat, seconds=200)
    await stage.anya.press("Начать", post)
    await until(lambda: held.hits and stage.app.worker.is_idle)
    stage.skipped += TIME_UP
    await stage.app.store.clock.beat()
    for task in await due_tasks(stage.app.store.queue, stage.wall()):
        stage.app.worker.wake(task)
    await until(lambda: stage.app.worker.is_idle)

    assert (await stage.record(stage.boris)).is_playing


async def test_blocking_the_bot_loses_on_time_and_then_withdraws(stage):
    await cups.begin(stage, 3)
    await stage.press(stage.boris, "Пас", stage.table(stage.boris))
    await stage.press(stage.vera, "Пас", stage.table(stage.vera))
    stage.boris.block()
    await stage.advance(TIME_UP)
    await cups.play_tour(stage)
    await stage.press(stage.anya, "Пас", stage.table(stage.anya))
    await stage.advance(TIME_UP)

    assert await exits(stage) == [None, Exit.ABSENT, None]
    assert stage.group.last.text.startswith("🏆 Аня выигрывает турнир!\n🥈 Вера\n\n")


def bottom_row(message):
    return [button.label for button in message.rows[-1]]


async def test_a_player_leaves_and_the_organiser_removes_another(stage):
    anya, boris, vera, guest = await cups.begin(stage, 4)
    tour = stage.group.last
    await stage.press(boris, "Выйти", tour)
    question = stage.group.last
    assert "для другого" in (await stage.press(vera, "Да", question)).text
    yes = question.button("Да")
    assert yes.label in bottom_row(question)
    assert bottom_row(tour) == ["🛠 Управление"]
    for _ in range(2):
        assert not (await stage.press(boris, yes)).text
    assert await last_result(stage, boris) == (Ending.RESIGNED, vera.name)

    await quick.both_pass(stage, anya, guest)
    for _ in range(2):
        await anya.press("Управление", tour)
    await stage.settle()
    panel = stage.group.last
    assert stage.group.bot_messages[-2] is question
    assert bottom_row(panel) == ["✖️ Закрыть"]
    assert not panel.find_button("Борис")
    await stage.press(anya, guest.name, panel)
    assert "только организатор" in (await stage.press(vera, "Да", panel)).text
    await stage.press(anya, "Да", panel)

    assert await last_result(stage, guest) == (Ending.DISQUALIFIED, anya.name)
    assert guest.chat.find("по решению организатора")
    assert "так решил организатор" in guest.chat.last.text
    assert not await stage.app.store.of(Standings).top(stage.group.id, 5)
    assert await exits(stage) == [None, Exit.LEFT, None, Exit.REMOVED]
    assert (await cups.play_out(stage)).podium == (0, 2)


async def test_cancelling_ends_the_matches_with_no_result_and_frees_the_chat(stage):
    await cups.begin(stage, 3)
    leave = stage.group.last.button("Выйти")
    for label in "Управление", "Отменить турнир", "Да":
        await stage.press(stage.anya, label, stage.group.last)
    await stage.advance(1)

    assert await last_result(stage, stage.boris) == (Ending.CANCELLED, None)
    assert stage.vera.chat.find("Матч отменён")
    assert not players.tables(stage.boris) + players.tables(stage.vera)
    assert stage.group.find("Турнир отменён")
    assert all("Турнир отменён" in user.chat.last.text for user in cups.cast(stage, 3))
    assert "отменён" in (await stage.press(stage.boris, leave)).text
    assert not await stage.app.store.redis.keys("*:entries")
    assert "Пока никого" in (await command(stage, stage.boris, "/tournament", stage.group)).text


async def test_a_sign_up_expires_a_day_after_the_last_player_joined(stage):
    post = await cups.sign_up(stage, [])
    await stage.advance(DAY - MINUTE)
    await stage.press(stage.boris, "Участвовать", post)
    await stage.advance(DAY - MINUTE)
    assert post.buttons
    await stage.advance(2 * MINUTE)

    assert "Запись закрыта" in post.text
    assert not post.buttons
    assert await cups.stored(stage) is None


async def test_forgetting_leaves_no_trace_in_a_past_a_running_or_a_coming_tournament(stage):
    zoya = stage.telegram.user("Зоя", last_name="Незабудкина", username="Zoya_Z")
    stage.group.add(zoya)
    users = [zoya, stage.anya, stage.boris, stage.vera]
    await stage.press(stage.anya, "Начать", await cups.sign_up(stage, users[:3], "вылет"))
    await cups.play_out(stage)
    await stage.press(stage.anya, "Начать", await cups.sign_up(stage, users, "вылет"))
    elsewhere = stage.telegram.group("Дача", zoya)
    await command(stage, zoya, "/tournament", elsewhere)
    coming = elsewhere.find("Пока никого")
    await stage.press(zoya, "Участвовать", coming)
    [champion] = await stage.app.services.tournaments.champions(stage.group.id, 5)
    assert champion.player.name == "Зоя"

    seen = stage.boris.chat.last  # her opponent, as the lowest seed
    await stage.press(zoya, "Да", await stage.say(zoya, "/forget"))
    await quick.wind_up(stage)

    stored = json.dumps(await snapshot.dump(stage.app.store.redis), ensure_ascii=False).lower()
    assert [mark for mark in (str(zoya.id), "зоя", "незабудкина", "zoya_z") if mark in stored] == []
    assert (
        "Зоя" not in coming.text + stage.group.last.text + stage.boris.chat.find("сдаётся", after=seen).text
    )
    assert len((await cups.play_out(stage)).podium) == 3
    champions = await stage.app.services.tournaments.champions(stage.group.id, 5)
    assert [bool(champion.player.name) for champion in champions] == [True, False]


async def test_play_goes_on_when_the_group_moves_and_while_the_bot_is_out_of_it(stage):
    await cups.begin(stage, 3)
    moved = stage.group.migrate()
    await stage.settle()
    assert "⏳ Борис — Вера" in moved.find("тур 1 из 3").text
    assert "1. Аня" in (await command(stage, stage.vera, "/tournament", moved)).text

    moved.kick_bot()
    assert (await cups.play_out(stage)).podium == (0, 1, 2)
    moved.add_bot()
    await stage.settle()
    assert moved.transcript().count("🏆 Аня выигрывает турнир") == 1


async def test_a_sign_up_that_cant_be_posted_doesnt_hold_the_chat(stage):
    stage.group.restrict_bot(text=False, photos=False)
    await command(stage, stage.anya, "/tournament", stage.group)
    assert await cups.stored(stage) is None


async def test_the_limit_on_matches_doesnt_block_a_tour(stage, monkeypatch):
    await stage.begin()
    monkeypatch.setattr("bot.features.match.service.lobby.MAX_RUNNING", 1)
    await cups.begin(stage, 3)
    assert len(await stage.app.services.match_records.running(keys.user(stage.boris.id))) == 2


async def test_a_result_whose_report_is_lost_is_found(stage):
    await cups.begin(stage, 3)
    stage.app.services.reports.listeners["tournament"] = lambda *_: asyncio.sleep(0)
    await cups.play_tour(stage)
    assert len((await cups.stored(stage)).tours) == 1

    await stage.advance(runner.LOOK_SECONDS)
    assert cups.pairs(await cups.stored(stage)) == [(0, 2)]


@pytest.mark.logs_errors
async def test_a_damaged_match_has_no_winner(stage):
    await cups.begin(stage, 3)
    match = await stage.record(stage.boris)
    await stage.app.store.redis.hset(keys.key(MATCH.subject(match.id)), "record", "{")
    await stage.advance(runner.LOOK_SECONDS)

    tournament = await cups.stored(stage)
    assert (tournament.withdrawn, cups.pairs(tournament)) == (set(), [(0, 2)])


async def test_another_bot_posts_the_tour_anew(stage, redis):
    await cups.begin(stage, 3)
    old, before = stage.group.last, stage.group.last.text
    await redis.set(keys.key("owner"), 555)
    await stage.stop()
    await stage.start(previous_bot_id=555)
    await stage.settle()
    await cups.play_tour(stage)

    assert old.text == before
    assert stage.group.find("✅ Борис 80 : 0 Вера")
