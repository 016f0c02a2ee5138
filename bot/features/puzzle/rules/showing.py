"""Turns a stored puzzle into its view. What the solver couldn't know comes only with the verdict."""

from dataclasses import replace

from bot.ai import Advice, Option, compare
from bot.ai.evaluation import Evaluation
from bot.ai.explanation import explain_by, gin_wins_match
from bot.ai.puzzles import Problem, Theme
from bot.ai.puzzles.themes import theme_between
from bot.features.match.rules.origin import Origin
from bot.features.match.rules.view import MatchView
from bot.features.people.rules.players import Player
from bot.features.puzzle.rules.record import Answer, Dealt
from bot.features.puzzle.rules.views import SET, Sitting, Source, Verdict
from bot.features.terms.rules import Terms
from bot.game import Action, Line, Move, Outcome, Sheet, arrange, by_seat

_ORIGIN = Origin(shows_seed=False, hints=False, rematch=False, rated=False, early_review=False)


def question(dealt: Dealt, solver: Player, marks: tuple[bool, ...]) -> Sitting:
    position = dealt.problem.position
    view = position.view()
    so_far = (Line(Outcome.VOID, None, position.scores),) if any(position.scores) else ()
    match = MatchView(
        id=dealt.id,
        terms=Terms(rules=position.rules, clock=None),
        players=by_seat(view.seat, solver, Player()),
        origin=_ORIGIN,
        seat=view.seat,
        sheet=Sheet(position.rules, so_far),
        number=len(view.history),
        turn=view.seat,
        round=view,
    )
    is_extra = len(marks) == SET or dealt.source is Source.REVIEW
    return Sitting(dealt.id, match, view, dealt.source, dealt.asked, dealt.spot, marks, is_extra, None)


def answered(dealt: Dealt, answer: Answer, solver: Player, advice: Advice) -> Sitting:
    position, puzzle, move = dealt.problem.position, dealt.problem.puzzle, Move.parse(answer.move)
    round_, result = position.round(), position.end().result
    assert result, "only a finished round makes a puzzle"
    verdict = Verdict(
        move=move,
        is_right=move in puzzle.right,
        best=puzzle.best,
        lure=puzzle.lure,
        theme=None if dealt.source is Source.REVIEW else puzzle.theme,
        advice=advice,
        played=position.played,
        is_own=dealt.is_own,
        opponent=arrange(round_.hands[1 - round_.turn], round_.discards),
        result=result,
        returns_in=answer.returns_in,
        closes_set=len(answer.marks) == SET and not answer.is_extra,
    )
    return replace(question(dealt, solver, answer.marks), is_extra=answer.is_extra, verdict=verdict)


def explain(problem: Problem, move: Move) -> Advice:
    """Set the answer against a wrong move, or a right one against the lure. It runs the networks.

    The bars come from the puzzle's own figures, so they agree with its marking whatever the networks say now.
    """
    position, puzzle = problem.position, problem.puzzle
    good, bad = (move, puzzle.lure) if move in puzzle.right else (puzzle.best, move)
    advice = compare(position.view(), bad, position.own_scores, best=good)
    evaluation = Evaluation(position.view(), position.own_scores)
    theme = theme_between(evaluation, good, bad)
    if theme in (Theme.SAFE, Theme.PAIRS) and good.card and bad.card:
        # The coach names the weightiest fact, which may belong to another theme.
        advice = replace(
            advice, reason=explain_by(evaluation, good.card, bad.card, safety=theme is Theme.SAFE)
        )
    if (
        puzzle.theme is Theme.SCORE
        and bad.card
        and (good.action, bad.action) == (Action.DISCARD, Action.KNOCK)
    ):
        advice = replace(advice, further=gin_wins_match(evaluation, bad.card))
    shown = {puzzle.best, good, bad, *(option.move for option in advice.options)}
    options = tuple(Option(one, -value) for one, value in puzzle.values.items() if one in shown)
    return replace(advice, options=options, depends=None)
