"""Matches that take a few presses, for tests about what surrounds the play."""

import re

from bot.durations import MINUTE
from tests.support.game import players

GIN_IN_ONE = {
    "first": "7c 7d 7h 3s 4s 5s Jd Qd Kd 2c",
    "second": "9c 9h 4c 2h Ah Kc Qs 8d 5d 3h",
    "upcard": "6s",
}
"""Whoever moves first takes the upcard and goes gin, for 55 + 25 points. The challenger starts."""

GIN = re.compile(r"^\W*Джин:")


async def command(stage, user, text, where=None, **how):
    """Send a command that reaches the bot in a group too, and return the reply."""
    name, _, words = text.partition(" ")
    return await stage.say(user, f"{name}@{stage.telegram.username} {words}", where, **how)


async def go_gin(stage, user):
    await stage.press(user, "Взять", stage.table(user))
    await stage.press(user, GIN, stage.table(user))


async def both_pass(stage, *users):
    """The least play after which a match can be lost. The first to move now draws from the stock."""
    for user in users or (stage.anya, stage.boris):
        await stage.press(user, "Пас", stage.table(user))


async def draw_and_discard(stage, user):
    await stage.press(user, "Из колоды", stage.table(user))
    await stage.press(user, re.compile("🆕"), stage.table(user))


async def win(stage, winner=None, loser=None, where=None):
    """A one-round match in a group, and then a minute's rest, so that no one is told to slow down."""
    stage.rig(**GIN_IN_ONE)
    await stage.begin("раунд", winner, loser, where)
    await go_gin(stage, winner or stage.anya)
    await stage.advance(MINUTE)


async def resign(stage, user):
    """Lose the player's latest match, which first takes a move from each side."""
    match = await stage.record(user)
    await stage.get_going(user, *(stage.telegram.users[one.id] for one in match.players if one.id))
    await stage.press(user, "Да", await stage.say(user, "/resign"))


async def by_link(stage, author, friend, words=""):
    """Start a match with no group."""
    invitation = await stage.say(author, f"/play {words}")
    friend.follow(players.invitation_link(invitation))
    await stage.press(friend, "Принять")


async def posted_inline(stage, author, where, words=""):
    found = await author.inline(words, where)
    return author.post(found.results[0], where)


async def wind_up(stage):
    """Let work that waits for other work take its turns."""
    for _ in range(6):
        await stage.advance(1)
