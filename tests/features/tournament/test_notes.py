"""A player of a tournament who has no table is told why, once and silently."""

import random

import pytest

from bot.features.tournament.chat.private_news import occasion
from bot.features.tournament.rules import entries
from bot.features.tournament.rules.games import System
from tests.support.game import cups, quick

pytestmark = pytest.mark.usefixtures("no_reveals")
no_reveals = cups.no_reveals


async def test_a_bye_a_wait_a_defeat_and_the_podium_are_told(stage):
    anya, boris, vera, fourth, fifth = users = await cups.begin(stage, 5, "вылет")
    assert "Вам засчитана победа без игры.\nКогда доиграют остальные" in anya.chat.last.text

    await cups.play_tour(stage)
    assert "Вы выбываете из турнира" in fifth.chat.last.text
    await quick.go_gin(stage, anya)
    assert anya.chat.last.text.startswith("🏟 Турнир, полуфинал\nКогда доиграют остальные")
    assert boris.chat.last is stage.table(boris)

    await cups.play_out(stage)
    for user in users:
        assert user.chat.last.text.startswith("🏆 Аня выигрывает турнир!")
        notes = [message for message in user.chat.bot_messages if message.find_button("Сетка")]
        assert len({note.text for note in notes}) == len(notes)
        assert all(note.silent for note in notes)
    assert [bool(user.chat.find("выбываете")) for user in (boris, vera, fourth)] == [False, True, True]
    await stage.press(fifth, "Сетка")
    assert "Турнир, финал" in fifth.chat.last.text


def test_a_losing_semi_finalist_is_told_even_if_the_final_has_begun_by_then():
    semi_finals = cups.paired(entries.start(cups.signed_up(4, System.KNOCKOUT), {}))
    final = cups.paired(cups.decided(semi_finals, random.Random(0)))

    assert [occasion(final, seed) for seed in range(4)].count("out") == 2


async def test_a_note_waits_while_its_player_chooses_a_discard_in_another_match(stage):
    post = await cups.sign_up(stage, cups.cast(stage, 3))
    await stage.begin()
    await stage.press(stage.anya, "Взять")

    await stage.press(stage.anya, "Начать", post)

    assert stage.anya.chat.last is stage.table(stage.anya)
    await stage.press(stage.anya, "2♣️")
    await stage.press(stage.anya, "Да, сбросить")
    await stage.advance(3)
    assert "Турнир" in stage.anya.chat.last.text
