"""Game time under a wall clock that is set back."""

from bot.storage.clock import Clock


async def test_game_time_never_goes_back_with_the_wall_clock(redis):
    wall = 1000
    clock = Clock(redis, lambda: wall)
    await clock.beat()
    wall = 1005
    assert clock.now() == 1005

    wall = 400
    assert clock.now() == 1005
    await clock.beat()
    wall = 402
    assert clock.now() == 1007
