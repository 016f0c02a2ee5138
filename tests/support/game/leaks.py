"""Finding the cards and seeds that can be reached from a screen or a view."""

import gc
import re
from dataclasses import replace
from datetime import UTC
from functools import cache, partial
from types import FunctionType, ModuleType

import pytest

from bot import durations
from bot.features.daily.rules import daily
from bot.features.daily.rules.record import Day
from bot.features.match.chat.screens import boards, opening, questions, scores
from bot.features.match.rules import alarms, turns
from bot.features.match.rules.chat_rules import press
from bot.features.match.rules.notation import replay
from bot.features.match.rules.origin import Origin
from bot.features.match.rules.outline import Ending, Inline, Scorecard
from bot.features.match.rules.view import view
from bot.features.people.rules.players import Group, Player
from bot.features.ratings.chat import history
from bot.game import Card, Seed
from bot.locale import Locale, Locales
from tests.support.game import players
from tests.support.game.records import (
    ANYA,
    NOW,
    begun,
    mover,
    played_out,
    played_until,
    seed_of,
    sensible_move,
)

LOCALES = Locales(Locale("ru", "some_bot", UTC))
SHARED_DECKS = Origin(shows_seed=False)
GROUP, INLINE = Group(-1, title="Клуб"), Inline("posted")
READERS = 0, 1, None
NOTATION = re.compile(r"\b(?!As [a-z]{2})[A2-9TJQK][cdhs]\b")

each_locale = pytest.mark.parametrize("t", LOCALES.all.values(), ids=LOCALES.all)


def random_play(record, dice):
    """Every record of a match, with its slips and alarms. Half of the matches are cut short."""
    now, last_number = NOW, dice.choice([dice.randrange(30, 90), 10_000])
    yield record
    while record.is_playing:
        if record.number >= last_number:
            record = turns.resign(record, ANYA.id)
        elif dice.random() < 0.1 and not record.against_computer:
            now += dice.choice([0.1, 0.8, 1]) * durations.DAY
            record = alarms.tick(record, NOW, now, heard=now)
        else:
            move = sensible_move(record) if dice.random() < 0.85 else dice.choice(record.round.legal_moves())
            if record.computer_to_move:
                record = turns.play(record, move, now)
            else:
                record = press(record, mover(record), record.number, move, sure=False, now=now, in_chat=True)
        yield record


def contents(thing):
    """The cards and the text that can be reached from an object, through closures and partials too."""
    cards, texts, seen, ahead = set(), [], {}, [thing]
    while ahead:
        one = ahead.pop()
        if isinstance(one, Card):
            cards.add(one)
        elif isinstance(one, str):
            texts.append(one)
        elif isinstance(one, bytes):
            texts.append(one.hex())
        elif not isinstance(one, int | type | ModuleType | Locale) and id(one) not in seen:
            seen[id(one)] = one
            is_function = isinstance(one, FunctionType)
            ahead += (one.__closure__, one.__defaults__) if is_function else gc.get_referents(one)
    text = "\n".join(texts)
    cards.update(players.cards_in(re.sub("<[^>]*>", "", text)), map(Card.parse, NOTATION.findall(text)))
    return cards, text


def holds_seed(text, record):
    """A quarter of a seed counts, in case it is printed in pieces."""
    text = text.lower()
    return any(record.seed[start : start + 16] in text for start in range(0, 64, 16))


def known(round_, seat):
    """The cards that have lain face up, and the reader's own. Both hands, once the round is over."""
    seats = (0, 1) if round_.result else () if seat is None else (seat,)
    held = (card for one in seats for card in round_.hands[one])
    return {round_.first_upcard, *(step.card for step in round_.history if step.card), *held}


def finished_round(record, index):
    return replay(record.seed, record.sheet.after(index), record.played[index].moves)


def known_now(record, seat):
    return set() if record.ending is Ending.WON else known(record.round, seat)


def cut(record):
    """These come from shuffles of their own."""
    return _cut_with(record.seed)


@cache
def _cut_with(seed):
    return frozenset(card for pair in Seed(seed).cuts() for card in pair)


def check(shown, record, *may_know):
    """Its cards must all come from one of the sets."""
    cards, text = contents(shown)
    hidden = min((cards - allowed - cut(record) for allowed in may_know), key=len)
    assert not hidden, shown
    if not (record.ending and record.origin.shows_seed):
        assert not holds_seed(text, record), shown
    return cards


def announcements(t, record, seat):
    news = boards.announcements(t, view(record, seat), partial(view, record, seat), private=seat is not None)
    return [announcement() for announcement in news]


def boards_and_replies(t, record, seat):
    match = view(record, seat)
    if seat is None:
        for venue in GROUP, INLINE:
            yield boards.public_board(t, view(replace(record, venue=venue)), [0])
    else:
        yield boards.private_board(t, match)
        yield boards.private_board(t, view(replace(record, menus=(True, True), truce=0), seat))
    yield opening.heading(t, match, private=seat is not None), opening.mention_challenger(t, match)
    yield [
        news()
        for news in boards.announcements(t, match, partial(view, record, seat), private=False, reveals=False)
    ]
    if record.ending:
        yield scores.last_result(t, match, in_group=seat is None)
        yield history.history(t, [match], 0, 1, in_group=seat is None)
        yield scores.full_sheet(t, match)
    else:
        yield scores.running(t, [match], by_round=True, with_chats=seat is not None)
        yield questions.agenda(t, [match])
        yield questions.resign(t, match, ANYA.id)
        yield questions.which_to_resign(t, [match], ANYA.id, in_group=seat is None)


def check_every_chat(t, record):
    ended = [known(finished_round(record, index), None) for index in range(len(record.played))]
    for seat in READERS:
        now = known_now(record, seat)
        cards = check(list(boards_and_replies(t, record, seat)), record, now)
        if record.is_playing and seat is not None:
            assert cards >= set(record.round.hands[seat])
        for screen in announcements(t, record, seat):
            check(screen, record, now, *ended)


DAY = Day(id="739000", seed=seed_of(2), salt="salt", ends_at=NOW, par=17)


def attempts():
    start = begun(
        daily.TERMS, seed=2, origin=DAY.origin("day:739000"), players=(ANYA, Player(level="strong"))
    )
    later = played_until(start, lambda record: record.played)
    ended = turns.resign(start, ANYA.id), alarms.close_if_due(later, DAY.closes_at), played_out(later)
    return [start, later, *ended, *(replace(one, scorecard=Scorecard(DAY.par, 2, (1, 5))) for one in ended)]
