"""Several matches at once, slow ones, and what players do besides moving."""

import re
from dataclasses import replace

import pytest

from bot.durations import DAY, HOUR, MINUTE
from bot.features.match.rules.start import MARKS
from bot.features.match.rules.table_actions import REACTION_SECONDS
from bot.features.ratings.store import Standings
from bot.storage import keys
from tests.support.game import deals, players, quick


@pytest.fixture(autouse=True)
def _rigged(stage):
    stage.rig(*deals.KNOCK)


def mark_on(text):
    [mark] = {char for char in text if char in MARKS}
    return mark


def own_mark(table):
    return re.search("(.) Раунд", table.text)[1]


def table_with(user, name):
    return next(table for table in players.tables(user) if name in table.text)


async def test_a_match_has_one_mark_wherever_it_is_named_and_ten_matches_have_ten(stage):
    headings = []
    for _ in range(10):
        headings.append(await stage.begin())
        await stage.press(stage.anya, "Пас", stage.anya.chat.last)
        await stage.advance(10)
    marks = [mark_on(heading.text) for heading in headings]

    assert len(set(marks)) == 10
    for user in stage.anya, stage.boris:
        assert {own_mark(table) for table in players.tables(user)} == set(marks)
    for command in "/hand", "/resign":
        chooser = await stage.say(stage.anya, command)
        assert {mark_on(label) for label in chooser.labels if "Отмена" not in label} == set(marks)
    await stage.press(stage.anya, re.compile(marks[3]), chooser)
    assert mark_on(chooser.text) == marks[3]
    await stage.press(stage.anya, "Да", chooser)
    assert mark_on(stage.group.last.text) == mark_on(stage.anya.chat.find("Аня выходит").text) == marks[3]


async def test_marks_that_clash_are_told_apart_when_the_matches_are_listed(stage):
    await stage.begin()
    first = await stage.record()
    await stage.begin()
    await stage.app.services.match_records.change(
        (await stage.record()).id, lambda one: replace(one, mark=first.mark)
    )

    listed = await stage.say(stage.anya, "/hand")

    marks = {mark_on(label) for label in listed.labels}
    assert len(marks) == 2
    assert MARKS[first.mark] in marks
    assert {mark_on(table.text) for table in players.tables(stage.boris)} == marks


async def test_hand_lists_whose_turn_it_is_and_the_deadline_the_urgent_first(stage):
    await stage.begin("3 дня")
    await stage.begin("1 час", stage.boris, stage.anya)
    await stage.begin("", stage.anya, stage.vera)

    listed = await stage.say(stage.anya, "/hand")

    entries = listed.text.split("\n\n")[1:]
    assert [("Ваш ход" in entry, "Вера" in entry) for entry in entries] == [
        (True, True),
        (True, False),
        (False, False),
    ]
    left = [int(at) - stage.wall() for at in re.findall(r'unix="(\d+)"', listed.html)]
    assert left == pytest.approx([DAY, 3 * DAY, HOUR], abs=30)


@pytest.mark.parametrize(("words", "seconds"), [("30 секунд", 30), ("3 дня", 3 * DAY)])
async def test_both_tables_show_the_deadline_and_it_holds(stage, words, seconds):
    await stage.begin(words)
    await quick.both_pass(stage)
    mover, waiting = stage.anya, stage.boris

    for user in mover, waiting:
        assert int(re.search(r'unix="(\d+)"', stage.table(user).html)[1]) == pytest.approx(
            stage.wall() + seconds, abs=5
        )
    await stage.advance(seconds - 10)
    assert not waiting.chat.find_button("Забрать")
    await stage.advance(11)
    assert waiting.chat.find_button("Забрать")


async def test_a_turn_in_a_buried_match_comes_into_sight(stage):
    await stage.begin("", stage.boris, stage.anya)
    await stage.begin("", stage.vera, stage.anya)

    await stage.press(stage.boris, "Пас")

    assert stage.anya.chat.last is table_with(stage.anya, "Борис")
    assert stage.anya.chat.last.text.startswith("Ваш ход")
    assert len(players.tables(stage.anya)) == 2


async def is_uncounted(stage):
    top = await quick.command(stage, stage.vera, "/top", stage.group)
    return (await stage.record()).winner is None and "ни у кого нет" in top.text


