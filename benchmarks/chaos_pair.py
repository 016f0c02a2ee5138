"""Two friends in the chaos run. They know only what their chats and pages show, and keep a diary of it."""

import asyncio
import re
import time
from collections import defaultdict
from contextlib import suppress
from datetime import UTC

from benchmarks import chaos_page
from bot.features.match.chat.presses import MovePress
from bot.game import Move, Seed
from bot.locale import Locale
from bot.refusals import Explanations
from tests.support.game import players

SEED = re.compile(r"verify ([0-9a-f]{64})")
TRY_AGAIN = Explanations().explain(Locale("ru", "", UTC), Exception())
DOUBLE_PRESSES = 0.1
SWITCHES = 0.1
"""After this share of the moves, a player who uses the Mini App opens or closes it."""
SILENCE_SECONDS = 15
"""After this long with no answer and no new table, a player presses again."""
STUCK_SECONDS = 55
"""Of play with no restart under way. Under a minute, so that the bot's nudge can't hide a lost redraw, and
over the longest `retry_after` of Telegram's pace."""
_LEAVING_SECONDS = 3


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
        self.roamers = {}
        """By seat, for those who also use the Mini App: a function that opens a page."""
        self.pages = {}
        """By seat: those that are open."""
        self.moves_on_pages = 0
        self.scores_on_pages = []
        """What the pages that were open at the end showed."""
        self.problems = []
        self.stuck = self.was_overdue = False
        self._left_at, self._roamed_at = {}, 0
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

    @property
    def is_shown_over(self):
        return all(map(self.seed, self.chats))

    def reveal_count(self, user):
        reveals = (one for one in self.messages(user.chat) if one.find_button("Разбор"))
        return len({tuple(players.cards_in(one.text)) for one in reveals})

    async def challenge(self, terms, may_press):
        for user in self.users:
            user.start()
        self.users[0].say(f"/play@{self.group.world.username} {terms}", self.group)

    async def play(self, terms, may_press, on_move):
        """Play until all the chats and open pages show the end, or nothing happens for too long."""
        try:
            async with asyncio.timeout(3 * STUCK_SECONDS):
                await self.challenge(terms, may_press)
        except TimeoutError:
            self.stuck = True
        idle = 0.0
        while not (self.stuck or self._is_over()):
            await may_press.wait()
            seen, began = len(self.hands), time.monotonic()
            self._look()
            if len(self.hands) > seen:
                if seen:
                    self.waits.append(idle)
                idle = 0.0
                on_move()
            await self._a_change()
            await self._roam(may_press)
            idle += min(time.monotonic() - began, 1)
            self.stuck = idle > STUCK_SECONDS
        for seat, page in list(self.pages.items()):
            self.scores_on_pages += [tuple(page.table["scores"])] if page.table else []
            await self._close_page(seat)

    def _is_over(self):
        return self.is_shown_over and all(page.table and page.table["end"] for page in self.pages.values())

    async def _a_change(self):
        waits = [asyncio.create_task(user.chat.changed(within=60)) for user in self.users]
        waits += (asyncio.create_task(page.changed.wait()) for page in self.pages.values())
        await asyncio.wait(waits, timeout=0.25, return_when=asyncio.FIRST_COMPLETED)
        for wait in waits:
            wait.cancel()
        for page in self.pages.values():
            page.changed.clear()

    async def _roam(self, may_press):
        """After any move, whoever's it was, a player may go from the chat to the page, or back."""
        if len(self.hands) == self._roamed_at or not may_press.is_set():
            return
        is_first, self._roamed_at = not self._roamed_at, len(self.hands)
        for seat, open_page in self.roamers.items():
            if not (is_first or self.dice.random() < SWITCHES):
                continue
            if seat not in self.pages:
                self.pages[seat] = open_page(self.users[seat], self.match_id)
            elif self.pages[seat].is_connected and not self.pages[seat].is_sending:
                await self._close_page(seat)

    async def _close_page(self, seat):
        page = self.pages.pop(seat)
        self._left_at[seat] = time.monotonic()
        await page.close()
        self.problems += page.problems

    def notice_a_kill(self):
        """A page's last word may be lost, and its chat then stands still for 45 s. So its player asks."""
        for seat, at in self._left_at.items():
            if seat not in self.pages and time.monotonic() - at < _LEAVING_SECONDS:
                self.users[seat].say("/hand")

    def _look(self):
        for seat, user in enumerate(self.users):
            table, page = self.table(user), self.pages.get(seat)
            if (table and table.find_button("Забрать")) or (page and page.table and page.table["can_claim"]):
                self.was_overdue = True
            if page:
                if page.table and page.table["legal_moves"] and self._is_due(page.table["number"]):
                    self._move_on_page(seat, page)
            elif (button := table and players.choose(table)) and self._is_due(move_of(button)[0]):
                self._move(seat, button)
        if not self.hands:
            with suppress(StopIteration):
                accept = next(filter(None, (one.find_button("Принять") for one in self.messages(self.group))))
                if self._should_press("accept"):
                    self._tap("accept", self.users[1], accept)

    def _is_due(self, number):
        is_latest = number >= max(self.hands, default=0)
        return is_latest and self._should_press(number) and not self.confirmed(number)

    def _move(self, seat, button):
        number, table = move_of(button)[0], button.message
        self.match_id = MovePress.unpack(button.data).match
        self._note_hand(number, seat, frozenset(players.hand_on(table)))
        buttons = [button]
        if self.dice.random() < DOUBLE_PRESSES:
            # A second discard is of the same card: another might get a warning, answered like a move.
            pick_ups = [
                found for found in map(table.find_button, (players.TAKE, players.DRAW_OR_PASS)) if found
            ]
            buttons.append(self.dice.choice(pick_ups or buttons))
        for each in buttons:
            self.presses[number].append((move_of(each)[1], self._tap(number, self.users[seat], each)))

    def _move_on_page(self, seat, page):
        number, moves = page.table["number"], [chaos_page.choose(page.table)]
        self._note_hand(number, seat, chaos_page.hand_on(page.table))
        self.moves_on_pages += 1
        if self.dice.random() < DOUBLE_PRESSES:
            moves.append(
                self.dice.choice(moves if page.table["round"]["new_card"] else page.table["legal_moves"])
            )
        for move in moves:
            request = page.send(number, move)
            self.presses[number].append((Move.parse(move), request))
            self._last = number, request, time.monotonic()

    def _note_hand(self, number, seat, hand):
        if self.hands.setdefault(number, (seat, hand)) != (seat, hand):
            self.problems.append(f"move {number} was shown with two different hands")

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
        """Whether the players have all their reveals, and where they look the table of a stored match."""
        for seat, user in enumerate(self.users):
            if self.reveal_count(user) < len(record.played):
                return False
            if page := self.pages.get(seat):
                if not (page.is_connected and _is_right_on_page(page.table, record, seat)):
                    return False
            elif record.is_playing and not _is_right(self.table(user), record, seat):
                return False
        return True


def _is_right_on_page(table, record, seat):
    if not record.is_playing:
        return bool(table["end"])
    if chaos_page.hand_on(table) != set(record.round.view(seat).hand):
        return False
    if seat == record.round.turn:
        return bool(table["legal_moves"]) and table["number"] == record.number
    return not table["legal_moves"] and tuple(table["scores"]) == record.sheet.scores


def _is_right(table, record, seat):
    round_ = record.round
    if table is None or set(players.hand_on(table)) != set(round_.view(seat).hand):
        return False
    button = players.choose(table)
    if seat == round_.turn:
        return bool(button) and move_of(button)[0] == record.number
    return not button and players.score_on(table) == record.sheet.scores
