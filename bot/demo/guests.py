"""Scripted guests, who fill a tournament. They see only their chats, and press the labels that stay."""

import asyncio
import re
from collections import Counter
from contextlib import suppress

from bot.game import Card, deadwood
from bot.local_telegram.groups import Group
from bot.local_telegram.messages import Button, Message
from bot.local_telegram.people import User
from bot.local_telegram.world import World

_JOIN = "Участвовать"
NAMES = ("Вера", "Глеб", "Дина", "Егор", "Жанна", "Захар", "Ира", "Кирилл", "Лида", "Матвей", "Нина", "Олег")
AT_A_TIME = 3
"""Enough for a tournament by themselves, and with one friend no one sits a tour out."""
_OPENING = "/tournament 25"

THINKING_SECONDS = 1.0
"""Before each turn, so that an onlooker can follow, and a latecomer has time to come."""

_DRAW = re.compile(r"^\W*(Из колоды|Пас)$")
_BEST_FIRST = (re.compile(r"^\W*(Нок|Джин):"), _DRAW)
_CARD = re.compile(r"\W*(10|[2-9ТВДК])([♣♦♥♠])\W*")
_NOTATION = str.maketrans("ТВДК♣♦♥♠", "AJQKcdhs")
_PATIENCE_SECONDS = 2
"""A press that changes nothing for so long is made again."""


class Guests:
    def __init__(self, world: World, club: Group) -> None:
        self._club = club
        self.people = [world.user(name) for name in NAMES]
        self.invited: Counter[Message] = Counter()
        """How many have come to each sign-up."""
        self._latest = 0
        """How many have come to the last one, latecomers included."""
        self._playing: dict[User, asyncio.Task[None]] = {}
        self._inviting = asyncio.Lock()

    @property
    def sign_up(self) -> Message | None:
        """The open one. A mere reminder of it has no «Начать», and keeps its «Участвовать» for ever."""
        shown = self._club.newest_first()
        return next((one for one in shown if one.find_button(_JOIN) and one.find_button("Начать")), None)

    @property
    def late_entry(self) -> Button | None:
        """The way into a Swiss that has begun, on its tour's message."""
        tour = self._club.find("Турнир, тур")
        return tour.find_button(_JOIN) if tour else None

    async def invite(self) -> None:
        """A few more join the sign-up, and open one if there is none. If they can't, the bot says why.

        A Swiss that has begun gets one latecomer.
        """
        async with self._inviting:
            if join := self.late_entry:
                for guest in self.people[self._latest :][:1]:
                    await self._seated(guest).press(join)
                    self._latest += 1
                return
            post = self.sign_up or await self._seated(self.people[0]).ask(_OPENING, self._club)
            if join := post.find_button(_JOIN):
                for guest in self.people[self.invited[post] :][:AT_A_TIME]:
                    await self._seated(guest).press(join)
                    self._latest = self.invited[post] = self.invited[post] + 1

    async def aclose(self) -> None:
        for task in self._playing.values():
            task.cancel()
        await asyncio.gather(*self._playing.values(), return_exceptions=True)

    def _seated(self, guest: User) -> User:
        if guest not in self._playing:
            self._club.add(guest)
            self._playing[guest] = asyncio.create_task(_play(guest))
        return guest


async def _play(guest: User) -> None:
    while True:
        button = await guest.chat.changes.until(lambda: _next_press(guest), within=None)
        if _DRAW.match(button.label):
            await asyncio.sleep(THINKING_SECONDS)
        with suppress(TimeoutError):
            await _press(guest, button)


async def _press(guest: User, button: Button) -> None:
    if _next_press(guest) != button:
        return
    await guest.press(button)
    await guest.chat.until(lambda: _next_press(guest) != button, within=_PATIENCE_SECONDS)


def _next_press(guest: User) -> Button | None:
    return next(filter(None, map(_choose, guest.chat.messages[:-4:-1])), None)


def _choose(table: Message) -> Button | None:
    """Knock at once, draw blind, and discard to the least deadwood."""
    if button := next(filter(None, map(table.find_button, _BEST_FIRST)), None):
        return button
    hand = {
        Card.parse((card[1] + card[2]).translate(_NOTATION).replace("10", "T")): button
        for button in table.buttons
        if (card := _CARD.fullmatch(button.label))
    }
    return hand[min(hand, key=lambda out: (deadwood(hand.keys() - {out}), -out.rank))] if hand else None
