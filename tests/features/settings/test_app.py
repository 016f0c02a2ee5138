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
