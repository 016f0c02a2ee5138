"""The daily deal in a private chat: one attempt, its scorecard, the day's end, and the key."""

import asyncio
import json
from urllib.parse import unquote

import pytest

from bot import ai
from bot.durations import DAY, HOUR, MINUTE
from bot.errors import TryLater
from bot.features.coach.chat.review import ReplayPress
from bot.features.daily.chat.private_screens import DailyPress
from bot.features.daily.rules import daily
from bot.features.daily.service import results as daily_results
from bot.features.daily.store import DailyStore
from bot.features.match.chat.presses import HintPress, ReviewPress
from bot.features.match.rules import view as match_view
from bot.features.match.rules.origin import CHALLENGE
from bot.features.match.rules.outline import Ending
from bot.features.match.service import thinker
from bot.features.match.service.computer import Computer
from bot.features.match.service.lobby import MAX_RUNNING
from bot.features.match.store.lists import Lists
from bot.features.people.rules.players import Player
from bot.features.ratings.rules import AGAINST_COMPUTER
from bot.features.ratings.store import Standings
from bot.features.terms.rules import Terms
from bot.game import Seed, parse_cards
from bot.storage import keys
from bot.storage.queue import JobKind, Task
from tests.support.game import players
from tests.support.game.daily import (
    PLAY,
    all_shown,
    attempt,
    begin,
    give_up,
    quick_days,
    skip_to,
    stored_day,
    today,
)
from tests.support.game.quick import command, go_gin, wind_up
from tests.support.game.records import seed_of
from tests.support.servers.replicas import two_replicas
from tests.support.snapshot import dump


@pytest.fixture(autouse=True)
async def _quick(stage, monkeypatch):
    await quick_days(stage, monkeypatch)


async def matches_of(stage, user):
    lists, owner = stage.app.store.of(Lists), keys.user(user.id)
    return await lists.live(owner) + await lists.history(owner, 100)


async def test_an_attempt_ends_with_its_scorecard_and_counts_in_no_statistics(stage):
    anya = stage.anya
    offer = await stage.say(anya, "/раздача")
    assert "В рейтинг и статистику не идёт" in offer.text
    await stage.press(anya, PLAY, offer)
    await stage.press(anya, "Условия")
    for shown in anya.chat.last, await stage.say(anya, "/rules"):
        assert "3 раунда" in shown.text
        assert "500" not in shown.text
    await stage.say(anya, "/daily")
    assert "Мастер с вашими картами" not in anya.chat.transcript()
    await stage.play_out(anya)

    card = anya.chat.last
    for words in "Ваш результат: +80", "Аня 160 : 80", "Мастер с вашими картами: +80", "Серия: 1 день":
        assert words in card.text
    shared = unquote(card.button("Поделиться").url)
    assert card.text.startswith("Вровень с Мастером")
    assert "Вровень с Мастером 🟩🟥🟩" in shared
    assert "80" not in shared
    assert not players.cards_in(shared)
    assert not anya.chat.sounds
    assert "Ваш результат: +80" in (await stage.say(anya, "/daily")).text
    await stage.press(anya, "№ 1", await stage.say(anya, "/history"))
    for words in "до 100", "до 500", "Реванш", "Подсказка":
        assert words not in all_shown(anya.chat)
    [row] = await stage.app.store.of(Standings).read(keys.user(anya.id), [AGAINST_COMPUTER])
    assert row.matches == 0


async def test_everyone_gets_the_same_cards_and_answers_and_the_par_is_the_masters(stage, monkeypatch):
    async def think_here(computer, question, *args, **_):
        asked.append(args)
        return question(*args)

    monkeypatch.undo()
    monkeypatch.setattr("bot.features.daily.service.daily.seed_for", lambda *_: seed_of(5))
    await stage.say(stage.anya, "/daily")
    monkeypatch.setattr(Computer, "think", think_here)
    day, matches, questions = await stored_day(stage), stage.app.services.matches, []
    for user in stage.anya, stage.boris:
        asked = []
        await begin(stage, user)
        while (record := await stage.record(user)).is_playing:
            move = ai.strategy("strong").choose(record.round.view(0))
            await matches.play(record.id, user.id, record.number, move, sure=True)
            await stage.settle()
        questions.append(asked)
        assert match_view.difference(record.sheet) == day.par
        assert "Вровень с Мастером" in user.chat.last.text

    assert len(questions[0]) > 10
    assert questions[0] == questions[1]
    assert "1 из 2" in stage.boris.chat.last.text


