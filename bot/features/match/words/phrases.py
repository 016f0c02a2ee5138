"""Phrases that several screens share."""

from collections.abc import Sequence

from bot.features.match.rules.outline import Ending, LastMatch, Outline
from bot.features.match.rules.start import MARKS
from bot.features.match.rules.view import MatchView
from bot.features.terms.words import target
from bot.game import Layout, Line, Outcome, Phase, Sheet, View
from bot.locale import Locale
from bot.phrases import lines


def mark(match: Outline | LastMatch) -> str:
    return MARKS[match.mark % len(MARKS)]


def score(names: Sequence[str], points: tuple[int, int]) -> str:
    return f"{names[0]} {points[0]} : {points[1]} {names[1]}"


def marked_score(match: MatchView, names: Sequence[str]) -> str:
    return f"{mark(match)} {score(names, match.sheet.scores)}"


def rematch_of(t: Locale, last: LastMatch, author: str, friend: str) -> str:
    """Which match a rematch follows. Its score reads the same way round as it did there."""
    names = (friend, author) if last.authors_seat else (author, friend)
    match = f"{mark(last)} {score(names, last.scores)}"
    return t("For the match {match}", match=match)


def standing(t: Locale, names: Sequence[str], sheet: Sheet) -> str:
    """The score, and what it is played to."""
    rules, rounds = sheet.rules, sheet.rounds
    goal = t("to {target}", target=rules.target) if rules.target and not rounds else target(t, rules, rounds)
    return f"{score(names, sheet.scores)} · {goal}"


def level(t: Locale, name: str) -> str:
    return {"easy": t("Beginner"), "normal": t("Amateur"), "strong": t("Master")}.get(name, name)


def outcome(t: Locale, of: Outcome) -> str:
    match of:
        case Outcome.KNOCK:
            return t("knock")
        case Outcome.GIN:
            return t("gin")
        case Outcome.BIG_GIN:
            return t("big gin")
        case Outcome.UNDERCUT:
            return t("undercut")
        case Outcome.VOID:
            return t("no winner")


def round_title(t: Locale, number: int, line: Line) -> str:
    title = t("Round {number}: {outcome}", number=number, outcome=outcome(t, line.outcome))
    return title if line.winner is None else f"{title}!"


def round_result(t: Locale, number: int, line: Line, names: Sequence[str], rounds: int | None = None) -> str:
    title = round_title(t, number, line)
    if line.winner is None:
        return title if rounds else t("{title}, new deal", title=title)
    gain, lost = f"{title} {names[line.winner]} +{line.points[line.winner]}", -line.points[1 - line.winner]
    return t("{gain}, the opponent −{lost}", gain=gain, lost=lost) if lost else gain


def melds(t: Locale, layout: Layout) -> str:
    return " · ".join(map(t.cards, layout.melds))


def deadwood(t: Locale, layout: Layout) -> str:
    label = t("Deadwood {points}", points=layout.deadwood)
    return f"{label}: {t.cards(layout.loose)}" if layout.loose else label


def hand(t: Locale, layout: Layout) -> str:
    return lines(melds(t, layout), deadwood(t, layout))


def upcard(t: Locale, view: View) -> str:
    """Name the upcard, except in the middle of a turn, when it is of no use to anyone."""
    return (
        t("The upcard is {card}", card=view.upcard) if view.upcard and view.phase is not Phase.DISCARD else ""
    )


def piles(t: Locale, view: View) -> str:
    stock = t.plural("{n} card in the stock.", "{n} cards in the stock.", view.stock_size)
    return f"{stock} {upcard(t, view)}".strip()


def verdict(t: Locale, match: MatchView, names: Sequence[str], emphasis: str = "{}") -> str:
    """How a finished match ended. The winner's line is put into `emphasis`."""
    if match.winner is None:
        return _no_result(t, match, names)
    wins = t("🏆 {name} wins the match!", name=names[match.winner])
    return lines(forfeit(t, match, names), emphasis.format(wins))


def forfeit(t: Locale, match: Outline, names: Sequence[str]) -> str | None:
    """Why the loser lost, if it wasn't at cards."""
    if match.winner is None:
        return None
    loser = names[1 - match.winner]
    if match.by_ban:
        return t("🚫 {name} is out: banned from the bot.", name=loser)
    return {
        Ending.RESIGNED: t("🏳 {name} resigns.", name=loser),
        Ending.TIMED_OUT: t("⏰ {name} is out of time.", name=loser),
        Ending.DISQUALIFIED: t("🚫 {name} is taken out of play by the organiser.", name=loser),
    }.get(match.ending or Ending.WON)


def _no_result(t: Locale, match: MatchView, names: Sequence[str]) -> str:
    name = names[match.ended_by or 0] if match.ending is Ending.LEFT else names[match.turn]
    match match.ending:
        case Ending.ABORTED:
            return t("The match is called off with no result: {name} hasn't opened the bot.", name=name)
        case Ending.NO_SHOW:
            return t("The match is called off with no result: {name} hasn't made a first move.", name=name)
        case Ending.LEFT if match.by_ban:
            return t("The match is called off with no result: {name} is banned from the bot.", name=name)
        case Ending.LEFT:
            return t(
                "The match is called off with no result: {name} leaves before the play has begun.", name=name
            )
        case Ending.CANCELLED:
            return t("The match is cancelled, with no result.")
        case Ending.WON:
            return t("🤝 A draw.")
        case Ending.CLOSED:
            return t("The match is closed with no result: its day is over.")
        case Ending.AGREED:
            return t("🤝 The match is called off by agreement, with no result.")
    return t("The match is closed with no result: no one has moved for two weeks.")
