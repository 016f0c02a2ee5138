"""A round under the default rules, from the deal to the score."""

import pickle

import pytest

from bot.game import DECK, Action, Card, IllegalMove, Outcome, Round, Rules, Step, format_cards, moves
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
    legal,
    play,
)


@pytest.mark.parametrize("dealer", [0, 1])
def test_cards_are_dealt_one_at_a_time_to_the_non_dealer_first(dealer):
    round_ = Round.deal(DECK, dealer=dealer)
    assert format_cards(round_.hands[1 - dealer]) == "Ac 3c 5c 7c 9c Jc Kc 2d 4d 6d"
    assert format_cards(round_.hands[dealer]) == "2c 4c 6c 8c Tc Qc Ad 3d 5d 7d"
    assert format_cards(round_.discards) == "8d"
    assert round_.stock == DECK[21:]
    assert (round_.turn, round_.result) == (1 - dealer, None)


@pytest.mark.parametrize("dealer", [0, 1])
@pytest.mark.parametrize(
    ("opening", "dealers_turn", "choices"),
    [
        ("pass", True, {"take", "pass"}),
        ("pass, pass", False, {"draw"}),
        ("take, discard 8c", True, {"take", "draw"}),
        ("pass, take, discard 5d", False, {"take", "draw"}),
        ("pass, pass, draw, discard 8c", True, {"take", "draw"}),
    ],
)
def test_the_first_upcard_is_offered_to_each_in_turn(dealer, opening, dealers_turn, choices):
    round_ = deal(KNOCKS_WITH_8, HOLDS_5, dealer=dealer)
    assert legal(round_) == {"take", "pass"}
    round_ = play(round_, opening)
    assert (round_.turn == dealer, legal(round_)) == (dealers_turn, choices)


def test_a_turn_picks_one_card_up_and_throws_one():
    start = deal(KNOCKS_WITH_8, HOLDS_5, upcard="Tc", stock="Ks Qs")
    round_ = play(start, "pass, pass, draw, discard 8c, take, discard 5d, draw")
    assert format_cards(round_.hands[0]) == "7c 7d Jd Qd Kd 7h As 2s 3s Qs Ks"
    assert format_cards(round_.hands[1]) == "2c 3c 4c 8c 9c 9h Jh Qh Kh 9s"
    assert format_cards(round_.discards) == "Tc 5d"
    assert start == deal(KNOCKS_WITH_8, HOLDS_5, upcard="Tc", stock="Ks Qs")


def test_a_taken_card_may_go_back_in_a_later_turn():
    round_ = play(deal(KNOCKS_WITH_8, HOLDS_5, upcard="Tc"), "take")
    assert not {"discard Tc", "knock Tc"} & legal(round_)
    assert "discard Tc" in legal(play(round_, "discard 8c, take, discard 5d, take"))


@pytest.mark.parametrize(
    ("before", "move", "refusal", "reason"),
    [
        ("pass", "draw", moves.MustTakeOrPass, "taken or passed"),
        ("pass", "discard 5d", moves.MustTakeOrPass, "taken or passed"),
        ("pass, pass", "take", moves.MustDrawFromStock, "from the stock"),
        ("pass, pass", "pass", moves.MustDrawFromStock, "from the stock"),
        ("take, discard 8c", "pass", moves.MustPickUp, "picking up"),
        ("take, discard 8c", "knock 5d", moves.MustPickUp, "picking up"),
        ("take", "draw", moves.MustDiscard, "must be discarded"),
        ("take", "discard 5d", moves.NotInHand, "not in the hand"),
        ("take", "knock 5d", moves.NotInHand, "not in the hand"),
        ("take", "discard Tc", moves.CardJustTaken, "can't go back"),
        ("take", "knock Tc", moves.CardJustTaken, "can't go back"),
        ("take", "knock As", moves.TooMuchDeadwood, "23 is over the knock limit of 10"),
        ("take", "biggin", moves.NoBigGin, "eleven cards"),
        ("take, knock 8c", "draw", moves.RoundOver, "over"),
        ("take, knock 8c", "discard As", moves.RoundOver, "over"),
    ],
)
def test_an_illegal_move_says_why(before, move, refusal, reason):
    round_ = play(deal(KNOCKS_WITH_8, HOLDS_5, upcard="Tc"), before)
    with pytest.raises(refusal, match=reason) as caught:
        play(round_, move)
    assert isinstance(caught.value, IllegalMove)
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)


def test_a_knock_is_allowed_with_10_but_never_forced():
    round_ = after_drawing("As 2s 3s 4s 7c 7d 7h 2d 3h 5c")
    assert {move for move in legal(round_) if "knock" in move} == {"knock Ks"}
    assert play(round_, "discard Ks").result is None
    assert play(after_drawing(GIN), "discard Ks").result is None


def test_a_knock_is_not_allowed_with_11():
    round_ = after_drawing("As 2s 3s 4s 7c 7d 7h 2d 3h 6c")
    assert "knock Ks" not in legal(round_)
    with pytest.raises(moves.TooMuchDeadwood) as caught:
        play(round_, "knock Ks")
    assert (caught.value.deadwood, caught.value.limit) == (11, 10)


