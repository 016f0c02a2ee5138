"""The words after /tournament: those of /play, a system and a pace."""

import re
from dataclasses import replace

from bot.club.games import System
from bot.match.refusals import Refused, Why
from bot.match.terms import MINUTE, Terms
from bot.telegram.ui.play_words import Conflict, NoSuchClock, UnknownWord, names_target, terms_from

EVENING_TARGET, EVENING_CLOCK = 50, 2 * MINUTE

_SYSTEMS = {
    System.KNOCKOUT: re.compile(
        r"(?i)\b((на)?вылет|(на )?выбывание|олимпийк[ау]|плей-?офф|кубок|knock-?out|play-?offs?|cup)\b"
    ),
    System.LEAGUE: re.compile(r"(?i)\b(лиг[ау]|кругов(ой|ая)|швейцарк[ау]|league|swiss|round[ -]robin)\b"),
}
_EVENING = re.compile(r"(?i)\b(вечер(ом|ний)?|evening)\b")
THE_WORD = re.compile(r"(?i)\bтурнир\b")
"""The event, as against «турнирные», the rules."""


class UnknownTournamentWord(UnknownWord):
    """The answer to it lists a tournament's own words too."""


def tournament_from(text: str, defaults: Terms) -> tuple[System, Terms]:
    """Raises `Refused`, or what `terms_from` does. The chat's default target and clock don't apply."""
    named = {system: found[0] for system, words in _SYSTEMS.items() if (found := words.search(text))}
    if len(named) > 1:
        raise Conflict(*named.values())
    for words in *_SYSTEMS.values(), THE_WORD:
        text = words.sub(" ", text)
    evening = _EVENING.search(text)
    text = _EVENING.sub(" ", text)
    try:
        terms = terms_from(text, replace(defaults, clock=EVENING_CLOCK))
    except NoSuchClock:
        raise Refused(Why.TOURNAMENT_NEEDS_A_CLOCK) from None
    except Conflict:
        raise
    except UnknownWord as error:
        raise UnknownTournamentWord(error.word) from None
    if evening and terms.clock and terms.clock > EVENING_CLOCK:
        raise Conflict(evening[0], text)
    if not names_target(text):
        terms = replace(terms, rules=replace(terms.rules, target=EVENING_TARGET))
    return next(iter(named), System.LEAGUE), terms