async def test_the_scorecard_makes_no_second_sound(stage, monkeypatch):
    async def think_long(computer, question, *args, **_):
        stage.skipped += 2 * MINUTE
        return question(*args)

    async def rank_after_the_reveal(*_):
        await stage.anya.chat.wait_for("Раунд 3: джин")

    monkeypatch.setattr(stage.app.store.of(DailyStore), "rank", rank_after_the_reveal)
    monkeypatch.setattr(Seed, "cuts", lambda seed: [parse_cards("4c 9d")])
    await begin(stage, stage.anya)
    sounds = len(stage.anya.chat.sounds)
    monkeypatch.setattr(Computer, "think", think_long)
    await go_gin(stage, stage.anya)

    [sounded] = stage.anya.chat.sounds[sounds:]
    assert "Раунд 3" in sounded.text
    assert "Ваш результат: −80" in stage.anya.chat.last.text


async def test_a_days_par_stands_when_the_computer_changes(stage, monkeypatch):
    await stage.say(stage.anya, "/daily")
    day = await stored_day(stage)
    monkeypatch.setattr(thinker, "choose", lambda level, seed, view, scores: view.legal_moves()[-1])
    await stage.app.store.queue.mark(Task(f"day:{day.id}", JobKind.COMPUTER))
    await stage.settle()

    assert day.par == 80
    assert await stored_day(stage) == day


async def test_a_par_that_is_late_holds_up_neither_the_play_nor_for_long_the_scorecard(stage, monkeypatch):
    is_ready, play_itself = asyncio.Event(), Computer.play_itself

    async def slowly(*args):
        await is_ready.wait()
        return await play_itself(*args)

    monkeypatch.setattr(Computer, "play_itself", slowly)
    monkeypatch.setattr(daily_results, "PAR_WAIT_SECONDS", 0.1)
    await stage.anya.press(PLAY, await stage.anya.ask("/daily"))
    for number in 1, 3:
        table = await stage.anya.chat.wait_for(f"Раунд {number} ·")  # the last may not be deleted yet
        await stage.anya.press("Взять", table)
        await stage.anya.press("Джин:", table)
    await stage.anya.chat.wait_for("Мастер ещё играет вашими картами")

    is_ready.set()
    await stage.settle()
    assert "Мастер с вашими картами: +80" in (await stage.say(stage.anya, "/daily")).text


async def test_taps_on_two_replicas_make_one_day_and_one_attempt_each(stage):
    users, press = (stage.anya, stage.boris), DailyPress(action="play", day=today(stage)).pack()
    greetings = {user: await stage.say(user, "/start") for user in users}
    async with two_replicas(stage):
        taps = [user.tap(greetings[user].forge(press)) for user in users for _ in range(3)]
        assert not any([(await tap.answer()).text for tap in taps])
        await stage.settle()

        for user in users:
            assert len(await matches_of(stage, user)) == len(players.tables(user)) == 1
            assert (await stage.record(user)).seed == (await stored_day(stage)).seed


async def test_resigning_says_what_it_costs_and_banks_no_lead(stage):
    anya = stage.anya
    offer = await stage.say(anya, "/daily")
    await stage.press(anya, PLAY, offer)
    await go_gin(stage, anya)
    question = await stage.say(anya, "/resign")
    assert "Второй попытки не будет" in question.text
    await stage.press(anya, "Да", question)

    assert "результата нет" in anya.chat.last.text
    assert "Серия" not in anya.chat.last.text
    assert not anya.chat.last.find_button("Поделиться")
    assert "уже была" in (await stage.press(anya, PLAY, offer)).text
    assert len(await matches_of(stage, anya)) == 1


