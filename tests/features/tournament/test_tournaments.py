"""Tournaments as a group sees them, from the sign-up to the podium. test_stalls.py has what goes wrong."""

from dataclasses import replace

import pytest

from bot.durations import DAY, HOUR, MINUTE
from bot.features.match.store.lists import Lists
from bot.features.ratings.store import Standings
from bot.features.tournament.rules.games import System
from bot.features.tournament.rules.view import Stage
from bot.features.tournament.service.tournaments import Caller
from bot.features.tournament.store import TournamentRecords
from bot.storage import keys
from tests.support.game import cups, players, quick
from tests.support.game.quick import command

pytestmark = pytest.mark.usefixtures("no_reveals")
no_reveals = cups.no_reveals


async def test_a_league_goes_from_the_sign_up_to_the_podium(stage):
    greeted, heard = len(stage.group.bot_messages), len(stage.group.sounds)
    await cups.begin(stage, 3)
    assert "Турнир, тур 1 из 3" in stage.table(stage.boris).text
    assert stage.boris.chat.sounds == [stage.table(stage.boris)]
    match = await stage.record(stage.boris)

    await cups.play_tour(stage)
    assert "Аня: 3-е место, 0 побед · Вера: 2-е место, 0 побед" in stage.table(stage.anya).text
    assert stage.vera.chat.last is stage.table(stage.vera)
    await cups.play_out(stage)

    post, *tours, podium = stage.group.bot_messages[greeted:]
    assert [tour.text.split("\n")[2] for tour in tours] == [
        "✅ Борис 80 : 0 Вера",
        "✅ Аня 80 : 0 Вера",
        "✅ Аня 80 : 0 Борис",
    ]
    assert podium.text.startswith("🏆 Аня выигрывает турнир!\n🥈 Борис\n🥉 Вера")
    assert podium.photo
    assert stage.group.sounds[heard:] == [post, podium]
    assert not any(message.buttons for message in (post, *tours))
    assert not players.cards_in(stage.group.transcript(edits=True))
    assert not stage.boris.chat.find_button("Реванш")
    assert match.seed != (await stage.record(stage.boris)).seed

    [champion] = await stage.app.services.tournaments.champions(stage.group.id, 5)
    assert (champion.player.name, champion.system, champion.players) == ("Аня", System.LEAGUE, 3)
    assert [row.name for row in await stage.app.store.of(Standings).top(stage.group.id, 5)] == [
        "Аня",
        "Борис",
        "Вера",
    ]
    for where in stage.group, None:
        history = await command(stage, stage.vera, "/history", where)
        await stage.press(stage.vera, "Прошедшие турниры", history)
        await stage.press(stage.vera, "№ 1", history)
        assert "1. Аня — 2 · 1 · +160\n2. Борис — 1 · 2 · 0\n3. Вера — 0 · 3 · −160" in history.chat.last.text

    stage.group.promote_bot()  # or Telegram wouldn't pass on a command in Russian
    assert (await stage.say(stage.boris, "/турнир", stage.group)).find_button("Участвовать")


async def test_a_knockout_is_seeded_by_rating_in_the_chats_and_the_players_languages(stage):
    await quick.win(stage, stage.vera, stage.anya)
    post = await cups.sign_up(stage, cups.cast(stage, 3), "вылет")
    await stage.press(stage.boris, "English", await stage.say(stage.boris, "/settings"))
    await stage.press(stage.anya, "English", await command(stage, stage.anya, "/settings", stage.group))
    await stage.press(stage.anya, "Start", post)

    assert stage.group.last.text == (
        "🏟 Tournament, semi-final\n\nA win with no match: Вера\n⏳ Борис — Аня\n↳ Next: Вера — Борис or Аня"
    )
    assert "Борис: seed 2 · Аня: seed 3" in stage.table(stage.boris).text
    assert "полуфинал" in stage.table(stage.anya).text

    await stage.press(stage.anya, "Да", await stage.say(stage.anya, "/resign"))
    await cups.play_out(stage)
    assert stage.group.last.text.startswith("🏆 Вера wins the tournament!\n🥈 Борис\n🥉 Аня")


