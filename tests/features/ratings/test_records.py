"""/stats, /top, /history and /score: right, counted once, kept apart by chat, and cheap at any size."""

import asyncio
import itertools
import re
from collections import Counter
from contextvars import ContextVar
from dataclasses import replace
from datetime import UTC, datetime

import pytest
from redis.exceptions import ConnectionError as RedisAway

from bot.features.match.rules.outline import Ending
from bot.features.match.rules.start import MARKS
from bot.features.match.store.lists import Lists
from bot.features.match.store.records import MATCH, RECORDS, Records
from bot.features.match.words.phrases import mark
from bot.features.people.rules.players import Player
from bot.features.ratings.rules import AGAINST_PEOPLE, PROVISIONAL_MATCHES, row_of
from bot.features.ratings.service.statistics import TOP
from bot.features.ratings.store import Standings
from bot.features.season.rules import WITH_ONE_OPPONENT
from bot.features.season.store import SEASONS, SeasonStore
from bot.game import Outcome
from bot.storage import keys
from bot.storage.queue import JobKind, Lease, Task
from bot.telegram.inbound.intake import Intake
from tests.support.game.finished import again, finish
from tests.support.game.quick import GIN_IN_ONE, by_link, command, go_gin, resign, win


@pytest.fixture(autouse=True)
def _rigged(stage):
    stage.rig(**GIN_IN_ONE)


async def test_stats_count_matches_rounds_gins_undercuts_and_streaks(stage):
    await win(stage)
    await win(stage)
    stage.rig("7c 7d 7h 3s 4s 5s Jd Qd 9h 2c", "8c 8d 8h 3h 4h 5h Jc Qc Kc Ac", "Kd")
    await stage.begin("раунд")
    await stage.press(stage.anya, "Взять")
    await stage.press(stage.anya, "Нок")

    anya = await command(stage, stage.anya, "/stats", stage.boris.say("Ну как?", stage.group))
    assert anya.text.splitlines()[1:5] == [
        "Выиграно матчей: 2 из 3",
        "Выиграно раундов: 2 из 3",
        "Джинов: 2 · андеркатов: 0",
        "Рекорд побед подряд: 2",
    ]
    assert re.search(r"\nРейтинг: \d+ · 1-е место\nРейтинг предварительный", anya.text)
    assert "Матчи: Аня 2 : 1 Борис" in anya.text
    boris = await stage.say(stage.boris, "/stats")
    assert "Джинов: 0 · андеркатов: 1\nРаздача дня" in boris.text
    stranger = await command(stage, stage.anya, "/stats", stage.vera.say("А со мной?", stage.group))
    assert "Аня и Вера здесь ещё не играли" in stranger.text


async def test_the_top_goes_by_rating_and_marks_newcomers(stage):
    await win(stage)
    first = await stage.record()
    await finish(stage, [again(first, number) for number in range(1, PROVISIONAL_MATCHES)])
    await win(stage, stage.vera, stage.boris)

    top = await command(stage, stage.boris, "/top", stage.group)
    rows = re.findall(r"(\w+) — (\d{4})(\*?)", top.text)
    assert [(name, mark) for name, _, mark in rows] == [("Аня", ""), ("Вера", "*"), ("Борис", "")]
    assert int(rows[0][1]) > int(rows[1][1]) > 1500 > int(rows[2][1])
    assert f"3. 🥉 Клуб — {rows[2][1]} " in (await stage.say(stage.boris, "/top")).text


async def test_the_top_shows_the_callers_own_row_below_a_long_table(stage):
    await win(stage)
    first = await stage.record()
    winners = [Player(number, f"Мастер {number}") for number in range(1, 21)]
    await finish(stage, [again(first, one.id, players=(one, first.players[1])) for one in winners])
    top = await command(stage, stage.boris, "/top", stage.group)
    assert re.findall(r"^(\d+)\. ", top.text.split("\n\n")[1], re.MULTILINE)[-2:] == ["15", "22"]
    assert "22. Борис" in top.text


