"""House rules: agreeing on them, and seeing them in the table, the reveal and /rules."""

import re

import pytest

from bot.durations import HOUR
from bot.features.terms.rules import Terms
from bot.game import PRESETS, Rules, Shutout
from tests.support.game import deals
from tests.support.game.deals import close_round


async def test_the_author_sets_a_preset_the_clock_and_a_detail(stage):
    challenge = await stage.say(stage.anya, "/play", stage.group)

    for label in "Правила", "Классика", "1 час", "Подробнее", "Бонус за джин", "+10", "+1", "Готово":
        await stage.press(stage.anya, label, challenge)

    assert "Правила: свои · до 100 очков · джин +31 · андеркат +10" in challenge.text
    assert "На ход: 1 час" in challenge.text
    await stage.press(stage.boris, "Принять", challenge)
    rules = Rules(
        gin_bonus=31, undercut_bonus=10, wall=2, box_bonus=20, game_bonus=100, shutout=Shutout.HUNDRED
    )
    assert (await stage.record()).terms == Terms(rules, HOUR)


async def test_an_accept_never_starts_a_match_on_rules_that_it_didnt_see(stage):
    challenge = await stage.say(stage.anya, "/play", stage.group)
    seen = challenge.button("Принять")
    await stage.press(stage.anya, "Правила", challenge)
    await stage.press(stage.anya, "Оклахома", challenge)

    assert "Правила только что изменились" in (await stage.press(stage.boris, seen)).text
    assert (await stage.record()).is_open

    late_change = challenge.button("Классика")
    await stage.press(stage.boris, "Принять", challenge)
    assert "уже принят" in (await stage.press(stage.anya, late_change)).text
    assert (await stage.record()).terms.rules == PRESETS["oklahoma"]


async def test_opening_the_menu_spoils_no_accept(stage):
    challenge = await stage.say(stage.anya, "/play", stage.group)
    seen = challenge.button("Принять")
    await stage.press(stage.anya, "Правила", challenge)

    await stage.press(stage.boris, seen)

    assert (await stage.record()).is_playing


async def test_a_value_out_of_range_gets_its_range(stage):
    challenge = await stage.say(stage.anya, "/play", stage.group)
    stem = f"terms:{(await stage.record()).id}:details"

    answer = await stage.press(stage.anya, challenge.forge(f"{stem}:game_bonus:201"))

    assert answer.text == "В конце, за победу — от 0 до 200."
    for bad in "game_bonus:x", "__class__:1", "clock:5", "preset:x", "spades_double:2":
        assert "устарела" in (await stage.press(stage.anya, challenge.forge(f"{stem}:{bad}"))).text
    assert (await stage.record()).terms == Terms()


async def test_only_admins_set_the_chats_defaults_and_their_rights_count_at_the_press(stage):
    menu = await stage.say(stage.boris, "/settings", stage.group)
    assert "только администраторы" in (await stage.press(stage.boris, "Правила", menu)).text
    stage.group.promote(stage.boris)
    await stage.press(stage.boris, "Правила", menu)
    await stage.press(stage.boris, "Турнирные", menu)

    stage.group.demote(stage.boris)
    assert "только администраторы" in (await stage.press(stage.boris, "Оклахома", menu)).text

    assert "турнирные · до 200 очков" in (await stage.say(stage.vera, "/play 200", stage.group)).text
    assert "Большой джин" in (await stage.say(stage.vera, "/rules", stage.group)).text
    assert "обычные" in (await stage.say(stage.boris, "/play")).text


async def test_a_players_own_defaults_apply_in_private_only(stage):
    await stage.say(stage.anya, "/settings")
    await stage.press(stage.anya, "Правила")
    await stage.press(stage.anya, "Классика")

    assert "классика" in (await stage.say(stage.anya, "/play")).text
    assert "обычные" in (await stage.say(stage.anya, "/play", stage.group)).text


async def test_oklahoma_shows_its_limit_and_doubles_on_a_spade(stage):
    stage.rig("7c 7d 7h 4s 5s 6s Qc 5h 2d Ac", "Jd Qd Kd 9c 9h 7s 4c 2c 2h Ah", "3s")
    await stage.begin("ОКЛАХОМА 200")
    assert "В этом раунде: нок до 3, очки удваиваются" in stage.table(stage.boris).text
    await stage.press(stage.anya, "Взять")
    assert not stage.table(stage.anya).find_button("Нок")
    assert "не больше стоимости первой открытой карты" in (await stage.say(stage.anya, "/rules")).text

    stage.rig("7c 7d 7h 4s 5s 6s Qc 9s Ts Ac", "Jd Qd Kd 9c 9h 7s 4c 2c 2h Ah", "8s")
    await stage.begin("оклахома", stage.vera, stage.boris)
    await close_round(stage, stage.vera)
    assert "(27 − 1) × 2 = 52 (пики удваивают)" in stage.group.last.text


async def test_an_ace_in_oklahoma_means_gin_only(stage):
    stage.rig(*deals.KNOCK[:2], "Ad")
    await stage.begin("оклахома")

    assert "В этом раунде: только джин" in stage.table(stage.anya).text


async def test_an_undercut_penalty_never_takes_a_score_below_zero(stage):
    stage.rig(*deals.UNDERCUT)
    await stage.begin("штраф 40")

    await close_round(stage, stage.anya)
    assert "Аня 0 : 28 Борис" in stage.group.last.text
    assert "Штраф" not in stage.group.last.text

    await close_round(stage, stage.boris)
    assert re.search("Штраф за андеркат: Борис −28\n. Аня 28 : 0 Борис", stage.group.last.text)


async def test_big_gin_has_its_own_button_and_bonus(stage):
    stage.rig(*deals.BIG_GIN)
    await stage.begin("турнирные")

    await close_round(stage, stage.anya, "Большой джин")

    assert "Раунд 1: большой джин! Аня +65" in stage.group.last.text
    assert "34 + 31 = 65" in stage.group.last.text


@pytest.mark.parametrize(
    ("preset", "box", "shutout", "total"), [("турнирные", 25, 19, 163), ("классика", 20, 100, 239)]
)
async def test_the_end_of_a_match_shows_the_tally_line_by_line(stage, preset, box, shutout, total):
    stage.rig(*deals.KNOCK)
    await stage.begin(f"{preset} 10")

    await close_round(stage, stage.anya)

    assert stage.group.last.text.startswith("🏆 Аня выигрывает матч!\n")
    assert (
        "Очки за раунды: 19 : 0\n"
        f"За выигранные раунды (по {box}): {box} : 0\n"
        "За победу: 100 : 0\n"
        f"За победу всухую: {shutout} : 0\n"
        f"Итого: Аня {total} : 0 Борис"
    ) in stage.group.last.text
