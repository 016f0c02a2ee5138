"""The lines and buttons by which a table tells of the player's other matches that are waiting behind it."""

from bot.features.match.chat.presses import ShowPress
from bot.features.match.chat.screens import rich
from bot.features.match.rules.attention import Need, need_of
from bot.features.match.rules.outline import Ending
from bot.features.match.rules.view import MatchView
from bot.features.match.words import phrases
from bot.features.people.rules.names import plain
from bot.locale import Locale
from bot.phrases import dotted
from bot.telegram import text
from bot.telegram.screen import Button, button


def line(t: Locale, match: MatchView) -> str:
    name = text.html(_opponent(t, match))
    if match.offer and match.offer.rematch:
        # Only the mark: the one score on a table is its own.
        last = match.offer.last
        which = t("for the match {mark}", mark=phrases.mark(last)) if last else None
        return dotted(t("🔄 {author} offers you a rematch", author=name), which)
    if match.offer:
        return t("🃏 {author} calls you to a game of gin rummy", author=name)
    deadline = None
    match need_of(match):
        case Need.MOVE:
            words, deadline = t("{name} is waiting for your move", name=name), rich.deadline(t, match)
        case Need.CLAIM:
            words = t("{name} is out of time", name=name)
        case Need.TRUCE:
            words = t("{name} proposes to call the match off", name=name)
        case Need.NOTHING if match.sheet.lines:
            words = t("A round is over. {name} is to move", name=name)
        case Need.NOTHING:
            words = t("Another match has begun. {name} is to move", name=name)
        case _ if match.winner is None or match.origin.has_scorecard:
            words = t("Another match is over. Your opponent: {name}", name=name)
        case _ if match.winner == match.seat:
            words = t("{name} loses the match to you", name=name)
        case _ if match.ending in (Ending.TIMED_OUT, Ending.NO_SHOW):
            words = t("Your time is up: {name} wins the match", name=name)
        case _:
            words = t("{name} wins the match against you", name=name)
    said = f"🔔 {phrases.mark(match)} <b>{words}</b>"
    return dotted(said, deadline and t("deadline: {when}", when=deadline))


def open_button(t: Locale, match: MatchView) -> Button:
    name = _opponent(t, match)
    if match.offer:
        return button(t("🃏 Open the challenge: {name}", name=name), ShowPress(match=match.id))
    if match.ending:
        label = t("{mark} Open the result: {name}", mark=phrases.mark(match), name=name)
    else:
        label = t("{mark} Open the match: {name}", mark=phrases.mark(match), name=name)
    return button(label, ShowPress(match=match.id))


def _opponent(t: Locale, match: MatchView) -> str:
    return plain(t, match.players)[1 - (match.seat or 0)]
