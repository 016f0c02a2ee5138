"""/top's month and medals, /stats by level, and what an admin can do to a challenge."""

import re
from dataclasses import replace
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest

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

NEW_YEAR = datetime(2100, 1, 1, tzinfo=UTC).timestamp()
HOUR = 3600
RUSSIAN = Locale("ru", "", ZoneInfo("Europe/Moscow"))


async def top(stage, user=None):
    """The parts of /top by their signs, each without its heading."""
    parts = (await command(stage, user or stage.vera, "/top", stage.group)).text.split("\n\n")
    return {part[0]: part.splitlines()[1:] for part in parts}


async def results(stage, *pairs, at=None):
    """Each pair's first beats its second, in copies of the last match, one after another."""
    first = await stage.record()
    for pair in pairs:
        number = await stage.app.store.of(Lists).history_length(keys.club(stage.group.id))
        players = tuple(Player(one.id, one.name) for one in pair)
        await finish(stage, [replace(again(first, number, players=players), ended_at=at or stage.wall())])


async def go_to(stage, moment):
    await stage.advance(moment - stage.wall())


async def test_the_month_goes_by_wins_then_by_fewest_losses_and_shows_the_caller(stage):
    anya, boris, vera = stage.anya, stage.boris, stage.vera
    gleb, dina = Player(1, "Глеб"), Player(2, "Дина")
    await win(stage)
    await results(stage, (anya, boris), (boris, anya), (gleb, vera), (dina, vera))

    best = ["1. Аня · побед: 2 из 3", "2. Дина · побед: 1 из 1", "2. Глеб · побед: 1 из 1"]
    assert (await top(stage, anya))["📅"] == best
    assert (await top(stage, boris))["📅"] == [*best, "4. Борис · побед: 1 из 3"]
    assert (await top(stage, vera))["📅"] == [*best, "5. Вера · побед: 0 из 2"]


@pytest.mark.parametrize(("zone", "midnight"), [("Europe/Moscow", NEW_YEAR - 3 * HOUR), ("UTC", NEW_YEAR)])
async def test_a_month_ends_in_the_bots_time_zone_and_leaves_nothing_behind(stage, zone, midnight):
    await stage.stop()
    await stage.start(timezone=zone)
    await go_to(stage, midnight - 600)
    await win(stage)
    assert (await top(stage))["📅"] == ["1. Аня · побед: 1 из 1", "2. Борис · побед: 0 из 1"]

    await go_to(stage, midnight)
    assert "📅" not in await top(stage, stage.anya)
    await results(stage, (stage.vera, stage.anya))
    await results(stage, (stage.anya, stage.boris), at=midnight - 1)
    assert (await top(stage, stage.boris))["📅"] == ["1. Вера · побед: 1 из 1", "2. Аня · побед: 0 из 1"]

    await stage.advance(40 * DAY)
    await results(stage, (stage.boris, stage.vera))
    assert (await top(stage, stage.anya))["📅"] == ["1. Борис · побед: 1 из 1", "2. Вера · побед: 0 из 1"]
    assert await stage.app.store.redis.zcard(keys.key(keys.club(stage.group.id), "month")) == 3


async def test_namesakes_are_called_the_same_in_the_month_as_in_the_ratings(stage):
    await win(stage)
    await results(stage, *[(Player(1, "Глеб"), Player(2, "Глеб"))] * 2)
    shown = await top(stage)

    assert shown["🏆"][0].startswith("1. Глеб — ")
    assert "4. Глеб (2) — " in shown["🏆"][-1]
    assert shown["📅"][0] == "1. Глеб · побед: 2 из 2"


async def test_forget_takes_a_player_out_of_the_month(stage):
    await win(stage)
    await stage.press(stage.anya, "Да", await stage.say(stage.anya, "/forget"))
    await wind_up(stage)

    assert (await top(stage))["📅"] == ["1. Борис · побед: 0 из 1"]
    month = keys.key(keys.club(stage.group.id), "month")
    assert await stage.app.store.redis.zrange(month, 0, -1) == [str(stage.boris.id)]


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
