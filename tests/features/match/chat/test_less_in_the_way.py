"""Screens say what differs and which match they mean, and lead the shortest way to the cards."""

from dataclasses import replace
from datetime import UTC

import pytest

from bot.features.match.chat.screens import boards, opening, scores
from bot.features.match.rules.view import view
from bot.features.match.words import phrases
from bot.features.terms.words import rules_brief
from bot.game import PRESETS, Rules
from bot.locale import Locale
from tests.support.game import deals, players
from tests.support.game.quick import win
from tests.support.game.records import ID, begun, played_out

T = Locale("ru", "some_bot", UTC, app_url="https://app.invalid/")


@pytest.mark.parametrize(
    ("rules", "words"),
    [
        (Rules(), "Обычные · до 100 очков"),
        (Rules(knock_limit=0, undercut_bonus=0), "Свои · до 100 очков · только джин · андеркат +0"),
        (
            PRESETS["oklahoma"],
            "Оклахома · до 150 очков · порог нока по открытой карте · пики удваивают · "
            "пересдача при двух картах в колоде",
        ),
    ],
)
def test_only_the_rules_that_differ_are_named(rules, words):
    assert rules_brief(T, rules) == words


@pytest.mark.parametrize(("has_main_app", "ways"), [(False, ["start"]), (True, ["startapp", "start"])])
def test_a_group_leads_to_the_cards_first_and_always_has_a_way_to_the_chat(has_main_app, ways):
    t, match = replace(T, has_main_app=has_main_app), view(begun())
    heading = boards.public_board(t, match, absent=[])

    for screen in heading, opening.mention_challenger(t, match), opening.where_cards_are(t, [match]):
        assert [one["url"] for one in screen.keyboard[0]] == [
            f"https://t.me/some_bot?{way}=m_{ID}" for way in ways
        ]
    assert heading.keyboard[-1][-1] == {"text": "🔒 Честная раздача", "copy_text": {"text": match.seal}}


def test_a_score_sheet_keeps_its_key_behind_a_button():
    match = view(played_out())

    screens = scores.full_sheet(T, match)

    assert not any("gin-rummy-bot" in screen.text for screen in screens)
    assert match.key in screens[-1].keyboard[0][0]["copy_text"]["text"]


async def test_a_rematch_says_which_match_it_follows(stage):
    await win(stage)
    mark = phrases.mark(await stage.record())

    await stage.press(stage.boris, stage.boris.chat.find_button("Реванш"))

    for chat in stage.group, stage.anya.chat, stage.boris.chat:
        assert f"\nЗа матч {mark} Аня 80 : 0 Борис\n" in chat.last.text


async def test_a_table_that_is_sent_anew_has_its_menu_folded_unless_a_finger_may_be_on_it(stage):
    stage.rig(*deals.KNOCK)
    await stage.begin()
    anya, boris = stage.anya, stage.boris

    async def is_open_after(event):
        await stage.advance(2)
        await stage.press(anya, "Ещё", old := stage.table(anya))
        assert old.find_button("Сдаться")
        await event
        assert old.deleted
        return bool(stage.table(anya).find_button("Сдаться"))

    assert not await is_open_after(stage.say(anya, "/hand"))
    assert not await is_open_after(stage.advance(60))  # the nudge
    await deals.close_round(stage, anya)
    assert not await is_open_after(deals.close_round(stage, boris))
    await stage.press(boris, "Ещё")
    assert await is_open_after(stage.press(boris, "Предложить отмену"))
    assert players.moves_on(stage.table(anya))
