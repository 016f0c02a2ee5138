"""Whole matches: who deals, from which deck, and when it all ends."""

import random
from collections import Counter

import pytest

from bot.game import PRESETS, Match, Move, Outcome, Round, Seed
from bot.game.moves import RoundOver
from tests.game.policies import POLICIES


@pytest.mark.parametrize("preset", PRESETS)
def test_the_deal_alternates_except_after_a_void_round_until_the_target(preset):
    rules, rng, seen = PRESETS[preset], random.Random(preset), Counter()
    for _ in range(2):
        seed = Seed(rng.randbytes(32).hex())
        match, dealer, number = Match.start(seed, rules), seed.first_dealer(), 0
        while match.sheet.winner is None:
            number += 1
            assert max(match.sheet.scores) < rules.target
            assert match.round == Round.deal(seed.deck(number), rules, dealer)
            assert match == Match.resume(seed, match.sheet)
            choose = rng.choice(POLICIES)
            while len(match.sheet.lines) < number:
                match = match.play(choose(match.round.view(match.round.turn), rng))
            outcome = match.sheet.lines[-1].outcome
            dealer = dealer if outcome is Outcome.VOID else 1 - dealer
            seen[outcome] += 1
        assert match.sheet.scores[match.sheet.winner] >= rules.target
        assert match.round.result.winner == match.sheet.winner
        assert seed.hex not in repr(match)
        with pytest.raises(RoundOver):
            match.play(Move.parse("draw"))
    assert seen[Outcome.VOID]