async def test_no_hint_and_no_review_until_the_attempt_is_over(stage):
    anya = stage.anya
    await begin(stage, anya)
    await go_gin(stage, anya)
    record, table = await stage.record(), stage.table(anya)

    assert not anya.chat.find_button("Разбор")
    for press in (
        ReviewPress(match=record.id, round=0),
        ReplayPress(match=record.id, round=0, turn=1, anew=True),
        HintPress(match=record.id, number=record.number),
    ):
        assert (await stage.press(anya, table.forge(press.pack()))).text
    assert anya.chat.last is table

    await stage.play_out(anya)
    await stage.press(anya, "Разбор 1")
    assert "Разбор раунда 1" in anya.chat.last.text


async def test_the_limit_on_matches_does_not_apply(stage):
    pair = Player(stage.anya.id, "Аня"), Player(level="easy")
    await stage.say(stage.anya, "/start")
    for letter in "abcdefghijklmnop"[:MAX_RUNNING]:
        await stage.app.services.match_records.begin(letter * 16, pair, Terms(), seed_of(0), CHALLENGE)
    await stage.settle()

    assert not (await begin(stage, stage.anya)).text
    assert (await stage.record()).origin.contest.kind == "daily"


async def test_an_attempt_can_be_finished_after_midnight_and_after_todays(stage):
    anya = stage.anya
    await skip_to(stage, 23, 58)
    late_offer = await stage.say(stage.boris, "/daily")
    await begin(stage, anya)
    await skip_to(stage, 2, 50)

    assert "уже не начать" in (await stage.press(stage.boris, PLAY, late_offer)).text
    assert await matches_of(stage, stage.boris) == []
    await begin(stage, anya)
    for _ in range(2):
        await go_gin(stage, anya)
    assert "Серия: 1 день" in anya.chat.last.text
    await stage.press(anya, "Доиграть вчерашнюю", await stage.say(anya, "/daily"))
    await stage.play_out(anya)
    assert "Серия: 2 дня" in anya.chat.last.text

    await skip_to(stage, 0)
    assert "Серия: 2 дня" in (await stage.say(anya, "/daily")).text
    await stage.advance(DAY)
    assert "\nЛучшая серия: 2 дня" in (await stage.say(anya, "/daily")).text


async def test_an_unfinished_attempt_is_closed_silently_though_the_bot_was_down(stage):
    anya = stage.anya
    await begin(stage, anya)
    await stage.advance(HOUR)
    take, sounds = stage.table(anya).button("Взять"), len(anya.chat.sounds)
    await stage.stop()
    await skip_to(stage, 3)
    tap = anya.tap(take)
    await stage.start()
    await stage.settle()

    record = await stage.record()
    assert (await tap.answer()).text
    assert (record.ending, record.moves) == (Ending.CLOSED, "")
    assert "не доиграна в срок" in anya.chat.last.text
    assert (players.tables(anya), len(anya.chat.sounds)) == ([], sounds)


async def test_the_key_is_in_no_chat_until_no_one_can_play_and_the_group_sees_no_card(stage):
    anya, boris, vera, group = stage.anya, stage.boris, stage.vera, stage.group
    seal = players.copied(await stage.say(anya, "/daily"), "Честная раздача")
    card, day = await attempt(stage, anya, group), await stored_day(stage)
    await begin(stage, boris, group)
    await give_up(stage, boris)
    await begin(stage, vera, group)

    await skip_to(stage, 2, 59)
    for user in anya, boris, vera:
        await stage.press(user, "Условия")
        for text in f"/start m_{(await stage.record(user)).id}", "/score", "/daily":
            await stage.say(user, text)
    for text in "/daily", "/score", "/history", "/hand":
        await command(stage, vera, text, group)
    await stage.press(boris, "№ 1", await stage.say(boris, "/history"))
    withheld = await stage.press(anya, "Ключ", card)
    for chat in anya.chat, boris.chat, vera.chat, group:
        assert day.seed[:16] not in all_shown(chat)
    assert "Осталось ждать" in withheld.text
    assert not players.cards_in(all_shown(group))

    await stage.advance(2 * MINUTE)
    assert (await stage.record(vera)).ending is Ending.CLOSED
    await stage.press(vera, "Ключ за", await stage.say(vera, "/daily"))
    assert players.copied(vera.chat.last, "Ключ") == f"gin-rummy-bot verify {day.seed} {seal} --daily"
    assert (await stored_day(stage)).seed != day.seed
    await stage.press(boris, "Ключ за", await command(stage, boris, "/daily", group))
    assert players.copied(group.last, "Ключ") == day.seed
    assert "gin-rummy-bot" not in all_shown(group)
    how = boris.follow(group.last.button("Как проверить").url)
    await boris.chat.wait_for(f"verify {day.seed} {seal}", after=how)

    await stage.advance(daily.KEY_DAYS * DAY + DAY)
    assert "уже нет" in (await stage.press(anya, "Ключ", card)).text
    lasting = [key for key, entry in (await dump(stage.app.store.redis)).items() if "ttl" not in entry]
    assert not [key for key in lasting if ":day:" in key or ":daily:" in key or ":board:" in key]


