"""The end of a round: both hands, before and after the layoffs, and the count."""

from dataclasses import replace
from typing import TypedDict

from bot.features.match.rules.view import MatchView
from bot.features.match.web.payloads.hands import Hand, laid_out, names_in_sentences, optional, spelled
from bot.features.match.web.payloads.turn import TheirTurn
from bot.features.match.words import phrases, play, results
from bot.game import Layout, Result, Seat, View, by_seat
from bot.locale import Locale


class LastTurn(TypedDict):
    their_turn: TheirTurn
    stock: int
    news: str | None


class Reveal(TypedDict):
    """A round's end. Pairs go by seat."""

    index: int
    title: str
    summary: str
    sums: str | None
    closer: Seat
    discard: str | None
    last_turn: LastTurn | None
    """The turn that ended the round, if it was the opponent's."""
    winner: Seat | None
    shown: list[Hand]
    """As they are turned up: the cards to be laid off are still among the defender's loose ones."""
    settled: list[Hand]
    laid_off: list[str]
    values: dict[str, int]
    """What each card of the deadwood counts."""
    points: tuple[int, int]
    scores_before: tuple[int, int]
    scores: tuple[int, int]


def reveal(t: Locale, match: MatchView, ended: View) -> Reveal:
    """Build a round's end from the views of the match and of the round at that moment."""
    assert match.result
    result, sheet, names = match.result, match.sheet, names_in_sentences(t, match)
    number, line = len(sheet.lines), sheet.lines[-1]
    return Reveal(
        index=number - 1,
        title=phrases.round_title(t, number, line),
        summary=phrases.round_result(t, number, line, names, sheet.rounds),
        sums=results.sums(t, result, line, names),
        closer=result.closer,
        discard=optional(result.discard),
        last_turn=None if result.closer == ended.seat else _last_turn(t, ended, names[result.closer]),
        winner=result.winner,
        shown=[laid_out(replace(one, loose=one.laid_off + one.loose)) for one in result.layouts],
        settled=settled(result),
        laid_off=spelled(result.layouts[1 - result.closer].laid_off),
        values={str(card): card.value for layout in result.layouts for card in layout.loose},
        points=line.points,
        scores_before=sheet.running_scores[-2],
        scores=sheet.scores,
    )


def _last_turn(t: Locale, ended: View, name: str) -> LastTurn:
    taken, thrown = (step.card for step in ended.history[-2:])
    return LastTurn(
        their_turn=TheirTurn(taken=optional(taken), thrown=optional(thrown)),
        stock=ended.stock_size,
        news=None if thrown is None else play.whole_turn(t, name, taken, thrown),
    )


def settled(result: Result) -> list[Hand]:
    """Both hands, with the layoffs in their places in the knocker's melds."""
    knocker, defender = result.layouts[result.closer], result.layouts[1 - result.closer]
    melds = list(knocker.melds)
    for place, cards in enumerate(defender.layoffs):
        melds[place] = tuple(sorted(melds[place] + cards, key=lambda card: card.rank))
    return list(map(laid_out, by_seat(result.closer, Layout(tuple(melds), knocker.loose), defender)))
