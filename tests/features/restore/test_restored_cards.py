"""After a restore nothing rests on cards that can be known, and a day still has its one deal."""

import re

import pytest

from bot.durations import DAY, HOUR
from bot.features.match.service.match_records import MatchRecords
from bot.features.match.store.lists import Lists
from bot.features.ratings.rules import AGAINST_PEOPLE, row_of
from bot.features.ratings.store import Standings
from bot.features.restore.store import pending
from bot.game import Seed
from bot.storage import keys
from tests.support.backups import back_up, go_back, load, notes
from tests.support.game import cups, daily, players, quick
from tests.support.game.cups import no_reveals  # noqa: F401
from tests.support.game.records import seed_of

pytestmark = pytest.mark.usefixtures("no_reveals")


async def counted(stage):
    read = stage.app.store.of(Standings).read
    (own,) = await read(keys.user(stage.anya.id), [AGAINST_PEOPLE])
    (in_club,) = await read(keys.club(stage.group.id), [row_of(stage.anya.id)])
    return own.matches, in_club.matches


def keys_and_seals(*chats):
    """The seals that the posted keys open, and the seals that were posted."""
    messages = [message for chat in chats for message in chat.bot_messages]
    commands = [(players.copied(message, "Ключ") or "").split() for message in messages]
    opened = {Seed(words[2]).commitment for words in commands if words}
    return opened, {players.copied(message, "Честная раздача") for message in messages} - {""}


async def seal_today(stage):
    return players.copied(await stage.say(stage.anya, "/daily"), "Честная раздача")


async def lose_the_disk(stage, redis):
    await stage.stop()
    await redis.flushall()


async def test_a_match_whose_key_is_out_goes_on_unrated_and_says_so(stage):
    stage.rig(**quick.GIN_IN_ONE)
    await stage.begin("раунд")
    await back_up(stage)
    await quick.go_gin(stage, stage.anya)

    anyas, boriss = await go_back(stage)
    table = stage.table(stage.anya).text
    await quick.go_gin(stage, stage.anya)

    assert await counted(stage) == (0, 0)
    assert "Без рейтинга" in table
    for chat in stage.anya.chat, stage.boris.chat, stage.group:
        [note] = notes(chat)
        assert note.silent
        assert "без рейтинга" in note.text
        assert "Без рейтинга" in chat.last.text
    assert [anyas[0], boriss[0]] == notes(stage.anya.chat) + notes(stage.boris.chat)


async def test_a_chat_is_told_once_however_many_matches_and_starts_and_later_matches_are_rated(stage):
    stage.rig(**quick.GIN_IN_ONE)
    await stage.begin("раунд")
    await stage.begin("раунд", opponent=stage.vera)
    await back_up(stage)
    await go_back(stage)
    await stage.begin("раунд", stage.boris, stage.vera)
    await stage.stop()
    await stage.start()
    await stage.settle()

    for chat in stage.anya.chat, stage.boris.chat, stage.vera.chat, stage.group:
        assert len(notes(chat)) == 1
    running = await stage.app.services.match_records.running(keys.club(stage.group.id))
    assert [match.origin.rated for match in running] == [False, False, True]


async def test_a_move_that_waited_for_the_start_is_not_rated(stage):
    stage.rig(**quick.GIN_IN_ONE)
    await stage.begin("раунд")
    await stage.press(stage.anya, "Взять")
    await back_up(stage)
    await load(stage)
    stage.anya.tap(stage.table(stage.anya).button(quick.GIN))
    await stage.start()
    await stage.settle()

    assert (await stage.record()).winner == 0
    assert await counted(stage) == (0, 0)


async def test_a_move_to_another_server_costs_nothing(stage):
    stage.rig(**quick.GIN_IN_ONE)
    await stage.begin("раунд")
    await back_up(stage)

    anyas, _ = await go_back(stage, is_move=True)

    assert anyas == [stage.table(stage.anya)]
    await quick.go_gin(stage, stage.anya)
    assert await counted(stage) == (1, 1)


async def test_a_move_keeps_what_an_earlier_restore_has_left_to_do(stage):
    stage.rig(**quick.GIN_IN_ONE)
    await stage.begin("раунд")
    await back_up(stage)
    await load(stage)
    await back_up(stage)

    await go_back(stage, is_move=True)

    assert not (await stage.record()).origin.rated


@pytest.mark.parametrize("is_cut_short", [False, True])
async def test_a_tournaments_running_games_are_dealt_anew(stage, monkeypatch, is_cut_short):
    users = await cups.begin(stage, 4)
    chats = [user.chat for user in users]
    first, _ = cups.pairs(await cups.stored(stage))
    await quick.go_gin(stage, users[first[0]])
    await back_up(stage)
    won = (await cups.stored(stage)).tours[0][0]
    await cups.play_tour(stage)
    known, _ = keys_and_seals(*chats)
    lost = {match.id for match in await stage.app.services.match_records.running(keys.club(stage.group.id))}

    await load(stage)
    if is_cut_short:
        with monkeypatch.context() as patch:
            patch.setattr(MatchRecords, "change", None)
            with pytest.raises(TypeError):
                await stage.start()
    await stage.start()
    await stage.settle()

    [anew] = await stage.app.services.match_records.running(keys.club(stage.group.id))
    assert anew.deals.commitment not in known
    assert anew.origin.rated
    for player in anew.players:
        *_, note, ending, opening, table = stage.telegram.users[player.id].chat.bot_messages
        assert [note] == notes(note.chat)
        assert "заново" in ending.text
        assert [note.silent, ending.silent, opening.silent] == [True] * 3
        assert players.copied(opening, "Честная раздача") == anew.deals.commitment
        assert players.is_table(table)
    [note] = notes(stage.group)
    assert "на новых колодах" in note.text

    tournament = await cups.play_out(stage)
    assert tournament.podium
    assert tournament.tours[0][0] == won
    assert await counted(stage) == (3, 3)
    played = await stage.app.store.of(Lists).history(keys.club(stage.group.id), 20)
    assert not lost & set(played), "a table from before the restore would play in the new match"
    opened, seals = keys_and_seals(*chats)
    assert opened <= seals
    assert len(seals - opened) == len(lost)


