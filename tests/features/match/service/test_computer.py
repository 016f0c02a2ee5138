"""The computer's job, with its thinking done in this process."""

from types import SimpleNamespace

import pytest

from bot.ai import LEVELS, strategy
from bot.features.match.rules import chat_rules, turns
from bot.features.match.service import thinker
from bot.features.match.service.computer import Computer
from bot.features.match.service.match_records import MatchRecords
from bot.features.match.store.records import MATCH, Records
from bot.features.people.rules.players import Player
from bot.features.terms.rules import Terms
from bot.game import Rules
from bot.storage.queue import NOW, JobKind, Task
from tests.support.game.records import ANYA, ID, begun, played_until


class ThinkingHere(Computer):
    async def think(self, question, *args, **turn):
        return question(*args)


@pytest.fixture
def computer(store):
    return ThinkingHere(MatchRecords(store), store.clock)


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
    record = await store.of(Records).commit(record, {JobKind.COMPUTER: NOW})
    return record, await store.queue.claim(Task(MATCH.subject(ID), JobKind.COMPUTER))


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

    after = await store.of(Records).load(ID)
    assert after.round == before.round.play(asked[0].move).play(asked[1].move)
    assert after.rev == before.rev + 1


@pytest.mark.parametrize("person_replies", [False, True])
async def test_a_turn_that_another_worker_has_played_is_not_played_again(store, computer, person_replies):
    _, lease = await computers_turn(store)
    await computer.run(lease)
    record = await store.of(Records).load(ID)
    if person_replies:
        record = await store.of(Records).commit(played_until(record, lambda one: one.computer_to_move), {})

    await computer.run(lease)

    assert await store.of(Records).load(ID) == record


async def test_no_move_follows_a_resignation_that_came_while_it_thought(store, computer):
    record, lease = await computers_turn(store)
    resigned = await store.of(Records).commit(turns.resign(record, ANYA.id), {})

    await computer.run(lease)

    assert await store.of(Records).load(ID) == resigned


async def test_a_change_that_is_no_move_does_not_cost_it_its_turn(store, computer):
    record, lease = await computers_turn(store)
    await store.of(Records).commit(chat_rules.bring(record, 0, record.since), {})

    await computer.run(lease)

    after = await store.of(Records).load(ID)
    assert not after.computer_to_move
    assert after.rev == record.rev + 2
