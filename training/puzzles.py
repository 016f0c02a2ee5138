"""Writes the stock of puzzles: `python -m training.puzzles`. Run it again whenever the weights change.

Learners play seeded rounds in the simulator. Few positions are puzzles and the networks are slow, so only
those that look like one are posed, up to a set number for each sign. A puzzle is kept only if all that it
claims comes out clearly when played on, and the coach has a reason for it.
"""

import argparse
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from enum import Enum, auto
from itertools import chain, takewhile, zip_longest
from pathlib import Path
from random import Random

from benchmarks.puzzles.trial import claims, tried
from bot.ai import reasons
from bot.ai.clues import Clues
from bot.ai.puzzles import Position, Problem, Puzzle, Theme, explain_answer, pose
from bot.ai.puzzles.shelf import STOCK
from bot.ai.shapes import NEIGHBOURS, SAME_RANK, after_discard, completers, loose_cards
from bot.game import DECK, Action, Card, Move, Phase, Rules, View
from bot.game.cards import cards_of, mask_of
from bot.game.moves import TAKE
from bot.game.solver import least_deadwood
from training import simulator
from training.simulator import Rival, Simulator

LEARNERS = Rival.BASELINE, Rival.NORMAL, Rival.EASY
OPPONENTS = Rival.ITSELF, Rival.NORMAL, Rival.PATIENT, Rival.BASELINE
PER_THEME = 140
MOST_ROUNDS = 32_000


class Sign(Enum):
    """What makes a position worth posing."""

    NEW_MELD = auto()
    PAIRING_UPCARD = auto()
    TIMELY_KNOCK = auto()
    NEEDLESS_MELD = auto()
    LOW_UPCARD = auto()
    HASTY_KNOCK = auto()
    WANTED_CARD = auto()
    DYING_PAIR = auto()
    LIVE_PAIR = auto()
    # These are hasty knocks, moved to the end of a match.
    ANY_WIN_WILL_DO = auto()
    ONLY_GIN_WILL_DO = auto()


TRIES = {
    Sign.NEW_MELD: 50,
    Sign.PAIRING_UPCARD: 400,
    Sign.TIMELY_KNOCK: 260,
    Sign.NEEDLESS_MELD: 300,
    Sign.LOW_UPCARD: 160,
    Sign.HASTY_KNOCK: 260,
    Sign.WANTED_CARD: 3200,
    Sign.DYING_PAIR: 1000,
    Sign.LIVE_PAIR: 800,
    Sign.ANY_WIN_WILL_DO: 1600,
    Sign.ONLY_GIN_WILL_DO: 500,
}
LATE_SCORES = {Sign.ANY_WIN_WILL_DO: (93, 99), Sign.ONLY_GIN_WILL_DO: (70, 78)}
"""The solver's. The opponent is near the target too."""


def generate(players: Simulator, series: str, size: float = 1) -> list[Problem]:
    """At a multiple of the usual size. Each theme has its answers and levels as even as can be."""
    tries = Counter({sign: round(size * number) for sign, number in TRIES.items()})
    found = defaultdict(list)
    for problem in _found(players, series, round(size * MOST_ROUNDS), tries):
        trials = (tried(players, claim, "vetting") for claim in claims(problem))
        has_reason = explain_answer(problem, problem.puzzle.lure).reason != reasons.BestOnBalance()
        if has_reason and all(trial.is_ahead and trial.is_clear for trial in trials):
            found[problem.puzzle.theme].append(problem)
    return [problem for theme in Theme for problem in _balanced(found[theme])[: round(size * PER_THEME)]]


def answer(problem: Problem) -> str:
    """Which side of the theme's question it is on, so that no habit solves a whole theme."""
    puzzle = problem.puzzle
    if puzzle.theme is Theme.PAIRS:
        return "throw high" if _sheds_most(problem.position.view(), puzzle) else "keep high"
    return puzzle.best.action.value


def _found(players: Simulator, series: str, rounds: int, tries: Counter[Sign]) -> Iterator[Problem]:
    """At most one from a round. Its sequel is the answer, played on by the computer."""
    for number in takewhile(lambda _: tries.total(), range(rounds)):
        dice = Random(f"{series} {number}")
        scores = dice.choice([(0, 0), (dice.randrange(50), dice.randrange(50))])
        start = simulator.Position(dice.sample(DECK, 52), Rules(), dice.randrange(2), scores)
        opponent, seed = dice.choice(OPPONENTS), dice.getrandbits(60)
        whole = replace(start, moves=players.finish(start, (dice.choice(LEARNERS), opponent), seed))
        for sign, view, at in _promising(players, whole, tries, dice):
            tries[sign] -= 1
            if (puzzle := pose(view, at.scores)) and _teaches(view, puzzle):
                moves = [*at.moves, puzzle.best]
                if puzzle.best.action is not Action.KNOCK:
                    moves += players.finish(replace(at, moves=moves), (Rival.ITSELF, opponent), seed)
                position = Position(
                    tuple(at.deck), at.rules, at.dealer, at.scores, tuple(moves), len(at.moves)
                )
                yield Problem(position, puzzle)
                break