async def test_players_can_agree_to_call_a_match_off(stage):
    await stage.begin()
    await stage.get_going()
    await stage.press(stage.boris, "Ещё")
    propose = stage.table(stage.boris).button("Предложить отмену")
    for _ in range(2):
        assert not (await stage.press(stage.boris, propose)).text
    assert stage.anya.chat.sounds[-1].text.startswith("🤝 Борис предлагает отменить матч")
    agree = stage.table(stage.anya).button("Согласиться")
    assert "устарела" in (await stage.press(stage.boris, agree)).text
    assert "не играете" in (await stage.press(stage.vera, agree)).text

    await stage.press(stage.anya, agree)

    for chat in stage.group, stage.anya.chat, stage.boris.chat:
        assert "отменён по взаимному согласию" in chat.last.text
    assert await is_uncounted(stage)


@pytest.mark.parametrize("refusal", ["Играть дальше", "Пас"])
async def test_a_proposal_is_declined_by_a_button_or_a_move_and_not_repeated_in_that_round(stage, refusal):
    await stage.begin()
    await stage.press(stage.boris, "Ещё")
    await stage.press(stage.boris, "Предложить отмену")
    agree = stage.table(stage.anya).button("Согласиться")

    await stage.press(stage.anya, refusal)

    assert "🤝" not in stage.table(stage.anya).text + stage.table(stage.boris).text
    assert "устарела" in (await stage.press(stage.anya, agree)).text
    assert "хочет доиграть" in (await stage.press(stage.boris, "Предложить отмену")).text
    assert (await stage.record()).is_playing


@pytest.mark.parametrize("moves", [0, 1])
async def test_a_resignation_before_both_have_moved_has_no_result(stage, moves):
    await stage.begin()
    if moves:
        await stage.press(stage.anya, "Пас")

    question = await stage.say(stage.boris, "/resign")
    assert "результата не будет" in question.text
    await stage.press(stage.boris, "Да", question)

    assert "Борис выходит до начала игры" in stage.group.last.text
    assert await is_uncounted(stage)


async def test_a_rematch_that_is_accepted_hours_late_wins_nothing_on_the_clock(stage):
    await stage.begin("раунд 2 минуты")
    await deals.close_round(stage, stage.anya)
    await stage.press(stage.anya, "Реванш")
    await stage.advance(5 * HOUR)
    await stage.press(stage.boris, "Реванш", stage.boris.chat.find("выигрывает матч"))

    await stage.advance(2 * MINUTE + 1)

    assert "Аня не делает первого хода" in stage.group.last.text
    assert not stage.boris.chat.find_button("Забрать")
    [row] = await stage.app.store.of(Standings).read(keys.user(stage.boris.id), ["people"])
    assert (row.matches, row.wins) == (1, 0)


async def test_a_reaction_is_one_silent_edit_at_a_limited_rate_and_lasts_a_turn(stage):
    await stage.begin()
    table, heard = stage.table(stage.anya), len(stage.anya.chat.sounds)
    await stage.press(stage.boris, "Ещё")
    edits = table.edits

    for _ in range(2):
        assert "увидит" in (await stage.press(stage.boris, "👍")).text
    assert "раз в 15 секунд" in (await stage.press(stage.boris, "🤔")).text
    assert "Борис: 👍" in table.text
    assert (table.edits, len(stage.anya.chat.sounds)) == (edits + 1, heard)

    await stage.advance(REACTION_SECONDS)
    await stage.press(stage.boris, "🤔")
    assert "Борис: 🤔" in table.text
    await stage.press(stage.anya, "Пас")
    assert "💬" not in stage.table(stage.anya).text


async def test_a_list_of_matches_names_their_chats_only_if_they_differ(stage):
    yard = stage.telegram.group("Двор", stage.anya, stage.boris)
    await stage.begin()
    for where, titles in (stage.group, set()), (yard, {"Клуб", "Двор"}):
        await stage.begin(where=where)
        for command in "/hand", "/resign":
            listed = await stage.say(stage.anya, command)
            assert set(re.findall("Клуб|Двор", " ".join([listed.text, *listed.labels]))) == titles
