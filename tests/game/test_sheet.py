"""Score sheets, worked out by hand from the rules."""

import pytest

from bot.game import PRESETS, Rules, Sheet, Shutout, Tally
from tests.game.positions import (
    GIN,
    HOLDS_5,
    HOLDS_8,
    HOLDS_30,
    KNOCKS_WITH_8,
    after_drawing,
    deal,
    draw_down_to,
    knock,
    play,
)

SHOWDOWNS = {
    "knocks": (KNOCKS_WITH_8, HOLDS_30),
    "gins": (GIN, HOLDS_30),
    "is undercut": (KNOCKS_WITH_8, HOLDS_5),
    "ties": (KNOCKS_WITH_8, HOLDS_8),
}
A, B = 0, 1


def result_of(rules, seat, ending, upcard="Tc"):
    if ending == "voids":
        round_ = draw_down_to(deal(rules=rules, dealer=1 - seat), rules.wall)
        return play(round_, f"discard {round_.new_card}").result
    if ending == "big gins":
        return play(after_drawing(GIN, HOLDS_30, "5s", upcard, rules, 1 - seat), "biggin").result
    return knock(*SHOWDOWNS[ending], rules, upcard, seat)


def score(rules, *rounds):
    """Play the rounds, and check the score that is written beside each."""
    sheet = Sheet(rules)
    for *round_, scores in rounds:
        assert (sheet.winner, sheet.tally()) == (None, None)
        sheet = sheet.add(result_of(rules, *round_))
        assert sheet.scores == scores, round_
    return sheet


def test_standard():
    sheet = score(
        PRESETS["standard"],
        (A, "knocks", (22, 0)),  # 30 - 8
        (B, "gins", (22, 55)),  # 30 + 25
        (A, "voids", (22, 55)),
        (B, "ties", (47, 55)),  # 0 + 25
        (B, "is undercut", (75, 55)),  # 8 - 5 + 25
        (B, "ties", (100, 55)),
    )
    assert (sheet.winner, sheet.rounds_won(A), sheet.rounds_won(B)) == (A, 4, 1)
    assert sheet.tally() == Tally(rounds=(100, 55), boxes=(0, 0), game=(0, 0), shutout=(0, 0))
    assert sheet.running_scores[:3] == [(0, 0), (22, 0), (22, 55)]
    assert (sheet.after(2).scores, sheet.after(2).winner) == ((22, 55), None)


def test_tournament():
    sheet = score(
        PRESETS["tournament"],
        (A, "knocks", (22, 0)),
        (B, "big gins", (22, 61)),  # 30 + 31
        (A, "is undercut", (22, 89)),
        (B, "gins", (22, 144)),
    )
    assert sheet.tally() == Tally(rounds=(22, 144), boxes=(25, 75), game=(0, 100), shutout=(0, 0))
    assert (sheet.winner, sheet.tally().total) == (B, (47, 319))


def test_a_tournament_shutout_counts_the_round_points_twice():
    sheet = score(
        PRESETS["tournament"], (A, "gins", (55, 0)), (B, "voids", (55, 0)), (A, "big gins", (116, 0))
    )
    assert sheet.tally() == Tally(rounds=(116, 0), boxes=(50, 0), game=(100, 0), shutout=(116, 0))
    assert sheet.tally().total == (382, 0)


def test_classic():
    sheet = score(
        PRESETS["classic"],
        (A, "gins", (50, 0)),  # 30 + 20
        (A, "is undercut", (50, 13)),  # 8 - 5 + 10
        (A, "ties", (50, 23)),
        (B, "knocks", (50, 45)),
        (A, "gins", (100, 45)),
    )
    assert sheet.tally() == Tally(rounds=(100, 45), boxes=(40, 60), game=(100, 0), shutout=(0, 0))
    assert (sheet.winner, sheet.tally().total) == (A, (240, 105))


def test_a_classic_shutout_adds_100():
    sheet = score(PRESETS["classic"], (B, "gins", (0, 50)), (B, "knocks", (0, 72)), (B, "gins", (0, 122)))
    assert sheet.tally() == Tally(rounds=(0, 122), boxes=(0, 60), game=(0, 100), shutout=(0, 100))
    assert sheet.tally().total == (0, 382)


def test_oklahoma():
    sheet = score(
        PRESETS["oklahoma"],
        (A, "knocks", "8s", (44, 0)),  # 22, doubled
        (B, "gins", "Ah", (44, 55)),
        (A, "is undercut", "Qs", (44, 111)),  # 28, doubled
        (B, "knocks", "8h", (44, 133)),
        (A, "gins", "6s", (154, 133)),  # 55, doubled
    )
    assert (sheet.winner, sheet.tally().total) == (A, (154, 133))


def test_the_leader_who_is_undercut_at_90_to_80_loses():
    sheet = score(Rules(), (B, "gins", (0, 55)), (A, "ties", (0, 80)))
    sheet = sheet.add(knock(GIN, "2c 3c 9c 9h Js Qh Kh 4d 6h 2d"))
    assert (sheet.scores, sheet.winner) == ((90, 80), None)
    sheet = sheet.add(knock(KNOCKS_WITH_8, HOLDS_5))
    assert (sheet.scores, sheet.winner) == ((90, 108), B)


@pytest.mark.parametrize(("target", "winner"), [(22, A), (23, None)])
def test_the_target_is_reached_exactly_or_not_at_all(target, winner):
    assert score(Rules(target=target), (A, "knocks", (22, 0))).winner == winner


def test_a_void_round_does_not_end_a_one_round_match():
    assert score(Rules(target=None), (A, "voids", (0, 0)), (A, "is undercut", (0, 28))).winner == B


def test_the_penalty_never_takes_a_score_below_0():
    sheet = score(
        Rules(undercut_penalty=15),
        (A, "knocks", (22, 0)),
        (A, "ties", (7, 25)),
        (A, "ties", (0, 50)),
        (A, "ties", (0, 75)),
    )
    assert [line.points for line in sheet.lines] == [(22, 0), (-15, 25), (-7, 25), (0, 25)]


def test_a_loser_who_won_a_round_is_not_shut_out_even_with_no_points():
    rules = Rules(target=50, undercut_bonus=0, box_bonus=10, shutout=Shutout.HUNDRED)
    sheet = score(rules, (A, "ties", (0, 0)), (A, "gins", (55, 0)))
    assert sheet.tally().total == (65, 10)


def test_the_final_tally_never_changes_who_won():
    sheet = score(
        Rules(target=50, box_bonus=100), (B, "knocks", (0, 22)), (B, "knocks", (0, 44)), (A, "gins", (55, 44))
    )
    assert (sheet.winner, sheet.tally().total) == (A, (155, 244))
