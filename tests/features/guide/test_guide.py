"""/start, /help, /rules, the command menus and the tutorial."""

import json
import re

import pytest

from bot.features.guide.chat.lessons import FORMER_COURSE, LESSONS

RIGHT_ANSWERS = ["Т♥️ 2♥️ 3♥️", "🆕3♠️", "Пас", "Д♠️", "Сопернику: +28", "🎉 Джин: сбросить 2♦️"]
FORMER_ANSWERS = [
    "7♣️ 7♦️ 7♥️", "4♠️ 5♠️ 6♠️", "Т♥️ 2♥️ 3♥️", "18", "Взять 3♠️", "🆕3♠️", "Д♣️", "Пас",
    "✊ Нок: сбросить Д♣️, остаток 8", "Д♠️", "Сопернику: +28", "🎉 Джин: сбросить 2♦️",
]  # fmt: skip


async def test_groups_and_private_chats_have_their_own_menus_and_every_command_answers(stage):
    calls = [call.params for call in stage.telegram.calls if call.method == "setMyCommands"]
    menus = {json.loads(call["scope"])["type"]: json.loads(call["commands"]) for call in calls}
    assert menus["all_private_chats"] != menus["all_group_chats"]

    for scope, where in ("all_private_chats", None), ("all_group_chats", stage.group):
        for entry in menus[scope]:
            await stage.advance(60)
            reply = await stage.say(stage.anya, f"/{entry['command']}", where)
            assert "Я понимаю только" not in reply.text


async def test_the_group_gets_short_rules_with_a_way_to_the_full_ones(stage):
    short = await stage.say(stage.anya, "/rules", stage.group)
    await stage.press(stage.anya, "Подробнее", short)

    full = stage.anya.chat.last
    assert len(short.text) < len(full.text) / 2
    for topic in "мёртвые карты", "undercut", "Этот бонус и есть штраф", "Примеры", "Частые ошибки", "Советы":
        assert topic in full.text
    await stage.press(stage.anya, "Варианты")
    assert all(name in stage.anya.chat.last.text for name in ("Обычные", "Турнирные", "Классика", "Оклахома"))


async def test_the_examples_in_help_are_understood(stage):
    examples = re.findall("<code>(/play .*?)</code>", (await stage.say(stage.anya, "/help")).html)

    assert len(examples) == 3
    for example in examples:
        assert "С кем сыграем" in (await stage.say(stage.anya, example)).text


async def test_small_talk_in_private_gets_directions(stage):
    assert "/play" in (await stage.say(stage.anya, "привет")).text
    assert "/help" in (await stage.say(stage.anya, "/nonsense")).text


async def test_in_the_tutorial_one_answer_is_right_and_each_other_gets_its_reason(stage):
    await stage.press(stage.anya, "Открыть", await stage.say(stage.anya, "/learn", stage.group))
    await stage.press(stage.anya, "Пропустить")
    await stage.press(stage.anya, "Тонкости")
    lesson = stage.anya.chat.last

    for number, right in enumerate(RIGHT_ANSWERS, 1):
        for button in lesson.buttons[:-1]:
            if button.label != right:
                answer = await stage.press(stage.anya, button)
                assert answer.alert
                assert answer.text.endswith((".", "?", "♠️"))
        assert f"Урок {number} из {len(RIGHT_ANSWERS)}" in lesson.text
        await stage.press(stage.anya, right, lesson)
        assert lesson.text.startswith("✅ Верно!")
        if number < len(RIGHT_ANSWERS):
            await stage.press(stage.anya, "Дальше", lesson)

    assert "Советы" in lesson.text
    await stage.press(stage.anya, "Сыграть", lesson)
    assert stage.anya.chat.last.find_button("Новичок")