async def test_a_match_with_the_computer_is_in_the_history_but_unrated(stage):
    stage.anya.start()
    challenge = await command(stage, stage.anya, "/play раунд", stage.group.bot_messages[0])
    await stage.press(stage.anya, "Новичок", challenge)
    await go_gin(stage, stage.anya)

    assert "ни у кого нет" in (await command(stage, stage.anya, "/top", stage.group)).text
    assert "Аня 80 : 0 Компьютер" in (await command(stage, stage.anya, "/history", stage.group)).text
    in_group = (await command(stage, stage.anya, "/stats", stage.group)).text
    assert "с людьми пока нет.\nМатчи с компьютером считаются отдельно" in in_group
    with_people, with_computer = (await stage.say(stage.anya, "/stats")).text.split("\n\n")
    assert "пока нет" in with_people
    assert "Выиграно матчей: 1 из 1" in with_computer


async def test_the_score_shows_why_a_total_fell(stage):
    await stage.begin("150 штраф 10")
    await go_gin(stage, stage.anya)
    await go_gin(stage, stage.boris)
    record = await stage.record()
    undercut = record.played[1]._replace(outcome=Outcome.UNDERCUT, points=(-10, 28))
    await stage.app.store.of(Records).commit(replace(record, played=(record.played[0], undercut)), {})

    score = await stage.say(stage.anya, "/score")
    assert "Раунд 2: андеркат! Борис +28, сопернику −10 (70:28)" in score.text


async def test_the_score_tells_two_matches_of_one_pair_apart(stage):
    for number in 1, 2:
        await stage.begin()
        await stage.app.store.of(Records).commit(replace(await stage.record(), mark=number), {})

    score = await stage.say(stage.anya, "/score")
    assert re.findall(r"(\S+) Аня 0 : 0 Борис", score.text) == list(MARKS[1:3])


async def test_the_history_names_every_early_ending(stage):
    causes = {
        Ending.RESIGNED: "🏆 Борис\n🏳 Аня сдаётся.",
        Ending.TIMED_OUT: "🏆 Борис\n⏰ ",
        Ending.ABORTED: "без результата\nОдин из игроков так и не открыл бота.",
        Ending.ABANDONED: "без результата\nДве недели не было ходов.",
        Ending.AGREED: "без результата\nОтменён по взаимному согласию.",
        Ending.LEFT: "без результата\nОдин из игроков вышел в самом начале.",
        Ending.NO_SHOW: "без результата\nВремя вышло в самом начале матча.",
        Ending.DISQUALIFIED: "🏆 Борис\n🚫 Аня выбывает по решению организатора.",
        Ending.CANCELLED: "без результата\nМатч отменён",
        Ending.CLOSED: "без результата\nНе доигран в срок.",
    }
    assert set(Ending) - set(causes) == {Ending.WON, Ending.DECLINED, Ending.EXPIRED}
    await win(stage)
    first = await stage.record()

    for number, (ending, cause) in enumerate(causes.items(), 1):
        winner = 1 if "🏆" in cause else None
        await finish(stage, [again(first, number, ending=ending, winner=winner, mark=number)])
        latest = (await stage.say(stage.anya, "/history")).text.split("\n\n")[1]
        assert latest.startswith(f"№ 1 {MARKS[number]} Аня 80 : 0 Борис\n")
        assert cause in latest


@pytest.mark.parametrize(("zone", "date"), [("Europe/Moscow", "1 янв. 2100"), ("UTC", "31 дек. 2099")])
async def test_dates_are_in_the_bots_time_zone(stage, zone, date):
    await stage.stop()
    await stage.start(timezone=zone)
    await win(stage)
    late = datetime(2099, 12, 31, 22, tzinfo=UTC).timestamp()
    await finish(stage, [replace(again(await stage.record(), 1), ended_at=late)])

    history = await stage.say(stage.anya, "/history")
    await stage.press(stage.anya, "№ 1", history)
    assert date in history.text
    assert date in stage.anya.chat.last.text


