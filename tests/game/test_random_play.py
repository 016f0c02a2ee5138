"""What must hold after every move of any round, under any house rules."""

import random
import re
from collections import Counter
from dataclasses import fields, is_dataclass, replace
from itertools import chain

import pytest

from bot.game import DECK, Action, Card, IllegalMove, Move, Outcome, Round, Rules, Shutout, by_seat
from tests.game import brute_force
from tests.game.brute_force import names
from tests.game.policies import POLICIES

EVERY_MOVE = [
    *map(Move.parse, ("take", "draw", "pass", "biggin")),
    *(Move(action, card) for action in (Action.DISCARD, Action.KNOCK) for card in DECK),
]


def random_rules(rng):
    return Rules(
        knock_limit=rng.choice((None, 10, rng.randint(0, 10))),
        gin_bonus=rng.randint(0, 100),
        undercut_bonus=rng.randint(0, 100),
        undercut_penalty=rng.randint(0, 100),
        big_gin_bonus=rng.choice((None, 0, 31)),
        wall=rng.choice((0, 2)),
        spades_double=rng.random() < 0.5,
        shutout=rng.choice(list(Shutout)),
    )


def play_through(rng):
    states = [Round.deal(rng.sample(DECK, 52), random_rules(rng), rng.randrange(2))]
    players = rng.choices(POLICIES, k=2)
    while (round_ := states[-1]).result is None:
        states.append(round_.play(players[round_.turn](round_.view(round_.turn), rng)))
    return states


@pytest.fixture(scope="module")
def rounds():
    """Every state of each of 120 rounds."""
    rounds = [play_through(random.Random(seed)) for seed in range(120)]
    assert Counter(states[-1].result.outcome for states in rounds).keys() == set(Outcome)
    return rounds


def cards_in(value):
    if is_dataclass(value):
        value = tuple(getattr(value, field.name) for field in fields(value))
    if isinstance(value, tuple):
        return set().union(*map(cards_in, value))
    return {value} if isinstance(value, Card) else set()


def test_no_card_is_lost_or_doubled(rounds):
    for round_ in chain(*rounds):
        assert tuple(sorted(chain(*round_.hands, round_.stock, round_.discards))) == DECK
        assert len(round_.hands[1 - round_.turn]) == 10
    for *_, last in rounds:
        for hand, layout in zip(last.hands, last.result.layouts, strict=True):
            assert sorted(chain(*layout.melds, layout.loose, layout.laid_off)) == sorted(hand)


def test_a_view_names_only_cards_that_its_seat_has_seen(rounds):
    for states in rounds[:15]:
        face_up = set()
        for round_ in states:
            face_up.update(round_.discards)
            for seat in 0, 1:
                assert cards_in(round_.view(seat)) == face_up | set(round_.hands[seat])


def test_a_view_stays_the_same_wherever_the_hidden_cards_are(rounds):
    rng = random.Random(1)
    for round_ in chain(*rounds):
        seat = rng.randrange(2)
        theirs = round_.hands[1 - seat]
        hidden = rng.sample(theirs + round_.stock, len(theirs + round_.stock))
        other = replace(
            round_,
            hands=by_seat(seat, round_.hands[seat], tuple(hidden[: len(theirs)])),
            stock=tuple(hidden[len(theirs) :]),
            new_card=round_.new_card if seat == round_.turn else hidden[0],
        )
        assert other.view(seat) == round_.view(seat)


def test_a_logged_round_shows_no_hidden_card(rounds):
    for round_ in rounds[0][:-1]:
        public = {round_.first_upcard, *(step.card for step in round_.history)}
        assert set(re.findall(r"\b[A2-9TJQK][cdhs]\b", repr(round_))) == names(public - {None})


def is_playable(round_, move):
    try:
        round_.play(move)
    except IllegalMove:
        return False
    return True


def test_exactly_the_legal_moves_are_playable(rounds):
    # Knocks are legal mostly near the end, so take every round's last states.
    for round_ in chain(*rounds[:15], *(states[-2:] for states in rounds)):
        playable = [move for move in EVERY_MOVE if is_playable(round_, move)]
        assert Counter(round_.legal_moves()) == Counter(playable)
        assert bool(playable) == (round_.result is None)
        assert round_.view(1 - round_.turn).legal_moves() == []


def test_the_best_knock_has_the_least_deadwood_and_then_the_fewest_layoffs(rounds):
    checked = 0
    for round_ in chain(*rounds):
        unseen = brute_force.CARDS - names(round_.hands[round_.turn] + round_.discards)
        costs = {}
        for move in round_.legal_moves():
            if move.action is Action.KNOCK:
                layout = round_.play(move).result.layouts[round_.turn]
                costs[move.card] = layout.deadwood, len(brute_force.open_to(map(names, layout.melds), unseen))
        best = round_.view(round_.turn).best_knock()
        if costs:
            card, left = best
            assert (costs[card], left) == (min(costs.values()), costs[card][0])
            checked += 1
        else:
            assert best is None
    assert checked >= 100
