"""Holds the bot to the players' diaries. Each function yields what is wrong, in words."""

import re
from contextlib import suppress

from bot.features.match.rules.outline import Ending
from bot.features.match.store.lists import Lists
from bot.features.match.store.records import Records
from bot.features.ratings.rules import AGAINST_PEOPLE, row_of
from bot.features.ratings.store import Standings
from bot.game import IllegalMove, Match, Rules, Seed
from bot.storage import keys
from tests.support.game import players

_A_CARD = re.compile(rf"{players.CARD.pattern}|\b[A2-9TJQK][cdhs]\b|Card\(")
_A_KILL = re.compile("The embedded Redis (ended|did not start)")


class Discrepancy(Exception):
    pass


def replay(pair, target):
    """Play the diary on the engine, from the seed that the chats were told. Nothing stored takes part.

    Returns the final sheet and each round's result. Where no answer came, any of the pressed moves may have
    been played, and the hands that were shown afterwards tell which.
    """
    ways = [(Match.start(Seed(pair.seed(pair.chats[-1])), Rules(target=target)), ())]
    for number in sorted(pair.hands):
        confirmed = pair.confirmed(number)
        if len(confirmed) > 1:
            raise Discrepancy(f"{len(confirmed)} different moves were confirmed as move {number}")
        moves = set(confirmed or (move for move, _ in pair.presses[number]))
        ways = [
            after
            for match, results in ways
            if pair.hands[number] == (match.round.turn, frozenset(match.round.view(match.round.turn).hand))
            for after in _after(match, results, moves)
        ]
        if not ways:
            raise Discrepancy(f"the table of move {number} doesn't follow from the moves before it")
    match, results = ways[0]
    if match.sheet.winner is None:
        raise Discrepancy("it ended before the confirmed moves end it")
    return match.sheet, results


def _after(match, results, moves):
    for move in moves:
        with suppress(IllegalMove):
            result = match.round.play(move).result
            yield match.play(move), (*results, result) if result else results


def reveals(pair, chat, sheet, results):
    """For each round, the chat's messages that show both its hands and the score after it."""
    messages = [one for one in pair.messages(chat) if players.SCORE.search(one.text)]
    for number, result in enumerate(results, 1):
        cards = {card for hand in result.layouts for part in (*hand.melds, hand.loose) for card in part}
        yield [
            one
            for one in messages
            if cards <= set(players.cards_in(one.text))
            and players.score_on(one) == sheet.after(number).scores
        ]


def check_reveals(chat, found):
    if missing := [number for number, copies in enumerate(found, 1) if not copies]:
        yield f"{chat.title} never got the reveal and score of round {missing[0]}"
    elif (order := [copies[0].id for copies in found]) != sorted(order):
        yield f"{chat.title} got the reveals out of order"


async def check_time(pair, store):
    """These players never stop playing, so no clock may run out on them."""
    record = pair.match_id and await store.of(Records).load(pair.match_id)
    if record and record.ending in (Ending.TIMED_OUT, Ending.NO_SHOW, Ending.ABORTED):
        yield f"it was lost on time, at move {record.number}"
    elif pair.was_overdue:
        yield "a player's time ran out, and the other could claim the win"


async def check_record(pair, sheet, store):
    record = await store.of(Records).load(pair.match_id)
    if record is None:
        yield "its record is gone"
    elif (record.sheet, record.winner) != (sheet, sheet.winner):
        yield f"{record.sheet.scores} is stored, and the replay gives {sheet.scores}"


async def check_store(pair, sheet, store):
    """For players who have had no other match."""
    async for problem in check_record(pair, sheet, store):
        yield problem
    for seat, user in enumerate(pair.users):
        owner, club = keys.user(user.id), keys.club(pair.group.id)
        rows = await store.of(Standings).read(owner, [AGAINST_PEOPLE])
        rows += await store.of(Standings).read(
            club, [row_of(user.id), row_of(user.id, pair.users[1 - seat].id)]
        )
        counted = {(row.matches, row.wins) for row in rows}
        if counted != {(1, int(sheet.winner == seat))}:
            yield f"{user.name}'s matches and wins are counted as {counted}"
        if await store.of(Lists).history(owner, 10) != [pair.match_id] or await store.of(Lists).live(owner):
            yield f"{user.name}'s lists hold something other than this one finished match"


def check_log(log, token):
    secret = re.compile(rf"{re.escape(token.partition(':')[2])}|[0-9a-f]{{64}}")
    for line in log.splitlines():
        if secret.search(line) or _A_CARD.search(line):
            yield f"the log holds the token, a seed or a card: {line}"
        elif re.search(" ERROR | CRITICAL |^Traceback", line) and not _A_KILL.search(line):
            yield f"the log holds an error: {line}"
