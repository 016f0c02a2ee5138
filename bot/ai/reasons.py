"""Why the coach recommends a move. Each reason is a fact about the position, to be put in a line or two.

The fact is true of the move and false of its rival, unless the reason says that they are as good. Four are
vague, and given for want of a fact: `StockPromisesMore`, `KnockBeatsWaiting`, `PlayOn` and `BestOnBalance`.

A card is *live* if the player hasn't seen it: it is in the stock or in the opponent's hand. A *neighbour*
of a card has the same rank, or the same suit and a rank at most two away. Chances are estimates, from 0 to 1.
A card is *idle* if it is loose and no single live card would meld it. It may look otherwise, because of
cards that are `gone`, or that are `shared`: live, but as useful in another meld. A `base` is a kept card
and those of the hand that its `outs` would join, highest first.
"""

from dataclasses import dataclass, field

from bot.game import Card, Cards, Move


@dataclass(frozen=True, slots=True)
class OnlyMove:
    """Draw: both players passed the first upcard, so nothing else is allowed."""


@dataclass(frozen=True, slots=True)
class CompletesMeld:
    """Take `card`: it makes or lengthens `meld`, which is given with the card in it."""

    card: Card
    meld: Cards


@dataclass(frozen=True, slots=True)
class LowersDeadwood:
    """Take `card` and throw `discard`: no meld comes of it, but deadwood falls to `deadwood`."""

    card: Card
    discard: Card
    deadwood: int
    knocks: bool = False
    """Whether to knock with that."""
    outs: Cards = ()
    """The live cards that would meld it later."""


@dataclass(frozen=True, slots=True)
class AddsOuts:
    """Take `card`: it doesn't meld yet, but with it in hand any of the live `outs` would meld it."""

    card: Card
    outs: Cards


@dataclass(frozen=True, slots=True)
class UpcardDoesNotMeld:
    """Draw or pass: the upcard `card` makes no meld and lengthens none, and the live `outs` would."""

    card: Card
    outs: Cards = field(default=(), compare=False)


@dataclass(frozen=True, slots=True)
class UpcardOnlyPairs:
    """Draw or pass: the upcard `card` would be a card short of a meld, and the live `outs` make one."""

    card: Card
    outs: Cards


@dataclass(frozen=True, slots=True)
class UpcardOnlyLowers:
    """Draw or pass: the upcard `card` only sheds `points` of deadwood, and the live `outs` make a meld."""

    card: Card
    points: int
    outs: Cards


@dataclass(frozen=True, slots=True)
class UpcardSplitsMeld:
    """Draw or pass: the upcard `card` melds only with cards that do as much in other melds."""

    card: Card


@dataclass(frozen=True, slots=True)
class UpcardCostsOuts:
    """Draw or pass: the upcard `card` melds, but in place of `discard`, which any of `outs` would meld."""

    card: Card
    discard: Card
    outs: Cards


@dataclass(frozen=True, slots=True)
class StockPromisesMore:
    """Draw or pass: the upcard `card` fits a meld, but taking it is worth less than an unseen card."""

    card: Card


@dataclass(frozen=True, slots=True)
class HighestLoose:
    """Discard `card`: it counts more than any other card outside the melds."""

    card: Card


@dataclass(frozen=True, slots=True)
class CountsMore:
    """Discard `card`: it counts more than `kept`, and both are loose."""

    card: Card
    kept: Card


@dataclass(frozen=True, slots=True)
class DeadCard:
    """Discard `card`: the cards that are `gone` leave no meld that the player could make with it."""

    card: Card
    gone: Cards = field(default=(), compare=False)


@dataclass(frozen=True, slots=True)
class NoOuts:
    """Discard `card`: it is idle."""

    card: Card
    gone: Cards = ()
    shared: Cards = ()


@dataclass(frozen=True, slots=True)
class HighAndIdle:
    """Discard `card`: it is high, plainly idle, and no loose card counts more."""

    card: Card


@dataclass(frozen=True, slots=True)
class SafeDiscard:
    """Discard `card`: the opponent threw or refused its neighbour `hint`, and none of `kept`'s."""

    card: Card
    kept: Card
    hint: Card


@dataclass(frozen=True, slots=True)
class UselessToOpponent:
    """Discard `card`: the opponent can't have a meld for it, and may have one for `kept`."""

    card: Card
    kept: Card


@dataclass(frozen=True, slots=True)
class HarderToUse:
    """Discard `card`: the cards that the opponent may hold make fewer melds with it than with `kept`."""

    card: Card
    kept: Card


@dataclass(frozen=True, slots=True)
class Safer:
    """Discard `card`: the opponent can meld it with the chance `risk`, and `kept` with `instead_of`."""

    card: Card
    kept: Card
    risk: float
    instead_of: float


@dataclass(frozen=True, slots=True)
class KeepsOuts:
    """Discard a card that the melds can spare: any of the live `outs` would meld the loose card `kept`."""

    kept: Card
    outs: Cards
    base: Cards