async def counts(stage):
    """Every count of the matches between Аня and Борис."""
    store, club, ids = stage.app.store, keys.club(stage.group.id), (stage.anya.id, stage.boris.id)
    rows = await store.of(Standings).read(club, [*map(row_of, ids), row_of(*ids), row_of(*ids[::-1])])
    owners = list(map(keys.user, ids))
    for owner in owners:
        rows += await store.of(Standings).read(owner, [AGAINST_PEOPLE])
    in_season = [one for _, one in (await stage.app.services.seasons.view(stage.group.id, 0, 2, 0)).table]
    assert all(len(set(one.matches)) == min(rows[0].matches, WITH_ONE_OPPONENT) for one in in_season)
    return {row.matches for row in rows} | {
        await store.of(Lists).history_length(one) for one in (club, *owners)
    }


@pytest.mark.parametrize("takes_effect", [False, True], ids=["command lost", "reply lost"])
async def test_a_match_counts_once_wherever_the_ledger_is_cut_short(stage, monkeypatch, takes_effect):
    await win(stage)
    first, store, ledger = await stage.record(), stage.app.store, stage.app.services.ledger
    fuse, execute = ContextVar("commands until Redis goes away", default=None), store.redis.execute_command

    async def failing(*args, **options):
        if fuse.get() is None or next(fuse.get(), 0):
            return await execute(*args, **options)
        if takes_effect:
            await execute(*args, **options)
        raise RedisAway

    async def cut_short(lease, commands):
        fuse.set(itertools.repeat(1, commands))
        await ledger.run(lease)

    monkeypatch.setattr(store.redis, "execute_command", failing)
    for step in itertools.count():
        record = await store.of(Records).commit(again(first, step + 1), {})
        lease = Lease(
            Task(MATCH.subject(record.id), JobKind.LEDGER), "", {"rev": "1", "record": RECORDS.dump(record)}
        )
        [error] = await asyncio.gather(cut_short(lease, step), return_exceptions=True)
        await asyncio.gather(ledger.run(lease), ledger.run(lease))
        assert await counts(stage) == {step + 2}
        if not isinstance(error, RedisAway):
            break
    assert error is None
    assert step >= 10


async def test_results_that_come_together_in_one_chat_all_count(stage):
    await win(stage)
    first = await stage.record()
    await finish(stage, [again(first, number, winner=number % 2) for number in range(1, 21)])
    assert await counts(stage) == {21}
    duel = await command(stage, stage.anya, "/stats", stage.boris.say("Ну как?", stage.group))
    assert "Аня 11 : 10 Борис" in duel.text


@pytest.fixture
async def elsewhere(stage):
    """Another group of the same people. They have finished a match and begun one, but not there."""
    await win(stage)
    await by_link(stage, stage.anya, stage.boris)
    await resign(stage, stage.boris)
    await stage.begin()
    other = stage.telegram.group("Работа", stage.anya, stage.boris)
    await stage.settle()
    return other


async def test_one_chats_records_never_show_in_another(stage, elsewhere):
    for text in "/score", "/top", "/history", "/resign", "/stats":
        reply = await command(stage, stage.anya, text, elsewhere)
        assert not re.search(r"Борис|\d", reply.text), text
    duel = await command(stage, stage.anya, "/stats", stage.boris.say("Ну как?", elsewhere))
    assert "ещё не играли" in duel.text
    assert "№ 2" not in (await command(stage, stage.anya, "/history", stage.group)).text
    assert "№ 2" in (await stage.say(stage.anya, "/history")).text
    assert "Клуб" in (await stage.say(stage.anya, "/score")).text


async def test_a_forged_press_shows_nothing_of_another_chat(stage, elsewhere):
    finished = await stage.app.store.of(Lists).history(keys.user(stage.anya.id), 2)
    running, greeting = (await stage.record()).id, elsewhere.last
    forgeries = ["history:0", f"resign:{running}:{stage.anya.id}:0"]
    for match in *finished, running:
        forgeries += f"sheet:{match}", f"review:{match}:0", f"replay:{match}:0:0:1"
    for data in forgeries:
        await stage.press(stage.anya, greeting.forge(data))
        assert "Борис" not in elsewhere.transcript(), data
        await stage.advance(30)

    outsider = await stage.say(stage.vera, "/start")
    for match in finished:
        assert "не играете" in (await stage.press(stage.vera, outsider.forge(f"sheet:{match}"))).text
    early = await stage.press(stage.anya, stage.group.last.forge(f"sheet:{running}"))
    assert "только после игры" in early.text


