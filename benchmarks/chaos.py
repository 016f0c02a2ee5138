"""Whole matches through failing calls, repeated updates, double presses and kill -9 of the bot and of Redis.

    python -m benchmarks.chaos --matches 200 --kills 51 --seed 1

With --pace, Telegram also has its latency and flood limits, and the bot paces itself.
With --tournament N, a league of N players goes from its sign-up to its podium beside the other matches.
Some players play the daily deal, and some move between the chat and a page of the Mini App.
The seed fixes the dice of the faults, the kills and the double presses. The deals are the bot's secret and
the timing is the machine's, so no two runs are the same. benchmarks/README.md says what is checked.
"""

import argparse
import asyncio
import itertools
import os
import random
import statistics
import sys
import tempfile
import time
from collections import Counter, defaultdict
from contextlib import aclosing, suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from urllib.parse import quote
from zoneinfo import ZoneInfo

from aiohttp import ClientSession, TCPConnector

from benchmarks import chaos_audit as audit
from benchmarks import chaos_daily
from benchmarks import chaos_league_audit as league_audit
from benchmarks.chaos_league import League, tours_for
from benchmarks.chaos_page import Page
from benchmarks.chaos_pair import STUCK_SECONDS, Pair
from bot.durations import day_at
from bot.features.match.store.records import Records
from bot.features.tournament.rules.games import FEWEST_PLAYERS, MOST_PLAYERS
from bot.local_telegram import TRANSIENT, Fault, LocalTelegram, Pace
from bot.storage.redis.clients import ServerClient
from bot.storage.redis.connection import UNAVAILABLE
from bot.storage.store import Store
from tests.support.pages import app_settings
from tests.support.servers.process import BotProcess

FAILING_CALLS = 0.2
REPEATED_UPDATES = 0.1
LATE_ANSWERS = 0.03
PAIRS_IN_A_GROUP = 3
MOVES_A_POINT = 3
"""Roughly, for each point of the target. It spreads the kills over the run."""
VICTIMS = ("bot", "Redis", "both")
AT_ONCE = 24
AT_ONCE_AT_PACE = 12
"""These players never stop to think, and more of them would need over 30 messages a second."""
CLOCKS = {30: "30 секунд", 120: "2 минуты"}
HOLD_SECONDS = 12
"""The longest that the players hold still once the bot is back, since their clocks are running."""


@dataclass
class Report:
    problems: list[str] = field(default_factory=list)
    counts: Counter[str] = field(default_factory=Counter)
    recoveries: dict[str, list[float]] = field(default_factory=lambda: defaultdict(list))
    """By victim: the seconds from each restart until every table was right."""
    waits: list[float] = field(default_factory=list)
    """The seconds from each move until the next could be made, without the restarts."""
    gaps: list[float] = field(default_factory=list)
    """The seconds from the end of each tour until the next was under way, without the restarts."""

    def __str__(self):
        lines = [f"{name}: {count}" for name, count in self.counts.items()]
        lines += (
            f"{len(times)} kills of {victim}: every table right after {statistics.median(times):.1f} s "
            f"(median), {max(times):.1f} s at most"
            for victim, times in self.recoveries.items()
        )
        if self.waits:
            lines.append(
                f"from a move to the next player's table: {statistics.median(self.waits):.1f} s (median), "
                f"{max(self.waits):.1f} s at most"
            )
        if self.gaps:
            lines.append(f"from a tour's end to the next one's tables: {max(self.gaps):.1f} s at most")
        return "\n".join([*lines, f"problems: {len(self.problems)}", *self.problems])


