"""No chat is shown a hidden card or a live seed.

Cards and seeds are read out of all that a screen holds, so nothing here depends on a layout or a wording.
What a reader may know is worked out from the engine's round, and never from the view that is under test.
"""

import random
import time
from dataclasses import replace
from functools import partial
from types import SimpleNamespace

import pytest

from bot.ai.explanation import ground
from bot.features.coach.chat import review
from bot.features.coach.rules import hint_view, past_round
from bot.features.coach.service.coaching import Coach
from bot.features.coach.words import advice
from bot.features.match.chat.delivery.private_chat import PrivateChats
from bot.features.match.rules import turns
from bot.features.match.rules.origin import CHALLENGE
from bot.features.match.rules.outline import Ending
from bot.features.match.rules.view import view
from bot.features.match.service.match_records import MatchRecords
from bot.features.match.service.tables import Tables
from bot.features.match.store.deliveries import SEATS
from bot.features.match.store.records import MATCH, Records
from bot.features.people.rules.players import Look, Player, Prefs
from bot.features.terms.rules import Terms
from bot.game import DECK, Rules
from bot.storage.queue import NOW as AT_ONCE
from bot.storage.queue import Task
from bot.storage.store import Store
from bot.telegram.screen import Picture, Screen
from tests.support.game.leaks import (
    GROUP,
    LOCALES,
    READERS,
    SHARED_DECKS,
    announcements,
    check,
    check_every_chat,
    contents,
    each_locale,
    finished_round,
    holds_seed,
    known,
    known_now,
    random_play,
)
from tests.support.game.records import ANYA, BORIS, begun, played_out, played_until

NO_RESULT = Ending.ABORTED, Ending.ABANDONED, Ending.AGREED, Ending.LEFT, Ending.NO_SHOW


def short_match(seed, origin, look=Look.TEXT, opponent=BORIS):
    pair = tuple(replace(one, prefs=Prefs(look=look, by_suit=seed % 2 == 1)) for one in (ANYA, opponent))
    return begun(Terms(Rules(target=30)), seed=seed, origin=origin, players=pair, venue=GROUP)


async def think_here(question, *args, **turn):
    return question(*args)


async def ponder_here(question, player):
    return question()


COMPUTER = SimpleNamespace(think=think_here, ponder=ponder_here)


def outs(hand, move, *reasons):
    """Cards that would help. The coach names them wherever they are, since it is given only a view."""
    told = (ground(hand, move, reasons[0]), *reasons)
    named = (getattr(reason, name, ()) for reason in told for name in ("outs", "instead_of", "shared"))
    return {card for cards in named if isinstance(cards, tuple) for card in cards}


def test_cards_and_seeds_are_found_wherever_a_screen_may_hold_them():
    record, (ru, en) = begun(), (LOCALES.all["ru"], LOCALES.all["en"])
    in_closure = DECK[5]
    screen = Screen(
        f"<blockquote>{ru.card(DECK[0])}</blockquote> {en.card(DECK[12])}",
        [[{"text": ru.card(DECK[2]), "callback_data": f"m:discard {DECK[3]}"}]],
        Picture(str(DECK[6]), partial(lambda *_: in_closure, (DECK[4],))),
    )
    copy = Screen("", [[{"text": "", "copy_text": {"text": record.seed}}]])

    assert contents(screen)[0] == {DECK[index] for index in (0, 12, 2, 3, 4, 5, 6)}
    assert holds_seed(contents(copy)[1], record)
    assert contents(record.round)[0] == set(DECK)


@each_locale
@pytest.mark.parametrize("look", Look)
def test_no_screen_at_any_step_shows_a_hidden_card_or_a_live_seed(t, look):
    dice = random.Random(f"{t.language} {look}")
    for origin in CHALLENGE, SHARED_DECKS:
        for record in random_play(short_match(dice.randrange(1000), origin, look), dice):
            check_every_chat(t, record)


