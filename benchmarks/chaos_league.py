"""A league in the chaos run. Its players learn of their matches from their own chats, and keep diaries."""

import asyncio
import random
import re
import time
from contextlib import suppress

from benchmarks.chaos_pair import SILENCE_SECONDS, STUCK_SECONDS, Pair
from bot.features.match.chat.presses import MovePress
from bot.features.tournament.rules.games import ALL_PLAY_ALL
from tests.support.game import players

PODIUM = "выигрывает турнир"
_SEATS = re.compile(r"(\w+) \d+ : \d+ (\w+)")
_TOUR = re.compile(r"тур (\d+) из")


def tours_for(size):
    return size - 1 + size % 2 if size <= ALL_PLAY_ALL else (size - 1).bit_length() + 1


class LeaguePair(Pair):
    """Two who have been paired. The group sees none of their cards, and their chats hold other matches."""

    def __init__(self, users, group, dice):
        super().__init__(users, group, dice)
        self.moved_at = []
        """By the league's clock."""

    @property
    def chats(self):
        return tuple(user.chat for user in self.users)

    @property
    def tour(self):
        """The tour that the players were told, or 0."""
        told = (_TOUR.search(message.text) for message in self.messages(self.users[0].chat))
        return next((int(found[1]) for found in told if found), 0)

    def messages(self, chat):
        other = re.compile(rf"\b{self.users[1].name}\b")
        return [message for message in super().messages(chat) if other.search(message.text)]

    async def challenge(self, terms, may_press):
        """The league has begun the match."""


class League:
    def __init__(self, telegram, size, dice):
        self.users = [telegram.user(f"Гость{number}") for number in range(size)]
        self.group = telegram.group("Лига", *self.users)
        self.dice = dice
        self.pairs = {}
        """By match id."""
        self.stuck = False
        self._clock = 0.0
        """Seconds of play, without the restarts."""

    async def play(self, terms, may_press, host):
        """Play until the group has the podium, or nothing happens for too long. `host` plays one match."""
        self.users[0].say(f"/tournament@{self.group.world.username} {terms}", self.group)
        async with asyncio.TaskGroup() as tasks:
            signing_up, matches, busy_at = tasks.create_task(self._sign_up(may_press)), [], 0.0
            while not (self.group.find(PODIUM) or self.stuck):
                await may_press.wait()
                began = time.monotonic()
                matches += (
                    tasks.create_task(host(pair, lambda pair=pair: pair.moved_at.append(self._clock)))
                    for pair in self._new_pairs()
                )
                await asyncio.sleep(0.1)
                self._clock += time.monotonic() - began
                if not all(match.done() for match in matches):
                    busy_at = self._clock
                # A join takes several calls in a row, and any that fails costs a silence.
                self.stuck = self._clock - busy_at > STUCK_SECONDS * (1 if matches else 3)
            signing_up.cancel()

    async def table(self):
        """The standings that the group is shown when it asks."""
        podium = self.group.find(PODIUM)
        await self.users[0].press("Таблица", podium)
        return await self.group.wait_for("📊 Турнир", after=podium, within=STUCK_SECONDS)

    async def _sign_up(self, may_press):
        async def insist(user, label, sign):
            while not self.group.find(sign):
                await may_press.wait()
                with suppress(TimeoutError):
                    async with asyncio.timeout(SILENCE_SECONDS):
                        answer = await user.press(label, self.group, within=SILENCE_SECONDS)
                        # A refusal, or a join whose link was lost, is soon tried again.
                        is_heard = not answer.text and (answer.url or label == "Начать")
                        await self.group.wait_for(sign, within=SILENCE_SECONDS if is_heard else 1)

        await asyncio.gather(
            *(insist(user, "Участвовать", re.compile(rf"(?m)^\d+\. {user.name}$")) for user in self.users)
        )
        await insist(self.users[0], "Начать", _TOUR)

    def _new_pairs(self):
        by_name = {user.name: user for user in self.users}
        for user in self.users:
            table = next(filter(players.is_table, user.chat.newest_first()), None)
            button = table and table.find_button(players.DRAW_OR_PASS)
            if button and (match_id := MovePress.unpack(button.data).match) not in self.pairs:
                users = [by_name[name] for name in _SEATS.search(table.text).groups()]
                self.pairs[match_id] = LeaguePair(users, self.group, random.Random(self.dice.random()))
                yield self.pairs[match_id]
