"""A result is told by how it compares with the par, which only those who have played are shown."""

from dataclasses import replace

import pytest

from bot.features.daily import words
from bot.features.daily.chat import group_screens, private_screens
from bot.features.daily.rules.daily import GroupStatus, Leaderboard
from bot.features.match.rules.outline import Ending, Scorecard
from bot.features.match.rules.view import result_of, view
from bot.features.match.words import scorecard
from bot.locale import Locale
from bot.phrases import signed
from tests.support.game.daily import MOSCOW
from tests.support.game.leaks import DAY, attempts
from tests.support.game.records import ANYA, BORIS

t = Locale("ru", "gin_bot", MOSCOW)


@pytest.mark.parametrize(
    ("gap", "lead"),
    [(28, "🎉 На 28 очков лучше Мастера"), (0, "Вровень с Мастером"), (-2, "На 2 очка хуже Мастера")],
)
def test_the_result_leads_with_the_gap_to_the_par(gap, lead):
    record = next(one for one in attempts() if one.ending is Ending.WON)
    result = result_of(view(record, 0))
    match = view(replace(record, scorecard=Scorecard(result - gap)), 0)

    assert scorecard.outcome(t, match) == lead
    assert private_screens.scorecard(t, match).text.startswith(f"<b>{lead}</b>")
    assert f"Ваш результат: {signed(result)}" in scorecard.comparison(t, match)
    assert f"Мастер с вашими картами: {signed(result - gap)}" in scorecard.comparison(t, match)
    assert words.shared(t, match).splitlines()[0] == f"{lead} {scorecard.squares(match)}"


@pytest.mark.parametrize(("par", "rows"), [(-32, ("+28", "−8")), (None, ("−4", "−40"))])
def test_a_groups_table_keeps_its_order_and_does_not_tell_the_par(par, rows):
    table = Leaderboard([(ANYA, -4), (BORIS, -40)], 2).against(par)
    text = group_screens.status(t, GroupStatus(DAY.view, None, table, table, ()), None).text

    assert f"1. Аня <b>{rows[0]}</b>\n2. Борис <b>{rows[1]}</b>" in text
    assert f"Аня ({rows[0]})" in text
    assert ("хуже Мастера" in text) == (par is not None)
    assert "32" not in text
