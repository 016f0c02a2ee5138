"""Which puzzle comes when, and what its screens may show."""

from collections import Counter
from dataclasses import replace
from datetime import UTC
from itertools import count, pairwise

import pytest

from benchmarks.sparring import Patient
from bot.ai import review
from bot.ai.accuracy import Kind
from bot.ai.contrasts import ABOUT_SAFETY
from bot.ai.puzzles import LEVELS, Position, Theme, explain_answer, stock
from bot.durations import DAY
from bot.features.coach.words.advice import why
from bot.features.guide.rules import deal
from bot.features.people.rules.players import Player
from bot.features.puzzle import words
from bot.features.puzzle.chat import screens
from bot.features.puzzle.rules import mistakes, practice, showing
from bot.features.puzzle.rules.practice import Now
from bot.features.puzzle.rules.record import MOST_DEALT, MOST_SAVED, MOST_SEEN, Dealt, Notebook
from bot.features.puzzle.rules.views import SET, Source
from bot.game import Action, Move, Rules, parse_cards
from bot.game.moves import DRAW, PASS, TAKE
from bot.ids import id_from
from bot.locale import Locale
from bot.telegram.screen import Screen
from tests.ai.rounds import played_out, shuffled
from tests.game import positions
from tests.support.game.players import cards_in

t = Locale("ru", "gin_bot", UTC)
ANYA = Player(1, "Аня")
PROBLEMS = list(stock().values())
OF_EACH_THEME = list({one.puzzle.theme: one for one in PROBLEMS}.values())
_ids = count()


def on(day):
    return Now((20_000 + day + 0.5) * DAY, UTC)


def ask(book, day=0, theme=None, problems=None):
    return practice.ask(book, theme, problems or stock(), id_from(str(next(_ids))), on(day))


def solve(book, day=0, *, right=True, **how):
    book = ask(book, day, **how)
    puzzle = book.dealt[-1].problem.puzzle
    return practice.answer(book, book.dealt[-1].id, puzzle.best if right else puzzle.lure, on(day))


def dealt(problem):
    return Dealt(text=problem.dumps(), id=id_from(problem.id), source=Source.STOCK)


def test_a_missed_puzzle_returns_after_growing_pauses_until_it_is_solved():
    book, day = solve(Notebook(), right=False), 0
    missed = book.dealt[-1].text

    for pause in 1, 3, 7, 21, 21:
        assert book.dealt[-1].answer.returns_in == pause
        assert ask(book, day + pause - 1).dealt[-1].text != missed
        day += pause
        book = solve(book, day, right=False)
        assert (book.dealt[-1].text, book.dealt[-1].source) == (missed, Source.AGAIN)

    assert not solve(book, day + 21).saved


def test_own_mistakes_come_first_and_once_however_often_they_are_found():
    old, fresh = PROBLEMS[:2]
    book = practice.save(practice.save(Notebook(), [old], 0), [old, fresh], 0)

    book = solve(solve(book))
    assert [(one.problem, one.source) for one in book.dealt] == [(fresh, Source.OWN), (old, Source.OWN)]
    assert ask(practice.save(book, [old, fresh], 0)).dealt[-1].source is Source.STOCK


def test_the_stock_comes_varied_without_repeats_at_a_level_that_follows_the_results():
    book, asked = Notebook(), []
    for _ in range(20):
        book = solve(book)
        asked.append(book.dealt[-1].problem)

    assert len({one.id for one in asked}) == len(asked)
    assert all(one.puzzle.theme != other.puzzle.theme for one, other in pairwise(asked))
    assert asked[0].puzzle.level == min(one.puzzle.level for one in PROBLEMS)
    assert practice.progress(book, on(0)).level == LEVELS[-1]
    for _ in range(5):
        book = solve(book, right=False)
    assert practice.progress(book, on(0)).level == LEVELS[0]


def test_newcomers_get_each_puzzle_of_their_level_equally_often():
    easy = dict(list({key: one for key, one in stock().items() if one.puzzle.level == 1}.items())[:20])
    firsts = Counter(ask(Notebook(), problems=easy).dealt[-1].text for _ in range(1000))
    assert len(firsts) == 20
    assert max(firsts.values()) < 80


def test_a_spent_stock_begins_again_with_the_oldest():
    few, book = {one.id: one for one in PROBLEMS[:3]}, Notebook()
    for _ in range(4):
        book = solve(book, problems=few)

    assert book.dealt[3].text == book.dealt[0].text


