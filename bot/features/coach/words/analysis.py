"""A finished match summed up, and a player's form over their latest ones."""

from collections import Counter
from collections.abc import Sequence
from math import sqrt
from typing import NamedTuple

from bot.ai import Grade
from bot.ai.accuracy import USUAL_ACCURACY, Decision, Kind
from bot.ai.analysis import Analysis, Event, Play
from bot.ai.luck import Draw
from bot.features.coach.rules import Form, mean_accuracy
from bot.features.coach.words import advice
from bot.features.match.rules.view import MatchView
from bot.game import Seat
from bot.locale import Locale
from bot.phrases import dotted, signed

EVEN = 3
"""Luck of fewer points than this favours no one in a round. In a longer match it takes more."""
BLOCK = 10
"""The matches that one figure of a player's form is taken over."""
_MOST_ROUNDS = 20


class Bar(NamedTuple):
    """Something that is shared between two sides."""

    left: str
    right: str
    share: float
    """The left side's, from 0 to 1."""


class Section(NamedTuple):
    title: str
    lines: list[str]
    is_detail: bool = False
    """It may be folded away."""
    bar: Bar | None = None


def sections(
    t: Locale, match: MatchView, analysis: Analysis, names: Sequence[str], reviewed: int | None = None
) -> list[Section]:
    """The summing-up for the player whose view it is. `names` go by seat.

    `reviewed` is the round whose review it follows. It neither spoils that review nor repeats it.
    """
    assert match.seat is not None
    if not analysis.luck_by_round:
        return [Section(t("No round was finished, so there is nothing to sum up."), [])]
    found = [
        _accuracy(t, match, match.seat, analysis, names, reviewed),
        _turning_point(t, match, analysis, names, reviewed),
        _luck(t, match.seat, analysis),
        _details(t, match, analysis, names, reviewed),
    ]
    return [section for section in found if section]


def form(t: Locale, forms: Sequence[Form]) -> Section:
    """A player's form, for /stats. It needs at least one match, oldest first."""
    blocks = [forms[max(end - BLOCK, 0) : end] for end in range(len(forms), 0, -BLOCK)]
    latest = blocks[0]
    means = [_percent(mean_accuracy(block)) for block in blocks]
    each = " · ".join(str(round(one.accuracy)) for one in latest)
    told = [
        t("Match by match, the latest last: {figures}", figures=each) if len(latest) > 1 else "",
        t("Ten matches at a time: {figures}", figures=" → ".join(reversed(means))) if blocks[1:] else "",
        *commonest_mistake(t, latest),
        t.plural(
            "Stock cards that fitted your melds in {n} match: {fits}, against {expected} by the odds.",
            "Stock cards that fitted your melds in {n} matches: {fits}, against {expected} by the odds.",
            len(forms),
            fits=sum(one.fits for one in forms),
            expected=round(sum(one.expected_fits for one in forms)),
        ),
    ]
    title = t.plural(
        "🎯 Accuracy in {n} match: {figure}",
        "🎯 Accuracy in {n} matches: {figure}",
        len(latest),
        figure=means[0],
    )
    return Section(title, list(filter(None, told)))


def commonest_kind(forms: Sequence[Form]) -> Kind | None:
    counts = sum((Counter(one.mistakes) for one in forms), Counter[str]())
    kind = max((kind for kind in Kind if kind is not Kind.OTHER), key=counts.__getitem__)
    return kind if counts[kind] else None


def commonest_mistake(t: Locale, forms: Sequence[Form]) -> list[str]:
    if (kind := commonest_kind(forms)) is None:
        return []
    name, count = _kind_name(t, kind), sum(one.mistakes.get(kind, 0) for one in forms)
    told = t.plural(
        "Commonest mistake: {kind} ({n} time).", "Commonest mistake: {kind} ({n} times).", count, kind=name
    )
    return [told, f"💡 {_tip(t, kind)}"]


def _kind_name(t: Locale, kind: Kind) -> str:
    return {
        Kind.MISSED_GIN: t("a missed gin"),
        Kind.BROKEN_MELD: t("a broken meld"),
        Kind.EARLY_KNOCK: t("a hasty knock"),
        Kind.MISSED_KNOCK: t("a missed knock"),
        Kind.MISSED_UPCARD: t("a good upcard left lying"),
        Kind.NEEDLESS_TAKE: t("a needless card from the discards"),
        Kind.RISKY_DISCARD: t("a card that the opponent needs"),
        Kind.LOST_OUTS: t("discarding a card that was close to a meld"),
        Kind.KEPT_HIGH: t("holding on to a high card"),
        Kind.OTHER: t("a weaker discard"),
    }[kind]


