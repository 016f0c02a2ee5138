"""Whole rounds, move for move, against an engine that other people wrote."""

import random
from collections import Counter

import pyspiel
from pyspiel import gin_rummy as spiel

from bot.game import DECK, Action, Outcome, Round, Rules
from tests.game.policies import POLICIES

# A clone of this is much quicker to make than a new state.
UNDEALT = pyspiel.load_game("gin_rummy").new_initial_state()
UTILS = spiel.GinRummyUtils(13, 4, 10)
NUMBER = {card: UTILS.card_int(str(card)) for card in DECK}
OPENINGS = {
    Action.TAKE: spiel.DRAW_UPCARD_ACTION,
    Action.DRAW: spiel.DRAW_STOCK_ACTION,
    Action.PASS: spiel.PASS_ACTION,
}


def apply(state, *actions):
    for action in actions:
        state.apply_action_with_legality_check(action)


def compare_legal_moves(round_, state):
    assert state.current_player() == round_.turn
    moves, theirs = round_.legal_moves(), set(state.legal_actions())
    if round_.new_card is None:
        assert {OPENINGS[move.action] for move in moves} == theirs
        return
    # OpenSpiel lets a taken card go straight back.
    barred = {NUMBER[round_.new_card]} if round_.history[-1].action is Action.TAKE else set()
    their_knocks = set(
        state.child(spiel.KNOCK_ACTION).legal_actions() if spiel.KNOCK_ACTION in theirs else ()
    )
    for action, cards in (Action.DISCARD, theirs - {spiel.KNOCK_ACTION}), (Action.KNOCK, their_knocks):
        assert {NUMBER[move.card] for move in moves if move.action is action} == cards - barred


def mirror(move, round_, state):
    if move.action is Action.KNOCK:
        apply(state, spiel.KNOCK_ACTION)
    apply(state, NUMBER[move.card] if move.card else OPENINGS[move.action])
    if move.action is Action.DRAW:
        apply(state, NUMBER[round_.stock[0]])


def lay_melds(state, layout):
    for meld in layout.melds:
        # OpenSpiel has no run longer than five cards.
        while meld:
            size = len(meld) if len(meld) <= 5 else 3
            apply(state, spiel.MELD_ACTION_BASE + UTILS.meld_to_int([NUMBER[card] for card in meld[:size]]))
            meld = meld[size:]
    apply(state, spiel.PASS_ACTION)


def show_down(state, result):
    """OpenSpiel leaves the layouts to the players. It checks each step of ours, and counts the points."""
    knocker, defender = result.layouts[result.closer], result.layouts[1 - result.closer]
    lay_melds(state, knocker)
    waiting = {NUMBER[card] for card in defender.laid_off}
    while waiting:
        card = min(waiting.intersection(state.legal_actions()))
        apply(state, card)
        waiting.remove(card)
    if result.outcome is not Outcome.GIN:
        apply(state, spiel.PASS_ACTION)
    lay_melds(state, defender)


def play_both(rng):
    round_, state = Round.deal(rng.sample(DECK, 52), Rules(wall=2), dealer=1), UNDEALT.clone()
    apply(state, *(NUMBER[card] for card in (*round_.hands[0], *round_.hands[1], round_.first_upcard)))
    players = rng.choices(POLICIES, k=2)
    while round_.result is None:
        compare_legal_moves(round_, state)
        move = players[round_.turn](round_.view(round_.turn), rng)
        mirror(move, round_, state)
        round_ = round_.play(move)
    if round_.result.outcome is Outcome.VOID:
        # OpenSpiel offers a last knock at the wall.
        assert state.current_phase() == spiel.Phase.WALL
        apply(state, spiel.PASS_ACTION)
    else:
        show_down(state, round_.result)
    assert state.is_terminal()
    return round_.result, state.returns()


def test_a_thousand_rounds_agree_on_every_legal_move_and_on_the_points():
    seen = Counter()
    for seed in range(1000):
        result, returns = play_both(random.Random(seed))
        if (
            result.outcome is not Outcome.VOID
            and result.layouts[0].deadwood == result.layouts[1].deadwood > 0
        ):
            # OpenSpiel pays nothing for equal deadwood, which our rules call an undercut.
            assert returns == [0, 0], seed
            returns[1 - result.closer] = 25
            seen["tie"] += 1
        assert result.points == tuple(max(points, 0) for points in returns), seed
        seen[result.outcome.value] += 1
        seen["layoff"] += bool(result.layouts[1 - result.closer].laid_off)
    assert all(seen[kind] >= 36 for kind in ("knock", "layoff", "gin", "undercut", "void")), seen
