import pytest

from bot.features.match.rules import start
from bot.features.match.rules.origin import Origin
from bot.features.people.rules.players import Group, Player
from bot.features.terms.rules import Terms
from bot.game import Match, Rules, Seed
from tests.support.game.records import ANYA, BORIS, begun, seed_of


def test_a_match_begins_at_its_first_deal_with_what_it_was_given():
    terms, origin, venue = Terms(Rules(wall=2), clock=None), Origin(subject="cup:1"), Group(-1)

    record = start.begin("x", (BORIS, ANYA), terms, seed_of(7), origin, now=5, venue=venue)

    assert record.is_playing
    assert record.round == Match.start(Seed(seed_of(7)), terms.rules).round
    assert (record.id, record.players, record.origin, record.venue) == ("x", (BORIS, ANYA), origin, venue)
    assert (record.number, record.since, record.pressed) == (0, 5, (5, 5))


def test_the_seed_alone_decides_the_cards():
    assert begun(seed=1).round == begun(seed=1, players=(BORIS, ANYA), origin=Origin(rated=False)).round
    assert begun(seed=1).round.hands != begun(seed=2).round.hands


def test_a_logged_record_does_not_show_its_seed():
    assert begun().seed not in repr(begun())


def test_the_computer_is_not_seated_where_it_would_never_move():
    with pytest.raises(ValueError, match="seat 1"):
        begun(players=(Player(level="easy"), ANYA))