async def test_only_those_whom_the_bot_can_write_to_start(stage):
    *ready, shy, gone = cups.cast(stage, 5)
    post = await cups.sign_up(stage, [*ready[:2], gone])
    answer = await stage.press(shy, "Участвовать", post, follow=False)
    assert (answer.text, "?start=t_" in answer.url) == ("", True)
    gone.block()
    await stage.settle()
    assert "2 игрока\n1. Аня\n2. Борис\n⏳" in post.text
    assert "хотя бы 3" in (await stage.press(stage.anya, "Начать", post)).text

    stage.vera.follow(answer.url)  # the link alone lets no one in
    await stage.settle()
    assert "Вы не играете" in stage.vera.chat.last.text
    for _ in range(2):
        await stage.press(stage.vera, "Участвовать", post)
    await stage.press(stage.anya, "Начать", post)

    assert [player.id for player in (await cups.stored(stage)).players] == [user.id for user in ready]


async def test_bad_input_gets_a_reason_and_changes_nothing(stage):
    for words, reason in ("без часов", "нужны часы"), ("зонтик", "«вылет»"), ("лига вылет", "что-то одно"):
        assert reason in (await command(stage, stage.anya, f"/tournament {words}", stage.group)).text
    assert "анонимно" in (await command(stage, stage.anya, "/tournament", stage.group, anonymously=True)).text
    assert "/tournament@" in (await command(stage, stage.anya, "/play турнир", stage.group)).text
    assert "в группах" in (await stage.say(stage.anya, "/tournament вылет")).text
    assert await cups.stored(stage) is None
    assert not await stage.app.store.of(Lists).live(keys.club(stage.group.id))

    *users, stranger = cups.cast(stage, 4)
    post = await cups.sign_up(stage, users)
    join, leave, start, terms, manage = post.buttons
    before = await cups.stored(stage)
    assert "уже идёт запись" in (await command(stage, stage.boris, "/tournament 100", stage.group)).text
    for button in start, terms, manage, post.forge(f"cup:{before.id}:cancelled:0"):
        assert "только организатор" in (await stage.press(stage.boris, button)).text
    assert "не играете" in (await stage.press(stranger, leave)).text
    no_clock = post.forge(f"cupterms:{before.id}:presets:clock:none")
    assert "нужны часы" in (await stage.press(stage.anya, no_clock)).text
    elsewhere = stage.telegram.group("Другой", stranger)
    await stage.settle()
    assert "устарела" in (await stage.press(stranger, elsewhere.last.forge(join.data))).text
    assert await cups.stored(stage) == before

    await stage.press(stage.anya, start)
    before = await cups.stored(stage)
    for user, button in (stranger, join), (stage.anya, start), (stage.anya, terms):
        assert "уже начался" in (await stage.press(user, button)).text
    assert "уже идёт турнир" in (await command(stage, stage.boris, "/tournament 100", stage.group)).text
    assert "1. Аня" in (await command(stage, stage.anya, "/tournament", stage.group, anonymously=True)).text
    assert await cups.stored(stage) == before


async def test_an_admin_sets_the_terms_of_someone_elses_sign_up(stage):
    post = await command(stage, stage.boris, "/tournament", stage.group)
    assert "до 50 очков" in post.text
    assert "На ход: 2 минуты\n⏱ 3 тура, это примерно 35 минут" in post.text

    for label in "Условия", "На вылет", "По переписке", "Правила", "Оклахома":
        await stage.press(stage.anya, label, post)
    assert post.find_button("Участвовать")
    assert not post.find_button("Без часов")
    await stage.press(stage.boris, "Готово", post)

    stored = await cups.stored(stage)
    rules = stored.terms.rules
    assert (stored.system, stored.terms.clock, rules.target, rules.knock_limit) == (
        System.KNOCKOUT,
        DAY,
        50,
        None,
    )
    assert post.find_button("Начать")