def _tip(t: Locale, kind: Kind) -> str:
    return {
        Kind.MISSED_GIN: t("Before each move, see whether one card would meld your whole hand."),
        Kind.BROKEN_MELD: t("Discard from the cards outside your melds."),
        Kind.EARLY_KNOCK: t("Late in a round, or one card from gin, it often pays to wait."),
        Kind.MISSED_KNOCK: t("Early in a round, or when it wins the match, knock as soon as you can."),
        Kind.MISSED_UPCARD: t("Before you draw, see whether the upcard fits a meld."),
        Kind.NEEDLESS_TAKE: t("As a rule, take the upcard only if it melds at once."),
        Kind.RISKY_DISCARD: t("Watch what your opponent takes, and hold on to its neighbours."),
        Kind.LOST_OUTS: t("Keep pairs and neighbours while the cards that they need are still in play."),
        Kind.KEPT_HIGH: t("Let high cards go early, unless they are about to meld."),
    }[kind]


def _accuracy(
    t: Locale, match: MatchView, seat: Seat, analysis: Analysis, names: Sequence[str], reviewed: int | None
) -> Section:
    people = [one for one in (seat, 1 - seat) if match.players[one].level is None]
    told = [_play(t, names[one], analysis.plays[one]) for one in people]
    if analysis.hinted:
        told.append(t("Moves with a hint don't count: {count}.", count=analysis.hinted))
    worst = analysis.worst[seat]
    if worst and isinstance(what := worst.what, Decision) and what.mistake and what.grade:
        costliest = t(
            "Your costliest move: {grade} in round {number}, turn {turn}",
            grade=advice.grade(t, what.grade).lower(),
            number=worst.round + 1,
            turn=worst.turn,
        )
        told.append(
            f"{costliest}." if worst.round == reviewed else f"{costliest} ({_kind_name(t, what.mistake)})."
        )
    return Section(t("🎯 Accuracy"), told)


def _play(t: Locale, name: str, play: Play) -> str:
    if play.accuracy is None:
        return t("{name}: too few decisions to judge", name=name)
    mistakes = ", ".join(
        _count(t, grade, play.grades[grade]) for grade in reversed(Grade) if grade in play.grades
    )
    decisions = t.plural("in {n} decision", "in {n} decisions", play.decisions)
    return dotted(f"{name}: {_percent(play.accuracy)} {decisions}", mistakes or t("no clear mistakes"))


def _count(t: Locale, grade: Grade, count: int) -> str:
    return {
        Grade.INACCURACY: t.plural("{n} inaccuracy", "{n} inaccuracies", count),
        Grade.MISTAKE: t.plural("{n} mistake", "{n} mistakes", count),
        Grade.BLUNDER: t.plural("{n} blunder", "{n} blunders", count),
    }[grade]


def _turning_point(
    t: Locale, match: MatchView, analysis: Analysis, names: Sequence[str], reviewed: int | None
) -> Section | None:
    point, sheet = analysis.turning_point, match.sheet
    if point is None or match.winner is None:
        return None
    winner, told = names[match.winner], []
    if point.moment:
        is_withheld = (point.round, point.moment.seat) == (reviewed, match.seat)
        told.append(_moment(t, point.moment, winner, names, is_withheld))
    if len(sheet.lines) == 1:
        return Section(t("⚡ The turning point"), told) if told else None
    score = "{}:{}".format(*sheet.running_scores[point.round + 1])
    if point.is_comeback:
        told.append(t("{name} takes the lead for good ({score}).", name=winner, score=score))
    else:
        told.append(t("{name} is never behind, and gains most here ({score}).", name=winner, score=score))
    return Section(t("⚡ The turning point: round {number}", number=point.round + 1), told)


def _moment(t: Locale, event: Event, winner: str, names: Sequence[str], is_withheld: bool) -> str:
    what, name = event.what, names[event.seat]
    if isinstance(what, Decision):
        if is_withheld:
            return t("Turn {turn}: {name} goes wrong.", turn=event.turn, name=name)
        kind = _kind_name(t, what.mistake or Kind.OTHER)
        return t("Turn {turn}: {name} goes wrong, with {kind}.", turn=event.turn, name=name, kind=kind)
    if not isinstance(what, Draw):
        return t("{name} is dealt much the better hand.", name=winner)
    drawn = t("Turn {turn}: {name} is lucky to draw {card}", turn=event.turn, name=name, card=what.card)
    odds = t("cards that fitted: {outs} of {stock}", outs=what.outs, stock=what.stock)
    return f"{drawn} ({odds})." if what.fits else drawn


