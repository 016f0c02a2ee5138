"""A finished match summed up, and a player's form over their latest ones."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from bot.ai.accuracy import USUAL_ACCURACY, Decision, Kind
from bot.ai.analysis import Analysis, Event, Play
from bot.ai.luck import Draw
from bot.features.coach.rules import Form, mean_accuracy
from bot.features.match.rules.view import MatchView
from bot.game import Seat
from bot.locale import Locale
from bot.phrases import signed

EVEN = 3
"""Luck of fewer points than this favours no one."""
BLOCK = 10
"""The matches that one figure of a player's form is taken over."""
_MOST_ROUNDS = 20


class Section(NamedTuple):
    title: str
    lines: list[str]
    is_detail: bool = False
    """It may be folded away."""


def sections(t: Locale, match: MatchView, analysis: Analysis, names: Sequence[str]) -> list[Section]:
    """The summing-up for the player whose view it is. `names` go by seat."""
    assert match.seat is not None
    if not analysis.luck_by_round:
        return [Section(t("No round was finished, so there is nothing to sum up."), [])]
    found = [
        _accuracy(t, match.seat, analysis, names),
        _turning_point(t, match, analysis, names),
        _luck(t, match, analysis, names),
        _details(t, match, analysis, names),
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


def _accuracy(t: Locale, seat: Seat, analysis: Analysis, names: Sequence[str]) -> Section:
    told = [_play(t, names[one], analysis.plays[one]) for one in (seat, 1 - seat)]
    if analysis.hinted:
        told.append(t("Moves with a hint don't count: {count}.", count=analysis.hinted))
    worst = analysis.worst[seat]
    if worst and isinstance(worst.what, Decision) and worst.what.mistake:
        told.append(
            t(
                "Your costliest mistake: {kind} (round {number}, turn {turn}).",
                kind=_kind_name(t, worst.what.mistake),
                number=worst.round + 1,
                turn=worst.turn,
            )
        )
    return Section(t("🎯 Accuracy"), told)


def _play(t: Locale, name: str, play: Play) -> str:
    if play.accuracy is None:
        return t("{name}: too few decisions to judge", name=name)
    count = sum(play.mistakes.values())
    mistakes = t.plural("{n} mistake", "{n} mistakes", count) if count else t("no clear mistakes")
    decisions = t.plural("in {n} decision", "in {n} decisions", play.decisions)
    return f"{name}: {_percent(play.accuracy)} {decisions} · {mistakes}"


def _turning_point(t: Locale, match: MatchView, analysis: Analysis, names: Sequence[str]) -> Section | None:
    point, sheet = analysis.turning_point, match.sheet
    if point is None or match.winner is None:
        return None
    winner, told = names[match.winner], []
    if point.moment:
        told.append(_moment(t, point.moment, winner, names))
    if len(sheet.lines) == 1:
        return Section(t("⚡ The turning point"), told) if told else None
    score = "{}:{}".format(*sheet.running_scores[point.round + 1])
    if point.is_comeback:
        told.append(t("{name} takes the lead for good ({score}).", name=winner, score=score))
    else:
        told.append(t("{name} is never behind, and gains most here ({score}).", name=winner, score=score))
    return Section(t("⚡ The turning point: round {number}", number=point.round + 1), told)


def _moment(t: Locale, event: Event, winner: str, names: Sequence[str]) -> str:
    what, name = event.what, names[event.seat]
    if isinstance(what, Decision):
        kind = _kind_name(t, what.mistake or Kind.OTHER)
        return t("Turn {turn}: {name} goes wrong, with {kind}.", turn=event.turn, name=name, kind=kind)
    if not isinstance(what, Draw):
        return t("{name} is dealt much the better hand.", name=winner)
    drawn = t("Turn {turn}: {name} is lucky to draw {card}", turn=event.turn, name=name, card=what.card)
    odds = t("cards that fitted: {outs} of {stock}", outs=what.outs, stock=what.stock)
    return f"{drawn} ({odds})." if what.fits else drawn


def _luck(t: Locale, match: MatchView, analysis: Analysis, names: Sequence[str]) -> Section:
    luck, (first, second) = round(analysis.luck), match.sheet.scores
    if abs(luck) < EVEN:
        told = [t("The cards fell evenly.")]
    else:
        told = [
            _luckier(t, -luck if match.seat else luck),
            _against_the_score(t, luck, first - second, names[first < second]) if match.sheet.is_over else "",
            _commonness(t, analysis.commonness),
        ]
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
    return Section(t("🎲 Luck"), list(filter(None, told)))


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
        return t("So {name} wins in spite of the cards.", name=leader)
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


def _details(t: Locale, match: MatchView, analysis: Analysis, names: Sequence[str]) -> Section:
    """The figures behind the summing-up, with luck told from the reader's side."""
    side, finished = -1 if match.seat else 1, len(match.sheet.lines)
    by_round = [signed(round(side * luck)) for luck in analysis.luck_by_round]
    told = [
        t("Your luck by round: {figures}", figures=" · ".join(by_round))
        if 1 < len(by_round) <= _MOST_ROUNDS
        else "",
        t(
            "Your luck in the deals: {deals}; in the draws: {draws}.",
            deals=signed(side * round(analysis.luck_of_deals)),
            draws=signed(side * (round(analysis.luck) - round(analysis.luck_of_deals))),
        ),
        t("The unfinished round counts too.") if len(by_round) > finished else "",
        t(
            "I compare each deal, and each card from the stock, with all that could have come instead. "
            "So luck averages zero for a beginner and a master alike. The points are an estimate, and miss "
            "some of it."
        ),
        t("The decks were shuffled before the first move, and “Key” lets anyone check them.")
        if match.key
        else "",
        t(
            "Accuracy is how close the moves are to the Master's, by what the player could know. "
            "The computer's Beginner has about {easy}%, and its Amateur about {normal}%.",
            easy=USUAL_ACCURACY["easy"],
            normal=USUAL_ACCURACY["normal"],
        ),
    ]
    return Section(t("How this is worked out"), list(filter(None, told)), is_detail=True)


def _percent(figure: float) -> str:
    return f"{round(figure)}%"
