import os
import shutil
from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from benchmarks.puzzles.hidden import Hidden
from bot.ai import advise, reasons
from bot.ai.accuracy import Kind
from bot.ai.evaluation import Evaluation
from bot.ai.puzzles import LEVELS, Position, Problem, Theme, explain_answer, pose, problem_at, stock, theme_of
from bot.game import PRESETS, Action, Move, Rules
from bot.game.moves import DRAW, PASS, TAKE
from tests.game.positions import GIN, after_drawing, deal, play
from training.puzzles import answer

ONE_FROM_GIN = "As 2s 3s 4s 7c 7d 7h Jd Qd 9c"


def of_theme(theme):
    return [problem for problem in stock().values() if problem.puzzle.theme is theme]


def test_an_upcard_that_gives_gin_is_an_easy_take():
    view = deal(ONE_FROM_GIN, "2c 4c 6c 8c Tc 2h 4h 6h 8h Th", "Kd").view(0)
    puzzle = pose(view, (0, 0))
    assert (puzzle.theme, puzzle.level, puzzle.right, puzzle.rival) == (Theme.TAKE, 1, (TAKE,), PASS)
    assert puzzle.values[TAKE] == 0 > puzzle.values[PASS]
    assert pose(view, (0, 0), PASS) == puzzle
    assert pose(view, (0, 0), TAKE) is None


def test_equal_knocks_are_all_right():
    view = after_drawing("9s Ts Js Qs 7c 7d 7h 2d 3d 4d", upcard="Kh", rules=PRESETS["oklahoma"]).view(0)
    puzzle = pose(view, (0, 0), Move.parse("discard 9s"))
    assert puzzle.theme is Theme.KNOCK
    assert {str(move) for move in puzzle.right} == {"knock 9s", "knock Ks"}
    assert all(pose(view, (0, 0), move) is None for move in puzzle.right)


def test_a_forced_draw_is_no_puzzle():
    assert pose(play(deal(GIN), "pass, pass").view(0), (0, 0)) is None


def test_a_problem_keeps_the_seat_the_rules_and_the_sequel_through_storage():
    dealt = deal(ONE_FROM_GIN, "2c 4c 6c 8c Tc 2h 4h 6h 8h Th", "Kd", "Td", PRESETS["tournament"], dealer=0)
    moves = [PASS, PASS, DRAW, Move.parse("knock 9c")]
    problem = problem_at(Position.of(dealt, moves, (3, 12), 0), own=True)
    stored = Problem.loads(problem.dumps())
    assert (stored, stored.id) == (problem, problem.id)
    at = stored.position
    assert (at.round(), at.view().seat, at.own_scores, at.played) == (dealt, 1, (12, 3), PASS)
    assert at.end().result == play(dealt, "pass, pass, draw, knock 9c").result


def test_the_stored_form_stays_readable():
    problem = Problem.loads(
        '{"theme":"take","level":2,"deck":"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ",'
        '"rules":{"wall":2},"dealer":1,"scores":[5,7],"moves":"--.a+!Z*","place":1,'
        '"right":"+","lure":"-","legal":"+-","values":[0,-6.5]}'
    )
    at = problem.position
    assert ", ".join(map(str, at.sequel)) == "pass, draw, discard Ac, take, knock Ks, biggin"
    assert (at.rules, at.own_scores, problem.puzzle.values) == (Rules(wall=2), (7, 5), {TAKE: 0, PASS: -6.5})


def test_each_named_mistake_has_puzzles():
    assert [kind for kind in Kind if theme_of(kind) is None] == [Kind.OTHER]


def test_every_stock_puzzle_prices_each_legal_move_and_has_an_ending():
    assert len(stock()) >= 200
    for problem in stock().values():
        at, puzzle = problem.position, problem.puzzle
        view = at.view()
        assert (view.seat, view.rules) == (0, Rules())
        assert set(puzzle.values) == set(view.legal_moves())
        assert puzzle.lure in set(puzzle.values) - set(puzzle.right)
        assert puzzle.values[puzzle.best] == 0
        assert puzzle.values[puzzle.rival] <= -4
        assert at.end().result


def test_no_puzzle_about_knocking_accepts_both_answers():
    for problem in of_theme(Theme.KNOCK) + of_theme(Theme.SCORE):
        assert problem.puzzle.lure.action not in {move.action for move in problem.puzzle.right}
    dealt = deal("4c 5c 7c Tc 3d 7d Kd Jh 4s Ts", "8c Jc 2d 6d 9d Td 5h 7h Kh 9s", "Js", "Ah Ks 6c")
    moves = "pass, pass, draw, discard Jh, draw, discard Jc, draw, discard Kd, take, discard Td, take"
    either = play(dealt, moves)
    assert pose(either.view(0), (0, 0)) is None


def test_a_puzzles_answer_is_the_hint_and_has_a_reason():
    for problem in stock().values():
        at, puzzle = problem.position, problem.puzzle
        assert advise(at.view(), at.own_scores).move == puzzle.best
        assert explain_answer(problem, puzzle.lure).reason != reasons.BestOnBalance()


def test_only_the_best_move_is_called_the_best():
    for problem in of_theme(Theme.PAIRS)[:60]:
        for move in problem.puzzle.right[1:]:
            told = explain_answer(problem, move)
            assert told.reason != reasons.BestOnBalance() or told.move == problem.puzzle.best


@pytest.mark.parametrize("action", [Action.KNOCK, Action.DISCARD])
def test_a_broken_meld_in_a_puzzle_about_knocking_gets_both_reasons(action):
    problem = next(one for one in of_theme(Theme.KNOCK) if one.puzzle.best.action is action)
    at = problem.position
    broken = next(filter(Evaluation(at.view(), at.own_scores).breaks_meld, at.view().deadwood_by_discard()))
    told = explain_answer(problem, Move(Action.DISCARD, broken))
    assert (told.reason.kept, told.further) == (broken, explain_answer(problem, problem.puzzle.lure).reason)


@pytest.mark.parametrize("theme", Theme)
def test_no_habit_solves_a_theme(theme):
    problems = of_theme(theme)
    assert len(problems) >= 10
    assert len({problem.puzzle.level for problem in problems} & set(LEVELS)) > 1
    if theme is not Theme.SAFE:
        assert max(Counter(map(answer, problems)).values()) <= 0.7 * len(problems)


def test_the_answer_to_a_score_puzzle_is_another_at_an_even_score_where_it_says_so():
    for problem in [one for one in of_theme(Theme.SCORE) if one.puzzle.at_even_score][:6]:
        at = problem.position
        assert Evaluation(at.view(), at.own_scores).best in problem.puzzle.right
        assert Evaluation(at.view(), (0, 0)).best != problem.puzzle.best


@pytest.mark.skipif(
    os.environ.get("CI") != "true" and not shutil.which(os.environ.get("CXX", "c++")),
    reason="the sampler needs a C++ compiler",
)
def test_sampled_decks_fit_what_the_solver_knew_and_owe_nothing_to_the_rest():
    for problem in of_theme(Theme.SAFE)[:4] + of_theme(Theme.TAKE)[:4]:
        at = problem.position
        others = [replace(at, deck=deck) for deck in Hidden(at).decks(0.5, 5, Random(1))]
        assert all(other.view() == at.view() for other in others)
        assert len({other.round().hands[1] for other in others}) > 1
        assert Hidden(others[0]).decks(0.5, 5, Random(1)) == [other.deck for other in others]
