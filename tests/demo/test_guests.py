"""The demo's guests, with no page."""

from bot.demo.guests import Guests


async def test_a_swiss_that_has_begun_gets_one_late_guest(stage, monkeypatch):
    monkeypatch.setattr("bot.demo.guests.THINKING_SECONDS", 60)
    guests = Guests(stage.telegram, stage.group)
    await stage.say(stage.anya, "/tournament через 2 минуты", stage.group)
    for _ in range(3):
        await guests.invite()
    await stage.advance(121)
    await guests.invite()
    await stage.advance(10)
    await guests.aclose()

    assert "Матвей" in stage.group.find("Турнир, тур 1 из 5").text
    assert "Нина" not in stage.group.transcript()
