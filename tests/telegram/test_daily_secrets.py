"""An attempt at the daily deal shows no hidden card, and never the day's key, however it ends."""

from dataclasses import replace

from bot.club import daily
from bot.club.daily import Day, Streak, Table
from bot.match import alarms, turns
from bot.match.outline import Scorecard
from bot.match.players import Player
from bot.match.view import view
from bot.service.daily import Status
from bot.service.daily_results import Bulletin
from bot.telegram.ui import daily as screens
from bot.telegram.ui import daily_group
from tests.support.records import ANYA, NOW, begun, played_out, played_until, seed_of
from tests.telegram.test_secrets import (
    announcements,
    boards_and_replies,
    check_every_chat,
    contents,
    each_locale,
    holds_seed,
)

DAY = Day(id="739000", seed=seed_of(2), salt="salt", ends_at=NOW, par=17)


def attempts():
    start = begun(
        daily.TERMS, seed=2, origin=DAY.origin("day:739000"), players=(ANYA, Player(level="strong"))
    )
    later = played_until(start, lambda record: record.played)
    ended = turns.resign(start, ANYA.id), alarms.close_if_due(later, DAY.closes_at), played_out(later)
    return [start, later, *ended, *(replace(one, scorecard=Scorecard(DAY.par, 2, (1, 5))) for one in ended)]


@each_locale
def test_no_screen_of_an_open_day_has_its_key_and_its_own_screens_have_no_card(t):
    table = Table([(ANYA, 5)], 1)
    for record in attempts():
        check_every_chat(t, record)
        of_the_match = [view(record, 0), announcements(t, record, 0), *boards_and_replies(t, record, 0)]
        assert not holds_seed(contents(of_the_match)[1], record)
        status = Status(DAY.notice, None, Streak(), view(record, 0), is_spent=False, unfinished=None)
        cards, text = contents(
            [
                DAY.notice,
                screens.status(t, status),
                screens.status(t, replace(status, attempt=None)),
                screens.key_withheld(t, DAY.notice, NOW),
                daily_group.bulletin(t, Bulletin(DAY.notice, None, table, table, None), None),
            ]
        )
        assert not cards
        assert not holds_seed(text, record)
        assert DAY.notice.seal in text


@each_locale
def test_a_closed_day_has_its_key_and_its_alerts_fit(t):
    assert holds_seed(contents(screens.key(t, replace(DAY, salt=None).notice))[1], attempts()[0])
    assert len(screens.key_withheld(t, DAY.notice, NOW)) <= 200
    assert len(daily_group.posting_started(t)) <= 170