def _is_even(analysis: Analysis) -> bool:
    return abs(round(analysis.luck)) < EVEN * sqrt(len(analysis.luck_by_round))


def _luck(t: Locale, seat: Seat, analysis: Analysis) -> Section:
    luck = round(-analysis.luck if seat else analysis.luck)
    is_even = _is_even(analysis)
    bar = Bar(t("You"), t("Opponent"), 0.5 if is_even else analysis.luck_share(seat))
    return Section(t("🎲 Luck"), [t("The cards fell evenly.") if is_even else _luckier(t, luck)], bar=bar)


def _behind_the_luck(t: Locale, match: MatchView, analysis: Analysis, names: Sequence[str]) -> list[str]:
    luck, (first, second) = round(analysis.luck), match.sheet.scores
    told = []
    if not _is_even(analysis):
        if match.sheet.is_over:
            told.append(_against_the_score(t, luck, first - second, names[first < second]))
        told.append(_commonness(t, analysis.commonness))
    plays = [(names[seat], play) for seat, play in enumerate(analysis.plays) if play.draws]
    told.append(t("Stock cards that fitted a meld:") if plays else "")
    told += (
        t(
            "{name}: {fits} of {draws}, against {expected} by the odds",
            name=name,
            fits=play.fits,
            draws=play.draws,
            expected=round(play.expected_fits),
        )
        for name, play in plays
    )
    return told


def _luckier(t: Locale, own_luck: int) -> str:
    if own_luck > 0:
        return t.plural(
            "You are luckier, by about {n} point.", "You are luckier, by about {n} points.", own_luck
        )
    return t.plural(
        "Your opponent is luckier, by about {n} point.",
        "Your opponent is luckier, by about {n} points.",
        -own_luck,
    )


def _against_the_score(t: Locale, luck: int, margin: int, leader: str) -> str:
    if margin == 0:
        return ""
    if luck * margin < 0:
        return t("{name} wins in spite of the cards.", name=leader)
    if abs(luck) >= abs(margin):
        return t(
            "The gap in the score is {margin}, so the cards are enough to explain it.", margin=abs(margin)
        )
    return t(
        "The gap in the score is {margin}, so the cards explain about {share} of it.",
        margin=abs(margin),
        share=_percent(10 * min(max(round(10 * luck / margin), 1), 9)),
    )


def _commonness(t: Locale, share: float) -> str:
    """Say how common such luck is. The figure is rough, so it is rounded towards the common."""
    if share > 1 / 3:
        return t("With fair dealing, a tilt like that is an everyday thing.")
    if share < 0.02:
        return t("That is a rare tilt: fair dealing gives it in only a few matches in a hundred.")
    times = max(times for times in (3, 5, 10, 20) if share <= 1 / times)
    return t("Fair dealing gives such a tilt, to either side, in about one match in {n}.", n=times)


def _details(
    t: Locale, match: MatchView, analysis: Analysis, names: Sequence[str], reviewed: int | None
) -> Section:
    """The figures behind the summing-up, with luck told from the reader's side."""
    side, finished = -1 if match.seat else 1, len(match.sheet.lines)
    by_round = [signed(round(side * luck)) for luck in analysis.luck_by_round]
    told = [
        *_behind_the_luck(t, match, analysis, names),
        t("Your luck by round: {figures}", figures=" · ".join(by_round))
        if 1 < len(by_round) <= _MOST_ROUNDS
        else "",
        t(
            "Your luck in the deals: {deals}; in the draws: {draws}.",
            deals=signed(side * round(analysis.luck_of_deals)),
            draws=signed(side * (round(analysis.luck) - round(analysis.luck_of_deals))),
        ),
        t("The unfinished round counts too.") if len(by_round) > finished else "",
        t("Luck is an estimate: I compare each deal and each stock card with all that could have come."),
        t("The decks were shuffled before the first move, and anyone can check them.") if match.key else "",
        t(
            "Accuracy is how close the moves are to the Master's. "
            "The Beginner usually has about {easy}%, and the Amateur about {normal}%.",
            easy=USUAL_ACCURACY["easy"],
            normal=USUAL_ACCURACY["normal"],
        ),
        advice.small_print(t, []) if reviewed is None else "",
    ]
    return Section(t("In more detail"), list(filter(None, told)), is_detail=True)


def _percent(figure: float) -> str:
    return f"{round(figure)}%"