@dataclass(frozen=True, slots=True)
class NearerMeld:
    """Discard `card`: it is idle, and any of the live `outs` would meld `kept`."""

    card: Card
    kept: Card
    outs: Cards
    base: Cards
    gone: Cards
    shared: Cards


@dataclass(frozen=True, slots=True)
class MoreOuts:
    """Discard `card`: the live cards `instead_of` would meld it, and more, `outs`, would meld `kept`."""

    card: Card
    kept: Card
    outs: Cards
    base: Cards
    instead_of: Cards


@dataclass(frozen=True, slots=True)
class MoreWays:
    """Discard `card`: the live and the loose cards make more melds with `kept` than with it."""

    card: Card
    kept: Card


@dataclass(frozen=True, slots=True)
class CloserToGin:
    """Discard `card`: `count` live cards then give gin. Without `kept` fewer would, `instead_of`."""

    card: Card
    kept: Card
    count: int
    instead_of: int


@dataclass(frozen=True, slots=True)
class OpponentCollects:
    """Discard `card`: the opponent picked up no neighbour of it, and holds `picked`, those of `kept`."""

    card: Card
    kept: Card
    picked: Cards


@dataclass(frozen=True, slots=True)
class KeepsMeld:
    """Discard or knock with `card`: it is loose, and `kept` belongs to `meld`."""

    card: Card
    kept: Card
    meld: Cards


@dataclass(frozen=True, slots=True)
class LessDeadwood:
    """Discard or knock with `card`: that leaves `deadwood`, and `kept` would leave more, `instead_of`."""

    card: Card
    kept: Card
    deadwood: int
    instead_of: int


@dataclass(frozen=True, slots=True)
class Gin:
    """Go gin: the bonus is certain, with no layoffs and no undercut. `big`: with all eleven cards."""

    big: bool


@dataclass(frozen=True, slots=True)
class KnockWinsMatch:
    """Knock: it wins the match at once with this `chance`, which is over a half."""

    chance: float


@dataclass(frozen=True, slots=True)
class KnockEarly:
    """Knock with `deadwood`: the opponent has had at most five turns, and likely holds much more."""

    deadwood: int


@dataclass(frozen=True, slots=True)
class LastChance:
    """Knock: the stock won't last for another draw."""


@dataclass(frozen=True, slots=True)
class GinIsFar:
    """Knock, at this `risk` of an undercut: only `count` live cards, two at most, would give gin."""

    count: int
    risk: float


@dataclass(frozen=True, slots=True)
class KnockBeatsWaiting:
    """Knock with `deadwood`: it is worth more than playing on, even at this `risk` of an undercut."""

    deadwood: int
    risk: float


@dataclass(frozen=True, slots=True)
class UndercutRisk:
    """Discard without knocking: a knock would be undercut with the chance `risk`, a fifth or more."""

    risk: float


@dataclass(frozen=True, slots=True)
class WaitForGin:
    """Discard `card` without knocking, though a knock is legal: any of the live `outs` then gives gin."""

    card: Card
    outs: Cards


@dataclass(frozen=True, slots=True)
class GinWinsMatch:
    """Discard without knocking: any gin wins the match, and this knock only with a `chance`."""

    chance: float
    is_sure: bool = True
    """False if the narrowest gins would fall short."""


@dataclass(frozen=True, slots=True)
class PlayOn:
    """Discard without knocking: a knock would win about `points`, and gin or an undercut pays a bonus."""

    points: int


@dataclass(frozen=True, slots=True)
class RoundGoesVoid:
    """Any discard will do: the stock is down to the wall."""


@dataclass(frozen=True, slots=True)
class EquallyIdle:
    """Discard `card`, or just as well `other`: both are idle, and they count the same."""

    card: Card
    other: Card


@dataclass(frozen=True, slots=True)
class EquallyGood:
    """Any `move`: it is worth about the same as `other`."""

    move: Move
    other: Move


@dataclass(frozen=True, slots=True)
class BestOnBalance:
    """Any move: no single fact decides, but it leaves the best prospects."""


Reason = (
    OnlyMove | CompletesMeld | LowersDeadwood | AddsOuts | UpcardDoesNotMeld | UpcardOnlyPairs
    | UpcardOnlyLowers | UpcardSplitsMeld | UpcardCostsOuts | StockPromisesMore | HighestLoose | CountsMore
    | DeadCard | NoOuts | SafeDiscard | UselessToOpponent | HarderToUse | Safer | KeepsOuts | NearerMeld
    | MoreOuts | MoreWays | CloserToGin | OpponentCollects | KeepsMeld | LessDeadwood | Gin | KnockWinsMatch
    | KnockEarly | LastChance | GinIsFar | KnockBeatsWaiting | UndercutRisk | WaitForGin | GinWinsMatch
    | PlayOn | RoundGoesVoid | HighAndIdle | EquallyIdle | EquallyGood | BestOnBalance
)  # fmt: skip
