"""Scripted play against a bot in another process, which a test can't ask whether it has settled."""

from tests.support.game import players


async def play(users, pressed, until):
    """A table may be redrawn late or sent anew, so a move that is in `pressed` is not made again."""

    def next_move():
        offered = ((user, players.next_press(user)) for user in users)
        return next(
            ((user, button) for user, button in offered if button and button.data not in pressed), None
        )

    while True:
        await users[0].world.until(lambda: until() or next_move())
        if until():
            return
        user, button = next_move()
        pressed.add(button.data)
        assert not (await user.press(button)).text
