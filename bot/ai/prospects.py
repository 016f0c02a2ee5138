"""Describes a ten-card hand and the table around it in the numbers that the networks take.

training/prospects.h computes the same numbers, in the same order, for fitting.
"""

from itertools import chain

from bot.ai.clues import Clues
from bot.ai.opponent import Reading
from bot.ai.shapes import NEIGHBOURS, VALUE, completers, loose_cards
from bot.ai.signs import habit_features, pace_features, stake_features
from bot.ai.stakes import Stakes
from bot.game import Card, Cards
from bot.game.cards import cards_of

_LISTED_CARDS = 4


class Prospects:
    def __init__(self, clues: Clues, reading: Reading, stakes: Stakes, upcard: Card | None) -> None:
        """`upcard` is the one that the player may still take."""
        guesses, draws_left = reading.guesses, clues.draws_left
        self._unseen, self._guesses, self._limit = clues.unseen, guesses, clues.knock_limit
        self._upcard = upcard
        live = cards_of(clues.unseen)
        in_stock = sum(1 - guesses[card].holds for card in live)
        self._draws = {card: (1 - guesses[card].holds) / in_stock for card in live}
        self._table = [
            *habit_features(clues),
            *stake_features(clues, stakes),
            max(8 - draws_left, 0) / 8,
            draws_left % 2 / max(draws_left, 1),
            self._limit / 10,
            sum(guesses[card].holds * VALUE[card] for card in live) / 50,
        ]
        theirs = cards_of(clues.unseen | clues.picked)
        their_deadwood = sum(guesses[card].loose * VALUE[card] for card in theirs)
        self._threats = [
            *pace_features(clues),
            sum(guesses[card].loose for card in theirs) / 4,
            their_deadwood / 20,
            min(their_deadwood, 15) / 8,
            3 * sum(chance * guesses[card].wants for card, chance in self._draws.items()),
            15 * sum(chance * guesses[card].finishes for card, chance in self._draws.items()),
            clues.taken_by_me.bit_count() / 3,
        ]
        self._hazards = [
            2 * sum(chance * guesses[card].opens for card, chance in self._draws.items()),
            6 * sum(chance * guesses[card].helps for card, chance in self._draws.items()),
        ]
        self._progress = [2 * chance for chance in reading.progress]

    def features(self, hand: int, offered: Card | None) -> list[float]:
        """With a card `offered` the opponent is to move, and may take it. With none, the player draws."""
        loose = loose_cards(hand)
        ranked = _highest_first(loose)
        hits, next_draw, closeness, further, gifts = self._next_draw(hand, loose, ranked)
        return [
            *self._table,
            *self._standing(hand, loose, ranked),
            *next_draw,
            *self._later_draws(loose, ranked, hits),
            *self._offer(offered),
            *self._threats,
            *closeness,
            *self._exchanges(hand, loose, ranked, offered),
            *further,
            *self._spares(ranked, hits),
            *self._hazards,
            0 if offered is None else 2 * self._guesses[offered].opens,
            0 if offered is None else 5 * self._guesses[offered].helps,
            *self._progress,
            *gifts,
            *self._showing(hand, loose),
        ]

    def _showing(self, hand: int, loose: int) -> list[float]:
        """Whether the hand takes the upcard, without melding it, and which outs that would frighten off."""
        if self._upcard is None or not hand >> self._upcard & 1:
            return [0, 0, 0]
        outs = cards_of(completers(hand) & self._unseen & NEIGHBOURS[self._upcard])
        return [1, loose >> self._upcard & 1, 5 * sum(self._guesses[card].soon for card in outs)]

    def _standing(self, hand: int, loose: int, ranked: Cards) -> list[float]:
        """The deadwood, and what could be laid off by either side or lengthen the melds."""
        deadwood, melded = sum(VALUE[card] for card in ranked), hand ^ loose
        ends = completers(melded) & self._unseen
        further = completers(melded | ends) & self._unseen & ~ends
        return [
            deadwood / 30,
            min(deadwood, 12) / 6,
            min(deadwood, 4) / 4,
            deadwood <= self._limit,
            len(ranked) / 4,
            *(len(ranked) <= most for most in (1, 2, 3)),
            sum(self._guesses[card].extends * VALUE[card] for card in ranked) / 4,
            sum(self._guesses[card].holds * VALUE[card] for card in cards_of(ends)) / 8,
            5 * sum(self._draws[card] for card in cards_of(ends)),
            5 * sum(self._draws[card] for card in cards_of(further)),
        ]

    def _next_draw(
        self, hand: int, loose: int, ranked: Cards
    ) -> tuple[dict[Card, float], list[float], list[float], list[float], list[float]]:
        """Each loose card's chance of melding next, and what one draw, two draws and a gift may bring."""
        values = [VALUE[card] for card in ranked]
        deadwood, highest, outs = sum(values), max(values, default=0), completers(hand)
        hits = dict.fromkeys(ranked, 0.0)
        mean = melds = knock = low = gin = near_gin = gift = gift_of_gin = 0.0
        last_card = gift_of_knock = to_come = gin_outs = 0.0
        any_out = new_meld = two_outs = two_to_finish = spread = 0.0
        soon_saved = soon_melded = soon_knock = soon_gin = 0.0
        for card, chance in self._draws.items():
            if outs >> card & 1:
                still_loose = loose_cards(hand | 1 << card)
                for freed in cards_of(loose & ~still_loose):
                    hits[freed] += chance
                kept = sorted([VALUE[each] for each in cards_of(still_loose)])[:-1]
                left = sum(kept)
                melds += chance * (len(ranked) - len(kept))
                near_gin += chance * (len(kept) <= 2)
                gift += self._guesses[card].throws * (deadwood - left)
                gift_of_gin += self._guesses[card].throws * (left == 0)
                last_card += chance * (len(kept) <= 1)
                gift_of_knock += self._guesses[card].throws * (left <= self._limit)
                to_come += self._guesses[card].loose * (len(ranked) - len(kept))
                gin_outs += left == 0
                second_outs = completers(hand | 1 << card) & self._unseen & ~(1 << card)
                second = sum([self._draws[each] for each in cards_of(second_outs)])
                any_out += chance
                new_meld += chance * (len(ranked) - len(kept) >= 3)
                two_outs += chance * second
                two_to_finish += chance * second * (len(kept) <= 4)
                spread += chance * (deadwood - left) ** 2
                soon = self._guesses[card].soon
                soon_saved += soon * (deadwood - left)
                soon_melded += soon * (len(ranked) - len(kept))
                soon_knock += soon * (left <= self._limit)
                soon_gin += soon * (left == 0)
            else:
                left = deadwood - max(highest - VALUE[card], 0)
            mean += chance * (deadwood - left)
            knock += chance * (left <= self._limit)
            low += chance * (left <= 4)
            gin += chance * (left == 0)
        expected = [mean / 5, 2 * melds, 2 * knock, 2 * low, 6 * gin, 4 * near_gin, gift / 2, 6 * gift_of_gin]
        excess = min(max(deadwood - self._limit, 0), 10)
        closeness = [4 * last_card, 4 * gift_of_knock, to_come, gin_outs / 4, excess / 5]
        further = [3 * any_out, 5 * new_meld, 10 * two_outs, 15 * two_to_finish, spread / 80]
        return hits, expected, closeness, further, [soon_saved / 5, soon_melded, 3 * soon_knock, 4 * soon_gin]

    def _spares(self, ranked: Cards, hits: dict[Card, float]) -> list[float]:
        """The cards with no out, which are the next to go, and the low ones, which stay to the end."""
        guesses, idle = self._guesses, [card for card in ranked if not hits[card]]
        next_to_go = [(VALUE[card] / 10, 3 * guesses[card].wants) for card in idle] + [(0, 0)] * 2
        unlisted = [(VALUE[card] / 10, 8 * hits[card]) for card in ranked[_LISTED_CARDS:]] + [(0, 0)] * 2
        lowest = [VALUE[card] for card in reversed(ranked)]
        return [
            len(idle) / 3,
            sum(VALUE[card] for card in idle) / 15,
            sum(guesses[card].wants for card in idle),
            sum(value <= 3 for value in lowest) / 2,
            sum(guesses[card].opens for card in ranked) / 2,
            *chain(*next_to_go[:2], *unlisted[:2]),
            *(min(sum(lowest[:kept]), 20) / 10 for kept in (1, 2, 3, 4)),
        ]

    def _later_draws(self, loose: int, ranked: Cards, hits: dict[Card, float]) -> list[float]:
        """How likely the loose cards are to meld in time: the highest one by one, and then all together."""
        reach = {card: self._reach(card, loose) for card in ranked}
        wanted = {card: self._guesses[card].wants for card in ranked}
        listed = [(VALUE[card] / 10, 8 * hits[card], 4 * reach[card], 2 * wanted[card]) for card in ranked]
        listed += [(0, 0, 0, 0)] * _LISTED_CARDS
        misses = [(VALUE[card], (1 - hits[card]) ** 8, reach[card]) for card in ranked]
        return [
            *chain(*listed[:_LISTED_CARDS]),
            sum(VALUE[card] * wanted[card] for card in ranked) / 6,
            sum(value * miss for value, miss, _ in misses) / 20,
            sum(miss for _, miss, _ in misses) / 3,
            sum(value * miss * near for value, miss, near in misses) / 4,
            sum(miss * near for _, miss, near in misses),
        ]

    def _reach(self, card: Card, loose: int) -> float:
        """The chance of drawing a neighbour with which the card could still make a meld."""
        possible = (self._unseen | loose) & NEIGHBOURS[card]
        useful = completers(possible | 1 << card) & self._unseen & NEIGHBOURS[card]
        return sum([self._draws[each] for each in cards_of(useful)])

    def _offer(self, card: Card | None) -> list[float]:
        if card is None:
            return [1.0, 0.0, 0.0, 0.0, 0.0]
        guess, value = self._guesses[card], VALUE[card] / 10
        return [0.0, value, 3 * guess.wants, 3 * guess.wants * value, 3 * guess.extends]

    def _exchanges(self, hand: int, loose: int, ranked: Cards, offered: Card | None) -> list[float]:
        """What the hand could give the opponent, and whether the offer is a bait for its own outs."""
        guesses, ends = self._guesses, completers(hand ^ loose) & self._unseen
        baited = 0 if offered is None else completers(hand) & self._unseen & NEIGHBOURS[offered]
        return [
            sum(guesses[card].loose * VALUE[card] for card in cards_of(ends)) / 2,
            3 * min((guesses[card].wants for card in ranked), default=0),
            6 * sum(guesses[card].finishes for card in ranked),
            0 if offered is None else 15 * guesses[offered].finishes,
            baited.bit_count() / 2,
        ]


def _highest_first(cards: int) -> Cards:
    return tuple(sorted(cards_of(cards), key=lambda card: -(card % 13)))
