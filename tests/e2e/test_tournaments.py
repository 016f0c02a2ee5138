"""Tournaments as a group sees them, from the sign-up to the podium."""

from tests.support import cups


async def test_a_league_goes_from_the_sign_up_to_the_podium(stage):
    await cups.begin(stage, 3)
    await cups.play_out(stage)

    assert stage.group.last.text.startswith("🏆 Аня выигрывает турнир!\n🥈 Борис\n🥉 Вера")
