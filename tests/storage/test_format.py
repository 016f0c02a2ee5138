"""What earlier versions stored, and the buttons that they left in chats, go on working.

The fixtures come from scripts/dump_fixture.py, which also tells who is who in them. Never edit or redo one.
"""

import pytest

from bot.durations import DAY
from bot.features.match.rules import notation, turns
from bot.features.match.store.records import MATCH, Records
from bot.game import Action, Move, Outcome
from bot.game.moves import TAKE
from bot.storage import keys
from bot.storage.codec import FORMAT
from tests.support.game import players, released
from tests.support.game.quick import GIN_IN_ONE, command, win
from tests.support.game.released import FIXTURES

NEWER = "более новой версией"


def test_the_current_format_has_a_fixture():
    assert f"format-{FORMAT}" in [path.stem for path in FIXTURES]


old = released.old


async def test_old_results_settings_and_the_moved_group_all_open(stage, old):
    anya, boris, vera = (old.people[name] for name in ("Аня", "Борис", "Вера"))
    ids = [key.rpartition(":")[2] for key in old.stored if ":match:" in key]
    assert len(await stage.app.store.of(Records).readable(ids)) == len(ids) > 0

    last_reveal = anya.chat.find_button("Разбор").message
    await stage.press(boris, "№ 2", old.group)
    assert players.score_on(old.group.last) == players.score_on(last_reveal)
    assert last_reveal.text.splitlines()[0] in old.group.last.text
    await stage.press(anya, "Разбор", last_reveal)
    assert "Разбор раунда" in anya.chat.last.text

    assert "Оклахома" in (await command(stage, anya, "/settings", old.group)).text
    assert "Your settings" in (await stage.say(vera, "/settings")).text
    await stage.press(anya, "Реванш", last_reveal)
    await stage.press(boris, "Принять", boris.chat.find("Аня предлагает вам реванш"))
    await stage.play_out(anya, boris)
    assert (await command(stage, vera, "/top", old.group)).text.count("из 3") == 2
    assert "из 3" in (await stage.say(boris, "/stats")).text


async def test_old_challenges_can_be_accepted(stage, old):
    vera, boris, anya = (old.people[name] for name in ("Вера", "Борис", "Аня"))
    stored, posted = old.group.find("Вера предлагает"), old.group.find("Вера offers")
    assert "не вам" in (await stage.press(anya, "Принять", stored)).text
    await stage.press(boris, "Принять", stored)
    assert "Вера и Борис играют один раунд" in stored.text
    assert await stage.move(vera, boris)
    await stage.press(anya, "Accept", posted)
    assert "Вера 0 : 0 Аня" in posted.text


async def test_an_old_match_has_the_same_cards_and_goes_on_from_its_slip_warning(stage, old):
    pair = old.people["Глеб"], old.people["Дина"]
    [(slipped, confirm)] = [(user, yes) for user in pair if (yes := user.chat.find_button("Да, сбросить"))]
    for user in pair:
        before = stage.table(user)
        after = await stage.say(user, "/hand")
        assert before.deleted
        assert set(players.hand_on(after)) == set(players.hand_on(before))
        assert players.score_on(after) == players.score_on(before)
    assert slipped.chat.find_button("Да, сбросить")

    assert not (await stage.press(slipped, confirm)).text
    assert players.cards_in(confirm.label)[0] not in players.hand_on(stage.table(slipped))
    while not old.group.find("Раунд"):
        assert await stage.move(*pair)


async def test_old_work_that_was_due_gets_done(stage, old):
    zhenya, egor = old.people["Женя"], old.people["Егор"]
    assert "Зина сдаётся" in zhenya.chat.last.text
    assert not players.tables(zhenya)
    assert not (await stage.record(egor)).computer_to_move
    await stage.play_out(egor)
    assert "выигрывает матч" in egor.chat.last.text


@pytest.mark.parametrize("old", FIXTURES[1:], ids=lambda path: path.stem, indirect=True)
async def test_an_old_league_is_played_to_its_podium_and_an_old_daily_deal_opens(stage, old):
    await stage.play_out(*(old.people[name] for name in ("Иван", "Катя", "Лев")))

    assert old.league.last.photo
    assert old.league.last.text.startswith("🏆")
    masha = old.people["Маша"]
    await stage.press(masha, "Разбор")
    assert "Разбор раунда 1" in masha.chat.last.text


async def from_the_future(redis, key, field):
    newer = (await redis.hget(key, field)).replace(f'"format":{FORMAT},', f'"format":{FORMAT + 1},"new":0,')
    await redis.hset(key, field, newer)
    return newer


@pytest.mark.logs_errors
async def test_a_newer_match_is_refused_and_left_as_it_is(stage, redis):
    stage.rig(**GIN_IN_ONE)
    await stage.begin()
    key = keys.key(MATCH.subject((await stage.record()).id))
    newer = await from_the_future(redis, key, "record")

    assert NEWER in (await stage.press(stage.anya, "Пас")).text
    for text in "/hand", "/score", "/resign":
        assert NEWER in (await stage.say(stage.anya, text)).text, text
    await stage.advance(15 * DAY)
    await win(stage)
    assert await redis.hget(key, "record") == newer


@pytest.mark.logs_errors
async def test_newer_settings_and_statistics_are_refused_and_left_as_they_are(stage, redis):
    await win(stage)
    menu = await stage.say(stage.vera, "/settings")
    await stage.press(stage.vera, "По мастям", menu)
    places = (
        (keys.key(keys.user(stage.vera.id)), "profile"),
        (keys.key(keys.user(stage.anya.id), "standings"), "people"),
    )
    newer = [await from_the_future(redis, *place) for place in places]

    assert NEWER in (await stage.press(stage.vera, "По рангу", menu)).text
    assert NEWER in (await stage.say(stage.anya, "/stats")).text
    assert [await redis.hget(*place) for place in places] == newer


async def test_the_longest_possible_round_opens_after_a_restart(stage):
    stage.rig(**GIN_IN_ONE)
    await stage.begin()
    record = longest = await stage.record()
    while not record.played:
        longest = turns.play(record, TAKE, record.since)
        view = longest.round.view(longest.round.turn)
        record = turns.play(longest, Move(Action.DISCARD, min(view.deadwood_by_discard())), record.since)
    assert record.played[0].outcome is Outcome.VOID
    await stage.app.store.of(Records).commit(longest, {})

    notation.replay.cache_clear()
    user = (stage.anya, stage.boris)[longest.round.turn]
    assert len(players.hand_on(await stage.say(user, "/hand"))) == 11
