"""The words after /tournament: those of /play, a system, a pace and a start."""

import re
from dataclasses import replace
from datetime import tzinfo

from bot.durations import MINUTE
from bot.features.terms.chat.typed_terms import Clash, NoSuchClock, UnknownWord, names_target, terms_from
from bot.features.terms.rules import Terms
from bot.features.tournament.chat import start_phrases
from bot.features.tournament.chat.typed_start import start_from
from bot.features.tournament.rules.games import System
from bot.features.tournament.rules.start import Start
from bot.features.tournament.rules.view import TournamentWhy
from bot.locale import Locale
from bot.refusals import Refused
from bot.telegram.text import unlinked

EVENING_TARGET, EVENING_CLOCK = 50, 2 * MINUTE

_SYSTEMS = {
    System.KNOCKOUT: re.compile(
        r"(?i)\b((на)?вылет|(на )?выбывание|олимпийк[ау]|плей-?офф|кубок|knock-?out|play-?offs?|cup)\b"
    ),
    System.LEAGUE: re.compile(r"(?i)\b(лиг[ау]|кругов(ой|ая)|швейцарк[ау]|league|swiss|round[ -]robin)\b"),
}
_EVENING = re.compile(r"(?i)\b(вечер(ом|ний)?|evening)\b")
THE_WORD = re.compile(r"(?i)\bтурнир\b")
"""The word for the event, as against «турнирные», which names a set of rules."""


class UnknownTournamentWord(UnknownWord):
    """An unknown word after /tournament. The answer to it lists a tournament's own words too."""


def tournament_from(
    text: str, defaults: Terms, now: float, zone: tzinfo
) -> tuple[System, Terms, Start | None]:
    """Read the words, ignoring the chat's default target and clock.

    Raises `Refused`, or as `terms_from` and `start_from` do.
    """
    said = start_phrases.read(text)
    system, terms, has_target = _system_and_terms(said.rest, defaults)
    return system, terms, start_from(said, now, zone, has_target=has_target)


def _system_and_terms(text: str, defaults: Terms) -> tuple[System, Terms, bool]:
    """The last says whether the words name the target."""
    named = {system: found[0] for system, words in _SYSTEMS.items() if (found := words.search(text))}
    if len(named) > 1:
        raise Clash(*named.values())
    for words in *_SYSTEMS.values(), THE_WORD:
        text = words.sub(" ", text)
    evening = _EVENING.search(text)
    text = _EVENING.sub(" ", text)
    try:
        terms = terms_from(text, replace(defaults, clock=EVENING_CLOCK))
    except NoSuchClock:
        raise Refused(TournamentWhy.TOURNAMENT_NEEDS_A_CLOCK) from None
    except Clash:
        raise
    except UnknownWord as error:
        raise UnknownTournamentWord(error.word) from None
    if evening and terms.clock and terms.clock > EVENING_CLOCK:
        raise Clash(evening[0], text)
    if not (has_target := names_target(text)):
        terms = replace(terms, rules=replace(terms.rules, target=EVENING_TARGET))
    return next(iter(named), System.LEAGUE), terms, has_target


def unknown_word(t: Locale, error: UnknownTournamentWord) -> str:
    return t(
        "I don't understand “{word}”. After the command you can put “league” or “knockout”, "
        "“correspondence” or a time for a turn, a target from 10 to 500, a variant (standard, "
        "tournament, classic, oklahoma), and a start: “tomorrow at 20:00”, “in 30 minutes”, “every Saturday "
        "at 20:00”.",
        word=unlinked(error.word),
    )
