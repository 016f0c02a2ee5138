"""A group's time zone and its season's podium, and changes that come at once."""

import asyncio
from dataclasses import replace

import pytest

from bot.features.people.rules.zones import zone_from
from bot.features.people.store.people import People
from bot.storage import keys
from tests.support.game.quick import command


@pytest.mark.parametrize(
    ("zone", "texts"),
    [
        ("Europe/Berlin", "Берлин|berlin|Europe/Berlin| EUROPE/BERLIN "),
        ("America/New_York", "Нью-Йорк|нью йорк|New York"),
        ("Europe/Moscow", "мск|Москва|Питер"),
        ("Etc/GMT-5", "UTC+5|gmt +05:00|мск+2|МСК + 2"),
        ("Etc/GMT+3", "UTC-3|utc−3"),
        ("Asia/Kolkata", "UTC+5:30"),
        ("UTC", "utc|мск-3"),
        ("None", "Хогвартс|UTC+40|UTC-5:30|Europe|../etc/passwd|"),
    ],
)
def test_a_typed_zone(zone, texts):
    for text in texts.split("|"):
        assert str(zone_from(text)) == zone, text


async def test_an_admin_sets_the_zone_and_the_podium(stage):
    people = stage.app.store.of(People)

    async def stored():
        profile = (await people.club(stage.group.id)).profile
        return profile.zone, profile.season_post

    menu = await command(stage, stage.boris, "/settings", stage.group)
    await stage.press(stage.boris, "Итоги сезона", menu)
    await command(stage, stage.boris, "/settings Берлин", stage.group)
    assert "не знаю" in (await command(stage, stage.anya, "/settings Хогвартс", stage.group)).text
    assert await stored() == (None, True)

    for label in "Итоги сезона", "Часовой пояс":
        await stage.press(stage.anya, label, menu)
    await stage.press(stage.anya, next(button for button in menu.buttons if button.label.endswith("Омск")))
    assert "Омск, UTC+6" in menu.text
    assert await stored() == ("Asia/Omsk", False)

    answer = await command(stage, stage.anya, "/settings мск+2", stage.group)
    assert "UTC+5" in answer.text
    assert await stored() == ("Etc/GMT-5", False)

    await people.change(keys.club(stage.group.id), lambda profile: replace(profile, zone="Mars/Olympus"))
    await stage.press(stage.anya, menu.forge("setchat:zones:"))
    assert "Москва, UTC+3" in menu.text


async def test_changes_that_come_at_once_all_hold(stage):
    people = stage.app.store.of(People)
    names = "muted", "two_taps", "soundless"

    def turning_on(name):
        return lambda profile: replace(profile, prefs=replace(profile.prefs, **{name: True}))

    await asyncio.gather(*(people.change(keys.user(stage.anya.id), turning_on(name)) for name in names))
    prefs = (await people.profile(stage.anya.id)).prefs
    assert [getattr(prefs, name) for name in names] == [True] * 3
