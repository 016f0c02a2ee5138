"""Writes the stock of puzzles: `python -m training.puzzles`. Run it again whenever the weights change.

The simulator plays seeded rounds. Few positions are puzzles and the networks are slow, so only those that
look like one are posed, up to a set number for each sign.
"""

import argparse
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from enum import Enum, auto
from itertools import chain, count, zip_longest
from pathlib import Path
from random import Random

from bot.ai.clues import Clues
from bot.ai.puzzles import Position, Problem, Puzzle, Theme, pose
from bot.ai.puzzles.shelf import STOCK
from bot.ai.shapes import NEIGHBOURS, after_discard, completers, loose_cards
from bot.game import DECK, Action, Phase, Rules, View
from bot.game.cards import cards_of, mask_of
from bot.game.solver import least_deadwood
from training import simulator
from training.simulator import Rival, Simulator

SOLVERS = Rival.ITSELF, Rival.NORMAL, Rival.HUNTER
OPPONENTS = Rival.ITSELF, Rival.NORMAL, Rival.PATIENT, Rival.BASELINE
PER_THEME = 80
ENDGAME = 70
"""The score from which one round often ends the match."""


class Sign(Enum):
    NEW_MELD = auto()
    DOUBTFUL_MELD = auto()
    LOW_UPCARD = auto()
    PAIRING_UPCARD = auto()
    KNOCK = auto()
    KNOCK_IN_ENDGAME = auto()
    WANTED_CARD = auto()
    DYING_PAIR = auto()


TRIES = {
    Sign.NEW_MELD: 40,
    Sign.DOUBTFUL_MELD: 400,
    Sign.LOW_UPCARD: 300,
    Sign.PAIRING_UPCARD: 80,
    Sign.KNOCK: 350,
    Sign.KNOCK_IN_ENDGAME: 700,
    Sign.WANTED_CARD: 1200,
    Sign.DYING_PAIR: 1200,
}


def generate(players: Simulator, series: str, share: float = 1) -> list[Problem]:
    """A stock, or a share of one. Each theme has its answers and its levels as even as the finds allow."""
    tries = Counter({sign: round(share * number) for sign, number in TRIES.items()})
    found = defaultdict(list)
    for problem in _found(players, series, tries):
        found[problem.puzzle.theme].append(problem)
    return [problem for theme in Theme for problem in _balanced(found[theme])[: round(share * PER_THEME)]]


def answer(puzzle: Puzzle) -> str:
    """What a player might always do, without looking."""
    return {Action.TAKE: "take", Action.KNOCK: "knock"}.get(puzzle.best.action, "neither")


def _found(players: Simulator, series: str, tries: Counter[Sign]) -> Iterator[Problem]:
    """At most one from a round, since its sequel would give the others away."""
    for number in count():
        if not tries.total():
            return
        dice = Random(f"{series} {number}")
        scores = dice.randrange(50), dice.randrange(50)
        if tries[Sign.KNOCK_IN_ENDGAME] and number % 2:
            ahead, other = dice.randrange(ENDGAME, 100), dice.randrange(100)
            scores = dice.choice([(ahead, other), (other, ahead)])
        start = simulator.Position(dice.sample(DECK, 52), Rules(), dice.randrange(2), scores)
        moves = players.finish(start, (dice.choice(SOLVERS), dice.choice(OPPONENTS)), dice.getrandbits(60))
        round_ = start.round()
        for place, move in enumerate(moves):
            if round_.turn == 0 and (sign := _sign(view := round_.view(0), scores)) and tries[sign]:
                tries[sign] -= 1
                if (puzzle := pose(view, scores)) and _teaches(view, puzzle):
                    position = Position(
                        tuple(start.deck), start.rules, start.dealer, scores, tuple(moves), place
                    )
                    yield Problem(position, puzzle)
                    break
            round_ = round_.play(move)


def _sign(view: View, scores: tuple[int, int]) -> Sign | None:
    hand, is_endgame = mask_of(view.hand), max(scores) >= ENDGAME
    if view.phase is not Phase.DISCARD:
        return _sign_in_upcard(view, hand) if view.phase is Phase.PICK_UP and not is_endgame else None
    loose = loose_cards(hand)
    if loose.bit_count() > 6:
        return None
    least = min(view.deadwood_by_discard().values())
    if least <= view.knock_limit:
        return (Sign.KNOCK_IN_ENDGAME if is_endgame else Sign.KNOCK) if least else None
    if is_endgame:
        return None
    clues, cards = Clues.of(view), cards_of(loose)
    highest = max(card.value for card in cards)
    if any(card.value == highest and NEIGHBOURS[card] & clues.picked for card in cards):
        return Sign.WANTED_CARD
    outs = completers(loose) & ~hand
    return Sign.DYING_PAIR if outs & clues.unseen and outs & ~clues.unseen and len(cards) <= 5 else None


def _sign_in_upcard(view: View, hand: int) -> Sign | None:
    upcard, loose = view.discards[-1], loose_cards(hand)
    least = after_discard(hand | 1 << upcard, hand)
    if not least:
        return None
    if completers(loose) >> upcard & 1:
        return Sign.NEW_MELD
    if loose.bit_count() > 4:
        return None
    if completers(hand) >> upcard & 1:
        return Sign.DOUBTFUL_MELD
    if least <= view.knock_limit < least_deadwood(hand):
        return Sign.LOW_UPCARD
    return Sign.PAIRING_UPCARD if NEIGHBOURS[upcard] & loose and least < least_deadwood(hand) else None


def _teaches(view: View, puzzle: Puzzle) -> bool:
    """A puzzle about pairs must turn on cards that have gone, and not just on keeping a meld."""
    if puzzle.theme is not Theme.PAIRS or puzzle.best.card is None or puzzle.lure.card is None:
        return True
    hand = mask_of(view.hand)
    loose = loose_cards(hand)
    given_up = completers(loose) & ~completers(loose & ~(1 << puzzle.best.card)) & ~hand
    return bool(loose >> puzzle.lure.card & 1 and given_up & ~Clues.of(view).unseen)


def _balanced(problems: Sequence[Problem]) -> list[Problem]:
    """The answers in turn, and within each its levels in turn. No answer runs on alone for long."""
    sorts: defaultdict[str, defaultdict[int, list[Problem]]] = defaultdict(lambda: defaultdict(list))
    for problem in problems:
        sorts[answer(problem.puzzle)][problem.puzzle.level].append(problem)
    answers = sorted((_in_turn(levels.values()) for levels in sorts.values()), key=len, reverse=True)
    if len(answers) > 1:
        del answers[0][len(answers[1]) * 3 // 2 :]
    return _in_turn(answers)


def _in_turn(piles: Iterable[list[Problem]]) -> list[Problem]:
    return [problem for problem in chain.from_iterable(zip_longest(*piles)) if problem]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--share", type=float, default=1, help="of the usual size (default: %(default)s)")
    problems = generate(simulator.fitted_simulator(), "stock", parser.parse_args().share)
    Path(str(STOCK)).write_text("".join(f"{problem.dumps()}\n" for problem in problems), "ascii")
    for theme in Theme:
        puzzles = [problem.puzzle for problem in problems if problem.puzzle.theme is theme]
        levels, answers = Counter(puzzle.level for puzzle in puzzles), Counter(map(answer, puzzles))
        print(f"{theme}: {len(puzzles)}; by level {dict(sorted(levels.items()))}; {dict(answers)}")


if __name__ == "__main__":
    main()
