"""Two friends in the chaos run. They know only what their chats show, and keep a diary of it."""

import asyncio
import re
import time
from collections import defaultdict
from contextlib import suppress

from bot.game import Move, Seed
from bot.telegram.ui import refusals
from bot.telegram.ui.presses import MovePress
from bot.words.locale import Locales
from tests.support import players

SEED = re.compile(r"verify ([0-9a-f]{64})")
TRY_AGAIN = refusals.explain(Locales("ru", "").default, Exception())
DOUBLE_PRESSES = 0.1
SILENCE_SECONDS = 15
"""After this long with no answer and no new table, a player presses again."""
STUCK_SECONDS = 55
"""Of play with no restart under way. Under a minute, so that the bot's nudge can't hide a lost redraw, and
over the longest `retry_after` of Telegram's pace."""


def move_of(button):
    """The number and the move that a button stands for."""
    press = MovePress.unpack(button.data)
    return press.number, Move.parse(press.move)


class Pair:
    def __init__(self, users, group, dice):
        self.users, self.group, self.dice = users, group, dice
        self.match_id = None
        self.hands = {}
        """By move number: the seat that was asked to move, and the hand that it was shown."""
        self.presses = defaultdict(list)
        """By move number: each move that was pressed, with its query."""
        self.waits = []
        """For each move but the first: the seconds of play from the move before until its table came."""
        self.stuck = False
        self._last = None, None, 0.0

    def __str__(self):
        return " and ".join(user.name for user in self.users)

    @property
    def chats(self):
        return *(user.chat for user in self.users), self.group

    def messages(self, chat):
        """The bot's messages about this pair, which shares its group with others."""
        name = re.compile(rf"\b{self.users[0].name}\b")
        return [message for message in chat.bot_messages if name.search(message.text)]

    def seed(self, chat):
        """The match's key, once the chat has it: the code that comes with its own seal."""
        shown = " ".join(
            text or ""
            for message in self.messages(chat)
            for text in (message.text, *(button.copy_text for button in message.buttons))
        )
        return next((code for code in SEED.findall(shown) if Seed(code).commitment in shown), None)

    def confirmed(self, number):
        """The moves whose press was answered with no refusal. A repeat of the move played gets none."""
        return {move for move, query in self.presses[number] if query.answered and not query.answered.text}

    def table(self, user):
        """The player's newest table of this match."""
        return next(filter(players.is_table, reversed(self.messages(user.chat))), None)

    def challenge(self, target):
        for user in self.users:
            user.start()
        self.users[0].say(f"/play@{self.group.world.username} {target}", self.group)

    async def play(self, target, may_press, on_move):
        """Play until all the chats show the end, or nothing happens for too long."""
        self.challenge(target)
        idle = 0.0
        while not all(map(self.seed, self.chats)):
            await may_press.wait()
            seen, began = len(self.hands), time.monotonic()
            self._look()
            if len(self.hands) > seen:
                if seen:
                    self.waits.append(idle)
                idle = 0.0
                on_move()
            await self._a_change()
            idle += min(time.monotonic() - began, 1)
            if idle > STUCK_SECONDS:
                self.stuck = True
                return

    async def _a_change(self):
        waits = [asyncio.create_task(user.chat.changed(within=60)) for user in self.users]
        await asyncio.wait(waits, timeout=0.25, return_when=asyncio.FIRST_COMPLETED)
        for wait in waits:
            wait.cancel()

    def _look(self):
        for seat, user in enumerate(self.users):
            button = (table := self.table(user)) and players.choose(table)
            if button and move_of(button)[0] >= max(self.hands, default=0):
                self._move(seat, button)
        if not self.hands:
            with suppress(StopIteration):
                accept = next(filter(None, (one.find_button("Принять") for one in self.messages(self.group))))
                if self._should_press("accept"):
                    self._tap("accept", self.users[1], accept)

    def _move(self, seat, button):
        number, table = move_of(button)[0], button.message
        if not self._should_press(number) or self.confirmed(number):
            return
        self.match_id = MovePress.unpack(button.data).match
        self.hands[number] = seat, frozenset(players.hand_on(table))
        buttons = [button]
        if self.dice.random() < DOUBLE_PRESSES:
            # A second discard is of the same card: another might get a warning, answered like a move.
            pick_ups = [
                found for found in map(table.find_button, (players.TAKE, players.DRAW_OR_PASS)) if found
            ]
            buttons.append(self.dice.choice(pick_ups or buttons))
        for each in buttons:
            self.presses[number].append((move_of(each)[1], self._tap(number, self.users[seat], each)))

    def _should_press(self, subject):
        last, query, at = self._last
        if subject != last:
            return True
        waited = time.monotonic() - at
        return waited > (0.5 if query.answered and TRY_AGAIN in query.answered.text else SILENCE_SECONDS)

    def _tap(self, subject, user, button):
        query = user.tap(button)
        self._last = subject, query, time.monotonic()
        return query

    def shows(self, record):
        """Whether both players have all their reveals, and under them the table of a stored match."""
        for seat, user in enumerate(self.users):
            reveals = {
                tuple(players.cards_in(one.text))
                for one in self.messages(user.chat)
                if any((button.data or "").startswith("review:") for button in one.buttons)
            }
            if len(reveals) < len(record.played):
                return False
            if record.is_playing and not _is_right(self.table(user), record, seat):
                return False
        return True


def _is_right(table, record, seat):
    round_ = record.round
    if table is None or set(players.hand_on(table)) != set(round_.view(seat).hand):
        return False
    button = players.choose(table)
    if seat == round_.turn:
        return bool(button) and move_of(button)[0] == record.number
    return not button and players.score_on(table) == record.sheet.scores