@pytest.mark.parametrize(
    ("knocker", "defender", "outcome", "points"),
    [
        (KNOCKS_WITH_8, HOLDS_30, Outcome.KNOCK, (22, 0)),
        (KNOCKS_WITH_8, "2c 3c 4c 9c 9h 9s Jh Qh Kh 8d", Outcome.UNDERCUT, (0, 25)),
        (KNOCKS_WITH_8, "2c 3c 4c 6c 6h 6s Jh Qh Kh 9d", Outcome.KNOCK, (1, 0)),
        (KNOCKS_WITH_8, HOLDS_5, Outcome.UNDERCUT, (0, 28)),
        (GIN, HOLDS_8, Outcome.GIN, (33, 0)),
        pytest.param(GIN, "2c 3c 4c 5c 9c 9h 9s Jh Qh Kh", Outcome.GIN, (25, 0), id="gin is never undercut"),
        pytest.param(GIN, "2c 3c 4c 9c 9h 9s 5s 6s 7s Td", Outcome.GIN, (35, 0), id="no layoff on gin"),
        pytest.param(KNOCKS_WITH_8, "2c 3c 4c 9c 9h 9s 4s 5s 7s Td", Outcome.UNDERCUT, (0, 33), id="layoffs"),
        pytest.param(
            "As 2s 3s 4s Jd Qd Kd 7c Ac Ad",
            "2h 3h 4h 9c 9h 9s Jh Qh Kh Ah",
            Outcome.UNDERCUT,
            (0, 32),
            id="a defender with no deadwood gets no gin bonus",
        ),
        pytest.param(
            "5s 6s 7s 8s Jd Qd Kd Td 4c 4d",
            "2c 2h 2s 9c 9h 9d Jh Qh 4h 4s",
            Outcome.KNOCK,
            (16, 0),
            id="nothing is laid on the knocker's deadwood",
        ),
    ],
)
def test_the_score(knocker, defender, outcome, points):
    result = knock(knocker, defender)
    assert (result.outcome, result.points, result.closer) == (outcome, points, 0)
    assert knock(knocker, defender, seat=1).points == points[::-1]


@pytest.mark.parametrize("wall", [0, 2])
def test_the_discard_at_the_wall_voids_the_round_unless_it_knocks(wall):
    last_turn = draw_down_to(deal(KNOCKS_WITH_8, HOLDS_30, rules=Rules(wall=wall)), wall)
    void = play(last_turn, f"discard {last_turn.new_card}")
    assert (void.result.outcome, void.result.winner, void.result.points) == (Outcome.VOID, None, (0, 0))
    assert void.legal_moves() == []
    assert play(last_turn, f"knock {last_turn.new_card}").result.points == (22, 0)


def test_the_200th_discard_voids_the_round_unless_it_knocks():
    round_ = play(deal(HOLDS_30, KNOCKS_WITH_8, upcard="Ah"), "take, discard 6h")
    spare = ["Ah", "8c"]
    for _ in range(198):
        round_ = play(round_, "take")
        thrown, spare[round_.turn] = spare[round_.turn], round_.new_card
        round_ = play(round_, f"discard {thrown}")
    round_ = play(round_, "take")
    assert sum(step.action is Action.DISCARD for step in round_.history) == 199
    assert play(round_, f"discard {spare[1]}").result.outcome is Outcome.VOID
    assert play(round_, f"knock {spare[1]}").result.outcome is Outcome.KNOCK


def test_the_history_names_a_taken_card_and_not_a_drawn_one():
    round_ = play(deal(KNOCKS_WITH_8, HOLDS_5, upcard="Tc"), "pass, take, discard 5d, draw")
    assert round_.view(1).history == (
        Step(0, Action.PASS, None),
        Step(1, Action.TAKE, Card.parse("Tc")),
        Step(1, Action.DISCARD, Card.parse("5d")),
        Step(0, Action.DRAW, None),
    )


def test_the_best_knock_leaves_the_least_deadwood():
    round_ = after_drawing(KNOCKS_WITH_8, drawn="5h")
    assert round_.view(0).best_knock() == (Card.parse("8c"), 5)
    assert round_.view(1).best_knock() is None


def test_the_best_knock_is_not_with_the_card_just_taken():
    assert play(deal(KNOCKS_WITH_8, upcard="Tc"), "take").view(0).best_knock() == (Card.parse("8c"), 10)


@pytest.mark.parametrize(("upcard", "discard"), [("Tc", "Jd"), ("Js", "Kc")])
def test_of_equal_knocks_the_best_keeps_the_meld_that_takes_no_layoff(upcard, discard):
    round_ = after_drawing("2c 2d 2h 5c 5d 5h Jc Jd Jh Qc", drawn="Kc", upcard=upcard)
    assert round_.view(0).best_knock() == (Card.parse(discard), 10)
