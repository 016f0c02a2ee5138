"""Hands and showdowns whose answers were found by exhaustive search."""

import json
from pathlib import Path

from bot.game import DECK, arrange, by_seat, deadwood, defend, parse_cards
from tests.game.positions import knock, spell


def load(name):
    lines = (Path(__file__).parent / "vectors" / f"{name}.jsonl").read_text(encoding="utf-8").splitlines()
    return [json.loads(line) for line in lines]


HANDS = load("hands")
SHOWDOWNS = load("showdowns")


def test_hands():
    assert len(HANDS) == 1000
    for case in HANDS:
        hand = parse_cards(case["hand"])
        assert deadwood(hand) == arrange(hand).deadwood == case["deadwood"], case


def test_defences():
    assert len(SHOWDOWNS) == 500
    for case in SHOWDOWNS:
        melds = [] if case["outcome"] == "gin" else map(parse_cards, case["melds"])
        assert defend(melds, parse_cards(case["defender"])).deadwood == case["defender_deadwood"], case


def test_showdowns_played_as_rounds():
    relaid = []
    for number, case in enumerate(SHOWDOWNS):
        seat, knocker = number % 2, " ".join([*case["melds"], case["loose"]])
        upcard, discard, *_ = sorted(set(DECK) - set(parse_cards(f"{knocker} {case['defender']}")))
        result = knock(knocker, case["defender"], upcard=str(upcard), seat=seat, discard=str(discard))
        winner = 1 - seat if case["outcome"] == "undercut" else seat
        expected = case["outcome"], case["defender_deadwood"], by_seat(winner, case["points"], 0)
        if (result.outcome, result.layouts[1 - seat].deadwood, result.points) != expected:
            relaid.append((spell(result.layouts[seat].melds), result.points[winner]))
    # A round chooses the knocker's melds itself. Two hands have an equal layout that is less open to layoffs
    # than the vector's: an undercut with 10 against 6 and not 0, and a knock with 2 against 17 and not 20.
    assert relaid == [({"7c 7d 7h 7s", "8c 9c Tc Jc"}, 29), ({"4c 4h 4s", "5c 5h 5s", "6c 6h 6s"}, 15)]
