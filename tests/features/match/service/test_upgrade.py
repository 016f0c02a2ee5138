"""A match that an earlier version left in mid-turn: its buttons and its clock."""

from bot.durations import DAY, HOUR, MINUTE
from bot.features.match.rules.outline import Ending
from bot.features.match.store.records import Records
from tests.support.game import players
from tests.support.game.released import old  # noqa: F401


def in_mid_turn(chats):
    """The one who is asked to confirm a discard, that button, and their opponent."""
    mover, other = sorted((chats.people["Глеб"], chats.people["Дина"]), key=lambda one: not confirmation(one))
    return mover, confirmation(mover), other


def confirmation(user):
    return user.chat.find_button("Да, сбросить")


async def test_its_old_button_plays_the_move_with_no_redraw_before(stage, old):  # noqa: F811
    mover, button, other = in_mid_turn(old)
    number = (await stage.record(mover)).number

    assert not (await stage.press(mover, button)).text

    assert (await stage.record(mover)).number == number + 1
    assert players.next_press(other)


async def test_its_clock_runs_out_on_time(stage, old):  # noqa: F811
    mover, _, other = in_mid_turn(old)
    record = await stage.record(mover)

    await stage.advance(DAY - HOUR)
    assert not other.chat.find_button("Забрать победу")
    await stage.advance(HOUR + MINUTE)
    await stage.press(other, stage.table(other).button("Забрать победу"))

    assert record.can_be_lost
    assert (await stage.app.store.of(Records).load(record.id)).ending is Ending.TIMED_OUT