async def test_a_lesson_that_the_first_hand_has_replaced_still_teaches_and_leads_on(stage):
    lesson = await stage.say(stage.anya, "/learn")

    for place in 0, 1, 3, 4, 6, 8:
        number = LESSONS.index(FORMER_COURSE[place])
        await stage.press(stage.anya, lesson.forge(f"learn:{number}:open"))
        for button in lesson.buttons[:-1]:
            if button.label != FORMER_ANSWERS[place]:
                assert (await stage.press(stage.anya, button)).alert
        await stage.press(stage.anya, FORMER_ANSWERS[place], lesson)
        await stage.press(stage.anya, "Дальше", lesson)
        assert FORMER_ANSWERS[place + 1] in [button.label for button in lesson.buttons]


async def test_a_made_up_tutorial_answer_is_refused(stage):
    lesson = await stage.say(stage.anya, "/learn")

    for data in "learn:0:9", "learn:99:0", "learn:-1:0":
        assert "устарела" in (await stage.press(stage.anya, lesson.forge(data))).text


async def test_the_tutorial_doesnt_take_a_plain_discard_for_gin(stage):
    lesson = await stage.say(stage.anya, "/learn")
    await stage.press(stage.anya, lesson.forge("learn:12:open"))

    [card] = (button for button in lesson.buttons if button.label == "2♦️")
    assert "Нажмите «Джин»" in (await stage.press(stage.anya, card)).text
    assert "Урок 6 из 6" in lesson.text


def height(message, label):
    """How many rows of buttons are below this one."""
    return next(n for n, row in enumerate(message.rows[::-1]) if any(label in one.label for one in row))


async def tap_twice(stage, label):
    """Presses the button, and then each one that has come to be at its height."""
    rows_below = height(stage.anya.chat.last, label)
    await stage.press(
        stage.anya, next(one for one in stage.anya.chat.last.rows[::-1][rows_below] if label in one.label)
    )
    shown = stage.anya.chat.last.text
    for row in stage.anya.chat.last.rows[::-1][rows_below : rows_below + 1]:
        for button in row:
            assert not (await stage.press(stage.anya, button)).alert, shown
    assert stage.anya.chat.last.text == shown


async def test_a_double_tap_answers_no_lesson(stage):
    await stage.say(stage.anya, "/learn")
    await stage.press(stage.anya, "Пропустить")

    for onward, right in zip(["Тонкости", *["Дальше"] * 5], RIGHT_ANSWERS, strict=True):
        await tap_twice(stage, onward)
        await tap_twice(stage, right)
    assert "Вот и вся игра" in stage.anya.chat.last.text


async def test_the_greeting_promises_no_rounds_to_a_group_that_wants_results_only(stage):
    await stage.press(stage.anya, "Только итоги", await stage.say(stage.anya, "/settings", stage.group))

    assert "раунд" not in (await stage.say(stage.anya, "/start", stage.group)).text


@pytest.mark.parametrize(("command", "label"), [("/rules", "Подробнее"), ("/start", "Правила")])
async def test_a_groups_link_to_the_rules_opens_that_groups_rules(stage, command, label):
    menu = await stage.say(stage.anya, "/settings", stage.group)
    await stage.press(stage.anya, "Правила", menu)
    await stage.press(stage.anya, "Оклахома", menu)

    await stage.press(stage.vera, label, await stage.say(stage.vera, command, stage.group))
    assert "Правила джин-рамми: Оклахома" in stage.vera.chat.last.text


async def test_a_mangled_link_to_the_rules_opens_ones_own(stage):
    stage.vera.start("rules_150-x")
    await stage.settle()
    assert "Правила джин-рамми: обычные" in stage.vera.chat.last.text


async def test_the_rules_say_which_match_they_are_those_of(stage):
    assert "этот матч" not in (await stage.say(stage.anya, "/rules")).text
    await stage.begin("оклахома")

    for where in None, stage.group:
        title, match, *_ = (await stage.say(stage.anya, "/rules", where)).text.splitlines()
        assert "Оклахома" in title
        assert match.endswith("Аня 0 : 0 Борис")


@pytest.mark.parametrize("has_app", [True, False])
async def test_the_app_is_offered_where_there_is_one(stage, has_app):
    for words in "/start", "/help", "/start app":
        reply = await stage.say(stage.anya, words)
        assert ("📱 Открыть приложение" in [button.label for button in reply.buttons]) == has_app
        assert ("приложени" in reply.text.lower()) == has_app
