"""Whether the coach's reasons set its moves apart: `python -m benchmarks.reasons`.

Varied players play seeded rounds under varied rules and scores. Each position gets a hint, and each move that
differs from the hint a review. A reason must be true of the advised move, and false of its rival.
Its words must name that move, and never argue against it. `--show` prints them to be read.
"""

import argparse
import re
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import UTC
from random import Random

from benchmarks.reason_facts import Position, claim, knocks, melded, thrown
from benchmarks.strength import ENTRANTS
from bot.ai import Advice, Reason, advise, assess, compare, reasons
from bot.ai.explanation import ground
from bot.features.coach.words import advice as words
from bot.features.coach.words import reasons as coach_reasons
from bot.game import DECK, PRESETS, Action, Move, Phase, Round, Rules, View, arrange, format_cards
from bot.game.slips import slip_in
from bot.locale import Locale, Locales

RULES = (Rules(), Rules(wall=2), *PRESETS.values(), Rules(target=None), Rules(knock_limit=5, gin_bonus=50))
EQUAL = (reasons.EquallyGood, reasons.EquallyIdle, reasons.RoundGoesVoid)
VAGUE = (reasons.BestOnBalance, reasons.StockPromisesMore, reasons.KnockBeatsWaiting, reasons.PlayOn)
LOCALES = Locales(Locale("ru", "", UTC)).all.values()
ACTION_WORDS = {
    "knock": "(?i)нок|джин|knock|gin",
    "leave": "Не берите|колод|открытую карту|пас|Leave|stock|upcard|pass",
    "any": "любого сброса|any discard",
}


@dataclass
class Report:
    given: defaultdict[str, Counter[type[Reason]]] = field(default_factory=lambda: defaultdict(Counter))
    """The reasons given for each kind of decision."""
    faults: list[str] = field(default_factory=list)
    marks: Counter[str] = field(default_factory=Counter)
    """How many decisions there were, and how many got each grade, praise, or bars in their alert."""
    samples: list[str] = field(default_factory=list)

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
    """The move that a learner would make instead, and then a higher idle card or the runner-up by value."""
    others = [other for other in at.view.legal_moves() if other != move]
    if at.view.phase is not Phase.DISCARD:
        return others[0], others[0]
    sensible = [other for other in at.evaluation.candidates() if other != move]
    if not sensible or (knocks(move) and at.evaluation.has_gin):
        plain = next(other for other in others if other.action is Action.DISCARD)
        return (max(sensible, key=at.evaluation.value) if sensible else plain,) * 2
    ranked = sorted(sensible, key=at.evaluation.value)[::-1]
    left = at.view.deadwood_by_discard()
    if knocks(move) or any(map(knocks, ranked)):
        return [*filter(knocks, ranked), *ranked][0], ranked[0]
    higher = [other for other in ranked if left[thrown(other)] < left[thrown(move)]]
    idle = [
        other for other in higher if not (melded(thrown(other), at.hand) or at.outs(thrown(other), at.hand))
    ]
    idle.sort(key=lambda other: left[thrown(other)])
    greedy = [other for other in idle + higher if left[thrown(other)] == min(left.values())]
    first, *rest = dict.fromkeys(greedy[:1] + idle[:1] + ranked[:1])
    return first, (*rest, first)[0]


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
        hint, brief = words.hint(t, view, advice), words.brief(t, view, advice)
        reason = coach_reasons.because(t, advice.reason, words.move_in_words(t, view, advice.move))
        if len(hint.encode("utf-16-le")) // 2 > 200 or reason not in hint:
            yield f"too long for an alert: {hint}"
        if len(brief.encode("utf-16-le")) // 2 > 200 or brief.count("\n") not in (1, 2):
            yield f"unfit for a quiz: {brief}"
        if not all(t.cards(meld) in hint for meld in new):
            yield f"a new meld isn't named: {hint}"
        if not names_move(t, view, advice.move, hint.split("\n")[2]):
            yield f"the reason doesn't begin with the move: {hint}"
    if contradicts_itself(advice):
        yield f"argues both ways: {words.why(next(iter(LOCALES)), view, advice)}"


def names_move(t: Locale, view: View, move: Move, sentence: str) -> bool:
    """Whether it speaks of the card to throw or to take, or else of the choice that the move makes."""
    if move.card is None and move.action is not Action.BIG_GIN:
        names_card = view.upcard and move.action is Action.TAKE and t.card(view.upcard) in sentence
        return bool(names_card or re.search(ACTION_WORDS["leave"], sentence))
    action = ACTION_WORDS["knock"] + "|" if view.best_knock() else ""
    return bool(
        (move.card and t.card(move.card) in sentence) or re.search(action + ACTION_WORDS["any"], sentence)
    )


