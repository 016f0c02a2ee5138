from dataclasses import replace

import pytest

from bot.features.match.rules import chat_rules, turns
from bot.features.match.rules.outline import Alarm, Ending
from bot.features.match.rules.refusals import MatchWhy
from bot.features.match.rules.turns import NUDGE_SECONDS
from bot.features.terms.rules import Terms
from bot.game import Action, IllegalMove, Match, Move, Round, Rules, parse_cards
from bot.game.cards import DECK, Card
from bot.game.moves import DRAW, PASS, TAKE
from bot.game.slips import Slip, slip_in
from bot.refusals import Why
from tests.support.game.records import (
    ANYA,
    BORIS,
    NOW,
    begun,
    mover,
    offered,
    played_out,
    played_until,
    refused,
    sensible_move,
    under_way,
    waiter,
)


def press(record, move, *, sure=False, now=NOW):
    after = chat_rules.press(record, mover(record), record.number, move, sure=sure, now=now, in_chat=True)
    return chat_rules.after_change(record, after)


def test_a_match_goes_as_it_does_in_the_engine_and_its_number_only_grows():
    record = begun(Terms(Rules(target=100)))
    engine = Match.start(record.deals, record.terms.rules)
    while record.is_playing:
        assert record.round == engine.round
        move, number = sensible_move(record), record.number
        record, engine = press(record, move, sure=True), engine.play(move)
        assert record.number > number
        assert record.sheet == engine.sheet

    assert len(record.played) > 1
    assert (record.ending, record.winner) == (Ending.WON, engine.sheet.winner)


def test_a_press_is_refused_unless_it_is_the_movers_and_for_this_very_move():
    record = press(begun(), PASS)
    for at, user, number, why in [
        (record, 99, record.number, MatchWhy.NOT_YOUR_MATCH),
        (offered(), ANYA.id, 0, MatchWhy.NOT_YOUR_MATCH),
        (record, waiter(record), record.number, MatchWhy.NOT_YOUR_TURN),
        (record, mover(record), record.number - 1, Why.OLD_BUTTON),
        (record, mover(record), record.number + 1, Why.OLD_BUTTON),
        (turns.resign(record, ANYA.id), mover(record), record.number, MatchWhy.MATCH_OVER),
    ]:
        with refused(why):
            turns.play_as(at, user, number, PASS, sure=True, now=NOW)
    with pytest.raises(IllegalMove):
        press(record, DRAW)


@pytest.mark.parametrize(
    ("hand", "card", "slip"),
    [
        ("7c 7d 7h 3s 4s 5s Jd Qd Kd 2c", "2c", Slip.GIVES_UP_GIN),
        ("7c 7d 7h 3s 4s 5s Jd 9h Kc 2c", "7c", Slip.BREAKS_A_MELD),
        ("7c 7d 7h 3s 4s 5s Jd 9h Kc 2c", "Kc", None),
        ("7c 7d 7h 3s 4s 5s Jd 9h Kc 2c", "2c", None),
    ],
)
def test_which_discards_look_like_slips(hand, card, slip):
    own, upcard = parse_cards(hand), Card.parse("6s")
    rest = [one for one in DECK if one not in (*own, upcard)]
    deck = [*(one for pair in zip(own, rest, strict=False) for one in pair), upcard, *rest[10:]]

    assert slip_in(Round.deal(deck).play(TAKE).view(0), Card.parse(card)) is slip


def test_a_slip_is_held_back_until_it_is_confirmed_or_another_card_is_thrown():
    def slips(record):
        view = record.round.view(record.round.turn)
        return [card for card in view.deadwood_by_discard() if slip_in(view, card)]

    record = played_until(begun(), lambda record: record.round.new_card and slips(record))
    move = Move(Action.DISCARD, slips(record)[0])

    held = press(record, move)
    assert (held.slip, held.number, held.round) == (move.card, record.number, record.round)
    confirmed = press(held, move, sure=True)
    assert (confirmed.slip, confirmed.round) == (None, record.round.play(move))
    assert press(held, sensible_move(held)).slip is None


def test_the_clock_starts_again_with_a_new_turn_and_not_with_a_pick_up():
    picked = press(replace(begun(), alarm=Alarm.REMINDED), TAKE, now=NOW + 5)
    thrown = press(picked, sensible_move(picked), sure=True, now=NOW + 9)

    assert (picked.since, picked.alarm) == (NOW, Alarm.REMINDED)
    assert (thrown.since, thrown.alarm) == (NOW + 9, Alarm.QUIET)


def test_only_a_player_who_has_been_away_is_rung_for_their_turn():
    assert press(begun(), PASS, now=NOW + NUDGE_SECONDS).resends == (0, 0)
    late = press(begun(), PASS, now=NOW + NUDGE_SECONDS + 1)
    assert (late.resends[late.round.turn], sum(late.resends), late.alarm) == (1, 1, Alarm.NUDGED)


@pytest.mark.parametrize(("player", "winner"), [(ANYA, 1), (BORIS, 0)])
def test_either_player_may_resign_but_not_after_the_end(player, winner):
    resigned = turns.resign(under_way(), player.id)

    assert (resigned.ending, resigned.winner) == (Ending.RESIGNED, winner)
    with refused(MatchWhy.MATCH_OVER):
        turns.resign(played_out(), player.id)


def test_only_the_waiting_player_claims_a_win_and_only_when_time_is_up():
    overdue = replace(under_way(), alarm=Alarm.OVERDUE)

    claimed = turns.claim_win(overdue, waiter(overdue))
    assert (claimed.ending, claimed.winner) == (Ending.TIMED_OUT, 1 - overdue.round.turn)
    for record, user in [
        (overdue, mover(overdue)),
        (replace(overdue, alarm=Alarm.REMINDED), waiter(overdue)),
        (played_until(overdue, lambda record: mover(record) != mover(overdue)), waiter(overdue)),
    ]:
        with refused(MatchWhy.NOT_OVERDUE):
            turns.claim_win(record, user)
