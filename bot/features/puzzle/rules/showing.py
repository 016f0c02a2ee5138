"""Turns a stored puzzle into its view. What the solver couldn't know comes only with the verdict."""

from dataclasses import replace

from bot.ai import Advice
from bot.features.match.rules.origin import Origin
from bot.features.match.rules.view import MatchView
from bot.features.people.rules.players import Player
from bot.features.puzzle.rules.record import Answer, Dealt
from bot.features.puzzle.rules.views import SET, Sitting, Source, Verdict
from bot.features.terms.rules import Terms
from bot.game import Line, Move, Outcome, Sheet, arrange, by_seat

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
        at_even_score=puzzle.at_even_score,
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