def contradicts_itself(advice: Advice) -> bool:
    """Whether it offers a move that it has argued against, or cites a high risk in a knock's favour."""
    further = advice.further
    if isinstance(further, reasons.EquallyGood | reasons.EquallyIdle):
        other = further.other if isinstance(further.other, Move) else Move(Action.DISCARD, further.other)
        if other.action is not advice.move.action or other.card == getattr(advice.reason, "kept", None):
            return True
    if not knocks(advice.move) or isinstance(advice.reason, reasons.KnockWinsMatch):
        return False
    said = coach_reasons.because(next(iter(LOCALES)), advice.reason, "")
    return any(int(risk) > 20 for risk in re.findall(r"(\d+)%", said))


def faults_in(at: Position, advice: Advice, rival: Move) -> Iterator[str | None]:
    yield fault_in(at, advice.reason, advice.move, rival)
    yield from faults_in_words(at.view, advice)
    spare = ground(at.view, advice.move, advice.reason)
    if spare and not claim(at, spare, advice.move, rival).is_exact:
        yield f"{spare} is false"
    shares = [option.share for option in advice.options]
    if advice.options[0].move != advice.move or shares != sorted(shares, reverse=True):
        yield f"the bars don't begin with {advice.move}, or don't fall"


def check(rounds: int, series: str) -> Report:
    report, t = Report(), Locale("ru", "", UTC)
    for view, scores, played in positions(rounds, series):
        at, advice = Position(view, scores), advise(view, scores)
        move, (nearest, runner_up) = advice.move, rivals(at, advice.move)
        kind = "knock or play on" if view.best_knock() else "discard" if view.new_card else "pick-up"
        faults, further = list(faults_in(at, advice, nearest)), advice.further
        report.given[kind][type(advice.reason)] += 1
        if runner_up != nearest and not isinstance(advice.reason, (*EQUAL, reasons.BestOnBalance)):
            faults.append(further and fault_in(at, further, move, runner_up))
            # With no second reason, the first may do for both.
            is_open = not further and fault_in(at, advice.reason, move, runner_up)
            second = reasons.BestOnBalance() if is_open else further or advice.reason
            report.given["a second rival"][type(second)] += 1
        if played != move and not (knocks(played) and at.evaluation.has_gin):
            faults += faults_in(at, compare(view, played, scores), played)
        (judged,) = assess([(view, played)], scores)
        hint, told = words.hint(t, view, advice), []
        if mistake := judged.mistake:
            report.given["review"][type(mistake.reason)] += 1
            report.marks[mistake.grade] += 1
            title = f"{words.grade(t, mistake.grade)}: {played}, {words.price(t, mistake)}"
            told = [title, words.bars(t, view, judged.options, played), words.remark(t, mistake)]
        if judged.praise:
            report.marks["praised"] += 1
            faults.append(fault_in(at, judged.praise.reason, played, judged.praise.natural))
            told = [words.praise_title(t), words.praise(t, judged)]
        report.marks.update({"decisions": 1, "choices": len(advice.options) > 1, "with bars": "▰" in hint})
        hand = " | ".join(map(t.cards, (*view.layout().melds, view.layout().loose)))
        report.samples.append("\n".join((hand, hint.replace("\n\n", "\n"), *told)))
        report.faults += [f"{format_cards(view.hand)}: {fault}" for fault in faults if fault]
    return report


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=200, help="default: %(default)s")
    parser.add_argument("--series", default="published", help="names the deals; tune on any but the default")
    parser.add_argument("--show", action="store_true", help="print each hint and remark in Russian")
    args = parser.parse_args()
    report = check(args.rounds, args.series)
    if args.show:
        print(*report.samples, "", sep="\n\n")
    for kind, given in {"all hints": report.hints, **dict(sorted(report.given.items()))}.items():
        equal, vague = share(given, EQUAL), share(given, VAGUE)
        print(
            f"{kind}: {given.total()}; a fact {1 - equal - vague:.1%}, as good {equal:.1%}, vague {vague:.1%}"
        )
        print("   ", ", ".join(f"{reason.__name__} {count}" for reason, count in given.most_common()))
    print(", ".join(f"{mark} {count}" for mark, count in report.marks.most_common()))
    print(*report.faults, f"{len(report.faults)} faults", sep="\n")
    sys.exit(bool(report.faults))


if __name__ == "__main__":
    main()
