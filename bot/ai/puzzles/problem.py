"""A puzzle with its position and its sequel, and the line of text in which they are stored."""

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass
from functools import reduce
from hashlib import sha256
from itertools import chain
from string import ascii_letters

from bot.ai.puzzles.themes import Theme
from bot.game import DECK, Action, Cards, Move, Round, Rules, Seat, View, by_seat
from bot.game.moves import BIG_GIN, DRAW, PASS, TAKE

LEVELS = (1, 2, 3)
"""From easy to hard."""

# A card is a letter. These signs are part of the stored format.
_SIGNS = {
    TAKE: "+",
    DRAW: ".",
    PASS: "-",
    BIG_GIN: "*",
    **{Move(Action.DISCARD, card): ascii_letters[card] for card in DECK},
    **{Move(Action.KNOCK, card): f"!{ascii_letters[card]}" for card in DECK},
}
_MOVES = {sign: move for move, sign in _SIGNS.items()}
_USUAL_RULES = asdict(Rules())


@dataclass(frozen=True, slots=True)
class Puzzle:
    theme: Theme
    level: int
    right: tuple[Move, ...]
    """Every move that is as good as the best, which comes first."""
    lure: Move
    """The wrong move that tempts a learner, or that was played. The theme sets the best apart from it."""
    values: Mapping[Move, float]
    """Every legal move, the best first and at 0. In points at the usual stakes, weighed by the score."""

    @property
    def best(self) -> Move:
        return self.right[0]

    @property
    def rival(self) -> Move:
        """The best of the wrong moves."""
        return next(move for move in self.values if move not in self.right)

    @property
    def at_even_score(self) -> Move | None:
        """The answer at 0 : 0, if that is surely another. Where only a gin will do, it may be the same."""
        waits = (self.best.action, self.lure.action) == (Action.DISCARD, Action.KNOCK)
        return self.lure if self.theme is Theme.SCORE and not waits else None


@dataclass(frozen=True, slots=True, repr=False)
class Position:
    """A whole round, and the place in it of one decision."""

    deck: Cards
    rules: Rules
    dealer: Seat
    scores: tuple[int, int]
    """By seat, before the round."""
    moves: tuple[Move, ...]
    place: int

    @classmethod
    def of(cls, dealt: Round, moves: Sequence[Move], scores: tuple[int, int], place: int) -> "Position":
        """From a round in which no move has been made."""
        hands = zip(dealt.hands[1 - dealt.dealer], dealt.hands[dealt.dealer], strict=True)
        deck = (*chain.from_iterable(hands), dealt.first_upcard, *dealt.stock)
        return cls(deck, dealt.rules, dealt.dealer, scores, tuple(moves), place)

    @property
    def played(self) -> Move:
        return self.moves[self.place]

    @property
    def sequel(self) -> tuple[Move, ...]:
        """What really happened, from the move played on."""
        return self.moves[self.place :]

    @property
    def own_scores(self) -> tuple[int, int]:
        """The solver's first."""
        return by_seat(self.round().turn, *self.scores)

    def round(self) -> Round:
        """At the question."""
        return self._after(self.moves[: self.place])

    def view(self) -> View:
        round_ = self.round()
        return round_.view(round_.turn)

    def end(self) -> Round:
        return self._after(self.moves)

    def _after(self, moves: Iterable[Move]) -> Round:
        return reduce(Round.play, moves, Round.deal(self.deck, self.rules, self.dealer))


@dataclass(frozen=True, slots=True)
class Problem:
    """All that is needed to ask, to mark and to tell the sequel, whatever the networks have become since."""

    position: Position
    puzzle: Puzzle

    @property
    def id(self) -> str:
        at = self.position
        question = f"{_letters(at.deck)} {at.dealer} {at.scores} {_written(at.moves[: at.place])}"
        return sha256(question.encode()).hexdigest()[:12]

    def dumps(self) -> str:
        at, puzzle = self.position, self.puzzle
        fields = {
            "theme": puzzle.theme,
            "level": puzzle.level,
            "deck": _letters(at.deck),
            "rules": {rule: value for rule, value in asdict(at.rules).items() if value != _USUAL_RULES[rule]},
            "dealer": at.dealer,
            "scores": at.scores,
            "moves": _written(at.moves),
            "place": at.place,
            "right": _written(puzzle.right),
            "lure": _SIGNS[puzzle.lure],
            "legal": _written(puzzle.values),
            "values": list(puzzle.values.values()),
        }
        return json.dumps(fields, separators=(",", ":"))

    @classmethod
    def loads(cls, text: str) -> "Problem":
        fields = json.loads(text)
        position = Position(
            deck=tuple(DECK[ascii_letters.index(letter)] for letter in fields["deck"]),
            rules=Rules(**fields["rules"]),
            dealer=fields["dealer"],
            scores=tuple(fields["scores"]),
            moves=_read(fields["moves"]),
            place=fields["place"],
        )
        puzzle = Puzzle(
            theme=Theme(fields["theme"]),
            level=fields["level"],
            right=_read(fields["right"]),
            lure=_MOVES[fields["lure"]],
            values=dict(zip(_read(fields["legal"]), fields["values"], strict=True)),
        )
        return cls(position, puzzle)


def _letters(cards: Cards) -> str:
    return "".join(ascii_letters[card] for card in cards)


def _written(moves: Iterable[Move]) -> str:
    return "".join(_SIGNS[move] for move in moves)


def _read(text: str) -> tuple[Move, ...]:
    return tuple(_MOVES[sign] for sign in re.findall("!?.", text))
