"""A second tap lands on the row that is as far from the bottom of the chat as the first did."""

import re
import time

import pytest

from bot.features.match.chat.delivery.private_chat import SECOND_TAP_SECONDS
from tests.support.game import deals, players

DANGER = re.compile(r"^\W*(Да|Нок|Джин|Большой джин)\b")


async def second_tap(stage, user, label):
    """Press a button of the chat's last message, and return the row that is then under the finger."""
    message = user.chat.last
    button = message.button(label)
    place = next(place for place, row in enumerate(reversed(message.rows)) if button.label in labels(row))
    await stage.press(user, button)
    rows = user.chat.last.rows[::-1]
    return rows[place] if place < len(rows) else []


def labels(row):
    return [button.label for button in row]


def assert_harmless(row):
    assert not [label for label in labels(row) if DANGER.match(label) or players.CARD_BUTTON.match(label)]


@pytest.mark.parametrize("opponent", ["friend", "computer"])
@pytest.mark.parametrize("menu", [False, True])
async def test_a_second_tap_on_the_pick_up_changes_nothing(stage, opponent, menu):
    stage.rig(*deals.KNOCK)
    anya = stage.anya
    if opponent == "friend":
        await stage.begin()
    else:
        await stage.press(anya, "Мастер", await stage.say(anya, "/play"))
    if menu:
        await stage.press(anya, "Ещё")

    row = await second_tap(stage, anya, "Взять")

    assert row
    assert_harmless(row)
    assert (await stage.record()).number == 1


async def test_the_menu_does_not_open_under_a_second_tap_and_a_quick_move_is_never_refused(
    stage, monkeypatch
):
    stage.rig(*deals.KNOCK)
    await stage.begin()
    now = stage.app.store.clock.now()
    monkeypatch.setattr(stage.app.store.clock, "now", lambda: now)
    await stage.press(stage.anya, "Взять")
    table = stage.table(stage.anya)

    await stage.press(stage.anya, "Ещё")
    assert not table.find_button("Сдаться")
    assert not (await stage.press(stage.anya, "Д♣️")).text
    assert (await stage.record()).number == 2


@pytest.mark.parametrize("card", ["7♣️", "5♠️", "2♦️"])
@pytest.mark.parametrize("menu", [False, True])
async def test_a_second_tap_on_a_slip_lands_on_a_notice(stage, card, menu):
    stage.rig(*deals.GIN)
    await stage.begin()
    await stage.press(stage.anya, "Взять")
    if menu:
        await stage.advance(2)
        await stage.press(stage.anya, "Ещё")

    [notice] = await second_tap(stage, stage.anya, card)

    assert "верхней кнопкой" in (await stage.press(stage.anya, notice)).text
    assert (await stage.record()).number == 1


async def test_no_button_of_the_menu_brings_a_card_or_a_resignation_under_the_finger(stage):
    stage.rig(*deals.KNOCK)
    await stage.begin()
    await stage.press(stage.anya, "Взять")
    await stage.advance(2)

    for label in (
        "Ещё",
        "Свернуть",
        "Ещё",
        "👍",
        "По мастям",
        "2 цвета",
        "Текстом",
        "Предложить отмену",
        "Сдаться",
    ):
        assert_harmless(await second_tap(stage, stage.anya, label))
        await stage.advance(2)
    assert_harmless(await second_tap(stage, stage.anya, "Отмена"))


@pytest.mark.parametrize("command", ["/resign", "/hand"])
@pytest.mark.parametrize("name", ["Борис", "Вера"])
async def test_a_second_tap_in_a_chooser_neither_resigns_nor_discards(stage, command, name):
    stage.rig(*deals.KNOCK)
    for opponent in stage.boris, stage.vera:
        await stage.begin(opponent=opponent)
    for table in players.tables(stage.anya):
        await stage.press(stage.anya, "Взять", table)
    await stage.say(stage.anya, command)

    assert_harmless(await second_tap(stage, stage.anya, re.compile(name)))


async def test_a_double_tap_on_the_resignation_shows_no_error(stage):
    await stage.begin()
    yes = (await stage.say(stage.anya, "/resign")).button("Да")

    assert [(await stage.press(stage.anya, yes)).text for _ in range(2)] == ["", ""]


async def test_a_double_tap_opens_the_menu_and_another_closes_it(stage, monkeypatch):
    await stage.begin()
    table, now = stage.table(stage.anya), stage.app.store.clock.now()
    monkeypatch.setattr(stage.app.store.clock, "now", lambda: now)

    for label, is_open in ("Ещё", True), ("Свернуть", False):
        [other] = await second_tap(stage, stage.anya, label)
        await stage.press(stage.anya, other)
        assert bool(table.find_button("Сдаться")) == is_open
        now += 2


@pytest.mark.parametrize("where", ["buried table", "/hand"])
async def test_a_table_moves_to_the_bottom_only_after_the_second_tap(stage, where):
    stage.rig(*deals.KNOCK)
    anya = stage.anya
    for opponent in stage.boris, stage.vera:
        await stage.begin(opponent=opponent)
    await stage.press(anya, re.compile("Открыть"))
    old = players.tables(anya)[-1]
    button = (await stage.say(anya, where)).buttons[0] if where == "/hand" else old.button("Взять")
    last, began = anya.chat.last, time.monotonic()

    await anya.tap(button).answer()
    anya.tap(button)
    await stage.telegram.until(lambda: anya.chat.last is not last)

    assert time.monotonic() - began >= SECOND_TAP_SECONDS
    await stage.settle()
    assert old.deleted
    assert "Борис" in anya.chat.last.text


@pytest.mark.parametrize("question", ["/resign", "Сдаться", "/forget"])
@pytest.mark.parametrize("answer", ["Отмена", "Да"])
async def test_a_second_tap_on_an_answer_finds_no_button(stage, question, answer):
    await stage.begin()
    if question == "Сдаться":
        await stage.press(stage.anya, "Ещё")
        await stage.press(stage.anya, question)
    else:
        await stage.say(stage.anya, question)
    asked = stage.anya.chat.last

    row = await second_tap(stage, stage.anya, answer)

    assert not asked.deleted
    assert not asked.buttons
    assert not [button for button in row if (button.data or "").startswith("m:")]


@pytest.mark.parametrize("in_group", [False, True])
async def test_a_yes_to_leaving_with_no_result_never_loses_the_match(stage, in_group):
    stage.rig(*deals.KNOCK)
    await stage.begin()
    await stage.press(stage.anya, "Пас")
    question = await stage.say(stage.anya, "/resign", stage.group if in_group else None)
    assert "результата не будет" in question.text
    await stage.press(stage.boris, "Пас")

    answer = await stage.press(stage.anya, "Да", question)

    assert "засчитается как поражение" in answer.text
    assert not question.buttons
    assert (await stage.record()).is_playing
