"""Those who press: two friends in a match, and one person in front of the floor bot."""

import time
from dataclasses import dataclass
from enum import Enum, auto

from bot.game import DECK, Rules
from bot.local_telegram import Button, LocalTelegram, Message, User
from tests.support.game import players

DRAWS = len(DECK) - 21 - Rules().wall
"""The cards that a round can draw from the stock: 21 are dealt."""


class Kind(Enum):
    PICK_UP = auto()
    DISCARD = auto()
    PASS = auto()
    ROUND_END = auto()
    """A knock, or the last discard before the wall. It brings the reveal and its picture."""
    REMATCH = auto()


MID_ROUND = frozenset({Kind.PICK_UP, Kind.DISCARD, Kind.PASS})


@dataclass(frozen=True, slots=True)
class Intent:
    user: User
    button: Button
    kind: Kind


class Friends:
    """They play match after match in a group of their own, and know only what Telegram shows them."""

    intent: Intent

    def __init__(self, telegram: LocalTelegram) -> None:
        self.users = telegram.user("Александра", last_name="Иванова"), telegram.user("Константин")
        self.group = telegram.group("Клуб", *self.users, supergroup=True)
        self.chats = [self.group.id, *(user.id for user in self.users)]
        self._draws = 0

    async def begin(self) -> None:
        for user in self.users:
            await user.ask("/start")
        self.users[0].say(f"/play@{self.group.world.username}", self.group)
        await self.users[1].press("Принять", self.group, follow=False)
        await self._dealt()

    async def press(self) -> float:
        """Make the intended press, and work out the next. Returns when the presser saw what came of it."""
        user, kind = self.intent.user, self.intent.kind
        other = self.users[1 - self.users.index(user)]
        if kind is Kind.REMATCH:
            await user.press(self.intent.button)
            seen = time.monotonic()
            await other.press("Реванш", follow=False)
            await self._dealt()
            return seen
        mine, theirs = _board(user).text, _board(other).text
        query = user.tap(self.intent.button)
        seen = await _redrawn(user, mine)
        # A toast that the table will be late refuses nothing.
        if (refusal := (await query.answer()).text) and not refusal.startswith("⏳"):
            raise AssertionError(f"«{self.intent.button.label}» was refused: {refusal}")
        if kind is not Kind.PICK_UP:
            await _redrawn(other, theirs)
        if kind is Kind.ROUND_END:
            self._draws = 0
        elif kind is Kind.PICK_UP and not players.TAKE.match(self.intent.button.label):
            self._draws += 1
        self._decide()
        return seen

    async def _dealt(self) -> None:
        for user in self.users:
            await user.chat.until(lambda user=user: (board := _board(user)) and players.is_table(board))
        self._decide()

    def _decide(self) -> None:
        for user in self.users:
            board = _board(user)
            if not players.is_table(board):
                self.intent = Intent(user, board.button("Реванш"), Kind.REMATCH)
                return
            if button := players.choose(board):
                self.intent = Intent(user, button, _kind(button, self._draws))
                return
        raise AssertionError(f"No one is to move:\n{self.users[0].chat.transcript()}")


class Visitor:
    """Presses a button of the floor bot's one message."""

    intent: Intent

    def __init__(self, telegram: LocalTelegram) -> None:
        self._user = telegram.user("Александра", last_name="Иванова")
        self.chats = [self._user.id]

    async def begin(self) -> None:
        await self._user.ask("/start")
        self._decide()

    async def press(self) -> float:
        shown = self._user.chat.last.text
        query = self._user.tap(self.intent.button)
        seen = await _redrawn(self._user, shown)
        await query.answer()
        self._decide()
        return seen

    def _decide(self) -> None:
        self.intent = Intent(self._user, self._user.chat.last.buttons[0], Kind.DISCARD)


def _board(user: User) -> Message | None:
    """The newest table, or the last word of a match that is over."""
    boards = (one for one in user.chat.newest_first() if players.is_table(one) or one.find_button("Реванш"))
    return next(boards, None)


async def _redrawn(user: User, old_text: str) -> float:
    """The time is taken as the change is made, and not when this task next gets to run."""
    return await user.chat.until(
        lambda: (board := _board(user)) and board.text != old_text and time.monotonic()
    )


def _kind(button: Button, draws: int) -> Kind:
    if players.KNOCK.match(button.label):
        return Kind.ROUND_END
    if players.CARD_BUTTON.match(button.label):
        return Kind.DISCARD if draws < DRAWS else Kind.ROUND_END
    return Kind.PASS if button.label.endswith("Пас") else Kind.PICK_UP
