"""The bot's descriptions, avatar and username, which its operator can change in BotFather."""

from bot.telegram import menu_button
from bot.telegram.inbound import own_name
from tests.support.pages import app_settings
from tests.support.waiting import until

RELEASED = {
    "ru": "Джин-рамми на двоих: играйте с другом в любом чате или с компьютером. "
    "Бот сдаёт карты и ведёт счёт.",
    "en": "Gin rummy for two: play a friend in any chat, or the computer. The bot deals and keeps the score.",
}


async def restart(stage, **settings):
    await stage.stop()
    await stage.start(**settings)
    await stage.settle()


async def test_a_start_fills_in_what_is_missing_and_keeps_what_the_operator_wrote(stage):
    profile = stage.telegram.profile
    assert profile.descriptions == profile.short_descriptions == {"": RELEASED["ru"]}
    [avatar] = profile.avatars
    assert (avatar.width, avatar.height) == (640, 640)

    profile.descriptions[""] = "Бот нашего клуба"
    await restart(stage, default_language="en")
    assert (profile.descriptions[""], profile.short_descriptions[""]) == ("Бот нашего клуба", RELEASED["en"])

    profile.descriptions[""], profile.short_descriptions[""] = RELEASED["en"], "Клуб"
    await restart(stage)
    assert (profile.descriptions[""], profile.short_descriptions[""]) == (RELEASED["ru"], "Клуб")
    assert profile.avatars == [avatar]


async def test_a_command_to_a_new_username_is_heard_and_the_links_follow(stage):
    stage.telegram.rename_bot("NewName_bot")

    challenge = await stage.say(stage.anya, "/play@newname_bot", stage.group)
    answer = await stage.press(stage.boris, "Принять", challenge)

    assert answer.url.startswith("https://t.me/NewName_bot?start=")
    assert not await stage.say(stage.vera, "/help@gin_rummy_demo_bot")


async def test_commands_for_other_bots_cost_one_question_in_a_while(stage):
    before = stage.telegram.counts["getMe"]
    for asked in 1, 2:
        for number in range(5):
            assert not await stage.say(stage.anya, f"/help@other{number}_bot")
        assert stage.telegram.counts["getMe"] - before == asked
        await stage.advance(own_name.SOONEST_SECONDS)


async def test_links_follow_a_new_username_that_no_command_has_named(stage, monkeypatch, caplog):
    caplog.set_level("INFO", own_name.__name__)
    monkeypatch.setattr(own_name, "ROUTINE_SECONDS", 0.01)
    stage.telegram.rename_bot("first_bot")
    await restart(stage)

    stage.telegram.rename_bot("second_bot")
    await stage.advance(own_name.SOONEST_SECONDS)
    await until(lambda: "now @second_bot" in caplog.text)

    greeting = await stage.say(stage.anya, "/start")
    assert "https://t.me/second_bot?startgroup=play" in [button.url for button in greeting.buttons]


async def test_the_menu_button_follows_the_app_unless_it_is_the_operators(stage):
    buttons, counts = stage.telegram.menu_buttons, stage.telegram.counts
    first, second = app_settings(), app_settings("/moved/")
    assert not counts["setChatMenuButton"]

    await restart(stage, **first)
    assert buttons.of()["text"] == "Играть"
    assert stage.anya.launch_menu().startswith(f"{first['web_app_url']}?")
    await restart(stage, **second, default_language="en")
    assert buttons.of()["text"] == "Play now"
    assert stage.anya.launch_menu().startswith(f"{second['web_app_url']}?")
    renamed = buttons.of() | {"text": "Наш клуб"}
    await restart(stage)
    assert buttons.of() == {"type": "commands"}

    await stage.app.sender.api.call("setChatMenuButton", menu_button=renamed)
    for url in first["web_app_url"], None:
        await menu_button.keep(stage.app.sender.api, "Играть", url)
        assert buttons.of() == renamed


async def test_links_open_the_app_for_as_long_as_it_is_the_main_one(stage):
    stage.telegram.main_app = "https://example.org/gin/"
    await restart(stage, **app_settings())
    locale = stage.app.site.gate.locales.of("en")
    assert locale.way_in("daily").endswith("?startapp=daily")

    stage.telegram.main_app = None
    await stage.say(stage.anya, "/help@other_bot")
    assert locale.way_in("daily").endswith("?start=daily")
