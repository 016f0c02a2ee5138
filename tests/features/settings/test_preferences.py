"""/settings: the order of loose cards, and a group's choice of results only."""

from bot.features.people.store.people import People


def ticks(menu):
    return [button.label.removeprefix("✓ ") for button in menu.buttons if button.label.startswith("✓")]


async def test_loose_cards_have_three_orders(stage):
    menu = await stage.say(stage.anya, "/settings")
    assert "По парам" in ticks(menu)

    for value, label, flags in (
        ("0", "По рангу", (True, False)),
        ("1", "По мастям", (False, True)),
        ("2", "По парам", (False, False)),
    ):
        await stage.press(stage.anya, menu.forge(f"set:by_suit:{value}"))
        prefs = (await stage.app.store.of(People).profile(stage.anya.id)).prefs
        assert (prefs.by_rank, prefs.by_suit) == flags
        assert [tick for tick in ticks(menu) if tick.startswith("По ")] == [label]
    assert "устарела" in (await stage.press(stage.anya, menu.forge("set:by_suit:3"))).text


async def test_only_an_admin_chooses_results_only(stage):
    menu = await stage.say(stage.anya, "/settings", stage.group)

    for user, label, stored in (
        (stage.boris, "Только итоги", False),
        (stage.anya, "Только итоги", True),
        (stage.anya, "Каждый раунд", False),
    ):
        await stage.press(user, label, menu)
        assert (await stage.app.store.of(People).club(stage.group.id)).profile.prefs.results_only is stored
        assert ticks(menu)[-1] == ("Только итоги" if stored else "Каждый раунд")


async def test_whoever_telegram_doesnt_show_as_an_admin_is_told_about_anonymity(stage):
    menu = await stage.say(stage.boris, "/settings", stage.group, anonymously=True)

    refusal = await stage.press(stage.boris, "Только итоги", menu)
    assert refusal.alert
    assert refusal.text.endswith("отключите анонимность на минуту.")
