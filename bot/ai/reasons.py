"""Why the coach recommends a move. Each reason is a fact about the position, to be put in one sentence.

A card is *live* if the player hasn't seen it: it is in the stock or in the opponent's hand. A *neighbour*
of a card has the same rank, or the same suit and a rank at most two away. Chances are estimates, from 0 to 1.
Tuples of cards are never empty.
"""

from dataclasses import dataclass

from bot.game import Card, Cards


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


@dataclass(frozen=True, slots=True)
class AddsOuts:
    """Take `card`: it doesn't meld yet, but with it in hand any of the live `outs` would meld it."""

    card: Card
    outs: Cards


@dataclass(frozen=True, slots=True)
class UpcardDoesNotMeld:
    """Draw or pass: the upcard `card` makes no meld with the hand, and lengthens none."""

    card: Card


@dataclass(frozen=True, slots=True)
class StockPromisesMore:
    """Draw or pass: the upcard `card` fits a meld, but taking it is worth less than an unseen card."""

    card: Card


@dataclass(frozen=True, slots=True)
class HighestLoose:
    """Discard `card`: no card outside the melds counts more."""

    card: Card


@dataclass(frozen=True, slots=True)
class DeadCard:
    """Discard `card`: the cards that are gone leave no meld that the player could make with it."""

    card: Card


@dataclass(frozen=True, slots=True)
class NoOuts:
    """Discard `card`: it is loose, and no single draw would meld it."""

    card: Card


@dataclass(frozen=True, slots=True)
class SafeDiscard:
    """Discard `card`: the opponent is unlikely to want it, having thrown or refused its neighbour `hint`."""

    card: Card
    hint: Card


@dataclass(frozen=True, slots=True)
class KeepsOuts:
    """Discard something other than the loose card `kept`: any of the live `outs` would put it in a meld."""

    kept: Card
    outs: Cards


@dataclass(frozen=True, slots=True)
class OpponentCollects:
    """Discard something other than `kept`: the opponent picked up its neighbours `picked`, and holds them."""

    kept: Card
    picked: Cards


@dataclass(frozen=True, slots=True)
class KeepsMeld:
    """Discard something other than `kept`, which belongs to `meld`. Only a review gives this reason."""

    kept: Card
    meld: Cards


@dataclass(frozen=True, slots=True)
class LessDeadwood:
    """This discard or knock leaves `deadwood`; the one played left more, `instead_of`. Only in a review."""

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
    """Discard without knocking, though a knock is legal: any of the live `outs` then gives gin."""

    outs: Cards


@dataclass(frozen=True, slots=True)
class PlayOn:
    """Discard without knocking: a knock would win about `points`, and gin or an undercut pays a bonus."""

    points: int


@dataclass(frozen=True, slots=True)
class BestOnBalance:
    """Any move: no single fact decides, but it leaves the best prospects."""


Reason = (
    OnlyMove | CompletesMeld | LowersDeadwood | AddsOuts | UpcardDoesNotMeld | StockPromisesMore
    | HighestLoose | DeadCard | NoOuts | SafeDiscard | KeepsOuts | OpponentCollects | KeepsMeld | LessDeadwood
    | Gin | KnockWinsMatch | KnockEarly | KnockBeatsWaiting | UndercutRisk | WaitForGin | PlayOn
    | BestOnBalance
)  # fmt: skip
