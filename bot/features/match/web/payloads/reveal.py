"""The end of a round: both hands, before and after the layoffs, and the count."""

from dataclasses import replace

from bot.features.match.rules.view import MatchView
from bot.features.match.web.payloads.hands import laid_out, names_in_sentences, optional, spelled
from bot.features.match.words import phrases, play, results
from bot.game import Layout, PublicView, Result, by_seat
from bot.locale import Locale
from bot.web.gate import Json


def reveal(t: Locale, match: MatchView, ended: PublicView) -> Json:
    """Build a round's end from the views of the match and of the round at that moment. Pairs go by seat."""
    assert match.result
    result, sheet, names = match.result, match.sheet, names_in_sentences(t, match)
    number, line = len(sheet.lines), sheet.lines[-1]
    return {
        "index": number - 1,
        "title": phrases.round_title(t, number, line),
        "summary": phrases.round_result(t, number, line, names, sheet.rounds),
        "sums": results.sums(t, result, line, names),
        "closer": result.closer,
        "discard": optional(result.discard),
        # The turn that ended the round, unless it was the reader's own.
        "last_turn": None if result.closer == match.seat else _last_turn(t, ended, names[result.closer]),
        "winner": result.winner,
        # As they are turned up: the cards to be laid off are still among the defender's loose ones.
        "shown": [laid_out(replace(one, loose=one.laid_off + one.loose)) for one in result.layouts],
        "settled": settled(result),
        "laid_off": spelled(result.layouts[1 - result.closer].laid_off),
        # What each card of the deadwood counts.
        "values": {str(card): card.value for layout in result.layouts for card in layout.loose},
        "points": line.points,
        "scores_before": sheet.running_scores[-2],
        "scores": sheet.scores,
    }


def _last_turn(t: Locale, ended: PublicView, name: str) -> Json:
    taken, thrown = (step.card for step in ended.history[-2:])  # big gin throws none
    return {
        "their_turn": {"taken": optional(taken), "thrown": optional(thrown)},
        "stock": ended.stock_size,
        "news": None if thrown is None else play.whole_turn(t, name, taken, thrown),
    }


def settled(result: Result) -> list[Json]:
    """Both hands, with the layoffs in their places in the knocker's melds."""
    knocker, defender = result.layouts[result.closer], result.layouts[1 - result.closer]
    melds = list(knocker.melds)
    for place, cards in enumerate(defender.layoffs):
        melds[place] = tuple(sorted(melds[place] + cards, key=lambda card: card.rank))
    return list(map(laid_out, by_seat(result.closer, Layout(tuple(melds), knocker.loose), defender)))
