"""The days of the daily deal through changes of time zone, and their seeds."""

import random
from datetime import date
from itertools import pairwise
from zoneinfo import ZoneInfo

import pytest

from bot.durations import DAY, HOUR, day_at, time_of
from bot.features.daily.rules.calendar import SHORTEST_DAY, Calendar, seed_for

NAMES = "Etc/GMT+12", "America/Los_Angeles", "Europe/Berlin", "Europe/Moscow", "Pacific/Kiritimati"
ZONES = [ZoneInfo(name) for name in NAMES]
FIRST = date(2026, 3, 1).toordinal()


@pytest.mark.parametrize("seed", range(20))
def test_each_day_lasts_as_announced_and_the_next_follows_it(seed):
    dice, announced = random.Random(seed), {}
    zone = dice.choice(ZONES)
    now, today = time_of(FIRST, zone), FIRST - 1
    for _ in range(300):
        calendar = Calendar(zone, announced)
        has_ended = now >= announced.get(today, now)
        assert calendar.day_at(now) == today + has_ended
        today += has_ended
        announced[today] = calendar.end_of(today)
        now += dice.uniform(0, 8 * HOUR)
        zone = dice.choice(ZONES) if dice.random() < 0.1 else zone
    assert min(later - earlier for earlier, later in pairwise(announced.values())) >= SHORTEST_DAY


@pytest.mark.parametrize("old", ZONES, ids=str)
@pytest.mark.parametrize("new", ZONES, ids=str)
def test_the_days_come_back_to_midnight(old, new):
    calendar = Calendar(new, {FIRST: time_of(FIRST + 1, old)})
    for day in range(FIRST + 1, FIRST + 60):
        calendar.announced[day] = calendar.end_of(day)
        assert day < FIRST + 30 or calendar.end_of(day) == time_of(day + 1, new)


def test_a_day_dealt_by_a_clock_that_was_far_ahead_changes_nothing():
    zone = ZONES[0]
    now = time_of(FIRST, zone, 12)
    assert Calendar(zone, {FIRST + 365: now + 365 * DAY}).day_at(now) == day_at(now, zone)


def test_a_seed_depends_on_the_secret_and_the_day():
    assert len({seed_for(day, secret) for day in (FIRST, FIRST + 1) for secret in (b"1:a", b"1:b")}) == 4


def test_a_later_version_deals_a_lost_day_the_same():
    assert seed_for(740000, b"1:a") == "d02a0682502a970ecee79200a385f1830cfdcd04b0beef204ad1fbe9deeaac21"