async def test_with_flood_limits_joins_share_an_edit(stage, monkeypatch):
    monkeypatch.setattr("bot.features.tournament.service.changes.MERGE_SECONDS", HOUR)
    await stage.stop()
    stage.skipped = -stage.wall() % HOUR
    await stage.start(flood_limits="on")
    post = await cups.sign_up(stage, cups.cast(stage, 3))
    assert "Пока никого" in post.text

    await stage.advance(HOUR)
    assert "3 игрока" in post.text


async def test_each_topic_has_its_own_and_comments_stay_under_their_post(stage):
    forum = stage.telegram.group("Форум", stage.anya, supergroup=True, forum=True)
    topics = forum.topic("Карты"), forum.topic("Блиц")
    posts = [await command(stage, stage.anya, "/tournament", topic) for topic in topics]
    assert [topic.bot_messages for topic in topics] == [[post] for post in posts]
    assert posts[0].buttons[0].data != posts[1].buttons[0].data

    stage.group = stage.telegram.group("Обсуждение", stage.anya, stage.boris, stage.vera, supergroup=True)
    comments = stage.group.channel_post("Играем!")
    await cups.begin(stage, 3, where=comments)
    assert "тур 1 из 3" in comments.last.text


async def test_a_deleted_sign_up_comes_back_and_a_player_finds_it_in_private(stage):
    post = await cups.sign_up(stage, [stage.boris, stage.vera])
    stage.anya.delete(post)
    await command(stage, stage.anya, "/tournament", stage.group)
    post = stage.group.find("1. Борис\n2. Вера")

    await stage.press(stage.boris, "Клуб", await stage.say(stage.boris, "/tournament"))
    await stage.press(stage.boris, "Выйти")
    assert "1 игрок\n1. Вера" in post.text
    assert "Клуб" not in (await stage.say(stage.boris, "/tournament")).text


async def test_commands_cost_the_same_with_many_past_tournaments(stage, monkeypatch):
    await cups.begin(stage, 3, "вылет")
    first, store = await cups.play_out(stage), stage.app.store
    assert first.stage is Stage.FINISHED
    owners, execute, sent = (
        [keys.club(stage.group.id), keys.user(stage.vera.id)],
        store.redis.execute_command,
        [],
    )

    async def watched(*args, **options):
        reply = await execute(*args, **options)
        if any("tournament" in str(arg) or "entries" in str(arg) for arg in args[1:2]):
            sent.append((args[0], len(reply) if isinstance(reply, list | dict) else 1))
        return reply

    async def cost(numbers):
        for number in numbers:
            past = replace(first, id=cups.numbered(number), rev=0)
            await store.of(TournamentRecords).commit(past, {})
            await store.of(TournamentRecords).add_finished(past, owners)
            await store.of(TournamentRecords).note_entry(stage.vera.id, past.id, number)
        await stage.advance(MINUTE)
        sent.clear()
        for where in stage.group, None:
            await stage.press(stage.vera, "Прошедшие", await command(stage, stage.vera, "/history", where))
        await stage.say(stage.vera, "/tournament")
        await stage.app.services.tournaments.champions(stage.group.id, 5)
        return sorted(sent)

    monkeypatch.setattr(store.redis, "execute_command", watched)
    assert await cost(range(25)) == await cost(range(25, 150)) != []


async def test_the_use_cases_give_out_no_salt(stage):
    await cups.begin(stage, 3)
    record, tournaments, anya = (
        await cups.stored(stage),
        stage.app.services.tournaments,
        Caller(stage.anya.id),
    )
    views = [
        await tournaments.view(record.id, anya),
        await tournaments.view_to_manage(record.id, anya),
        *await tournaments.live_at(record.venue),
        await tournaments.confirm(record.id, anya.id),
        await tournaments.ask_to_leave(record.id, anya),
        await tournaments.come_back(record.id, anya),
        *await tournaments.own(anya.id),
    ]
    await cups.play_out(stage)
    views += await tournaments.finished(keys.user(anya.id), 1)
    assert [view.id for view in views] == [record.id] * 8
    assert not any(record.salt in repr(vars(view)) for view in views)
