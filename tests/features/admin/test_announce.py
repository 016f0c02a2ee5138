"""/announce tells each player once, and gets in no one's way."""

import pytest

from bot.features.admin.service.broadcasts import DRAFT_SECONDS, LONGEST
from bot.local_telegram import Fault
from tests.support.game import quick
from tests.support.game.forgetting import forget
from tests.support.operating import olga  # noqa: F401

# ruff: noqa: F811

TEXT = "...<b>Перерыв</b> & чай\nв полдень"


def told(user):
    return [message for message in user.chat.bot_messages if message.text == f"📢 {TEXT}"]


@pytest.fixture
async def question(stage, olga):
    """Аня plays Борис and Вера, and the operator is asked to confirm."""
    stage.rig(**quick.GIN_IN_ONE)
    await stage.begin(opponent=stage.vera)
    await stage.begin()
    return await stage.say(olga, f"/announce {TEXT}")


async def test_each_player_is_told_once_silently_and_not_in_mid_turn(stage, olga, question):
    assert len(told(olga)) == 1
    await stage.press(stage.anya, "Взять", stage.table(stage.anya))
    stage.vera.block()
    yes = question.buttons[0]
    olga.tap(yes)
    await stage.press(olga, yes)
    assert [len(told(user)) for user in (stage.anya, stage.boris)] == [0, 1]
    assert [button.label for button in question.buttons] == ["🔄 Обновить", "⏹ Остановить"]

    await stage.stop()
    await stage.start()
    await stage.advance(2 * 60)
    await stage.press(olga, yes)
    for user in stage.anya, stage.boris:
        [message] = told(user)
        assert message not in user.chat.sounds
    assert olga.chat.last.text.endswith("Получили: 2\nНе удалось доставить: 1")
    assert len(await stage.app.store.redis.keys("*broadcast*")) == 1


async def test_it_can_be_stopped_and_a_flooded_chat_holds_up_no_other(stage, olga, question):
    stage.telegram.faults.flood(stage.anya.chat, 30)
    await stage.press(olga, "Да", question)
    await stage.press(olga, "Остановить", await stage.say(olga, "/admin"))
    stage.telegram.faults.clear()
    await stage.advance(31)
    assert [len(told(user)) for user in (stage.anya, stage.boris, stage.vera)] == [0, 1, 1]
    assert "остановлена" in olga.chat.last.text
    assert "Получили: 2" in olga.chat.last.text


async def test_it_skips_the_forgotten_and_gives_up_on_a_chat_that_keeps_failing(stage, olga, question):
    await stage.press(stage.anya, "Взять", stage.table(stage.anya))
    stage.telegram.faults.add(Fault.DROP_AFTER, method="sendMessage", chat=stage.vera.chat, times=5)
    await stage.press(olga, "Да", question)
    await stage.advance(2)
    stage.telegram.faults.clear()
    await forget(stage, stage.anya)
    assert [len(told(user)) for user in (stage.anya, stage.boris, stage.vera)] == [0, 1, 2]
    assert olga.chat.last.text.endswith("Получили: 1\nНе удалось доставить: 1")


async def test_nothing_goes_out_without_a_text_and_a_timely_yes(stage, olga, question):
    for text, reason in ("", "после команды"), ("\u2800", "после команды"), ("😀" * 1501, str(LONGEST)):
        refusal = await stage.say(olga, f"/announce {text}")
        assert reason in refusal.text
        assert not refusal.buttons
    yes = question.buttons[0]
    await stage.press(olga, "Отмена", question)
    await stage.press(olga, yes)
    late = await stage.say(olga, f"/announce {TEXT}")
    await stage.advance(DRAFT_SECONDS)
    assert "больше часа" in (await stage.press(olga, "Да", late)).text
    assert not told(stage.boris)
