"""A player of a tournament who has no table is told why, once and silently."""

import pytest

from tests.support import cups, quick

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
