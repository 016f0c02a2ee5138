"""Players of the daily deal in the chaos run, and their audit. Each check yields what is wrong, in words."""

import asyncio
import re
from contextlib import suppress

from benchmarks.chaos_audit import Discrepancy
from benchmarks.chaos_pair import SILENCE_SECONDS, STUCK_SECONDS, Pair
from bot.features.daily.rules import daily
from bot.features.daily.rules.calendar import seed_for
from bot.features.daily.store import DailyStore
from bot.features.match.rules import view
from bot.features.match.rules.notation import decode, encode
from bot.features.match.store.lists import Lists
from bot.features.match.store.records import Records
from bot.game import IllegalMove, Match, Seed, Sheet
from bot.storage import keys
from tests.support.game import players

_PLAY = re.compile(r"^\W*Играть$")
_RESULT = re.compile(r"Ваш результат: ([+−]?\d+)|результата нет")
_PAR = re.compile(r"Мастер с вашими картами: ([+−]?\d+)")
_ROW = re.compile(r"(?m)^\d+\. (\w+) ([+−]?\d+)$")
_REVEAL = re.compile(r"Раунд \d+:")
_TOP = 10


class Attempt(Pair):
    """One player against the computer. They come from the group, which is shown only the result."""

    @property
    def chats(self):
        return (self.users[0].chat,)

    @property
    def scorecard(self):
        return self.users[0].chat.find(_RESULT)

    @property
    def is_shown_over(self):
        return bool(self.scorecard)

    def reveal_count(self, user):
        """By its first words, since it has no button, and comes as text if its picture fails."""
        return len({found[0] for one in self.messages(user.chat) if (found := _REVEAL.match(one.text))})

    async def challenge(self, terms, may_press):
        [user] = self.users
        while not self.table(user):
            await may_press.wait()
            with suppress(TimeoutError):
                if not self.group.find_button(_PLAY):
                    await user.ask(f"/daily@{self.group.world.username}", self.group, within=SILENCE_SECONDS)
                answer = await user.press(_PLAY, self.group, within=SILENCE_SECONDS)
                await user.chat.until(lambda: self.table(user), within=SILENCE_SECONDS if answer.url else 1)


async def replay(attempt, day, store):
    """Play the diary on the engine, from the day's seed. Only the computer's moves come from the record.

    Returns the final sheet and each round's result.
    """
    seed = Seed(seed_for(day, attempt.group.world.token.encode()))
    seals = {
        players.copied(one, "Честная раздача")
        for chat in (*attempt.chats, attempt.group)
        for one in chat.bot_messages
    }
    if seals - {""} != {seed.commitment}:
        raise Discrepancy("a seal that was shown is not the day's")
    record = await store.of(Records).load(attempt.match_id)
    match, results = Match.resume(seed, Sheet(daily.TERMS.rules, rounds=daily.ROUNDS)), []
    number, unplayed = 0, set(attempt.hands)
    for move in decode("".join(played.moves for played in record.played)):
        if match.round.turn == 0:
            unplayed.discard(number)
            if attempt.hands.get(number) != (0, frozenset(match.round.view(0).hand)):
                raise Discrepancy(f"the table of move {number} doesn't follow from the moves before it")
            pressed = {one for one, _ in attempt.presses[number]}
            if move not in pressed or not attempt.confirmed(number) <= {move}:
                raise Discrepancy(f"move {number} is stored as another than was pressed and confirmed")
        try:
            results += filter(None, [match.round.play(move).result])
        except IllegalMove:
            raise Discrepancy(f"move {number} can't be played with the day's cards") from None
        match, number = match.play(move), number + len(encode(move))
    if unplayed or not match.sheet.is_over:
        raise Discrepancy("it ended before the confirmed moves end it")
    return match.sheet, results


async def check_attempt(attempt, sheet, store):
    [user], result = attempt.users, view.difference(sheet)
    if _number(_RESULT.search(attempt.scorecard.text)[1]) != result:
        yield f"the scorecard doesn't have the replay's {result}"
    regular = await store.of(DailyStore).players.load(str(user.id))
    if not regular or ([entry.result for entry in regular.entries], regular.streak.best) != ([result], 1):
        yield f"the replay's {result} isn't counted once"
    owner = keys.user(user.id)
    if await store.of(Lists).history(owner, 10) != [attempt.match_id] or await store.of(Lists).live(owner):
        yield "the lists hold something other than this one attempt"


async def check_table(group, sheets):
    """The post on which «Играть» was pressed comes to show the best results, each less the par."""
    par = next((_number(found[1]) for one in sheets if (found := _PAR.search(one.scorecard.text))), 0)
    results = {attempt.users[0].name: view.difference(sheet) - par for attempt, sheet in sheets.items()}
    best = sorted(results.values(), reverse=True)[:_TOP]

    def is_right(post):
        rows = [(name, _number(result)) for name, result in _ROW.findall(post.text)]
        return [result for _, result in rows] == best and set(rows) <= results.items()

    try:
        async with asyncio.timeout(STUCK_SECONDS):
            await group.until(lambda: any(map(is_right, group.bot_messages)), within=2 * STUCK_SECONDS)
    except TimeoutError:
        yield f"the group is shown {_ROW.findall(group.last.text)}, and the replays give {results}"


def _number(text):
    return int(text.replace("−", "-"))