@each_locale
@pytest.mark.parametrize("origin", [CHALLENGE, SHARED_DECKS], ids=["own decks", "shared decks"])
@pytest.mark.parametrize("ending", sorted({*Ending} - {Ending.CANCELLED, Ending.DECLINED, Ending.EXPIRED}))
def test_every_ending_shows_the_seed_if_and_only_if_the_origin_does(t, origin, ending):
    record = short_match(1, origin)
    winner = None if ending in NO_RESULT else 0
    record = played_out(record) if ending is Ending.WON else replace(record, ending=ending, winner=winner)

    check_every_chat(t, record)
    for seat in READERS:
        assert holds_seed(contents(announcements(t, record, seat))[1], record) == origin.shows_seed


@each_locale
@pytest.mark.parametrize("seat", READERS)
def test_a_late_reveal_of_an_earlier_round_is_what_it_would_have_been_on_time(t, seat):
    """So it has no farewell, no rematch and no seed."""
    on_time = played_until(begun(), lambda record: len(record.played) == 2)
    expected = [(screen.text, screen.markup) for screen in announcements(t, on_time, seat)]

    for over in played_out(on_time), turns.resign(on_time, ANYA.id):
        *earlier, last = announcements(t, over, seat)
        assert [(screen.text, screen.markup) for screen in earlier[: len(expected)]] == expected
        assert not holds_seed(contents(earlier)[1], over)
        assert holds_seed(contents(last)[1], over)


@each_locale
async def test_hints_and_reviews_show_nothing_hidden(t):
    hints = reviews = 0
    start = short_match(3, SHARED_DECKS, opponent=Player(level="easy"))
    for record in random_play(start, random.Random(4)):
        if record.is_playing and not record.computer_to_move:
            hand = hint_view(record, ANYA.id, record.number)
            check(hand, record, known_now(record, 0))
            best = await Coach(None, COMPUTER, None).hint(view(record, 0), hand)
            hoped = outs(hand, best.move, best.reason, best.further)
            check(advice.hint(t, hand, best), record, known_now(record, 0) | hoped)
            hints += 1
        if len(record.played) > reviews:
            past = past_round(record, ANYA.id, reviews)
            shown = known(finished_round(record, reviews), 0)
            judged = await Coach(None, COMPUTER, None).review(past)
            check(review.summary(t, judged), record, shown)
            remarks = [
                outs(one.view, one.options[0].move, remark.reason)
                for one in judged.assessments.values()
                if (remark := one.mistake or one.praise)
            ]
            steps = [
                review.replay(t, judged, turn, answered=len(past.moves)) for turn in range(len(past.moves))
            ]
            check(steps, record, shown.union(*remarks))
            reviews += 1
    assert hints > 10
    assert reviews


@pytest.mark.parametrize("origin", [CHALLENGE, SHARED_DECKS], ids=["own decks", "shared decks"])
@pytest.mark.parametrize("seed", range(3))
def test_nothing_hidden_can_be_reached_from_a_view(origin, seed):
    for record in random_play(short_match(seed, origin), random.Random(seed)):
        for seat in READERS:
            check(view(record, seat), record, known_now(record, seat))
            for index in range(len(record.played)):
                check(view(record, seat, index), record, known(finished_round(record, index), seat))


async def test_each_private_chat_is_sent_its_own_hand_and_not_the_other(redis):
    sent = {ANYA.id: [], BORIS.id: []}

    async def send(chat, screen, *_, **__):
        sent[chat].append(screen)
        return len(sent[chat])

    store = Store(redis, time.time)
    store.digest = lambda *origin: str(origin)
    tables = Tables(store, MatchRecords(store))
    delivery = PrivateChats(store, None, tables, SimpleNamespace(send=send), LOCALES)
    record = played_until(begun(), lambda record: record.round.new_card)
    await store.of(Records).commit(record, dict.fromkeys(SEATS, AT_ONCE))

    for seat, player in enumerate(record.players):
        await delivery.run(await store.queue.claim(Task(MATCH.subject(record.id), SEATS[seat])))
        assert check(sent[player.id], record, known_now(record, seat)) >= set(record.round.hands[seat])