async def test_another_time_zone_does_not_reopen_a_day(stage):
    offer = await stage.say(stage.anya, "/daily")
    await skip_to(stage, 4)
    await stage.stop()
    await stage.start(timezone="America/Los_Angeles")

    next_day = DailyPress(action="play", day=today(stage)).pack()
    assert (await stage.say(stage.anya, "/daily")).button(PLAY).data == next_day != offer.button(PLAY).data
    assert (await stage.press(stage.anya, PLAY, offer)).text
    assert await matches_of(stage, stage.anya) == []


@pytest.mark.parametrize("finishes", [True, False])
async def test_forget_leaves_no_trace_and_no_second_attempt(stage, finishes):
    zoya = stage.telegram.user("Зоя", last_name="Незабудкина")
    stage.group.add(zoya)
    await attempt(stage, zoya, stage.group)
    await stage.advance(DAY)
    await (attempt if finishes else begin)(stage, zoya, stage.group)
    await stage.press(zoya, "Да", await stage.say(zoya, "/forget"))
    await wind_up(stage)

    stored = json.dumps(await dump(stage.app.store.redis), ensure_ascii=False)
    assert not [mark for mark in (str(zoya.id), "Зоя", "Незабудкина", ":results") if mark in stored]
    await begin(stage, zoya, stage.group)
    assert await matches_of(stage, zoya) == []
    assert "уже была" in zoya.chat.last.text
    assert "Зоя" not in stage.group.last.text

    await stage.advance(DAY)
    assert "Серия: 1 день" in (await attempt(stage, zoya)).text


async def test_a_result_outlives_a_stop_and_counts_once(stage, monkeypatch):
    await begin(stage, stage.anya, stage.group)
    await go_gin(stage, stage.anya)
    stopped = asyncio.Event()

    async def stop_here(*_):
        stopped.set()
        raise TryLater("the bot is about to stop", seconds=MINUTE)

    monkeypatch.setattr(stage.app.store.of(DailyStore), "rank", stop_here)
    await stage.press(stage.anya, "Взять")
    await stage.anya.press("Джин:")
    await stopped.wait()
    await stage.stop()
    await stage.advance(2 * MINUTE)
    await stage.start()
    await stage.settle()

    assert stage.anya.chat.transcript().count("Ваш результат: +80") == 1
    assert "Серия: 1 день" in stage.anya.chat.last.text
    assert "1. Аня 0" in (await command(stage, stage.anya, "/daily", stage.group)).text


async def test_a_link_with_no_day_or_another_day_shows_todays_offer_and_begins_nothing(stage):
    for payload in "daily", "daily_0", "daily_999999", f"daily_{today(stage) + 1}":
        reply = await stage.say(stage.anya, f"/start {payload}")
        assert reply.button(PLAY).data == DailyPress(action="play", day=today(stage)).pack()
    assert await matches_of(stage, stage.anya) == []


async def test_it_is_played_in_english(stage):
    await stage.press(stage.anya, "English", await stage.say(stage.anya, "/settings"))
    await stage.press(stage.anya, "▶️ Play", await stage.say(stage.anya, "/daily"))
    await stage.play_out(stage.anya)

    assert "Your result: +80" in stage.anya.chat.last.text