def test_five_make_a_days_set_and_anyone_may_go_on():
    book = Notebook()
    for number in range(SET + 1):
        book = solve(book, right=number != 1)

    assert [one.answer.is_extra for one in book.dealt] == [False] * SET + [True]
    assert practice.progress(book, on(0)).marks == (True, False, True, True, True)
    assert (practice.progress(book, on(0)).solved, practice.progress(book, on(0)).tried) == (5, 6)
    assert solve(book, day=1).marks == (True,)


def test_own_mistakes_of_one_theme_leave_room_for_another():
    takes = [one for one in PROBLEMS if one.puzzle.theme is Theme.TAKE][:4]
    knock = next(one for one in PROBLEMS if one.puzzle.theme is Theme.KNOCK)
    book = solve(solve(practice.save(Notebook(), [knock, *takes], due=0)))

    assert [one.problem for one in book.dealt] == [takes[-1], knock]


def test_a_notebook_is_bounded():
    full = Notebook(seen=tuple(map(str, range(MOST_SEEN))))
    book = practice.save(full, PROBLEMS[: MOST_SAVED + 5], due=on(99).time)
    for _ in range(MOST_DEALT + 1):
        book = solve(book, right=False)

    assert (len(book.saved), len(book.dealt), len(book.seen)) == (MOST_SAVED, MOST_DEALT, MOST_SEEN)


@pytest.mark.parametrize("theme", Theme)
def test_a_theme_is_known_by_its_value_and_its_names(theme):
    names = (words.theme_name(replace(t, language=language), theme) for language in ("ru", "en"))

    assert {words.theme_in(name) for name in (theme.value, *names)} == {theme}


def test_the_commonest_mistake_leads_to_its_theme():
    stats = screens.with_progress(t, Screen(""), practice.progress(Notebook(), on(0)), Kind.RISKY_DISCARD)

    assert stats.keyboard == [[{"text": "🧩 Задачи: безопасный сброс", "callback_data": "puzzle:safe"}]]


def test_the_history_tells_what_the_opponent_took_left_and_threw():
    round_ = deal("7c 7d 7h 3s 4s 5s Jd Qd Kd 2c", "9c 9h 4c 2h Ah Kc Qs 8d 5d 3h", "6s Ts Js")
    for move in PASS, PASS, DRAW, "Ts", TAKE, "Kc", TAKE, "2c", DRAW, "Qs":
        round_ = round_.play(Move.parse(f"discard {move}") if isinstance(move, str) else move)

    told = [tuple(cards_in(line)) for line in words.history(t, round_.view(0))]
    assert told == [parse_cards(cards) for cards in ("Ts", "6s 2c", "Kc Qs")]


