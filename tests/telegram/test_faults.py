"""Telegram, or the way to it, misbehaves."""

import pytest

from bot.features.match.chat.screens import reveal
from bot.features.match.service.matches import DOUBLE_TAP_SECONDS
from bot.local_telegram import TRANSIENT, Fault
from bot.storage import keys
from tests.support.game import deals, players
from tests.support.waiting import until

REVEAL = "27 − 8 = 19"


@pytest.fixture
async def table(stage):
    """Аня's, on which she can take the upcard and then knock."""
    stage.rig(*deals.KNOCK)
    await stage.begin()
    return stage.table(stage.anya)


def chats(stage):
    return stage.anya.chat, stage.boris.chat, stage.group


@pytest.mark.parametrize("fault", TRANSIENT, ids=lambda fault: fault.name)
async def test_each_kind_of_call_fails_once_in_each_chat(stage, table, fault):
    faults = stage.telegram.faults
    switches = [faults.add(fault, method="getUpdates", seconds=0.05)]
    switches += (
        faults.add(fault, method=method, chat=stage.anya.chat, seconds=0.05)
        for method in ("answerCallbackQuery", "editMessageText", "deleteMessage")
    )
    switches += (
        faults.add(fault, method=method, chat=chat, seconds=0.05)
        for method, chat in [
            *(("sendPhoto", chat) for chat in chats(stage)),
            ("sendMessage", stage.boris.chat),
        ]
    )

    await deals.close_round(stage, stage.anya)

    assert all(switch.hits for switch in switches)
    assert all(chat.find(REVEAL) for chat in chats(stage))
    assert table.deleted
    for user in stage.anya, stage.boris:
        assert "Раунд 2 · Аня 19 : 0 Борис" in user.chat.last.text


async def test_a_call_that_hangs_is_given_up_and_delays_no_other_chat(stage, monkeypatch):
    stage.rig(*deals.KNOCK)
    await stage.begin()
    await stage.press(stage.anya, "Взять")
    await stage.stop()
    monkeypatch.setattr("bot.telegram.api.TIMEOUT_SECONDS", 1)  # a send gets four: longer than a lease
    await stage.start()
    stage.telegram.faults.add(Fault.HANG_BEFORE, method="sendPhoto", chat=stage.group, seconds=600)

    await stage.anya.press("Нок")

    await stage.boris.chat.wait_for("Раунд 2")
    await stage.settle()
    assert stage.group.transcript().count(REVEAL) == 1
    assert stage.group.last.id > stage.boris.chat.last.id


async def test_a_table_that_a_late_edit_spoils_is_put_right_by_a_press_on_it(stage, table):
    old = table.content
    await stage.press(stage.anya, "Взять")
    table.content = old
    await stage.advance(DOUBLE_TAP_SECONDS)

    assert "устарела" in (await stage.press(stage.anya, "Взять")).text

    assert table.find_button("Нок")


async def test_a_flooded_chat_waits_as_told_and_delays_no_other(stage, table):
    await stage.begin(challenger=stage.vera, opponent=stage.boris)
    flood = stage.telegram.faults.flood(stage.group, 600)

    for user in stage.anya, stage.vera:
        await user.press("Взять")
        await user.press("Нок")
        await user.chat.wait_for("Раунд 2")
        await until(lambda: flood.hits and stage.app.worker.is_idle)
    assert flood.hits == 1
    assert not stage.group.find(REVEAL)

    flood.off()
    stage.skipped += 600
    await stage.settle()
    assert stage.group.transcript().count(REVEAL) == 2


async def test_a_move_missed_during_a_flood_is_shown_after_it(stage, table):
    flood, edits = stage.telegram.faults.flood(stage.boris.chat, 30), stage.table(stage.boris).edits
    await stage.anya.press("Взять")
    await stage.anya.press(players.label(players.cards_in("Д♣")[0]))
    await until(lambda: flood.hits and stage.app.worker.is_idle)

    flood.off()
    stage.skipped += 31
    await stage.settle()

    assert stage.table(stage.boris).edits == edits + 1
    assert stage.table(stage.boris).find_button("Взять Д♣️")


async def test_a_press_that_is_answered_too_late_still_counts(stage, table):
    stage.telegram.faults.add(Fault.LATE_ANSWER, share=1)

    await deals.close_round(stage, stage.anya)

    assert stage.group.find(REVEAL)
    assert stage.telegram.counts["answerCallbackQuery"] == 3


async def test_every_update_comes_twice(stage):
    repeats = stage.telegram.faults.add(Fault.DUPLICATE_UPDATE, share=1)
    stage.rig(*deals.KNOCK)
    stage.anya.start()

    await stage.begin()
    await deals.close_round(stage, stage.anya)
    await stage.say(stage.anya, "/score")

    assert repeats.hits >= 6
    assert len(await stage.app.services.match_records.live(keys.user(stage.anya.id))) == 1
    assert [message.text.count(REVEAL) for message in stage.group.bot_messages] == [0, 0, 1]
    assert stage.anya.chat.messages[-2].text == "/score"
    assert (await stage.record()).moves == ""


async def test_an_idle_bot_polls_with_no_offset(stage):
    """After a silent week ids may start again lower, and an old offset would confirm them unread."""
    polls, calls = stage.telegram.counts["getUpdates"], stage.telegram.calls
    stage.telegram.faults.add(Fault.SERVER_ERROR, method="getUpdates")  # the next poll is short, and empty
    await stage.say(stage.anya, "/start")

    await stage.telegram.until(
        lambda: (
            stage.telegram.counts["getUpdates"] > polls + 2
            and "offset" not in [call for call in calls if call.method == "getUpdates"][-1].params
        )
    )


@pytest.mark.logs_errors
@pytest.mark.parametrize(
    "draw", [lambda *_, **__: 1 / 0, lambda *_, **__: b"no picture"], ids=["draw", "send"]
)
async def test_a_picture_that_fails_leaves_the_text(stage, table, monkeypatch, draw):
    monkeypatch.setattr(reveal, "draw_reveal", draw)

    await deals.close_round(stage, stage.anya)

    assert [chat.find(REVEAL).photo for chat in chats(stage)] == [None] * 3


@pytest.mark.logs_errors
async def test_a_reveal_that_telegram_refuses_keeps_no_one_from_their_table(stage, table, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(reveal.results, "sums", lambda *_: "<broken>")
        await deals.close_round(stage, stage.anya)
    assert "Раунд 2" in stage.table(stage.boris).text

    await stage.press(stage.boris, "Пас")

    assert stage.boris.chat.find(REVEAL)


async def test_a_reply_that_keeps_failing_is_dropped_and_holds_up_nothing(stage, table):
    stage.telegram.faults.add(Fault.SERVER_ERROR, method="sendMessage", chat=stage.vera.chat, share=1)
    stage.vera.say("/help")

    await deals.close_round(stage, stage.anya)

    assert stage.group.find(REVEAL)
    assert not stage.vera.chat.bot_messages
