"""The shuffle: what docs/fair-deals.md says it is, and free of bias."""

import hashlib
import random
import re
from collections import Counter
from itertools import count, pairwise, permutations, product
from pathlib import Path

import pytest

from bot.game import DECK, Seed, format_cards

DOC = (Path(__file__).parents[2] / "docs" / "fair-deals.md").read_text(encoding="utf-8")


def hmac_sha256(key, message):
    inner, outer = (bytes(byte ^ pad for byte in key.ljust(64, b"\0")) for pad in (0x36, 0x5C))
    return hashlib.sha256(outer + hashlib.sha256(inner + message.encode("ascii")).digest()).hexdigest()


def as_documented(seed):
    """The lines of a test vector, from the words of the doc and with no engine code."""
    key, ranks = bytes.fromhex(seed), "A23456789TJQK"

    def shuffle(label):
        tickets = {hmac_sha256(key, f"{label} {r}{s}"): r + s for r, s in product(ranks, "cdhs")}
        return [tickets[ticket] for ticket in sorted(tickets)]

    cuts = []
    for attempt in count(1):
        cuts.append(shuffle(f"cut {attempt}")[:2])
        low, high = (ranks.index(card[0]) for card in cuts[-1])
        if low != high:
            break
    return {
        "seed": seed,
        "commitment": hashlib.sha256(key).hexdigest(),
        **{f"cut {number}": " ".join(cut) for number, cut in enumerate(cuts, 1)},
        "first dealer": f"seat {int(low > high)}",
        **{f"deck {number}": " ".join(shuffle(f"deck {number}")) for number in (1, 2)},
    }


def as_dealt(seed):
    return {
        "seed": seed.hex,
        "commitment": seed.commitment,
        **{f"cut {number}": format_cards(cut) for number, cut in enumerate(seed.cuts(), 1)},
        "first dealer": f"seat {seed.first_dealer()}",
        **{f"deck {number}": format_cards(seed.deck(number)) for number in (1, 2)},
    }


def seeds(how_many):
    rng = random.Random(1)
    return [Seed(rng.randbytes(32).hex()) for _ in range(how_many)]


def test_the_docs_test_vector_follows_from_its_words_and_from_the_engine():
    block = DOC.partition("## Test vector")[2].split("```")[1]
    vector = {
        name: " ".join(value.split()) for name, value in re.findall(r"(?m)^(.+): +(.+(?:\n .+)*)", block)
    }
    assert vector.pop("ticket of deck 1 Ac") == hmac_sha256(bytes.fromhex(vector["seed"]), "deck 1 Ac")
    assert vector == as_documented(vector["seed"]) == as_dealt(Seed(vector["seed"]))
    assert "cut 2" in vector


def test_the_engine_follows_the_doc_for_any_seed():
    for seed in seeds(50):
        assert as_dealt(seed) == as_documented(seed.hex)


@pytest.mark.parametrize("text", ["", "a" * 63, "a" * 65, "g" * 64, "A" * 64, "a" * 64 + "\n"])
def test_a_seed_is_64_hexadecimal_digits(text):
    with pytest.raises(ValueError, match="64 hexadecimal digits"):
        Seed(text)


def skew(observed, cells):
    """How far counts that should be equal are from it: chi-squared, in its own standard deviations."""
    counts = Counter(observed)
    expected = counts.total() / len(cells)
    chi_squared = sum((counts[cell] - expected) ** 2 / expected for cell in cells)
    # A deck gives 52 cells at most once each, which takes about 52 off the mean: under one deviation.
    return abs(chi_squared - len(cells)) / (2 * len(cells)) ** 0.5


def bias(decks):
    """The worst skew in where each card lies, what it follows, and where it went from the deck before."""
    places, pairs = list(product(range(52), repeat=2)), list(permutations(range(52), 2))
    return max(
        skew((place for deck in decks for place in enumerate(deck)), places),
        skew((pair for deck in decks for pair in pairwise(deck)), pairs),
        skew((pair for decks_ in pairwise(decks) for pair in zip(*decks_, strict=True)), places),
    )


DECKS = 2000
LIMIT = 5


def test_the_shuffle_shows_no_bias():
    assert bias([seed.deck(number) for seed in seeds(DECKS // 10) for number in range(1, 11)]) < LIMIT


def swap_with_any_card(rng):
    deck = list(DECK)
    for place in range(52):
        other = rng.randrange(52)
        deck[place], deck[other] = deck[other], deck[place]
    return deck


def sort_by_short_tickets(rng):
    return sorted(DECK, key=lambda _: rng.randrange(64))


@pytest.mark.parametrize("shuffle", [swap_with_any_card, sort_by_short_tickets])
def test_the_same_measure_catches_a_biased_shuffle(shuffle):
    rng = random.Random(1)
    assert bias([shuffle(rng) for _ in range(DECKS)]) > LIMIT


def test_each_seat_deals_first_about_half_the_time():
    # The standard deviation is 16.
    assert 440 < sum(seed.first_dealer() for seed in seeds(1000)) < 560
