"""The data and the chats that each released format left behind."""

import json
import time
from types import SimpleNamespace

import pytest

from bot.durations import DAY
from tests.support import TESTS, snapshot

FIXTURES = sorted((TESTS / "fixtures").glob("format-*.json"))


@pytest.fixture(params=FIXTURES, ids=lambda path: path.stem)
async def old(request, stage, redis):
    """Today's bot, started a month after the dump on that Redis, among those chats."""
    fixture = json.loads(request.param.read_text(encoding="utf-8"))
    await stage.stop()
    await redis.flushall()
    await snapshot.restore(redis, fixture["redis"])
    people = {
        name: snapshot.restore_person(stage.telegram, name, one) for name, one in fixture["people"].items()
    }
    groups = {}
    for name in fixture.keys() & {"group", "league"}:
        groups[name] = stage.telegram.group("Клуб", *people.values(), supergroup=True, with_bot=False)
        groups[name].statuses[stage.telegram.bot] = "member"
        snapshot.restore_chat(groups[name], fixture[name])
    stage.skipped = fixture["time"] + 30 * DAY - time.time()
    await stage.start()
    await stage.settle()
    return SimpleNamespace(people=people, stored=fixture["redis"], **groups)
