"""Preferences that are saved through the Mini App."""

import json

import pytest


@pytest.fixture
def has_app():
    return True


async def test_a_language_set_through_the_app_translates_the_command_menu(stage, visit):
    await visit(stage.anya).post("prefs", language="en")
    await stage.settle()

    calls = [call.params for call in stage.telegram.calls if call.method == "setMyCommands"]
    menus = [(json.loads(call["scope"]), json.loads(call["commands"])) for call in calls]
    [own] = [commands for scope, commands in menus if scope == {"type": "chat", "chat_id": stage.anya.id}]
    assert {"command": "hand", "description": "My cards"} in own


async def test_each_switch_is_kept_until_it_is_changed_itself(stage, visit):
    anya, switches = visit(stage.anya), ("two_taps", "soundless", "muted")
    await anya.post("prefs", **dict.fromkeys(switches, True))
    saved = await anya.post("prefs", soundless=False, order="suit")

    assert [saved[name] for name in (*switches, "order")] == [True, False, True, "suit"]
    assert (await anya.ask("POST", "prefs", {"muted": "no"}))[0] == 400
    assert await anya.get("prefs") == saved
