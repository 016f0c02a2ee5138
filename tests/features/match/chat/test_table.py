"""The private table: its buttons, its warnings, and presses that can't be played."""

import pytest

from bot.game import parse_cards
from tests.support.game import deals, players


@pytest.fixture
async def table(stage):
    """Аня's, with the first upcard on offer."""
    stage.rig(*deals.KNOCK)
    await stage.begin()
    return stage.table(stage.anya)


def rows(table):
    return [[button.label for button in row] for row in table.rows]


async def test_after_the_pick_up_the_keyboard_is_the_hand(stage, table):
    await stage.press(stage.anya, "Взять")

    assert rows(table) == [
        ["7♣️", "7♦️", "7♥️"],
        ["🆕3♠️", "4♠️", "5♠️", "6♠️"],
        ["Д♣️", "5♥️", "2♦️", "Т♣️"],
        ["✊ Нок: сбросить Д♣️, остаток 8"],
        ["⋯ Ещё"],
    ]


async def test_there_is_no_knock_button_without_a_legal_knock(stage, table):
    await stage.press(stage.anya, "Пас")
    await stage.press(stage.boris, "Пас")
    await stage.press(stage.anya, "Из колоды")

    assert "Вы берёте из колоды К♠️" in table.text
    assert all(players.CARD_BUTTON.match(label) for label in players.moves_on(table))
    assert len(players.moves_on(table)) == 11


async def test_a_table_shows_no_card_of_the_other_hand_or_the_stock(stage, table):
    await stage.press(stage.anya, "Пас")
    await stage.press(stage.boris, "Пас")
    await stage.press(stage.anya, "Из колоды")
    await stage.say(stage.boris, "/hand")
    await stage.press(stage.anya, "Д♣️")

    shown = set(players.cards_in(str(stage.table(stage.boris).content)))
    assert shown == set(parse_cards(f"{deals.KNOCK[1]} Qc 3s"))
    assert "К♠️" not in stage.boris.chat.transcript(edits=True)


async def test_loose_cards_can_go_by_suit(stage, table):
    await stage.say(stage.anya, "/settings")
    await stage.press(stage.anya, "По мастям")

    assert "Т♣️ Д♣️ 2♦️ 5♥️ · остаток 18" in table.text


async def test_breaking_a_meld_asks_for_a_confirmation(stage, table):
    await stage.press(stage.anya, "Взять")

    for _ in range(2):  # a double press is no confirmation
        await stage.press(stage.anya, "7♣️")
        assert "7♣️ — часть комбинации" in table.text
        assert table.labels[0] == "Да, сбросить 7♣️"
        assert table.find_button("Д♣️")
    assert stage.table(stage.boris).edits == 0

    await stage.press(stage.anya, "Да")
    assert "сбрасывает 7♣️" in stage.table(stage.boris).text
    assert "⚠️" not in table.text


async def test_after_a_warning_another_card_can_be_discarded(stage, table):
    await stage.press(stage.anya, "Взять")
    await stage.press(stage.anya, "7♣️")

    await stage.press(stage.anya, "5♥️")

    assert "сбрасывает 5♥️" in stage.table(stage.boris).text


async def test_giving_up_gin_asks_for_a_confirmation(stage):
    stage.rig(*deals.GIN)
    await stage.begin()
    await stage.press(stage.anya, "Взять")

    await stage.press(stage.anya, "2♦️")

    assert "У вас джин!" in stage.table(stage.anya).text
    first, *_, last = players.moves_on(stage.table(stage.anya))
    assert (first, last) == ("Да, сбросить 2♦️", "🎉 Джин: сбросить 2♦️")


async def test_a_press_that_cant_be_played_says_why_and_changes_nothing(stage, table):
    skip = table.button("Пас")
    await stage.press(stage.anya, "Взять")
    stem = table.button("Д♣️").data.removesuffix("discard Qc")
    before = await stage.record()
    presses = [
        (stage.anya, table.button("3♠️"), "только что взяли из сброса"),
        (stage.anya, skip, "устарела"),
        (stage.boris, table.button("Д♣️"), "ход соперника"),
        (stage.vera, table.button("Д♣️"), "не играете"),
        (stage.anya, table.forge(stem + "discard Kd"), "нет такой карты"),
        (stage.anya, table.forge(stem + "knock 5h"), "остаток 13, а нужно не больше 10"),
        (stage.anya, table.forge(stem + "draw"), "уже взяли"),
        (stage.anya, table.forge(stem + "biggin"), "так ходить нельзя"),
        (stage.anya, table.forge(stem + "discard Zz"), "устарела"),
        (stage.anya, table.forge(f"claim:{before.id}"), "ещё не вышло"),
        (stage.anya, table.forge(f"rematch:{before.id}"), "только после игры"),
        (stage.anya, table.forge(f"sheet:{before.id}"), "только после игры"),
        (stage.anya, table.forge("m:aaaaaaaaaaaaaaaa:0:0:take"), "не действует"),
        (stage.anya, table.forge("m:{1}:0:0:take"), "устарела"),
        (stage.anya, table.forge("nonsense"), "устарела"),
    ]

    for user, button, why in presses:
        assert why in (await stage.press(user, button)).text

    assert await stage.record() == before


async def test_a_button_of_a_finished_match_says_so(stage, table):
    take = table.button("Взять")
    await stage.say(stage.boris, "/resign")
    await stage.press(stage.boris, "Да")

    assert (await stage.press(stage.anya, take)).text == "Этот матч уже закончен."
