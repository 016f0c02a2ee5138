"""The chat's ways to an onlooker's table. The ticket goes only to the match's own group."""

from dataclasses import replace
from datetime import UTC

import pytest

from bot.features.match.chat.screens.table import table
from bot.features.match.rules.view import view
from bot.locale import Locale
from tests.support.game import quick
from tests.support.game.cups import no_reveals  # noqa: F401

pytestmark = pytest.mark.usefixtures("no_reveals")


@pytest.fixture
def has_app():
    return True


def ways(ticket, *messages):
    """The labels of the buttons that hold the ticket."""
    buttons = (button for message in messages for button in message.buttons)
    return [one.label for one in buttons if ticket in (one.url or one.web_app or "")]


async def test_a_group_is_offered_its_match_and_then_the_replay_and_no_other_chat_is(stage):
    stage.rig(**quick.GIN_IN_ONE)
    heading = await stage.begin("раунд")
    ticket = (await stage.record()).ticket
    assert ways(ticket, heading) == ["👀 Смотреть"]

    stage.vera.follow(next(one.url for one in heading.buttons if "Смотреть" in one.label))
    await stage.settle()
    door = stage.vera.chat.last
    assert "Аня 0 : 0 Борис" in door.text
    assert [one.web_app for one in door.buttons] == [f"{stage.settings['web_app_url']}?page=watch/{ticket}"]
    wrong = await stage.say(stage.vera, f"/start w_{ticket[:16]}{'a' * 16}")
    assert "По этой ссылке матча нет" in wrong.text
    assert not wrong.buttons

    await quick.go_gin(stage, stage.anya)
    assert ways(ticket, heading, stage.group.last) == ["🎞 Пересмотреть"]
    assert ways(ticket, await quick.command(stage, stage.vera, "/history", stage.group)) == ["🎞 1"]
    await stage.press(stage.anya, "№ 1", await stage.say(stage.anya, "/history"))
    assert not ways(ticket, *stage.anya.chat.messages, *stage.boris.chat.messages)


async def test_a_table_counts_its_onlookers_and_is_not_edited_for_them(stage):
    await stage.begin()
    t, match = Locale("ru", "bot", UTC), view(await stage.record(), 0)
    alone, watched = table(t, match), table(t, replace(match, onlookers=3))

    assert "👀" not in alone.text
    assert "до 100 · 👀 3" in watched.text
    assert watched.fingerprint == alone.fingerprint
    assert table(t, replace(match, onlookers=3, menu=True)).fingerprint != alone.fingerprint
