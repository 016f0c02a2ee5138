"""The first hand: its script and words, and how it goes in the chat beside real matches."""

import re
from datetime import UTC
from itertools import pairwise

import pytest

from bot.features.guide import rules
from bot.features.guide.chat import first_hand, first_hand_screens
from bot.features.guide.words import first_hand as words
from bot.features.people.rules.players import Player
from bot.game import Outcome
from bot.locale import Locale
from tests.support.game import quick

t = Locale("ru", "gin_bot", UTC)
STEPS = [rules.step(number, Player(1, "Аня")) for number in range(rules.COUNT + 1)]
TAPS = ["Взять 7♠️", "К♦️", "Из колоды", "Нок: сбросить 9♥️, остаток 5"]


def test_it_teaches_a_turn_a_meld_a_knock_and_the_count_in_about_120_words():
    said = " ".join(words.teaching(t, step) for step in STEPS)

    assert 90 <= len([word for word in said.split() if re.search(r"\w", word)]) <= 125
    for term in "Возьмите", "Сбросьте", "сет", "последовательность", "остаток", "нок":
        assert term in said
    assert STEPS[-1].match.result.outcome is Outcome.KNOCK
    assert "Ваш остаток — 5, у соперника — 23. Разница, 18," in said


def test_a_second_tap_lands_on_the_dots():
    keyboards = [first_hand_screens.screen(t, step, None).keyboard[::-1] for step in STEPS]

    for before, after in pairwise(keyboards):
        [height] = (n for n, row in enumerate(before) if any(one.get("style") == "success" for one in row))
        assert [set(one["text"]) <= set("●○") for one in after[height]] == [True]


@pytest.mark.parametrize(
    "text",
    [
        "как играть?", "Как играть", "КАК ИГРАТЬ???", "как играть в джин", "а как в это играть?",
        "Я не умею играть(", "играть не умею", "научи меня играть", "Привет, как тут играют?", "How to play",
        "how do I play gin rummy?", "I don't know how to play",
    ],
)  # fmt: skip
def test_the_question_is_known_as_people_type_it(text):
    assert first_hand.asks_how_to_play(text)


@pytest.mark.parametrize("text", ["привет", "как дела", "хочу играть", "как играть с другом?", "play", ""])
def test_other_talk_is_not_taken_for_it(text):
    assert not first_hand.asks_how_to_play(text)


async def play_through(stage, user, lesson):
    for label in TAPS:
        assert not (await stage.press(user, label, lesson)).text
    assert "23 − 5 = 18" in lesson.text


async def begin_from(stage, user, message):
    await stage.press(user, "Как играть", message)
    assert "Учебная раздача" in user.chat.last.text
    return user.chat.last


async def test_wrong_taps_change_nothing_and_the_end_leads_to_the_easy_computer(stage):
    anya = stage.anya
    lesson = await stage.say(anya, "Как играть?")

    for label in TAPS:
        shown, [way_out, *rest] = lesson.text, lesson.buttons
        assert way_out.label == "Пропустить"
        for button in rest:
            if label not in button.label and "●" not in button.label:
                assert (await stage.press(anya, button)).text
        assert lesson.text == shown
        right = lesson.find_button(label)
        for _ in range(2):
            assert not (await stage.press(anya, right)).text
    assert await stage.record() is None
    assert "устарела" in (await stage.press(anya, lesson.forge("first:5::take"))).text

    for _ in range(2):
        await stage.press(anya, "С компьютером", lesson)
    [match] = await stage.app.services.matches.own(anya.id, None)
    assert match.players[1].level == "easy"


async def test_it_leads_back_to_an_invitation_or_says_what_else_to_do(stage):
    await stage.say(stage.anya, "/play")
    match_id = (await stage.record()).id
    invitation = await stage.say(stage.vera, f"/start j_{match_id}")
    lesson = await begin_from(stage, stage.vera, invitation)
    await play_through(stage, stage.vera, lesson)

    await stage.press(stage.vera, "К приглашению", lesson)
    assert stage.vera.chat.last is not invitation
    assert stage.vera.chat.last.text == invitation.text

    await stage.press(stage.anya, "Отмена")
    await stage.press(stage.vera, "К приглашению", lesson)
    assert stage.vera.chat.last.find_button("С другом")


async def test_a_real_match_calls_past_the_lesson_and_comes_only_by_a_press(stage):
    stage.rig(**quick.GIN_IN_ONE)
    await stage.begin("2 минуты")
    boris, table = stage.boris, stage.boris.chat.last
    lesson = await begin_from(stage, boris, table)
    await stage.press(boris, TAPS[0], lesson)

    await stage.press(stage.anya, "Пас")
    told = boris.chat.last
    assert "Аня ждёт вашего хода" in told.text
    assert table.find_button("Пас")
    await stage.advance(95)
    reminder = boris.chat.last
    assert reminder is not told
    assert not reminder.silent
    for call in told, reminder:
        assert ["Открыть матч" in button.label for button in call.buttons] == [True]
    await stage.press(boris, TAPS[1], lesson)

    await stage.press(boris, "К матчу", lesson)
    assert table.deleted
    assert "Ваш ход" in boris.chat.last.text
    assert "Учебная" not in boris.chat.last.text


async def test_the_clock_runs_through_a_lesson(stage):
    await stage.begin("2 минуты")
    await stage.get_going()
    match = await stage.record()
    mover, other = (stage.anya, stage.boris)[:: 1 - 2 * match.round.turn]
    await stage.say(mover, "/learn")

    await stage.advance(125)
    assert other.chat.last.find_button("Забрать")


async def test_the_greetings_button_begins_it(stage):
    await begin_from(stage, stage.anya, await stage.say(stage.anya, "/start"))