async def test_history_is_paged_and_opens_a_sheet_with_its_chart(stage):
    await stage.begin("150")
    for user in stage.anya, stage.boris, stage.anya:
        await go_gin(stage, user)
    first = await stage.record()
    rivals = [Player(number, f"Гость {number}") for number in range(1, 12)]
    await finish(stage, [again(first, one.id, players=(first.players[0], one)) for one in rivals])

    history = await command(stage, stage.vera, "/history", stage.group)
    pages = [re.findall(r"Гость (\d+)", history.text)]
    assert not history.find_button("Новые")
    while history.find_button("Старые"):
        await stage.press(stage.vera, "Старые", history)
        pages.append(re.findall(r"Гость (\d+)", history.text))
    assert pages == [["11", "10", "9", "8", "7"], ["6", "5", "4", "3", "2"], ["1"]]
    await stage.press(stage.vera, history.forge("history:999"))
    assert "страница 3 из 3" in history.text

    await stage.press(stage.vera, "№ 12", history)
    assert stage.group.last.photo.startswith(b"\x89PNG")
    assert stage.group.last.text.splitlines()[1:5] == [
        f"{mark(first)} Аня 160 : 80 Борис · до 150",
        "Раунд 1: джин! Аня +80 (80:0)",
        "Раунд 2: джин! Борис +80 (80:80)",
        "Раунд 3: джин! Аня +80 (160:80)",
    ]


async def test_the_commands_cost_the_same_with_thousands_of_matches(stage, monkeypatch):
    await win(stage)
    first, redis, club = await stage.record(), stage.app.store.redis, keys.club(stage.group.id)
    await finish(stage, [again(first, number) for number in range(1, 10)])
    execute, handle, sent = redis.execute_command, Intake.handle, []
    # The heartbeat, the worker's polling and the storing of a slow update go by the clock.
    is_for_a_command = ContextVar("whether a command has caused this", default=False)

    async def marked(*args):
        is_for_a_command.set(True)
        return await handle(*args)

    async def watched(*args, **options):
        reply = await execute(*args, **options)
        if is_for_a_command.get():
            sent.append((args[0], len(reply) if isinstance(reply, list | dict | set) else 1))
        return reply

    async def cost():
        await stage.advance(60)
        sent.clear()
        for text, where in itertools.product(("/score", "/stats", "/top", "/history"), (stage.group, None)):
            assert await command(stage, stage.anya, text, where)
        return Counter(name for name, _ in sent), max(size for _, size in sent)

    monkeypatch.setattr(redis, "execute_command", watched)
    monkeypatch.setattr(Intake, "handle", marked)
    few, _ = await cost()

    row, pipeline = await redis.hget(keys.key(club, "standings"), row_of(stage.boris.id)), redis.pipeline()
    [month] = (await stage.app.store.of(SeasonStore).records.load(str(stage.group.id))).open
    season = SEASONS.subject(str(stage.group.id))
    tally = await redis.hget(keys.key(season, f"{month}:tallies"), stage.boris.id)
    for number in range(10, 2000):
        record = again(first, number)
        pipeline.hset(keys.key(MATCH.subject(record.id)), mapping={"rev": 0, "record": RECORDS.dump(record)})
        for owner in club, keys.user(stage.anya.id):
            pipeline.zadd(keys.key(owner, "history"), {record.id: record.ended_at})
        pipeline.hset(keys.key(club, "standings"), row_of(number), row)
        pipeline.zadd(keys.key(club, "top"), {row_of(number): number})
        pipeline.zadd(keys.key(season, f"{month}:ranks"), {number: -number})
        pipeline.hset(keys.key(season, f"{month}:tallies"), number, tally)
    await pipeline.execute()

    await cost()  # these players have no label yet, and get one when they are first shown
    many, longest_reply = await cost()
    assert "страница 1 из 400" in stage.group.last.text
    assert many == few
    assert longest_reply <= TOP + 1  # the labels of everyone shown
    assert not [name for name in many if name == "KEYS" or name.endswith("SCAN")]
