"""Kills a Redis primary in mid-play, and tells what the players saw.

Two replicas of the bot, behind one webhook address, run on a cluster of three primaries with a replica each.
Players press whatever their tables show, and press again when refused. A trial fails unless every match
then goes on.
"""

import argparse
import asyncio
import itertools
import tempfile
import time
from collections import Counter
from collections.abc import Awaitable, Callable, Sequence
from contextlib import AsyncExitStack
from dataclasses import dataclass
from pathlib import Path

from bot.features.match.store.records import MATCH
from bot.local_telegram import LocalTelegram, User
from bot.storage import keys
from tests.support.game import players
from tests.support.servers.process import BotProcess
from tests.support.servers.redis_servers import RedisCluster, RedisServer
from tests.support.servers.replicas import Balancer

MATCHES = 18
THINK_SECONDS = 0.5
OUTAGE_SECONDS = 10
MOVES_AFTER = 6
PATIENCE_SECONDS = 120
"""Long enough for the nudge, which redraws a table that nothing else has."""


class Pair:
    """Two friends in one long match."""

    def __init__(self, telegram: LocalTelegram) -> None:
        self.users = telegram.user("Аня"), telegram.user("Борис")
        self.group = telegram.group("Клуб", *self.users)
        self.key = ""
        self.moves: list[tuple[float, int]] = []
        """When each accepted press was answered, and the number of its move."""
        self.refusals: Counter[str] = Counter()

    async def begin(self) -> None:
        for user in self.users:
            await user.ask("/start")
        self.users[0].say(f"/play@{self.group.world.username} 500", self.group)
        accept = await self.group.wait_for_button("Принять")
        self.key = keys.key(MATCH.subject(accept.data.split(":")[1]))
        await self.users[1].press(accept, follow=False)

    async def play(self, user: User) -> None:
        while True:
            await asyncio.sleep(THINK_SECONDS)
            if button := players.next_press(user):
                if refusal := (await user.press(button)).text:
                    self.refusals[refusal] += 1
                else:
                    self.moves.append((time.monotonic(), int(button.data.split(":")[2])))

    def longest_pause(self, since: float) -> float:
        times = [since, *(at for at, _ in self.moves if at > since)]
        return max(later - earlier for earlier, later in itertools.pairwise(times))

    @property
    def made_again(self) -> int:
        """Moves that were accepted, lost, and so accepted a second time."""
        return len(self.moves) - len({number for _, number in self.moves})


@dataclass(frozen=True)
class Nodes:
    cluster: RedisCluster
    primary: RedisServer
    """The victim. It is also the node that REDIS_URL names."""
    replica: RedisServer

    @property
    def running(self) -> list[RedisServer]:
        return [node for node in self.cluster.nodes if node.running]

    def flush_scripts(self) -> None:
        for node in self.running:
            node.call("SCRIPT", "FLUSH")

    async def promoted(self) -> None:
        while self.replica.call("ROLE")[0] != "master":  # noqa: ASYNC110
            await asyncio.sleep(0.05)


async def kill(nodes: Nodes) -> None:
    """A primary is killed, and its replica, which has none of the scripts, takes over."""
    nodes.replica.call("SCRIPT", "FLUSH")
    nodes.primary.kill()
    await nodes.promoted()


async def lag(nodes: Nodes) -> None:
    """The same, but the replica has missed the last second of writes."""
    nodes.replica.call("CONFIG", "SET", "masterauth", "keeps it from connecting again")
    nodes.primary.call("CLIENT", "KILL", "TYPE", "replica")
    await asyncio.sleep(1)
    await kill(nodes)


async def outage(nodes: Nodes) -> None:
    """A primary and its replica are both down for ten seconds, and the other nodes lose their scripts."""
    nodes.replica.kill()
    nodes.primary.kill()
    nodes.flush_scripts()
    await asyncio.sleep(OUTAGE_SECONDS)
    await asyncio.to_thread(nodes.primary.start)


async def partial(nodes: Nodes) -> None:
    """The same, with cluster-require-full-coverage no."""
    for node in nodes.running:
        node.call("CONFIG", "SET", "cluster-require-full-coverage", "no")
    await outage(nodes)


Trial = Callable[[Nodes], Awaitable[None]]
TRIALS: dict[str, Trial] = {trial.__name__: trial for trial in (kill, lag, outage, partial)}


async def run(trial: Trial, folder: Path) -> None:
    async with AsyncExitStack() as stack:
        cluster = stack.enter_context(RedisCluster(folder, replicas=True))
        nodes = Nodes(cluster, cluster.nodes[0], cluster.nodes[3])
        telegram = await stack.enter_async_context(LocalTelegram(patience=PATIENCE_SECONDS))
        balancer = await stack.enter_async_context(Balancer())
        bots = [
            stack.enter_context(
                BotProcess(
                    folder / f"bot-{number}",
                    telegram,
                    environment={"PYTHONPATH": Path(__file__).parents[1]},
                    redis_url=cluster.url,
                    **balancer.settings(number),
                )
            )
            for number in (0, 1)
        ]
        await asyncio.gather(*(bot.start() for bot in bots))
        pairs = [Pair(telegram) for _ in range(MATCHES)]
        await asyncio.gather(*(pair.begin() for pair in pairs))
        hit = [pair for pair in pairs if cluster.primary_of(pair.key) is nodes.primary]

        async with asyncio.TaskGroup() as group:
            playing = [group.create_task(pair.play(user)) for pair in pairs for user in pair.users]
            await _all_move_on(pairs)
            began = time.monotonic()
            await trial(nodes)
            lasted = time.monotonic() - began
            await _all_move_on(pairs)
            for task in playing:
                task.cancel()

        print(f"{trial.__name__}: {trial.__doc__}\n  The slots had a primary again after {lasted:.1f} s.")
        _tell("on that node", hit, began)
        _tell("on other nodes", [pair for pair in pairs if pair not in hit], began)
        errors = [line for bot in bots for line in bot.log.splitlines() if " ERROR " in line]
        print(f"  Bots running: {sum(bot.running for bot in bots)} of 2. Errors logged: {len(errors)}.")
        print(*(f"    {line}\n" for line in errors[:5]), sep="", flush=True)


async def _all_move_on(pairs: Sequence[Pair]) -> None:
    goals = {pair: len(pair.moves) + MOVES_AFTER for pair in pairs}
    deadline = time.monotonic() + PATIENCE_SECONDS
    while stuck := [pair for pair, goal in goals.items() if len(pair.moves) < goal]:
        if time.monotonic() > deadline:
            tables = "\n\n".join(user.chat.last.text for user in stuck[0].users)
            raise AssertionError(f"{len(stuck)} matches are stuck, such as this one:\n\n{tables}")
        await asyncio.sleep(0.1)


def _tell(where: str, pairs: Sequence[Pair], since: float) -> None:
    pause = max((pair.longest_pause(since) for pair in pairs), default=0)
    lost = sum(pair.made_again for pair in pairs)
    print(f"  {len(pairs)} matches {where}: longest pause {pause:.1f} s, accepted moves lost {lost}.")
    for text, count in sum((pair.refusals for pair in pairs), Counter()).most_common():
        print(f"    {count} × «{text}»")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.failover", description=__doc__)
    parser.add_argument("--only", nargs="+", choices=TRIALS, default=TRIALS, help="run only these trials")
    for name in parser.parse_args().only:
        with tempfile.TemporaryDirectory(prefix="gin-failover-") as folder:
            asyncio.run(run(TRIALS[name], Path(folder)))


if __name__ == "__main__":
    main()
