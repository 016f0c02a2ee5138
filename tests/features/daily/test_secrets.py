"""An attempt at the daily deal shows no hidden card, and never the day's key, however it ends."""

from dataclasses import replace

from bot.features.daily.chat import group_screens
from bot.features.daily.chat import private_screens as screens
from bot.features.daily.rules.daily import GroupStatus, Leaderboard, PlayerStatus, Streak
from bot.features.match.rules.view import view
from tests.support.game.leaks import (
    DAY,
    announcements,
    attempts,
    boards_and_replies,
    check_every_chat,
    contents,
    each_locale,
    holds_seed,
)
from tests.support.game.records import ANYA, NOW


@each_locale
def test_no_screen_of_an_open_day_has_its_key_and_its_own_screens_have_no_card(t):
    table = Leaderboard([(ANYA, 5)], 1)
    for record in attempts():
        check_every_chat(t, record)
        of_the_match = [view(record, 0), announcements(t, record, 0), *boards_and_replies(t, record, 0)]
        assert not holds_seed(contents(of_the_match)[1], record)
        status = PlayerStatus(DAY.view, None, Streak(), view(record, 0), is_spent=False, unfinished=None)
        cards, text = contents(
            [
                DAY.view,
                screens.status(t, status),
                screens.status(t, replace(status, attempt=None)),
                screens.key_withheld(t, DAY.view, NOW),
                group_screens.status(t, GroupStatus(DAY.view, None, table, table, ()), None),
            ]
        )
        assert not cards
        assert not holds_seed(text, record)
        assert DAY.view.seal in text


@each_locale
def test_a_closed_day_has_its_key_and_its_alerts_fit(t):
    assert holds_seed(contents(screens.key(t, replace(DAY, salt=None).view))[1], attempts()[0])
    assert len(screens.key_withheld(t, DAY.view, NOW)) <= 200
    assert len(group_screens.posting_started(t)) <= 170
