"""An onlooker is sent no card that either player hasn't been shown, no live seed, and nothing personal."""

import json
import random
from dataclasses import replace

import pytest

from bot.features.match.rules import turns
from bot.features.match.rules.origin import CHALLENGE
from bot.features.match.rules.view import replay_of, round_end, view
from bot.features.match.service.onlookers import Scene
from bot.features.match.web.payloads import watching
from bot.features.match.web.payloads.reveal import reveal
from bot.features.people.rules.players import Look, Player, Prefs
from bot.features.terms.rules import Terms
from bot.game import Action, Rules
from tests.support.game.leaks import (
    GROUP,
    LOCALES,
    SHARED_DECKS,
    check,
    contents,
    finished_round,
    known,
    known_now,
    random_play,
)
from tests.support.game.records import ANYA, BORIS, begun, played_until

T = LOCALES.default


def sent(record):
    return watching.onlookers_table(T, Scene(view(record), 0, None, None, ""))


@pytest.mark.parametrize("by_memory", [False, True], ids=["with lists", "by memory"])
@pytest.mark.parametrize(
    ("seed", "origin", "opponent"),
    [(0, CHALLENGE, BORIS), (1, SHARED_DECKS, BORIS), (2, CHALLENGE, Player(level="easy"))],
)
def test_at_every_step_an_onlooker_knows_only_what_both_players_do(seed, origin, opponent, by_memory):
    terms = Terms(Rules(target=30), by_memory=by_memory)
    start = before = begun(terms, seed=seed, origin=origin, players=(ANYA, opponent), venue=GROUP)
    for record in random_play(start, random.Random(seed)):
        table = sent(record)
        cards = check(table, record, known_now(record, None))
        if record.is_playing:
            if record.round.new_card:  # not even that a card was picked up, or that a slip is being weighed
                assert table == sent(before)
            elif by_memory:
                last_turn = {step.card for step in record.round.history[-2:]}
                assert cards <= {record.round.discards[-1], *last_turn}
                assert (len(table["round"]["pile"]), table["round"]["taken"]) == (1, [[], []])
            else:
                assert cards >= set(record.round.discards)
        if len(record.played) > len(before.played):
            shown = known(finished_round(record, len(record.played) - 1), None)
            hands = {card for hand in finished_round(record, len(record.played) - 1).hands for card in hand}
            assert check(reveal(T, *round_end(record, None, len(record.played) - 1)), record, shown) >= hands
        before = record
    for index in range(len(record.played)):
        frames = watching.replay(T, view(record), replay_of(record, index))
        check(frames, record, known(finished_round(record, index), None))


def test_nothing_depends_on_the_players_ids_or_preferences():
    record = played_until(begun(venue=GROUP), lambda record: len(record.moves) > 6)
    prefs = Prefs(language="en", by_suit=True, look=Look.FOUR_COLOURS)
    others = tuple(replace(one, id=one.id + 5000, prefs=prefs) for one in record.players)
    assert json.dumps(sent(replace(record, players=others, reactions=("👍", "👍")))) == json.dumps(
        sent(record)
    )


@pytest.mark.parametrize("origin", [CHALLENGE, SHARED_DECKS], ids=["own decks", "shared decks"])
def test_an_unfinished_round_is_replayed_face_up_only_if_its_key_is_shown(origin):
    def is_in_mid_turn(record):
        return len(record.moves) > 6 and record.round.history[-1].action is Action.DRAW

    record = turns.resign(played_until(begun(origin=origin, venue=GROUP), is_in_mid_turn), ANYA.id)
    replay = watching.replay(T, view(record), replay_of(record, 0))

    if origin.shows_seed:
        assert contents(replay)[0] >= {card for hand in record.round.hands for card in hand}
    else:
        check(replay, record, known(record.round, None))
        assert replay["frames"][-1]["action"] == "discard"
