"""What the table remembers, and how it shows a hand."""

import pytest

from bot.game import parse_cards
from tests.support.game import deals, players


def line(table, start):
    return next((one for one in table.text.splitlines() if one.startswith(start)), None)


async def two_turns(stage, words=""):
    """Аня takes 3♠ and throws Д♣, Борис draws and throws К♠, she takes that and throws 5♥."""
    stage.rig(*deals.KNOCK)
    await stage.begin(words)
    for user, labels in (
        (stage.anya, ("Взять", "Д♣️")),
        (stage.boris, ("Из колоды", "К♠️")),
        (stage.anya, ("Взять", "5♥️")),
    ):
        for label in labels:
            await stage.press(user, label)


async def test_the_last_move_stays_for_the_whole_turn_beside_the_taken_cards_and_the_discards(stage):
    await two_turns(stage)
    table = stage.table(stage.boris)
    assert line(table, "В сбросе") == "В сбросе: 5♥️ Д♣️"

    await stage.press(stage.boris, "Из колоды")

    assert table.text.startswith("Ваш ход: сбросьте карту\n")
    assert "Аня берёт из сброса К♠️ и сбрасывает 5♥️\nВы берёте из колоды К♥️" in table.text
    assert line(table, "У соперника") == "У соперника из сброса: 3♠️ К♠️"
    assert line(table, "В сбросе") == "В сбросе: 5♥️ Д♣️"
    assert line(stage.table(stage.anya), "У соперника") is None


async def test_a_taken_card_leaves_the_list_when_it_is_thrown(stage):
    await two_turns(stage)
    for user, label in (stage.boris, "Из колоды"), (stage.boris, "К♥️"), (stage.anya, "Из колоды"):
        await stage.press(user, label)

    await stage.press(stage.anya, "К♠️")

    assert line(stage.table(stage.boris), "У соперника") == "У соперника из сброса: 3♠️"


async def test_from_memory_there_is_the_last_move_and_no_list(stage):
    await two_turns(stage, "по памяти")
    await stage.press(stage.boris, "Из колоды")

    table = stage.table(stage.boris)
    assert "Аня берёт из сброса К♠️ и сбрасывает 5♥️" in table.text
    assert not set(parse_cards("3s Qc")) & set(players.cards_in(table.text))


@pytest.mark.parametrize(
    ("deal", "words"), [(deals.KNOCK, "Лучший остаток: 8"), (deals.GIN, "После сброса без остатка")]
)
async def test_in_mid_turn_the_deadwood_is_that_after_the_best_discard(stage, deal, words):
    stage.rig(*deal)
    await stage.begin()

    await stage.press(stage.anya, "Взять")

    assert f"\n{words}\n" in stage.table(stage.anya).text


async def test_the_order_and_the_picture_are_changed_from_the_table_and_kept(stage):
    stage.rig("Kc 9d 2s Kh 8d 5c 3s Jh 7h Ac", "Jd Qd Kd 9c 9h 7s 4c 2c 2h Ah", "Ts")
    await stage.begin()

    def hand():
        return " ".join(map(str, players.hand_on(stage.table(stage.anya))))

    assert hand() == "Kc Kh Jh 9d 8d 3s 2s 7h 5c Ac"
    await stage.press(stage.anya, "Ещё")
    await stage.press(stage.anya, "По мастям")
    assert hand() == "Ac 5c Kc 8d 9d 7h Jh Kh 2s 3s"
    await stage.press(stage.anya, "4 цвета")

    assert stage.table(stage.anya).photo
    assert not stage.table(stage.boris).photo
    assert (await stage.say(stage.anya, "/settings")).find_button("✓ По мастям")
    await stage.press(stage.anya, "Пас")
    assert stage.table(stage.anya).labels == ["📖 Как играть", "⋯ Ещё"]


async def test_the_deadwood_has_a_line_of_its_own_where_it_would_wrap(stage):
    stage.rig(*deals.KNOCK)
    await stage.begin()

    assert "Т♣️ · остаток 18\n" in stage.table(stage.anya).text
    assert "\nОстаток 34\n" in stage.table(stage.boris).text
