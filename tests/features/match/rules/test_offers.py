from dataclasses import replace

import pytest

from bot.features.match.rules import offers
from bot.features.match.rules.origin import Origin
from bot.features.match.rules.outline import Ending, Offer
from bot.features.match.rules.refusals import MatchWhy
from bot.features.people.rules.players import Group, Player
from bot.features.terms.rules import Terms
from bot.game import Rules
from bot.refusals import Why
from tests.support.game.records import ANYA, BORIS, NOW, begun, offered, refused, seed_of

VERA = Player(3, "Вера")
SEED, LATER = seed_of(1), NOW + 5
OTHER_TERMS = Terms(Rules(target=150))


def accept(record, player=BORIS, username=None, edition=0):
    return offers.accept(record, player, username, edition, SEED, LATER)


def test_accepting_begins_the_match_with_all_that_the_challenge_said():
    challenge = replace(offered(venue=Group(-1), origin=Origin(rated=False), rev=4), terms=OTHER_TERMS)

    match = accept(challenge)

    assert match.is_playing
    assert (match.players, match.seed, match.since) == ((ANYA, BORIS), SEED, LATER)
    for name in "id", "rev", "terms", "venue", "origin":
        assert getattr(match, name) == getattr(challenge, name)


@pytest.mark.parametrize(
    ("offer", "why"),
    [
        (Offer(invitee=BORIS), MatchWhy.SOMEONE_ELSES_CHALLENGE),
        (Offer(username="Boris"), MatchWhy.ANOTHER_USERNAME),
    ],
)
def test_only_the_friend_who_is_named_may_accept(offer, why):
    assert accept(offered(offer), BORIS, "bORIS").is_playing
    for username in "vera", None:
        with refused(why):
            accept(offered(offer), VERA, username)


@pytest.mark.parametrize(
    ("record", "player", "why"),
    [
        (offered(), ANYA, MatchWhy.OWN_CHALLENGE),
        (offered(Offer(solo=True)), BORIS, MatchWhy.SOMEONE_ELSES_CHALLENGE),
        (offered(ending=Ending.EXPIRED), BORIS, MatchWhy.GONE),
        (begun(), VERA, MatchWhy.ALREADY_ACCEPTED),
    ],
)
def test_what_cannot_be_accepted(record, player, why):
    with refused(why):
        accept(record, player)


def test_no_one_accepts_terms_that_they_have_not_seen():
    amended = offers.amend(offered(), ANYA.id, OTHER_TERMS, "")

    with refused(MatchWhy.TERMS_CHANGED):
        accept(amended)
    assert accept(amended, edition=1).terms == OTHER_TERMS


def test_turning_a_page_of_the_menu_spoils_no_accept():
    browsed = offers.amend(offered(), ANYA.id, Terms(), "target")

    assert browsed.offer.page == "target"
    assert accept(browsed).is_playing


def test_only_the_author_amends_cancels_or_calls_the_computer():
    with refused(MatchWhy.NOT_THE_AUTHOR):
        offers.amend(offered(), BORIS.id, OTHER_TERMS, "")
    with refused(MatchWhy.NOT_THE_AUTHOR):
        offers.call_off(offered(), BORIS.id, "boris")
    with refused(MatchWhy.NOT_THE_AUTHOR):
        offers.play_computer(offered(), BORIS.id, "easy", SEED, LATER)


@pytest.mark.parametrize("offer", [Offer(invitee=BORIS), Offer(username="boris")])
def test_the_author_cancels_and_the_friend_declines(offer):
    assert offers.call_off(offered(offer), ANYA.id, "anya").ending is Ending.CANCELLED
    assert offers.call_off(offered(offer), BORIS.id, "boris").ending is Ending.DECLINED


def test_the_computer_takes_the_second_seat_and_plays_with_no_clock():
    match = offers.play_computer(offered(), ANYA.id, "strong", SEED, LATER)

    assert (match.players, match.terms.clock) == ((ANYA, Player(level="strong")), None)


@pytest.mark.parametrize("offer", [Offer(invitee=BORIS), Offer(username="boris")])
def test_the_computer_does_not_take_a_friends_place(offer):
    with refused(Why.OLD_BUTTON):
        offers.play_computer(offered(offer), ANYA.id, "easy", SEED, LATER)
