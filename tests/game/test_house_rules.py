"""Each house rule's effect on a round, and the values that it may have."""

import pickle
from dataclasses import asdict

import pytest

from bot.game import PRESETS, Outcome, OutOfRange, Rules, Shutout
from bot.game.moves import NoBigGin
from tests.game.positions import (
    GIN,
    HOLDS_5,
    HOLDS_30,
    KNOCKS_WITH_8,
    after_drawing,
    deal,
    knock,
    legal,
    play,
)


def test_the_presets():
    assert list(PRESETS) == ["standard", "tournament", "classic", "oklahoma"]
    assert PRESETS["standard"] == Rules()
    assert {rule: [getattr(preset, rule) for preset in PRESETS.values()] for rule in asdict(Rules())} == {
        "target": [100, 100, 100, 150],
        "knock_limit": [10, 10, 10, None],
        "gin_bonus": [25, 25, 20, 25],
        "undercut_bonus": [25, 25, 10, 25],
        "undercut_penalty": [0, 0, 0, 0],
        "big_gin_bonus": [None, 31, None, None],
        "wall": [0, 2, 2, 2],
        "spades_double": [False, False, False, True],
        "box_bonus": [0, 25, 20, 0],
        "game_bonus": [0, 100, 100, 0],
        "shutout": ["none", "double", "hundred", "none"],
    }


@pytest.mark.parametrize(
    ("rule", "low", "high", "optional"),
    [
        ("target", 10, 500, True),
        ("knock_limit", 0, 10, True),
        ("gin_bonus", 0, 100, False),
        ("undercut_bonus", 0, 100, False),
        ("undercut_penalty", 0, 100, False),
        ("big_gin_bonus", 0, 100, True),
        ("wall", 0, 2, False),
        ("box_bonus", 0, 100, False),
        ("game_bonus", 0, 200, False),
    ],
)
def test_a_value_out_of_range_is_told_the_range(rule, low, high, optional):
    for good in low, high, *([None] if optional else []):
        assert getattr(Rules(**{rule: good}), rule) == good
    for bad in low - 1, high + 1, str(high), float(high), False, *([] if optional else [None]):
        with pytest.raises(OutOfRange, match=f"^{rule} must be {low} (to|or) {high}$") as caught:
            Rules(**{rule: bad})
        assert pickle.loads(pickle.dumps(caught.value)).rule == rule


@pytest.mark.parametrize(
    ("rule", "reason"),
    [
        ({"wall": 1}, "wall must be 0 or 2"),
        ({"spades_double": "no"}, "spades_double must be True or False"),
        ({"shutout": "triple"}, "shutout must be one of none, double, hundred"),
    ],
)
def test_a_value_that_is_not_on_offer_is_told_the_choices(rule, reason):
    with pytest.raises(ValueError, match=reason):
        Rules(**rule)


def test_the_shutout_may_be_given_as_text():
    assert Rules(shutout="double").shutout is Shutout.DOUBLE


@pytest.mark.parametrize(
    ("limit", "upcard", "hand", "allowed"),
    [
        (8, "Tc", KNOCKS_WITH_8, True),
        (7, "Tc", KNOCKS_WITH_8, False),
        (0, "Tc", GIN, True),
        (0, "Tc", "As 2s 3s 7c 7d 7h Jd Qd Kd Ac", False),
        (None, "8h", KNOCKS_WITH_8, True),
        (None, "7s", KNOCKS_WITH_8, False),
        (None, "Kc", "As 2s 3s 4s 7c 7d 7h 2d 3h 5c", True),
        (None, "Kc", "As 2s 3s 4s 7c 7d 7h 2d 3h 6c", False),
        (None, "Ah", "As 2s 3s 7c 7d 7h Jd Qd Kd Ac", False),
        (None, "Ah", GIN, True),
    ],
)
def test_the_knock_limit(limit, upcard, hand, allowed):
    assert (
        "knock Ks" in legal(after_drawing(hand, upcard=upcard, rules=Rules(knock_limit=limit)))
    ) == allowed


def test_the_first_upcard_rules_the_round_even_after_it_is_taken():
    round_ = deal(HOLDS_30, KNOCKS_WITH_8, upcard="8s", stock="Kc", rules=PRESETS["oklahoma"])
    round_ = play(round_, "take, discard 4d, draw")
    assert (round_.view(1).knock_limit, round_.view(1).multiplier) == (8, 2)
    assert play(round_, "knock Kc").result.points == (0, (34 - 8) * 2)


@pytest.mark.parametrize(
    ("rules", "upcard", "knocker", "defender", "points"),
    [
        (Rules(gin_bonus=0), "Tc", GIN, HOLDS_30, (30, 0)),
        (Rules(gin_bonus=40, big_gin_bonus=31), "Tc", GIN, HOLDS_30, (70, 0)),
        (Rules(undercut_bonus=10), "Tc", KNOCKS_WITH_8, HOLDS_5, (0, 13)),
        (Rules(undercut_penalty=15), "Tc", KNOCKS_WITH_8, HOLDS_5, (-15, 28)),
        (Rules(undercut_penalty=15), "Tc", KNOCKS_WITH_8, HOLDS_30, (22, 0)),
        (Rules(), "Ts", KNOCKS_WITH_8, HOLDS_30, (22, 0)),
        (Rules(spades_double=True), "Tc", KNOCKS_WITH_8, HOLDS_30, (22, 0)),
        (Rules(spades_double=True), "Ts", KNOCKS_WITH_8, HOLDS_30, (44, 0)),
        (Rules(spades_double=True), "Ts", GIN, HOLDS_30, (110, 0)),
        (Rules(spades_double=True, undercut_penalty=15), "Ts", KNOCKS_WITH_8, HOLDS_5, (-30, 56)),
    ],
)
def test_bonuses_the_penalty_and_doubling(rules, upcard, knocker, defender, points):
    assert knock(knocker, defender, rules, upcard).points == points


@pytest.mark.parametrize(
    ("rules", "points"),
    [
        (Rules(big_gin_bonus=31), 41),
        (Rules(big_gin_bonus=0), 10),
        (Rules(big_gin_bonus=31, spades_double=True), 82),
    ],
)
def test_big_gin_replaces_the_gin_bonus_and_allows_no_layoff(rules, points):
    round_ = play(deal(GIN, "2c 3c 4c 9c 9h 9s Jh Qh Kh Td", upcard="5s", rules=rules), "take")
    assert {"biggin", "knock As", "discard As"} <= legal(round_)
    result = play(round_, "biggin").result
    assert (result.outcome, result.points, result.discard) == (Outcome.BIG_GIN, (points, 0), None)


@pytest.mark.parametrize(("rules", "drawn"), [(Rules(), "5s"), (Rules(big_gin_bonus=31), "Ks")])
def test_big_gin_needs_the_rule_and_all_eleven_cards(rules, drawn):
    round_ = after_drawing(GIN, drawn=drawn, rules=rules)
    assert "biggin" not in legal(round_)
    with pytest.raises(NoBigGin):
        play(round_, "biggin")