class Chaos:
    def __init__(self, telegram, bot, store, http, seed, target, clock, pages):
        self.telegram, self.bot, self.store, self.target = telegram, bot, store, target
        self.terms = f"{target} {CLOCKS[clock]}"
        self.http, self.pages, self.seats = http, pages, itertools.count()
        self.dice = random.Random(seed)
        self.report = Report()
        self.pairs, self.playing = [], set()
        self.may_press, self.moved = asyncio.Event(), asyncio.Event()
        self.switches = defaultdict(list)
        self.league = None
        self.attempts = []
        self.day = day_at(time.time(), ZoneInfo(bot.settings["timezone"]))
        self.sheets = {}
        """By pair: the score sheet that the replay gives."""

    async def run(self, matches, kills, at_once, tournament, daily):
        await self.bot.start()
        self._resume()
        moves = (matches + tournament // 2 * tours_for(tournament)) * self.target * MOVES_A_POINT
        awaited = [killing := asyncio.create_task(self._kill(kills, moves // (kills + 1)))]

        async def host(play_one):
            while len(self.pairs) < matches or not all(task.done() for task in awaited):
                if any(one.stuck for one in (*self.pairs, *self.attempts)):
                    return
                await play_one()

        async with asyncio.TaskGroup() as hosts:
            if tournament:
                self.league = League(self.telegram, tournament, random.Random(self.dice.random()))
                awaited.append(hosts.create_task(self.league.play(self.terms, self.may_press, self._host)))
            for play_one in [self._attempt_one] * daily + [self._play_one] * min(at_once, matches):
                hosts.create_task(host(play_one))
        if not killing.cancel():
            killing.result()
        self.telegram.faults.clear()
        await self._audit()
        return self.report

    async def _play_one(self):
        number = len(self.pairs)
        users = [self.telegram.user(f"{name}{number}") for name in ("Аня", "Борис")]
        if number % PAIRS_IN_A_GROUP:
            group = self.pairs[-1].group
            for user in users:
                group.add(user)
        else:
            group = self.telegram.group(f"Клуб{number}", *users)
        pair = Pair(users, group, random.Random(self.dice.random()))
        self.pairs.append(pair)
        await self._host(pair)

    async def _attempt_one(self):
        user = self.telegram.user(f"Даша{len(self.attempts)}")
        group = self.attempts[0].group if self.attempts else self.telegram.group("Раздача", user)
        if self.attempts:
            group.add(user)
        self.attempts.append(chaos_daily.Attempt([user], group, random.Random(self.dice.random())))
        await self._host(self.attempts[-1])

    async def _host(self, pair, on_move=lambda: None):
        def count_move():
            self.report.counts["moves"] += 1
            self.moved.set()
            on_move()

        address, counts = self.bot.settings["web_app_url"], self.report.counts
        for seat in range(len(pair.users)):
            if self.pages and next(self.seats) % self.pages == 0:
                pair.roamers[seat] = partial(Page, self.http, address, dice=pair.dice, counts=counts)
        self.playing.add(pair)
        await pair.play(self.terms, self.may_press, count_move)
        self.playing.remove(pair)

    def _break_telegram(self):
        for name, faults, share in (
            ("failed calls", TRANSIENT, FAILING_CALLS),
            ("repeated updates", [Fault.DUPLICATE_UPDATE], REPEATED_UPDATES),
            ("late answers", [Fault.LATE_ANSWER], LATE_ANSWERS),
        ):
            switch = self.telegram.faults.add(
                *faults, share=share, seed=self.dice.getrandbits(32), seconds=0.3
            )
            self.switches[name].append(switch)

    async def _kill(self, kills, moves_between):
        for victim in itertools.islice(itertools.cycle(VICTIMS), kills):
            at = self.report.counts["moves"] + self.dice.randint(moves_between // 2, moves_between * 3 // 2)
            while self.report.counts["moves"] <= at:
                self.moved.clear()
                await self.moved.wait()
            await asyncio.sleep(self.dice.uniform(0, 0.05))  # somewhere inside the handling of that press
            if victim != "Redis":
                self.bot.kill()
            if victim != "bot":
                self.bot.kill_redis()
            await self._restart(victim)

    async def _restart(self, victim):
        """The players hold still and Telegram behaves, so that the time measured is the bot's own."""
        self.may_press.clear()
        self.telegram.faults.clear()
        began, wrong = time.monotonic(), {pair for pair in self.playing if pair.match_id}
        for pair in wrong:
            pair.notice_a_kill()
        if victim != "Redis":
            await self.bot.start()
        resuming = asyncio.get_running_loop().call_later(HOLD_SECONDS, self._resume)
        if not await _eventually(partial(self._tables_are_right, wrong)):
            names = ", ".join(map(str, wrong))
            self.report.problems.append(f"a table stayed wrong after a kill of {victim}: {names}")
        resuming.cancel()
        self.report.recoveries[victim].append(time.monotonic() - began)
        self._resume()

    def _resume(self):
        if not self.may_press.is_set():
            self._break_telegram()
            self.may_press.set()

    async def _tables_are_right(self, wrong):
        """Once the players have to play on, it is enough that each table has been right at some moment."""
        if self.telegram.updates.pending and not self.may_press.is_set():
            return False
        for pair in wrong & self.playing:
            record = await self.store.of(Records).load(pair.match_id)
            if record and pair.shows(record):
                if self.may_press.is_set():
                    wrong.remove(pair)
            elif not self.may_press.is_set():
                return False
        return not (self.may_press.is_set() and wrong & self.playing)

    async def _is_idle(self):
        owed, _ = await self.store.queue.backlog()
        return not owed and not self.telegram.updates.pending

    async def _audit(self):
        problems, counts = self.report.problems, self.report.counts
        if not await _eventually(self._is_idle):
            problems.append("work is still owed after the last match")
        for pair in self.pairs:
            problems += [f"{pair}: {problem}" async for problem in self._audit_match(pair, audit.check_store)]
        if self.attempts:
            problems += [f"the daily deal: {problem}" async for problem in self._audit_daily()]
        if self.league:
            problems += [f"the league: {problem}" async for problem in self._audit_league(self.league)]
        counts["calls"] = self.telegram.counts.total()
        if self.telegram.pace:
            counts["429s from the flood limits"] = self.telegram.floods
        counts.update({name: sum(one.hits for one in used) for name, used in self.switches.items()})
        if status := await self.bot.terminate():
            problems.append(f"the bot ended with status {status}")
        problems += audit.check_log(self.bot.whole_log, self.telegram.token)

    async def _audit_daily(self):
        for attempt in self.attempts:
            async for problem in self._audit_match(attempt, chaos_daily.check_attempt):
                yield f"{attempt}: {problem}"
        sheets = {attempt: self.sheets.get(attempt) for attempt in self.attempts}
        self.report.counts["daily attempts among the matches"] = len(sheets)
        if None not in sheets.values():
            async for problem in chaos_daily.check_table(self.attempts[0].group, sheets):
                yield problem

    async def _audit_league(self, league):
        for problem in league_audit.check_pairs(league):
            yield problem
        for pair in league.pairs.values():
            async for problem in self._audit_match(pair, audit.check_record):
                yield f"{pair}: {problem}"
        sheets = {pair: self.sheets.get(pair) for pair in league.pairs.values()}
        if league.stuck or None in sheets.values():
            yield "stuck before its podium" if league.stuck else "it can't be replayed"
            return
        self.report.counts["matches of the league"] = len(sheets)
        self.report.gaps += league_audit.gaps(league).values()
        table = league_audit.replayed_table(league, sheets)
        for problem in league_audit.check_tours(league, sheets):
            yield problem
        async for problem in league_audit.check_shown(league, table):
            yield problem
        async for problem in league_audit.check_stored(league, sheets, table, self.store):
            yield problem

    async def _audit_match(self, pair, check_store):
        self.report.waits += pair.waits
        for problem in [*pair.problems, *[one async for one in audit.check_time(pair, self.store)]]:
            yield problem
        if pair.stuck:
            yield f"stuck after move {max(pair.hands, default=None)}"
            return
        try:
            if pair in self.attempts:
                sheet, results = await chaos_daily.replay(pair, self.day, self.store)
            else:
                sheet, results = audit.replay(pair, self.target)
        except audit.Discrepancy as discrepancy:
            yield str(discrepancy)
            return
        self.sheets[pair] = sheet
        counts = self.report.counts
        counts.update(matches=1, rounds=len(results))
        counts["moves made on a page"] += pair.moves_on_pages
        if set(pair.scores_on_pages) - {sheet.scores}:
            yield f"the pages end on {pair.scores_on_pages}, and the replay gives {sheet.scores}"
        counts["moves pressed twice or more"] += sum(len(made) > 1 for made in pair.presses.values())
        for chat in pair.chats:
            found = list(audit.reveals(pair, chat, sheet, results))
            counts["reveals that came twice or more"] += sum(len(copies) > 1 for copies in found)
            for problem in audit.check_reveals(chat, found):
                yield problem
        async for problem in check_store(pair, sheet, self.store):
            yield problem


async def _eventually(condition):
    deadline = time.monotonic() + STUCK_SECONDS
    while time.monotonic() < deadline:
        with suppress(*UNAVAILABLE):
            if await condition():
                return True
        await asyncio.sleep(0.05)
    return False


def _zone_at_noon():
    """So that the whole run has one daily deal. The signs of these zones are the wrong way round."""
    return f"Etc/GMT{time.gmtime().tm_hour - 12:+}"


async def run(
    folder,
    matches,
    kills,
    seed,
    target=50,
    at_once=None,
    pace=False,
    tournament=0,
    daily=2,
    pages=3,
    clock=30,
):
    """Plays more matches than asked if that is what it takes to outlast the kills and the league."""
    checkout = {"PYTHONPATH": Path(__file__).parent.parent}
    settings = {"log_level": "DEBUG", "flood_limits": "on" if pace else "off", "timezone": _zone_at_noon()}
    at_once = at_once or max((AT_ONCE_AT_PACE if pace else AT_ONCE) - tournament // 2 - daily, 1)
    limits = Pace(seed=seed, per_second=30)
    async with LocalTelegram(pace=limits if pace else None) as telegram:
        with BotProcess(folder, telegram, environment=checkout, **settings, **app_settings()) as bot:
            async with (
                aclosing(ServerClient(f"unix://{quote(str(bot.data_dir))}/redis.sock")) as redis,
                ClientSession(connector=TCPConnector(limit=0)) as http,
            ):
                chaos = Chaos(telegram, bot, Store(redis, time.time), http, seed, target, clock, pages)
                return await chaos.run(matches, kills, at_once, tournament, daily)


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    for name, default in {"matches": 200, "kills": 50, "seed": 1, "target": 50}.items():
        parser.add_argument(f"--{name}", type=int, default=default, help="default: %(default)s")
    parser.add_argument(
        "--at-once", type=int, help=f"default: {AT_ONCE}, or {AT_ONCE_AT_PACE} with --pace, less the others"
    )
    parser.add_argument("--pace", action="store_true", help="Telegram's latency and flood limits")
    parser.add_argument("--tournament", type=int, default=0, metavar="N", help="a league of N players too")
    for name, default, about in (
        ("daily", 2, "how many play the daily deal at any time"),
        ("pages", 3, "every Nth player also uses the Mini App, or with 0 none"),
    ):
        parser.add_argument(
            f"--{name}", type=int, default=default, metavar="N", help=f"{about}; default: {default}"
        )
    parser.add_argument("--clock", type=int, choices=CLOCKS, default=30, help="seconds a turn; default: 30")
    args, began = parser.parse_args(), time.monotonic()
    if (
        min(args.matches, 1 if args.at_once is None else args.at_once) < 1
        or min(args.kills, args.daily, args.pages) < 0
        or not 10 <= args.target <= 500
    ):
        parser.error("it takes at least one match, no negative numbers, and a target from 10 to 500")
    if args.tournament and not FEWEST_PLAYERS <= args.tournament <= MOST_PLAYERS:
        parser.error(f"a tournament takes {FEWEST_PLAYERS} to {MOST_PLAYERS} players")
    with tempfile.TemporaryDirectory() as folder:
        report = asyncio.run(run(Path(folder), **vars(args)))
    print(
        f"{time.monotonic() - began:.0f} s; load {os.getloadavg()[1]:.1f} on {os.cpu_count()} cores\n{report}"
    )
    return bool(report.problems)


if __name__ == "__main__":
    sys.exit(main())