def test_a_question_shows_only_what_the_solver_could_know_and_has_a_right_button():
    for problem in PROBLEMS[:: len(PROBLEMS) // 50]:
        sitting = showing.question(dealt(problem), ANYA, ())
        screen, view = screens.screen(t, sitting), problem.position.view()
        known = {*view.hand, view.first_upcard, *(step.card for step in view.history)}
        *moves, bottom = (
            [screens.AnswerPress.unpack(one["callback_data"]).move for one in row]
            for row in screen.keyboard
            if row
        )

        assert set(cards_in(screen.text + screen.markup)) <= known
        assert (sitting.match.result, sitting.match.key, sitting.verdict) == (None, None, None)
        assert words.theme_name(t, problem.puzzle.theme) not in screen.text
        assert "success" not in screen.markup
        assert {Move.parse(move) for row in moves for move in row} & set(problem.puzzle.right)
        assert bottom == [""]


@pytest.mark.parametrize("problem", OF_EACH_THEME, ids=lambda problem: problem.puzzle.theme)
def test_a_verdict_fits_under_a_picture_and_takes_the_second_tap_on_its_text(problem):
    worst = list(problem.puzzle.values)[-1]
    book = Notebook(dealt=(dealt(problem),), day=on(0).day, marks=(True,) * (SET - 1))
    [one] = practice.answer(book, book.dealt[0].id, worst, on(0)).dealt
    advice = explain_answer(problem, worst)
    screen = screens.screen(t, showing.answered(one, one.answer, ANYA, advice))

    assert (advice.options[0].move, advice.options[-1].move) == (problem.puzzle.best, worst)
    assert set(problem.position.round().hands[1]) <= set(cards_in(screen.text))
    assert "Итог дня: 4 из 5" in screen.text
    assert len(screen.text) <= 1024
    assert len(screen.keyboard) == 1


def test_an_unsure_mistake_can_be_tried_but_counts_in_nothing():
    position, better = PROBLEMS[0].position, PROBLEMS[0].puzzle.best
    position = replace(position, moves=(*position.moves[: position.place], PROBLEMS[0].puzzle.lure))
    problem = mistakes.exercise(position, better, None)
    book = practice.try_mistake(Notebook(), problem, None, "try", is_sure=False)

    assert problem.puzzle.best == better
    assert position.played not in problem.puzzle.right
    assert ask(book).dealt[-1].source is Source.STOCK
    assert replace(practice.answer(book, "try", position.played, on(0)), dealt=()) == Notebook()


def test_an_exercise_passes_no_move_that_its_review_calls_a_mistake():
    passed = []
    for number in range(30):
        dealt_, moves = shuffled(number, Rules()), []
        for round_, move in played_out(dealt_, [Patient()] * 2):
            view, scores = round_.view(round_.turn), (60, 60)
            for mistake in review([(view, move)], scores, "normal") if view.best_knock() else ():
                at = Position.of(dealt_, [*moves, move], scores, len(moves))
                passed += [
                    (view, one) for one in mistakes.exercise(at, mistake.better, "normal").puzzle.right
                ]
            moves.append(move)

    assert passed
    assert review(passed, (60, 60), "normal") == []


def test_an_exercise_takes_any_equal_gin_and_gives_a_slip_a_short_bar():
    dealt_ = positions.deal("8c 8d 8h 8s 9d 9h 9s 4s 5s 6s", upcard="Kc", stock="7s")
    slip = Move.parse("discard 4s")
    at = Position.of(dealt_, [PASS, PASS, DRAW, slip], (99, 0), 3)
    puzzle = mistakes.exercise(at, Move.parse("knock 4s"), None).puzzle

    assert {str(move.card) for move in puzzle.right} == {"8c", "8d", "8h", "8s", "4s", "7s"}
    assert {move.action for move in puzzle.right} == {Action.KNOCK}
    assert puzzle.values[slip] <= -15


def test_a_verdict_gives_one_reason_against_any_knock():
    waits = [
        one for one in PROBLEMS if one.puzzle.theme is Theme.KNOCK and one.puzzle.lure.action is Action.KNOCK
    ]
    knocks = [(one, move) for one in waits for move in one.puzzle.values if move.action is Action.KNOCK]

    assert len(knocks) > len(waits)
    assert not any(explain_answer(*each).further for each in knocks)


@pytest.mark.parametrize("theme", [Theme.PAIRS, Theme.SAFE])
def test_a_verdicts_reason_keeps_to_the_puzzles_theme(theme):
    for problem in [one for one in stock().values() if one.puzzle.theme is theme][:20]:
        advice = explain_answer(problem, problem.puzzle.lure)
        assert isinstance(advice.reason, ABOUT_SAFETY) == (theme is Theme.SAFE)
        told = why(Locale("ru", "some_bot", UTC), problem.position.view(), advice)
        assert all(line.endswith(".") for line in told.splitlines())


def missed(problem):
    book = practice.answer(Notebook(dealt=(dealt(problem),)), dealt(problem).id, problem.puzzle.lure, on(0))
    advice = explain_answer(problem, problem.puzzle.lure)
    return showing.answered(book.dealt[-1], book.dealt[-1].answer, ANYA, advice)


def test_a_verdict_about_the_score_says_what_the_score_changes():
    about_score = [one for one in PROBLEMS if one.puzzle.theme is Theme.SCORE][:20]
    assert {one.puzzle.best.action for one in about_score} == {Action.KNOCK, Action.DISCARD}
    for problem in about_score:
        told = words.why(t, missed(problem))
        if problem.puzzle.best.action is Action.KNOCK:
            assert told.splitlines()[-1].startswith("Тут важен счёт: при 0 : 0 стоило бы сбросить")
        else:
            assert "выиграет матч" in told
            assert "0 : 0" not in told
    assert "0 : 0" not in words.why(t, missed(PROBLEMS[0]))


@pytest.mark.parametrize("winner", [0, 1])
def test_a_lost_sequel_is_not_blamed_on_the_best_move(winner):
    problem = next(one for one in PROBLEMS if one.position.end().result.winner == winner)
    assert ("не каждый раунд" in words.what_happened(t, missed(problem))[-1]) == bool(winner)
