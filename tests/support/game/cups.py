"""Tournaments: as pure records, and on the stage with one-round matches that seat 0 wins at once."""

from dataclasses import replace
from functools import partial

import pytest

from bot.features.people.rules.players import Group, Player
from bot.features.terms.rules import Terms
from bot.features.tournament.rules import entries, progress
from bot.features.tournament.rules.games import System
from bot.features.tournament.rules.record import Tournament
from bot.features.tournament.store import TournamentRecords
from bot.ids import short_id
from bot.storage import keys
from tests.support.game import players, quick


def signed_up(count, system=System.LEAGUE, name="Игрок", aka=""):
    """The players' ids count from 1."""
    tournament = Tournament(
        id=numbered(0), venue=Group(-1, title="Клуб"), organiser=Player(1, name), system=system, terms=Terms()
    )
    for user_id in range(1, count + 1):
        joined = entries.join(tournament, Player(user_id, name, f"{aka}{user_id}"), 0)
        tournament = entries.set_ready(joined, user_id, True)
    return tournament


def paired(tournament):
    return progress.advance(tournament, tournament, progress.pair(tournament))


def decided(tournament, dice, points=(100, 40)):
    """With a result for each open game. `points` are the winner's and the loser's."""

    def verdict(game):
        seat = dice.randrange(2)
        ended = replace(game, is_over=True, winner=game.players[seat], points=points[:: 1 - 2 * seat])
        return progress.walkover(tournament, game) or progress.GameResult(ended, was_played=True)

    return progress.enter_results(tournament, list(map(verdict, tournament.open_games)), 0)


@pytest.fixture
def no_reveals(monkeypatch):
    """Only for speed."""
    monkeypatch.setattr("bot.features.match.chat.screens.reveal.draw_reveal", lambda *_, **__: b"")


def numbered(number):
    return short_id(number.to_bytes(10))


def cast(stage, count):
    """The stage's three friends, and then more members of its group."""
    users = [stage.anya, stage.boris, stage.vera]
    for number in range(3, count):
        users.append(stage.telegram.user(f"Гость{number + 1}"))
        stage.group.add(users[-1])
    return users[:count]


async def sign_up(stage, users, words="", where=None):
    """Аня opens a sign-up, and all join. Returns its message."""
    stage.rig(**quick.GIN_IN_ONE)
    post = await quick.command(stage, stage.anya, f"/tournament раунд {words}", where or stage.group)
    for user in users:
        await user.press(post.buttons[0])
    await stage.settle()
    return post


async def begin(stage, count, words="", where=None):
    """Returns the players, by seed."""
    users = cast(stage, count)
    await stage.press(stage.anya, "Начать", await sign_up(stage, users, words, where))
    return users


async def stored(stage, topic=None):
    """The oldest live tournament, or else the last one that had a champion."""
    live, _ = await stage.app.store.of(TournamentRecords).live_at(Group(stage.group.id, topic))
    found = live or await stage.app.store.of(TournamentRecords).finished(keys.club(stage.group.id), 1)
    return next(iter(found), None)


def pairs(tournament):
    return [game.players for game in tournament.open_games]


async def play_tour(stage, topic=None):
    tournament = await stored(stage, topic)
    for first, _ in pairs(tournament):
        user = stage.telegram.users[tournament.players[first].id]
        await user.chat.until(partial(players.tables, user))  # the stage can't wait for another replica
        await quick.go_gin(stage, user)


async def play_out(stage, topic=None):
    while (tournament := await stored(stage, topic)) and tournament.is_live:
        await play_tour(stage, topic)
    return tournament


async def enter_others(stage, user, count):
    """Put later tournaments on a person's list of entries."""
    for number in range(count):
        await stage.app.store.of(TournamentRecords).note_entry(user.id, numbered(number), stage.wall() + 1)
