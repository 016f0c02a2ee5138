"""Drives the real bot over HTTP with scripted players, and prints its figures beside their targets.

Text play is the presses in mid-round: picking up, discarding and passing. Whole play is every press, with
the knocks, their reveals and pictures, and rematches. CPU is the bot process's, without Redis's own.
The parts `pace` and `crowd` have Telegram's latency and flood limits. `crowd` has a load for each kind of
limit, and `--only` also takes one of them: crowd-live, crowd-rush or crowd-solo.
"""

import argparse
import asyncio
import pstats
import sys
import tempfile
from collections.abc import AsyncIterator, Collection
from pathlib import Path

from benchmarks import solver
from benchmarks.speed import app, crowd, machine, pace, report, watch
from benchmarks.speed.app import AppPlan
from benchmarks.speed.bench import Plan, play_in_turns, set_up
from benchmarks.speed.crowd import CrowdPlan
from benchmarks.speed.pace import PacePlan
from benchmarks.speed.report import Row
from benchmarks.speed.watch import WatchPlan

DEFAULT_PROFILE = "speed.prof"
PARTS = "play", "growth", "idle", "memory", "solver", "pace", "crowd", "app", "watch"
QUICK = Plan(matches=40, stored=(100, 1_000), windows=2, idle_seconds=5, memory_presses=1_000)
QUICK_PACE = PacePlan(seconds=20, commands=300)
QUICK_CROWD = CrowdPlan(
    matches=50, live_seconds=20, people=80, arrival_seconds=20, rush_seconds=40, solo_seconds=90
)
QUICK_APP = AppPlan(matches=40, windows=2, window_moves=100, tables=200, idle_seconds=15)
QUICK_WATCH = WatchPlan(windows=1)


async def measure(
    plan: Plan, parts: Collection[str], folder: Path, profile: Path | None = None
) -> AsyncIterator[Row]:
    if "solver" in parts:
        yield report.solver_row(solver.measure(), solver.TARGET)
    smallest, largest = plan.stored[0], plan.stored[-1]
    needs = {"play": [smallest], "growth": plan.stored, "idle": [largest], "memory": [largest]}
    sizes = sorted({size for part in parts for size in needs.get(part, ())})
    if not sizes:
        return
    async with set_up(plan, sizes, folder, profile) as (floor, benches):
        if "play" in parts or "growth" in parts:
            first, *others = await play_in_turns(plan, floor, benches)
            for row in report.play_rows(plan, first):
                yield row
            for row in (row for other in others for row in report.growth_rows(first, other)):
                yield row
        if "idle" in parts:
            yield report.idle_row(largest, *await benches[-1].idle())
        if "memory" in parts:
            for row in report.memory_rows(plan.memory_presses, *await benches[-1].memory()):
                yield row


async def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.speed", description=__doc__)
    parser.add_argument("--only", nargs="+", choices=[*PARTS, *crowd.LOADS], help="run only these parts")
    parser.add_argument("--quick", action="store_true", help="smaller samples and stores, for a first look")
    parser.add_argument(
        "--profile",
        nargs="?",
        const=DEFAULT_PROFILE,
        type=lambda name: Path(name).absolute(),
        metavar="FILE",
        help=f"profile the bot in text play, which slows it, and save that to FILE ({DEFAULT_PROFILE})",
    )
    args = parser.parse_args()
    if sys.platform != "linux":
        parser.error("it reads /proc, and so needs Linux")
    if args.profile and args.only:
        parser.error("--profile runs only the part that it profiles")
    parts = ["play"] if args.profile else args.only or PARTS
    with tempfile.TemporaryDirectory(prefix="gin-speed-") as folder:
        print(machine.hardware(Path(folder)), report.HEADING, sep="\n\n", flush=True)
        async for row in measure(QUICK if args.quick else Plan(), parts, Path(folder), args.profile):
            print(row, flush=True)
        if "pace" in parts:
            plan = QUICK_PACE if args.quick else PacePlan()
            print(*report.pace_rows(plan, *await pace.measure(plan, Path(folder, "pace"))), sep="\n")
        for load in crowd.LOADS:
            if load in parts or "crowd" in parts:
                rows = await crowd.measure(load, QUICK_CROWD if args.quick else CrowdPlan(), Path(folder))
                print(*rows, sep="\n", flush=True)
        if "app" in parts:
            async for row in app.measure(QUICK_APP if args.quick else AppPlan(), Path(folder)):
                print(row, flush=True)
        if "watch" in parts:
            print(*await watch.measure(QUICK_WATCH if args.quick else WatchPlan(), Path(folder)), sep="\n")
    if args.profile:
        pstats.Stats(str(args.profile)).strip_dirs().sort_stats("cumulative").print_stats(80)


if __name__ == "__main__":
    asyncio.run(main())
