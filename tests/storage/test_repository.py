"""A change begins from the record that this process last saw, which may be out of date."""

from dataclasses import dataclass, replace

import pytest

from bot.storage import keys
from bot.storage.codec import Codec
from bot.storage.repository import Repository, Schema


@dataclass(frozen=True)
class Note:
    id: str = "one"
    rev: int = 0
    text: str = ""


def append(more):
    return lambda note: replace(note, text=note.text + more)


@pytest.fixture
async def replicas(store):
    """The first has written "a"."""
    here, there = (Repository(store, Schema("note", Codec(Note))) for _ in range(2))
    await here.change("one", append("a"), draft=Note())
    return here, there


async def test_a_change_of_ones_own_last_commit_reads_nothing(replicas, monkeypatch):
    here, _ = replicas
    monkeypatch.setattr(here, "load", None)

    assert (await here.change("one", append("b"))).text == "ab"


async def test_another_replicas_commit_is_built_on(replicas):
    here, there = replicas
    await there.change("one", append("b"))

    assert (await here.change("one", append("c"))).text == "abc"


@pytest.mark.parametrize("refuses", [False, True])
async def test_no_change_or_a_refusal_is_decided_on_what_is_stored(replicas, refuses):
    here, there = replicas
    await there.change("one", append("b"))

    def after_b(note):
        if refuses and note.text == "a":
            raise ValueError
        return note if note.text == "a" else append("c")(note)

    assert (await here.change("one", after_b)).text == "abc"


async def test_a_revision_that_was_lost_and_written_again_is_not_taken_for_the_first(replicas, redis):
    here, there = replicas
    await redis.delete(keys.key("note:one"))
    await there.change("one", append("x"), draft=Note())

    assert (await here.change("one", append("c"))).text == "xc"


async def test_a_deleted_record_does_not_come_back(replicas, store):
    here, _ = replicas
    await store.queue.bury("note:one", marker_seconds=60)

    assert await here.change("one", append("b")) is None
