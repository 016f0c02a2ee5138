"""Whether the coach's reasons set its moves apart: `python -m benchmarks.reasons`.

Varied players play seeded rounds under varied rules and scores. Each position gets a hint, and each move that
differs from the hint a review. A reason must be true of the advised move, and false of its rival.
"""

import argparse
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import UTC
from random import Random

from benchmarks.reason_facts import Position, claim, knocks, thrown
from benchmarks.strength import ENTRANTS
from bot.ai import Advice, Reason, advise, reasons, review
from bot.features.coach.words import advice as words
from bot.features.coach.words import reasons as coach_reasons
from bot.game import DECK, PRESETS, Action, Move, Phase, Round, Rules, View, arrange, format_cards
from bot.game.slips import slip_in
from bot.locale import Locale, Locales

RULES = (Rules(), Rules(wall=2), *PRESETS.values(), Rules(target=None), Rules(knock_limit=5, gin_bonus=50))
EQUAL = (reasons.EquallyGood, reasons.EquallyIdle, reasons.RoundGoesVoid)
VAGUE = (reasons.BestOnBalance, reasons.StockPromisesMore, reasons.KnockBeatsWaiting, reasons.PlayOn)
LOCALES = Locales(Locale("ru", "", UTC)).all.values()


@dataclass
class Report:
    given: defaultdict[str, Counter[type[Reason]]] = field(default_factory=lambda: defaultdict(Counter))
    """The reasons given for each kind of decision."""
    faults: list[str] = field(default_factory=list)

    @property
    def hints(self) -> Counter[type[Reason]]:
        return sum((self.given[kind] for kind in ("pick-up", "discard", "knock or play on")), Counter())


def share(given: Counter[type[Reason]], kinds: tuple[type[Reason], ...]) -> float:
    return sum(given[kind] for kind in kinds) / max(given.total(), 1)


def positions(rounds: int, series: str) -> Iterator[tuple[View, tuple[int, int], Move]]:
    """Each decision that isn't forced, with the score and the move that was made."""
    for number in range(rounds):
        dice = Random(f"{series} {number}")
        rules = dice.choice(RULES)
        players = [ENTRANTS[name](number) for name in dice.choices(sorted(ENTRANTS), k=2)]
        scores = [dice.randrange(rules.target) if rules.target and number % 3 else 0 for _ in players]
        round_ = Round.deal(dice.sample(DECK, 52), rules, dealer=number % 2)
        while round_.result is None:
            view, own_first = round_.view(round_.turn), (scores[round_.turn], scores[1 - round_.turn])
            move = players[round_.turn].choose(view, own_first)
            if view.phase is not Phase.STOCK_ONLY:
                yield view, own_first, move
            round_ = round_.play(move)


def rivals(at: Position, move: Move) -> tuple[Move, Move]:
    """The move that a learner would make instead, and the runner-up by value."""
    others = [other for other in at.view.legal_moves() if other != move]
    if at.view.phase is not Phase.DISCARD:
        return others[0], others[0]
    sensible = [other for other in at.evaluation.candidates() if other != move]
    if not sensible or (knocks(move) and at.evaluation.has_gin):
        plain = next(other for other in others if other.action is Action.DISCARD)
        return (max(sensible, key=at.evaluation.value) if sensible else plain,) * 2
    ranked = sorted(sensible, key=at.evaluation.value)[::-1]
    left = at.view.deadwood_by_discard()
    greedy = [other for other in ranked if left[thrown(other)] == min(left.values()) < left[thrown(move)]]
    return [*filter(knocks, ranked), *greedy, *ranked][0], ranked[0]


def fault_in(at: Position, reason: Reason, move: Move, rival: Move) -> str | None:
    is_exact, favours = claim(at, reason, move, rival)
    if not is_exact or (favours and not favours(move, rival)):
        return f"{reason} is false of {move}, against {rival}"
    return f"{reason} is as true of {rival} as of {move}" if favours and favours(rival, move) else None


def faults_in_words(view: View, advice: Advice) -> Iterator[str]:
    card = advice.move.card
    if card and advice.move.action is Action.DISCARD and slip_in(view, card):
        yield f"the table warns against {advice.move}"
    if card and knocks(advice.move) and card != (view.best_knock() or (None,))[0]:
        yield f"the table has no button for {advice.move}"
    melds = arrange(set(view.hand) - {card}, (*view.discards, card)).melds if card else ()
    new = [meld for meld in melds if not any(set(meld) <= set(shown) for shown in view.layout().melds)]
    for t in LOCALES:
        hint = words.hint(t, view, advice)
        if len(hint.encode("utf-16-le")) // 2 > 200 or coach_reasons.because(t, advice.reason) not in hint:
            yield f"too long for an alert: {hint}"
        if not all(t.cards(meld) in hint for meld in new):
            yield f"a new meld isn't named: {hint}"


def check(rounds: int, series: str) -> Report:
    report = Report()
    for view, scores, played in positions(rounds, series):
        at, advice = Position(view, scores), advise(view, scores)
        move, (nearest, runner_up) = advice.move, rivals(at, advice.move)
        kind = "knock or play on" if view.best_knock() else "discard" if view.new_card else "pick-up"
        faults = [fault_in(at, advice.reason, move, nearest), *faults_in_words(view, advice)]
        further = advice.further
        is_close = isinstance(further, reasons.EquallyGood) and further.other == nearest
        report.given[kind][reasons.EquallyGood if is_close else type(advice.reason)] += 1
        if further and is_close:
            faults.append(fault_in(at, further, move, nearest))
        elif runner_up != nearest and not isinstance(advice.reason, (*EQUAL, reasons.BestOnBalance)):
            faults.append(further and fault_in(at, further, move, runner_up))
            # With no second reason, the first may do for both.
            is_open = not further and fault_in(at, advice.reason, move, runner_up)
            second = reasons.BestOnBalance() if is_open else further or advice.reason
            report.given["a second rival"][type(second)] += 1
        for mistake in review([(view, played)], scores) if played != move else ():
            report.given["review"][type(mistake.reason)] += 1
            faults.append(fault_in(at, mistake.reason, mistake.better, played))
        report.faults += [f"{format_cards(view.hand)}: {fault}" for fault in faults if fault]
    return report


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=200, help="default: %(default)s")
    parser.add_argument("--series", default="published", help="names the deals; tune on any but the default")
    args = parser.parse_args()
    report = check(args.rounds, args.series)
    for kind, given in {"all hints": report.hints, **dict(sorted(report.given.items()))}.items():
        equal, vague = share(given, EQUAL), share(given, VAGUE)
        print(
            f"{kind}: {given.total()}; a fact {1 - equal - vague:.1%}, as good {equal:.1%}, vague {vague:.1%}"
        )
        print("   ", ", ".join(f"{reason.__name__} {count}" for reason, count in given.most_common()))
    print(*report.faults, f"{len(report.faults)} faults", sep="\n")
    sys.exit(bool(report.faults))


if __name__ == "__main__":
    main()