def _promising(
    players: Simulator, whole: simulator.Position, tries: Counter[Sign], dice: Random
) -> Iterator[tuple[Sign, View, simulator.Position]]:
    """Seat 0's positions with a sign that has tries left."""
    doubted, round_ = players.doubted(whole), replace(whole, moves=()).round()
    for place, move in enumerate(whole.moves):
        if round_.turn == 0:
            view, at = round_.view(0), replace(whole, moves=whole.moves[:place])
            is_doubted = place in doubted
            if move.action is Action.KNOCK:
                late = dice.choice(list(LATE_SCORES))
                scores = dice.randint(*LATE_SCORES[late]), dice.randint(80, 99)
                if tries[late] and is_doubted:
                    waits = place in players.doubted(replace(whole, scores=scores))
                    if waits == (late is Sign.ONLY_GIN_WILL_DO):
                        yield late, view, replace(at, scores=scores)
            if (sign := _sign(view, move, is_doubted)) and tries[sign]:
                yield sign, view, at
        round_ = round_.play(move)


def _sign(view: View, played: Move, is_doubted: bool) -> Sign | None:
    if view.phase is Phase.PICK_UP:
        return _sign_in_upcard(view, played == TAKE, is_doubted)
    if played.card is None:
        return None
    hand = mask_of(view.hand)
    if played.action is Action.KNOCK:
        is_gin = not least_deadwood(hand ^ 1 << played.card)
        return None if is_gin else Sign.HASTY_KNOCK if is_doubted else Sign.TIMELY_KNOCK
    loose = loose_cards(hand)
    if loose.bit_count() > 5 or view.best_knock():
        return None
    clues, cards = Clues.of(view), cards_of(loose)
    highest = [card for card in cards if card.value == max(each.value for each in cards)]
    if any(SAME_RANK[card] & clues.picked for card in highest):
        return Sign.WANTED_CARD
    if is_doubted and played.card in highest and _outs(played.card, hand) & clues.unseen:
        return Sign.LIVE_PAIR
    is_dying = any(_outs(card, hand) & ~clues.unseen for card in highest)
    return Sign.DYING_PAIR if is_dying and len(cards) >= 4 else None


def _outs(card: Card, hand: int) -> int:
    """The cards that would meld a pair of loose cards with this one in it, gone or not."""
    loose = loose_cards(hand)
    return completers(loose) & ~completers(loose & ~(1 << card)) & ~hand


def _sign_in_upcard(view: View, took: bool, is_doubted: bool) -> Sign | None:
    upcard, hand = view.discards[-1], mask_of(view.hand)
    loose, melds = loose_cards(hand), completers(hand) >> upcard & 1
    if not (melds or NEIGHBOURS[upcard] & loose or took != is_doubted):
        return None
    least = after_discard(hand | 1 << upcard, hand)
    if not least:
        return None
    if completers(loose) >> upcard & 1:
        return Sign.NEW_MELD
    if melds:
        return Sign.NEEDLESS_MELD if took and is_doubted else None
    if least >= least_deadwood(hand):
        return None
    if least <= view.knock_limit:
        return Sign.LOW_UPCARD if took != is_doubted else None
    return Sign.PAIRING_UPCARD if NEIGHBOURS[upcard] & loose and loose.bit_count() <= 4 else None


def _teaches(view: View, puzzle: Puzzle) -> bool:
    """A puzzle about pairs must turn on cards that have gone, or keep a high pair that is alive."""
    if puzzle.theme is not Theme.PAIRS or puzzle.best.card is None or puzzle.lure.card is None:
        return True
    hand = mask_of(view.hand)
    is_dead = _outs(puzzle.best.card, hand) & ~Clues.of(view).unseen
    return bool(_outs(puzzle.lure.card, hand) and (is_dead or not _sheds_most(view, puzzle)))


def _sheds_most(view: View, puzzle: Puzzle) -> bool:
    """Whether every discard that leaves the least deadwood is right."""
    left = view.deadwood_by_discard()
    return all(
        Move(Action.DISCARD, card) in puzzle.right for card in left if left[card] == min(left.values())
    )


def _balanced(problems: Sequence[Problem]) -> list[Problem]:
    """The answers in turn, and within each its levels in turn. No answer has over two thirds."""
    sorts: defaultdict[str, defaultdict[int, list[Problem]]] = defaultdict(lambda: defaultdict(list))
    for problem in problems:
        sorts[answer(problem)][problem.puzzle.level].append(problem)
    answers = sorted((_in_turn(levels.values()) for levels in sorts.values()), key=len, reverse=True)
    if len(answers) > 1:
        del answers[0][2 * sum(map(len, answers[1:])) :]
    return _in_turn(answers)


def _in_turn(piles: Iterable[list[Problem]]) -> list[Problem]:
    return [problem for problem in chain.from_iterable(zip_longest(*piles)) if problem]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--size", type=float, default=1, help="twice the size takes twice the time")
    problems = generate(simulator.fitted_simulator(), "stock", parser.parse_args().size)
    Path(str(STOCK)).write_text("".join(f"{problem.dumps()}\n" for problem in problems), "ascii")
    for theme in Theme:
        own = [problem for problem in problems if problem.puzzle.theme is theme]
        levels, answers = Counter(problem.puzzle.level for problem in own), Counter(map(answer, own))
        print(f"{theme}: {len(own)}; by level {dict(sorted(levels.items()))}; {dict(answers)}")


if __name__ == "__main__":
    main()
