"""The words after /tournament, and a tournament's screens at their longest."""

import html
import random
import re
from dataclasses import replace
from datetime import UTC

import pytest

from bot.durations import DAY, HOUR
from bot.features.terms.chat.typed_terms import Clash
from bot.features.terms.rules import Terms
from bot.features.tournament.chat import menus, sign_up, tours
from bot.features.tournament.chat.typed_terms import THE_WORD, tournament_from
from bot.features.tournament.rules import entries
from bot.features.tournament.rules.games import System
from bot.features.tournament.rules.view import Exit
from bot.game import PRESETS
from bot.locale import Locale
from bot.text import clean
from tests.support.game.cups import decided, paired, signed_up


@pytest.mark.parametrize(
    ("words", "system", "preset", "target", "clock"),
    [
        ("", System.LEAGUE, "standard", 50, 120),
        ("100", System.LEAGUE, "standard", 100, 120),
        ("вылет оклахома", System.KNOCKOUT, "oklahoma", 50, 120),
        ("турнир НА ВЫЛЕТ, турнирные до 150", System.KNOCKOUT, "tournament", 150, 120),
        ("швейцарка по переписке", System.LEAGUE, "standard", 50, DAY),
        ("за вечер, один раунд", System.LEAGUE, "standard", None, 120),
        ("knockout 1 hour", System.KNOCKOUT, "standard", 50, HOUR),
        ("round robin", System.LEAGUE, "standard", 50, 120),
    ],
)
def test_the_words(words, system, preset, target, clock):
    found, terms, start = tournament_from(words, Terms(clock=None), 0, UTC)
    assert start is None
    assert (found, terms) == (system, Terms(replace(PRESETS[preset], target=target), clock))


def test_two_paces_conflict_and_the_preset_is_not_the_event():
    with pytest.raises(Clash):
        tournament_from("вечер по переписке", Terms(), 0, UTC)
    assert not THE_WORD.search("турнирные")


def length(text):
    return len(html.unescape(re.sub("<[^>]*>", "", text)).encode("utf-16-le")) // 2


@pytest.mark.parametrize("system", System)
@pytest.mark.parametrize(("language", "name"), [("ru", "ש" * 30), ("en", "<b>@a.b😀" * 9)])
def test_64_long_namesakes_fit_telegrams_limits(system, language, name):
    t, dice = Locale(language, "bot", UTC), random.Random(0)
    tournament = signed_up(64, system, name=clean(name), aka=name[:7])
    screens = [sign_up.post(t, tournament, 0), menus.panel(t, tournament, 2**52, 1)]
    tournament = entries.start(tournament, {})
    while (tournament := paired(tournament)).is_live:
        number = len(tournament.tours)
        if number == 1:
            for user_id in range(1, 64, 2):
                tournament = entries.withdraw(tournament, user_id, Exit.REMOVED)
        screens.append(tours.post(t, tournament, number))
        tournament = decided(tournament, dice, points=(0, 0))
        screens += tours.standings(t, tournament, in_private=True), tours.post(t, tournament, number)
    screens += (tours.standings(t, tournament, page, in_private=True) for page in range(8))

    assert length(tours.ending(t, tournament).text) <= 1024
    for screen in screens:
        assert length(screen.text) <= 4096
        assert "<b>@" not in screen.text
        assert re.sub("(?s)<blockquote.*</blockquote>", "", screen.text).count("\n") < 26
        assert all(len(row) <= 7 for row in screen.keyboard)
