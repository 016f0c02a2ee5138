"""Matches that no challenge made: what each field of an origin does, and how a second subject is told."""

from dataclasses import dataclass, replace

import pytest

from bot.durations import HOUR, MINUTE
from bot.errors import TryLater
from bot.features.match.rules.origin import Origin
from bot.features.match.rules.outline import Ending
from bot.features.match.rules.refusals import MatchWhy
from bot.features.match.store.lists import Lists
from bot.features.people.rules.players import Group, Player
from bot.features.ratings.rules import AGAINST_PEOPLE
from bot.features.ratings.store import Standings
from bot.features.terms.rules import Terms
from bot.game import Rules
from bot.refusals import Why
from bot.storage import keys
from bot.storage.codec import Codec
from bot.storage.queue import NOW, JobKind
from bot.storage.repository import Repository, Schema
from tests.support.game import players
from tests.support.game.quick import command
from tests.support.game.records import ID, refused, seed_of

SEED = seed_of(0)
TERMS = Terms(Rules(target=None), clock=HOUR)

on_and_off = pytest.mark.parametrize("on", [True, False])


@pytest.fixture(autouse=True)
async def _private_chats(stage):
    for user in stage.anya, stage.boris:
        await stage.say(user, "/start")


def pair(stage):
    return Player(stage.anya.id, "Аня"), Player(stage.boris.id, "Борис")


async def begin(stage, origin, opponent=None):
    first, second = pair(stage)
    matches, venue = stage.app.services.match_records, Group(stage.group.id, title="Клуб")
    record = await matches.begin(ID, (first, opponent or second), TERMS, SEED, origin, venue)
    await stage.settle()
    return record


async def resign(stage):
    await stage.get_going()
    await stage.app.services.matches.resign(ID, stage.boris.id)
    await stage.settle()


def buttons(chat):
    return [button for message in chat.bot_messages for button in message.buttons]


async def test_beginning_a_match_again_changes_nothing(stage):
    await begin(stage, Origin())
    assert await stage.move()
    chats = stage.anya.chat, stage.boris.chat, stage.group
    before = await stage.record(), [chat.transcript() for chat in chats]

    again = await stage.app.services.match_records.begin(
        ID, pair(stage), Terms(), seed_of(1), Origin(rated=False)
    )
    await stage.settle()

    assert (again, [chat.transcript() for chat in chats]) == before
    assert await stage.app.store.of(Lists).live(keys.user(stage.anya.id)) == [ID]
    assert len(players.tables(stage.anya)) == len(players.tables(stage.boris)) == 1


@on_and_off
async def test_an_instant_resignation_shows_the_seed_only_if_the_origin_does(stage, on):
    await begin(stage, Origin(shows_seed=on))
    await stage.app.services.matches.resign(ID, stage.boris.id)
    await stage.settle()
    await stage.press(stage.anya, "№ 1", await stage.say(stage.anya, "/history"))
    await command(stage, stage.vera, "/score", stage.group)

    for chat in stage.anya.chat, stage.boris.chat, stage.group:
        assert (SEED in chat.transcript(edits=True) + repr(buttons(chat))) == on


async def test_an_origin_may_forbid_hints(stage):
    await begin(stage, Origin(hints=False), Player(level="easy"))
    record = await stage.record()

    assert not stage.table(stage.anya).find_button("Подсказка")
    with refused(MatchWhy.NO_HINTS):
        await stage.app.services.coach.ask_for_hint(ID, stage.anya.id, record.number)


async def test_an_origin_may_forbid_a_rematch(stage):
    await begin(stage, Origin(rematch=False))
    await stage.play_out()

    assert (await stage.record()).ending is Ending.WON
    assert not any(chat.find_button("Реванш") for chat in (stage.anya.chat, stage.boris.chat, stage.group))
    with refused(Why.OLD_BUTTON):
        await stage.app.services.lobby.rematch(ID, stage.anya.id, pair(stage)[0])


@on_and_off
async def test_a_late_player_loses_with_no_claim_only_if_the_origin_forfeits(stage, on):
    await begin(stage, Origin(forfeits=on))
    await stage.get_going()
    late = (await stage.record()).round.turn
    await stage.advance(HOUR + MINUTE)

    record = await stage.record()
    assert (record.ending, record.winner) == ((Ending.TIMED_OUT, 1 - late) if on else (None, None))


@on_and_off
async def test_an_unrated_match_is_in_the_histories_and_in_no_statistics(stage, on):
    await begin(stage, Origin(rated=on))
    await resign(stage)

    store, anya = stage.app.store, keys.user(stage.anya.id)
    [own] = await store.of(Standings).read(anya, [AGAINST_PEOPLE])
    assert own.wins == on
    assert len(await store.of(Standings).top(stage.group.id, 10)) == 2 * on
    for owner in anya, keys.user(stage.boris.id), keys.club(stage.group.id):
        assert await store.of(Lists).history(owner, 10) == [ID]


@on_and_off
async def test_the_group_is_told_of_a_match_only_if_it_is_public(stage, on):
    before = len(stage.group.bot_messages)
    await begin(stage, Origin(public=on))
    await stage.play_out()

    assert (await stage.record()).ending is Ending.WON
    assert (len(stage.group.bot_messages) > before) == on


@dataclass(frozen=True)
class Cup:
    """A toy second kind of subject: its clock begins one match, and it keeps that match's winner."""

    id: str
    rev: int = 0
    winner: int | None = None


CUP = Schema("cup", Codec(Cup))


def serve_cups(stage):
    """What the wiring of a new kind of subject does at each start."""
    app = stage.app
    cups = Repository(app.store, CUP)

    async def begin_final(lease):
        origin = Origin(subject=CUP.subject(CUP.leased(lease).id))
        await app.services.match_records.begin(ID, pair(stage), TERMS, SEED, origin)

    async def hear(cup_id, match):
        winner = match.players[match.winner].id
        await cups.change(cup_id, lambda cup: cup if cup.winner else replace(cup, winner=winner), no_work)

    app.worker.jobs[CUP.name] = {JobKind.CLOCK: begin_final}
    app.services.reports.listeners[CUP.name] = hear
    return cups


def no_work(before, after):
    return {}


async def open_cup(stage):
    cups = serve_cups(stage)
    await cups.change("spring", lambda cup: cup, lambda *_: {JobKind.CLOCK: NOW}, draft=Cup("spring"))
    await stage.settle()
    return cups


async def test_a_second_kind_of_subject_begins_a_match_and_hears_of_its_end(stage):
    cups = await open_cup(stage)
    assert await stage.move()
    assert await cups.load("spring") == Cup("spring", rev=1)

    await resign(stage)

    assert await cups.load("spring") == Cup("spring", rev=2, winner=stage.anya.id)


async def test_the_report_outlives_a_stop_between_the_end_and_the_telling(stage):
    cups = await open_cup(stage)
    await stage.get_going()

    async def not_yet(cup_id, match):
        raise TryLater("the bot is about to stop", seconds=MINUTE)

    stage.app.services.reports.listeners[CUP.name] = not_yet
    await stage.app.services.matches.resign(ID, stage.boris.id)
    assert (await cups.load("spring")).winner is None
    await stage.stop()
    await stage.advance(2 * MINUTE)

    await stage.start()
    cups = serve_cups(stage)
    await stage.settle()

    assert await cups.load("spring") == Cup("spring", rev=2, winner=stage.anya.id)
