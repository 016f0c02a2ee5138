"""Players who press as soon as they have read the table. Each watches only their own chats."""

import asyncio
import random
import re
import time
from collections.abc import Callable
from dataclasses import dataclass, field

from bot.local_telegram import Button, LocalTelegram, Message, User
from tests.support.game import players

THINKING = 0.1, 0.5
"""The least and the most seconds for which a player looks at the table before a press."""
SECOND_TAP_SECONDS = 0.1


@dataclass
class Presses:
    own: list[float] = field(default_factory=list)
    """The seconds from each press to the presser's redrawn table."""
    next: list[float] = field(default_factory=list)
    """The same, until the player to move has their buttons too."""
    repeats: int = 0
    refused_repeats: int = 0


class QuickPlayers:
    """The people in one match."""

    thinking = THINKING

    def __init__(self, users: list[User], dice: random.Random, double_taps: float) -> None:
        self._users = users
        self._dice = dice
        self._double_taps = double_taps
        # One wait covers all their chats. `telegram.until` would wake every match at every call.
        for user in users:
            user.chat.changes = users[0].chat.changes
        self._until = users[0].chat.until

    async def play(self, presses: Presses, is_over: Callable[[], bool]) -> None:
        """At least one press, so that there is always a figure."""
        while True:
            await asyncio.sleep(self._dice.uniform(*self.thinking))
            await self.press(presses, twice=self._dice.random() < self._double_taps)
            if is_over() or self.has_ended():
                return

    async def press(self, presses: Presses, *, twice: bool = False) -> float:
        """Returns when the presser saw their table redrawn."""
        user, table = await self._until(self._mover)
        button: Button = players.choose(table)
        shown, began = table.content, time.monotonic()
        user.tap(button)
        if twice:
            await asyncio.sleep(SECOND_TAP_SECONDS)
        repeat = user.tap(button) if twice else None
        await self._until(lambda: ((table := table_of(user)) and table.content != shown) or self.has_ended())
        seen = time.monotonic()
        await self._until(lambda: self._mover() or self.has_ended())
        presses.own.append(seen - began)
        presses.next.append(time.monotonic() - began)
        if repeat:
            answer = await repeat.answer()
            presses.repeats += 1
            presses.refused_repeats += bool(answer and answer.text)
        return seen

    def has_ended(self) -> bool:
        return False

    def _mover(self) -> tuple[User, Message] | None:
        tables = ((user, table_of(user)) for user in self._users)
        return next(((user, table) for user, table in tables if table and players.moves_on(table)), None)


class QuickPair(QuickPlayers):
    """Two friends in a match that is too long to end."""

    def __init__(self, telegram: LocalTelegram, dice: random.Random, double_taps: float) -> None:
        super().__init__([telegram.user("Александра"), telegram.user("Константин")], dice, double_taps)
        self._telegram = telegram

    async def begin(self) -> None:
        group = self._telegram.group("Клуб", *self._users, supergroup=True)
        for user in self._users:
            await user.ask("/start")
        self._users[0].say(f"/play@{self._telegram.username} 500", group)
        await self._users[1].press("Принять", group, follow=False)
        await self._until(lambda: all(map(table_of, self._users)) and self._mover())


class DailyPlayer(QuickPlayers):
    """Plays the daily deal to its scorecard."""

    def __init__(self, user: User, dice: random.Random, double_taps: float) -> None:
        super().__init__([user], dice, double_taps)
        self._user = user

    async def begin(self) -> float:
        """Take up the bot's answer to /daily. Returns the seconds from the press to the first table."""
        await asyncio.sleep(self._dice.uniform(*self.thinking))
        began = time.monotonic()
        await self._user.press(re.compile(r"^\W*Играть$"))
        await self._until(lambda: table_of(self._user))
        return time.monotonic() - began

    def has_ended(self) -> bool:
        return "Ваш результат" in self._user.chat.last.text


class FlatOut(QuickPlayers):
    """Plays the computer with no pause, in a match that is too long to end."""

    thinking = 0, 0

    def __init__(self, user: User) -> None:
        super().__init__([user], random.Random(0), double_taps=0)
        self._user = user

    async def begin(self) -> None:
        self._user.say("/play 500")
        await self._user.press("Новичок", follow=False)
        await self._until(self._mover)


async def answered(command: Message) -> float | None:
    """When the reply came, if it did."""
    try:
        await command.sender.chat.wait_for(after=command)
    except TimeoutError:
        return None
    return time.monotonic()


def table_of(user: User) -> Message | None:
    return next(filter(players.is_table, user.chat.newest_first()), None)
