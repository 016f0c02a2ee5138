"""The exact meld solver, on bitmasks.

Once the sets are chosen, the suits no longer compete for cards, and the best that a suit can do is to meld
every stretch of three or more. A set that takes no card out of such a stretch is always worth making. So the
solver tries each choice of the contested sets, makes the others, and looks the four suits up in a table.
"""

from collections.abc import Iterator

SUIT = (1 << 13) - 1
ACES = 1 | 1 << 13 | 1 << 26 | 1 << 39


def _in_runs(suit: int) -> int:
    starts = suit & suit >> 1 & suit >> 2
    return starts | starts << 1 | starts << 2


def _suit_deadwood() -> list[int]:
    values = [0]
    for rank in range(13):
        values += [value + min(rank + 1, 10) for value in values]
    return [values[suit ^ _IN_RUNS[suit]] for suit in range(SUIT + 1)]


_IN_RUNS = [_in_runs(suit) for suit in range(SUIT + 1)]
_DEADWOOD = _suit_deadwood()


def least_deadwood(hand: int, ranks: int = SUIT) -> int:
    """The least deadwood of a hand that may form sets of the given ranks."""
    # This is the hot path, where a tuple or a call to min() shows in the benchmark.
    c = hand & SUIT
    d = hand >> 13 & SUIT
    h = hand >> 26 & SUIT
    s = hand >> 39
    ranks &= c & d & (h | s) | h & s & (c | d)
    if not ranks:
        return _DEADWOOD[c] + _DEADWOOD[d] + _DEADWOOD[h] + _DEADWOOD[s]
    contested = ranks & (_IN_RUNS[c] | _IN_RUNS[d] | _IN_RUNS[h] | _IN_RUNS[s])
    if not contested:
        rest = SUIT ^ ranks
        return _DEADWOOD[c & rest] + _DEADWOOD[d & rest] + _DEADWOOD[h & rest] + _DEADWOOD[s & rest]
    rank = contested & -contested
    ranks ^= rank
    least = (
        least_deadwood(hand, ranks) if ranks else _DEADWOOD[c] + _DEADWOOD[d] + _DEADWOOD[h] + _DEADWOOD[s]
    )
    for meld in _sets_among(hand & ACES * rank):
        if (with_set := least_deadwood(hand ^ meld, ranks)) < least:
            least = with_set
    return least


def best_meldings(hand: int) -> list[tuple[int, ...]]:
    """Every way to meld a hand to its least deadwood, each as one mask per meld. Runs are never split."""
    least = least_deadwood(hand)
    return [(*sets, *_runs(rest)) for sets, rest in _set_choices(hand, 0) if least_deadwood(rest, 0) == least]


def _sets_among(one_rank: int) -> tuple[int, ...]:
    """The sets that three or four cards of one rank can form."""
    if one_rank.bit_count() == 3:
        return (one_rank,)
    club = one_rank & -one_rank
    return one_rank, one_rank ^ club, one_rank ^ club << 13, one_rank ^ club << 26, one_rank ^ club << 39


def _set_choices(hand: int, first_rank: int) -> Iterator[tuple[tuple[int, ...], int]]:
    """Each choice of sets from `first_rank` up, with the cards that it leaves."""
    for rank in range(first_rank, 13):
        one_rank = hand & ACES << rank
        if one_rank.bit_count() >= 3:
            for meld in _sets_among(one_rank):
                for others, rest in _set_choices(hand ^ meld, rank + 1):
                    yield (meld, *others), rest
    yield (), hand


def _runs(hand: int) -> Iterator[int]:
    for shift in (0, 13, 26, 39):
        melded = _IN_RUNS[hand >> shift & SUIT]
        while melded:
            # Adding its lowest bit carries through the lowest stretch of ones, and clears it.
            run = melded & ~(melded + (melded & -melded))
            melded ^= run
            yield run << shift
