import random
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import pairwise

import pytest

from benchmarks.pictures import ENGLISH, LONG_NAMES, NAMES, RUSSIAN, samples, showdown
from bot.art import draw_reveal
from bot.art.colours import RAIL, SEAT_PAPERS, TWO_COLOURS
from bot.game import DECK, Outcome, Rules, format_cards, parse_cards

UNDERCUT = showdown(Outcome.UNDERCUT, "Kc Kd Ks 8c 9c Tc Jc 4d 3h 2s", "5d 6d 7d 8d Qh Qd Qs Ah 2c 2h")


@pytest.fixture
def reveal(look):
    def reveal(result, names=NAMES, scores=(46, 14), lettering=RUSSIAN):
        words = {"heading": "Раунд 103: колода кончилась", "arithmetic": "(98 − 10 + 100) × 2 = 376"}
        return look(draw_reveal, result, names, scores, lettering=lettering, **words)

    return reveal


def random_result(seed):
    """Dealt from a narrow part of the deck, so that melds and layoffs are many."""
    chance = random.Random(seed)
    suits = chance.randint(2, 4)
    ranks = chance.randint(20 // suits + 1, 13 if suits == 2 else 9)
    cards = chance.sample([card for card in DECK if card.suit < suits and card.rank >= 13 - ranks], 20)
    result = showdown(Outcome.KNOCK, format_cards(cards[:10]), format_cards(cards[10:]))
    return replace(result, closer=1, layouts=result.layouts[::-1]) if seed % 2 else result


@pytest.mark.parametrize("seed", range(60))
def test_every_card_is_in_sight_and_in_its_place(reveal, seed):
    result = random_result(seed)
    picture = reveal(result, LONG_NAMES, (888, 888), ENGLISH if seed % 3 else RUSSIAN)

    knocker, defender = result.layouts[result.closer], result.layouts[1 - result.closer]
    above = set(knocker.loose).union(defender.laid_off, *knocker.melds)
    below = set(defender.loose).union(*defender.melds)
    assert set(picture.cards) == above | below
    assert max(picture.cards[card].bottom for card in above) < min(picture.cards[card].top for card in below)
    assert picture.marks == dict.fromkeys(defender.laid_off, 1 - result.closer)
    for card in picture.cards:
        assert picture.shows(TWO_COLOURS[card.suit], picture.index_of(card))
    for card in knocker.loose + defender.loose:
        box = picture.cards[card]
        assert picture.shows(RAIL, (box.centre, box.top - 8, box.centre + 1, box.top - 7))


def test_layoffs_lie_on_the_melds_that_they_join(look):
    picture = look(samples()["layoffs"])

    for meld in ("4s 5s 6s 7s 8s 9s", "Qc Qd Qh Qs"):
        boxes = [picture.cards[card] for card in parse_cards(meld)]
        assert all(a.left < b.left < a.right for a, b in pairwise(boxes))
    tinted = {card for card in picture.cards if picture.shows(SEAT_PAPERS[1], picture.index_of(card))}
    assert tinted == set(parse_cards("4s 8s 9s Qs"))
    assert picture.words.count("подложено") == 2
    assert max(picture.image.size) <= 1280, "Telegram would scale it down"


@pytest.mark.parametrize(
    ("outcome", "closing", "other"),
    [
        (Outcome.UNDERCUT, "5s 6s 7s 6h 7h 8h 6d 7d 8d Ac", "3s 4s 8s 9s 4h 5h 9h 5d 9d Td"),
        (Outcome.UNDERCUT, "5s 6s 7s 6h 7h 8h 6d 7d 8d Ac", "As 2s 3s 4s 8s 9s Ts Js Qs Ks"),
        (Outcome.KNOCK, "Jc Jd Jh Qc Qd Qh Kc Kd Kh Ac", "Js Qs Tc Td 9h 9s 8c 8d 7h 6s"),
        (Outcome.GIN, "4h 5h 6h 7h 8h 9h Th Jh Qh Kh", "Ks Qc Jd Ts 9c 8d 6s 4c 3d As"),
        (Outcome.BIG_GIN, "Ac 2c 3c 4c 8d 8h 8s Ts Js Qs Ks", "Jc Jd Jh 2d 3d 4d 5h 6h 7h Kc"),
        (Outcome.VOID, "Kc Kd Qh Qs Jc Jd Th Ts 9c 9d", "Kh Ks Qc Qd Jh Js Tc Td 9h 9s"),
    ],
)
def test_the_most_crowded_tables_fit(reveal, outcome, closing, other):
    picture = reveal(showdown(outcome, closing, other), LONG_NAMES)
    assert set(picture.cards) == set(parse_cards(f"{closing} {other}"))


def test_the_points_stand_by_the_winner_and_the_sums_by_their_hands(reveal):
    picture = reveal(UNDERCUT)

    def line_of(name):
        box = picture.box_of(name)
        return {text for text, other in picture.texts if other.top < box.bottom and box.top < other.bottom}

    assert line_of("Аня") == {"Аня", "Остаток", "9"}
    assert line_of("Борис") == {"Борис", "+29", "Остаток", "5"}


def test_the_score_goes_by_seat_whoever_knocks(reveal):
    picture = reveal(replace(UNDERCUT, closer=1, layouts=UNDERCUT.layouts[::-1]))
    last_line = sorted(picture.texts[-5:], key=lambda written: written[1].left)
    assert " ".join(text for text, _ in last_line) == "Аня 46 : 14 Борис"


@pytest.mark.parametrize(("score", "shown"), [(5, True), (0, False)])
def test_a_penalty_shows_only_if_it_was_surely_paid_in_full(reveal, score, shown):
    picture = reveal(replace(UNDERCUT, rules=Rules(undercut_penalty=10)), scores=(score, 29))
    assert ("−10" in picture.words) == shown


def test_no_one_gains_in_a_void_round(look):
    assert not [word for word in look(samples()["void"]).words if word.startswith("+")]


def test_threads_draw_what_one_thread_does():
    pictures = list(samples().values()) * 2
    with ThreadPoolExecutor(6) as pool:
        together = list(pool.map(lambda draw: draw(), pictures))
    assert together == [draw() for draw in pictures]
