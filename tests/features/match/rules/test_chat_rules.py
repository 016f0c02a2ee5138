from dataclasses import replace

import pytest

from bot.durations import HOUR
from bot.features.match.rules import alarms, chat_rules, offers, table_actions, turns
from bot.features.match.rules.outline import Ending
from bot.features.people.rules.players import Player
from bot.features.terms.rules import Terms
from bot.game.moves import TAKE
from tests.support.game.records import ANYA, BORIS, NOW, begun, mover, offered, seed_of, under_way


def sounds(before, after):
    """The calls and the resends that a change brings, by seat."""
    after = chat_rules.after_change(before, after)
    return after.calls, after.resends


def test_a_new_match_calls_the_people_who_did_not_begin_it():
    challenge, seed = offered(), seed_of(0)

    assert sounds(challenge, offers.accept(challenge, BORIS, None, 0, seed, NOW))[0] == (1, 0)
    assert sounds(challenge, offers.play_computer(challenge, ANYA.id, "easy", seed, NOW))[0] == (0, 0)
    assert chat_rules.at_start(begun(), begun_by=None).calls == (1, 1)
    assert chat_rules.at_start(begun(players=(ANYA, Player(level="easy"))), begun_by=0).calls == (0, 0)


@pytest.mark.parametrize(
    ("change", "calls"),
    [
        ({"ending": Ending.RESIGNED, "ended_by": 0}, (0, 1)),
        ({"ending": Ending.CANCELLED}, (1, 1)),
        ({"ending": Ending.CLOSED}, (0, 0)),
        ({"ending": Ending.CANCELLED, "origin": replace(begun().origin, restored=True)}, (0, 0)),
    ],
)
def test_an_ending_calls_whoever_did_not_cause_it_unless_a_day_closed_or_a_restore_did(change, calls):
    assert sounds(begun(), replace(begun(), **change)) == (calls, (0, 0))


def test_a_dead_challenge_and_a_change_after_the_end_call_no_one():
    over = turns.resign(begun(), ANYA.id)

    assert sounds(offered(), offered(ending=Ending.EXPIRED)) == ((0, 0), (0, 0))
    assert sounds(over, replace(over, mark=1)) == ((0, 0), (0, 0))


def test_a_proposal_and_a_recall_call_their_player_to_the_table():
    record = under_way(Terms(clock=HOUR))
    late = turns.with_seat((0, 0), record.round.turn, 1)

    assert sounds(record, table_actions.propose_truce(record, ANYA.id)) == ((0, 1), (0, 1))
    assert sounds(record, alarms.recall(record, NOW, NOW + 5)) == (late, late)


@pytest.mark.parametrize(("in_chat", "used_at"), [(True, NOW + 5), (False, 0)])
def test_a_move_closes_only_the_movers_menu_and_notes_where_it_was_made(in_chat, used_at):
    before = replace(begun(), menus=(True, True), in_chat=(NOW, NOW))
    seat = before.round.turn

    moved = chat_rules.press(before, mover(before), 0, TAKE, sure=False, now=NOW + 5, in_chat=in_chat)
    after = chat_rules.after_change(before, moved)

    assert (after.menus[seat], after.menus[1 - seat]) == (False, True)
    assert (after.in_chat[seat], after.in_chat[1 - seat]) == (used_at, NOW)
