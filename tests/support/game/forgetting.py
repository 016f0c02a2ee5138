"""/forget, and what is left of a person after it."""

import json

from tests.support.game.quick import wind_up
from tests.support.snapshot import dump


def traces_in(text, user):
    marks = str(user.id), user.first_name, user.last_name, user.username
    return [mark for mark in marks if mark.lower() in text.lower()]


async def traces(stage, user):
    """The keys whose name or value gives the person away."""
    stored = await dump(stage.app.store.redis)
    return [
        key for key, entry in stored.items() if traces_in(key + json.dumps(entry, ensure_ascii=False), user)
    ]


async def forget(stage, user):
    await stage.press(user, "Да", await stage.say(user, "/forget"))
    await wind_up(stage)
