"""The computer's job, with its thinking done in this process."""

from types import SimpleNamespace

import pytest

from bot.ai import LEVELS, strategy
from bot.game import Rules
from bot.match import turns
from bot.match.players import Player
from bot.match.terms import Terms
from bot.service import thinker
from bot.service.computer import Computer
from bot.service.matches import Matches
from bot.store import keys
from bot.store.queue import NOW, JobKind, Task
from tests.support.records import ANYA, ID, begun, played_until


class ThinkingHere(Computer):
    async def think(self, question, *args, **turn):
        return question(*args)


@pytest.fixture
def computer(store):
    return ThinkingHere(Matches(store), store.clock)


@pytest.fixture
def asked(monkeypatch):
    """What the real strategy is given for each move, and what it answers."""
    asked = []

    def watched(level, seed):
        def choose(view, scores):
            move = strategy(level, seed).choose(view, scores)
            asked.append(SimpleNamespace(level=level, view=view, scores=scores, move=move))
            return move

        return SimpleNamespace(choose=choose)

    monkeypatch.setattr(thinker, "strategy", watched)
    return asked


async def computers_turn(store, level="strong"):
    """A stored match in mid-round with unequal scores, and the lease of its computer's job."""
    record = played_until(
        begun(Terms(Rules(target=500), clock=None), players=(ANYA, Player(level=level))),
        lambda record: record.played and len(record.moves) > 3 and record.computer_to_move,
    )
    record = await store.records.commit(record, {JobKind.COMPUTER: NOW})
    return record, await store.queue.claim(Task(keys.match(ID), JobKind.COMPUTER))


@pytest.mark.parametrize("level", LEVELS)
async def test_it_plays_at_the_chosen_level(store, computer, asked, level):
    _, lease = await computers_turn(store, level)
    await computer.run(lease)

    assert [question.level for question in asked] == [level, level]


async def test_it_is_given_its_own_view_and_its_own_score_first(store, computer, asked):
    record, lease = await computers_turn(store)
    persons, computers = record.sheet.scores
    await computer.run(lease)

    assert persons != computers
    assert {question.scores for question in asked} == {(computers, persons)}
    assert asked[0].view == record.round.view(1)


async def test_its_whole_turn_is_one_commit(store, computer, asked):
    before, lease = await computers_turn(store)
    await computer.run(lease)

    after = await store.records.load(ID)
    assert after.round == before.round.play(asked[0].move).play(asked[1].move)
    assert after.rev == before.rev + 1


@pytest.mark.parametrize("person_replies", [False, True])
async def test_a_turn_that_another_worker_has_played_is_not_played_again(store, computer, person_replies):
    _, lease = await computers_turn(store)
    await computer.run(lease)
    record = await store.records.load(ID)
    if person_replies:
        record = await store.records.commit(played_until(record, lambda one: one.computer_to_move), {})

    await computer.run(lease)

    assert await store.records.load(ID) == record


async def test_no_move_follows_a_resignation_that_came_while_it_thought(store, computer):
    record, lease = await computers_turn(store)
    resigned = await store.records.commit(turns.resign(record, ANYA.id), {})

    await computer.run(lease)

    assert await store.records.load(ID) == resigned


async def test_a_change_that_is_no_move_does_not_cost_it_its_turn(store, computer):
    record, lease = await computers_turn(store)
    await store.records.commit(turns.ring(record, 0), {})

    await computer.run(lease)

    after = await store.records.load(ID)
    assert not after.computer_to_move
    assert after.rev == record.rev + 2