async def test_a_result_that_the_tournament_had_yet_to_hear_stands(stage, monkeypatch):
    users = await cups.begin(stage, 3)
    [(winner, _)] = cups.pairs(await cups.stored(stage))
    with monkeypatch.context() as patch:
        patch.setattr(
            "bot.features.tournament.service.runner.progress.enter_results", lambda tournament, *_: tournament
        )
        await quick.go_gin(stage, users[winner])
        await back_up(stage)

    await go_back(stage)

    assert winner in [game.winner for game in (await cups.stored(stage)).tours[0] if not game.is_bye]


class TestTheDailyDeal:
    @pytest.fixture(autouse=True)
    async def _quick(self, stage, monkeypatch):
        await daily.quick_days(stage, monkeypatch)

    async def test_a_backup_from_before_the_day_gives_the_same_seal(self, stage, redis):
        await back_up(stage)
        morning = await seal_today(stage)
        await lose_the_disk(stage, redis)
        await go_back(stage)

        assert await seal_today(stage) == morning

    async def test_a_day_that_ended_before_the_restore_still_gets_its_key(self, stage, redis):
        await back_up(stage)
        morning = await seal_today(stage)
        await lose_the_disk(stage, redis)
        await go_back(stage, after=DAY)

        await stage.press(stage.anya, "Ключ за", await stage.say(stage.anya, "/daily"))
        assert keys_and_seals(stage.anya.chat)[0] == {morning}

    async def test_a_day_that_was_dealt_at_random_is_kept_and_closes(self, stage, monkeypatch):
        await back_up(stage)
        with monkeypatch.context() as patch:
            patch.setattr("bot.features.daily.service.daily.seed_for", lambda *_: seed_of(5))
            morning = await seal_today(stage)
        await go_back(stage)

        assert await seal_today(stage) == morning
        await stage.advance(DAY)
        assert (await daily.stored_day(stage, back=1)).view.key == seed_of(5)

    async def test_no_key_is_made_up_for_a_lost_day_that_was_dealt_at_random(self, stage, redis, monkeypatch):
        with monkeypatch.context() as patch:
            patch.setattr("bot.features.daily.service.daily.seed_for", lambda *_: seed_of(5))
            await seal_today(stage)
            await back_up(stage)
            await stage.advance(DAY)
            await seal_today(stage)
        await lose_the_disk(stage, redis)
        await go_back(stage, after=DAY)

        assert await daily.stored_day(stage, back=1) is None

    @pytest.mark.parametrize("has_the_day", [False, True])
    async def test_a_second_attempt_keeps_the_streak_and_takes_no_place(self, stage, redis, has_the_day):
        if has_the_day:
            await daily.attempt(stage, stage.boris, stage.group)
        await back_up(stage)
        await daily.attempt(stage, stage.anya, stage.group)
        await lose_the_disk(stage, redis)
        await go_back(stage)

        card = await daily.attempt(stage, stage.anya, stage.group)
        await daily.begin(stage, stage.anya, stage.group)
        bulletin = await quick.command(stage, stage.vera, "/daily", stage.group)
        assert re.findall(r"\d\. (\w+) 0\b", bulletin.text) == ["Борис"] * has_the_day
        assert "Место" not in card.text
        assert "Серия: 1 день" in card.text
        for message in card, bulletin, await stage.say(stage.vera, "/daily"):
            assert "восстановлен" in message.text

        await stage.advance(DAY)
        await daily.attempt(stage, stage.anya, stage.group)
        bulletin = await quick.command(stage, stage.vera, "/daily", stage.group)
        assert "1. Аня 0" in bulletin.text
        assert "восстановлен" not in bulletin.text

    async def test_an_attempt_that_was_running_takes_no_place_either(self, stage):
        await daily.begin(stage, stage.anya, stage.group)
        await back_up(stage)
        await stage.play_out(stage.anya)
        await go_back(stage, after=HOUR)
        await stage.play_out(stage.anya)

        assert "Аня" not in (await quick.command(stage, stage.vera, "/daily", stage.group)).text
        assert len(notes(stage.anya.chat)) == 1


async def test_the_mark_is_gone_once_the_bot_has_started(stage, redis):
    await stage.begin()
    await back_up(stage)
    await load(stage)
    assert await redis.exists(pending.PENDING)
    await stage.start()
    assert not await redis.exists(pending.PENDING)
