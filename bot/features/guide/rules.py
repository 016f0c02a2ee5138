"""The first hand: one prepared round, which the real engine plays. A step's number is all its state."""

from dataclasses import dataclass, replace
from functools import cache

from bot.features.match.rules.origin import Origin
from bot.features.match.rules.view import MatchView
from bot.features.people.rules.players import Look, Player
from bot.features.terms.rules import Terms
from bot.game import DECK, Move, Round, Sheet, View, parse_cards

_ID = "thefirsthandever"
"""It has the form of a match's id, which a table puts into its buttons."""
_TERMS = Terms(clock=None)
_ORIGIN = Origin(shows_seed=False, hints=False, rematch=False, rated=False, early_review=False)

_OWN = "7c 7d Ts Js Qs 2h 3h Kd 9h 5c"
_THEIRS = "8c 8d 8h 3d 4d 5d Jc Qh 6s 2c"
_UPCARD_AND_STOCK = "7s 5s 4h"
_SCRIPT = (("take",), ("discard Kd", "draw", "discard Jc"), ("draw",), ("knock 9h",))
"""Each step's move, followed by the computer's answer."""

COUNT = len(_SCRIPT)
"""The last step, at which the hands are shown and there is no move to make."""


@dataclass(frozen=True, slots=True)
class Step:
    number: int
    match: MatchView
    view: View
    """The round as the learner sees it, also once it is over."""
    move: Move | None
    """The one that leads on."""


def step(number: int, learner: Player) -> Step:
    round_ = _position(number)
    sheet, result = Sheet(_TERMS.rules), round_.result
    # A message that has had a picture can't be edited into text, as the lessons that follow are.
    learner = replace(learner, prefs=replace(learner.prefs, look=Look.TEXT))
    match = MatchView(
        id=_ID,
        terms=_TERMS,
        players=(learner, Player(level="easy")),
        origin=_ORIGIN,
        seat=0,
        sheet=sheet.add(result) if result else sheet,
        number=len(round_.history),
        round=None if result else round_.view(0),
        result=result,
    )
    return Step(number, match, round_.view(0), None if result else Move.parse(_SCRIPT[number][0]))


def deal(own: str, theirs: str, rest: str) -> Round:
    """A round in which the learner, in seat 0, is to move. `rest` is the upcard and the top of the stock."""
    dealt = [card for pair in zip(parse_cards(own), parse_cards(theirs), strict=True) for card in pair]
    dealt += parse_cards(rest)
    return Round.deal([*dealt, *(card for card in DECK if card not in dealt)], dealer=1)


@cache
def _position(number: int) -> Round:
    round_ = deal(_OWN, _THEIRS, _UPCARD_AND_STOCK)
    for moves in _SCRIPT[:number]:
        for move in moves:
            round_ = round_.play(Move.parse(move))
    return round_
