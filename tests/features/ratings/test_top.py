"""/top's medals, /stats by level, and what an admin can do to a challenge."""

import re
from dataclasses import replace
from zoneinfo import ZoneInfo

from bot.durations import DAY
from bot.features.match.chat.presses import CancelPress
from bot.features.match.store.lists import Lists
from bot.features.match.store.records import Records
from bot.features.people.rules.players import Player
from bot.features.ratings.rules import AGAINST_COMPUTER, PROVISIONAL_MATCHES, Standing
from bot.features.ratings.store import Standings
from bot.features.tournament.chat.handlers import CHAMPIONS
from bot.locale import Locale
from bot.phrases import date
from bot.storage import keys
from tests.support.game import cups
from tests.support.game.finished import again, finish
from tests.support.game.quick import GIN_IN_ONE, command, go_gin, win, wind_up

RUSSIAN = Locale("ru", "", ZoneInfo("Europe/Moscow"))


async def top(stage, user=None):
    """The parts of /top by their signs, each without its heading."""
    parts = (await command(stage, user or stage.vera, "/top", stage.group)).text.split("\n\n")
    return {part[0]: part.splitlines()[1:] for part in parts}


async def results(stage, *pairs):
    """Each pair's first beats its second, in copies of the last match, one after another."""
    first = await stage.record()
    for pair in pairs:
        number = await stage.app.store.of(Lists).history_length(keys.club(stage.group.id))
        players = tuple(Player(one.id, one.name) for one in pair)
        await finish(stage, [replace(again(first, number, players=players), ended_at=stage.wall())])


async def test_namesakes_are_called_the_same_in_the_season_as_in_the_ratings(stage):
    await win(stage)
    await results(stage, *[(Player(1, "Глеб"), Player(2, "Глеб"))] * 2)
    shown = await top(stage)

    assert shown["🏆"][0].startswith("1. Глеб — ")
    assert "4. Глеб (2) — " in shown["🏆"][-1]
    assert shown["📅"][0] == "1. Глеб · 4 очка"


async def test_a_medal_goes_with_its_place_and_a_provisional_player_gets_none(stage):
    anya, boris, gleb, dina = stage.anya, stage.boris, Player(1, "Глеб"), Player(2, "Дина")
    await win(stage)
    assert not re.search("[🥇🥈🥉]", "".join((await top(stage))["🏆"]))
    await results(stage, *[(anya, boris), (gleb, dina)] * PROVISIONAL_MATCHES, *[(stage.vera, anya)] * 4)

    assert [line.partition(" — ")[0] for line in (await top(stage))["🏆"]] == [
        "1. Вера", "2. 🥈 Глеб", "3. 🥉 Аня", "4. Дина", "5. Борис"
    ]  # fmt: skip
    assert "\n3. 🥉 Клуб" in (await stage.say(anya, "/top")).text
    assert "\n1. Клуб" in (await stage.say(stage.vera, "/top")).text


async def test_a_long_table_is_folded_but_the_callers_row_is_not(stage):
    await win(stage)
    await results(stage, *[(Player(number, f"Гость {number}"), stage.boris) for number in range(1, 20)])
    shown = await command(stage, stage.boris, "/top", stage.group)

    assert re.search(r"(?s)\n<blockquote expandable>6\. .*\n15\. [^\n]*</blockquote>\n21\. Борис", shown.html)


async def test_stats_split_the_levels_and_add_up_with_what_has_no_level(stage):
    unsplit = Standing(matches=7, wins=3, streak=-1)
    await stage.app.store.of(Standings).count(
        keys.user(stage.anya.id), "old", 0, [AGAINST_COMPUTER], lambda _: [unsplit]
    )
    before = (await stage.say(stage.anya, "/stats")).text
    assert "Выиграно матчей: 3 из 7" in before
    assert "•" not in before

    stage.rig(**GIN_IN_ONE)
    await stage.press(stage.anya, "Новичок", await stage.say(stage.anya, "/play раунд"))
    await go_gin(stage, stage.anya)
    won = await stage.record()
    master = won.players[0], Player(level="strong")
    await finish(stage, [again(won, number, players=master, winner=int(number > 1)) for number in (1, 2, 3)])

    after = (await stage.say(stage.anya, "/stats")).text
    assert "Выиграно матчей: 5 из 11" in after
    assert after.splitlines()[-3:] == [
        "• Новичок — побед: 1 из 1",
        "• Мастер — побед: 1 из 3",
        "• Раньше, без учёта уровня — побед: 3 из 7",
    ]


async def test_an_admin_cancels_anyones_challenge_and_a_stranger_cannot(stage):
    challenge = await command(stage, stage.boris, "/play", stage.group)
    cancel = challenge.button("Отмена")
    assert "только автор" in (await stage.press(stage.vera, cancel)).text
    assert challenge.find_button("Принять")

    stage.group.promote(stage.vera)
    for _ in range(2):
        assert not (await stage.press(stage.vera, cancel)).text
    assert (challenge.text, challenge.labels) == ("🃏 Вызов отменён администратором.", [])
    await wind_up(stage)
    assert not await stage.app.store.of(Lists).live(keys.user(stage.boris.id))


async def test_an_admin_has_no_say_in_another_group_nor_over_a_match(stage):
    challenge = await command(stage, stage.boris, "/play", stage.group)
    cancel = challenge.button("Отмена")
    own = stage.telegram.group("Работа", stage.vera)
    await stage.settle()
    assert "только автор" in (await stage.press(stage.vera, own.last.forge(cancel.data))).text

    await stage.press(stage.vera, "Принять", challenge)
    assert "уже принят" in (await stage.press(stage.anya, cancel)).text
    assert (await stage.app.store.of(Records).load(CancelPress.unpack(cancel.data).match)).is_playing


async def test_the_top_names_the_latest_champions_until_they_are_forgotten(stage):
    for _ in range(CHAMPIONS + 1):
        await cups.begin(stage, 3, "вылет")
        last = await cups.play_out(stage)
        await stage.advance(DAY)
    champion = stage.telegram.users[last.champion.player.id]

    shown = (await top(stage))["👑"]
    assert len(set(shown)) == len(shown) == CHAMPIONS
    assert shown[0] == f"{champion.name} · {date(RUSSIAN, last.ended_at)}"

    await stage.press(champion, "Да", await stage.say(champion, "/forget"))
    await wind_up(stage)
    after = await top(stage)
    assert after["👑"][0].startswith("Аноним")
    assert champion.name not in str(after)
