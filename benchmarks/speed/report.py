"""Measurements as the rows of a table, each with its target."""

from collections.abc import Callable, Iterator, Sequence
from statistics import median
from typing import NamedTuple

from benchmarks.speed.bench import STALL_MS, Plan, Play
from benchmarks.speed.load import Sample
from benchmarks.speed.pace import Backlog, PacePlan, QuickPlay

FLAT = 0.05
"""Memory is flat if it grows by at most this share after the run's first fifth, in which caches fill."""
STILL_SECONDS = 3
"""The longest that a table may keep a player waiting."""


class Row(NamedTuple):
    figure: str
    measured: str
    target: str = ""
    met: bool | None = None

    def __str__(self) -> str:
        verdict = {None: "", True: "met", False: "**missed**"}[self.met]
        return f"| {self.figure} | {self.measured} | {self.target} | {verdict} |"


HEADING = "| Figure | Measured | Target | |\n|---|---|---|---|"


def play_rows(plan: Plan, play: Play) -> Iterator[Row]:
    floor, text, whole = play.floor, play.text, play.whole

    def cpu(sample: Sample) -> str:
        return f"{sample.cpu_ms / floor.cpu_ms:.2f}× ({sample.cpu_ms:.2f} ms against {floor.cpu_ms:.2f} ms)"

    def latency(sample: Sample) -> str:
        return f"p99 {sample.latency_ms(0.99):.1f} ms, median {sample.latency_ms(0.5):.1f} ms"

    yield Row("CPU per press in text play", cpu(text), "at most 1.5× the floor", _ratio(play) <= 1.5)
    trips = play.round_trips / len(text.presses)
    yield Row("Round trips to Redis per press in text play", f"{trips:.2f}", "at most 4", trips <= 4)
    yield Row("CPU per press in whole play, with reveals and their pictures", cpu(whole))
    yield Row("Bot API calls per turn", f"{text.calls_per_turn:.2f}", "at most 5", text.calls_per_turn <= 5)
    yield Row(
        f"Press to redrawn table in whole play, {plan.rate:g} presses/s over {plan.matches} matches",
        latency(whole),
        "p99 under 100 ms",
        whole.latency_ms(0.99) < 100,
    )
    yield Row("The same in text play", latency(text))
    yield Row("The same for the floor", latency(floor))
    yield Row("The driver's own delay, included in whole play's", f"p99 {whole.lateness_ms(0.99):.1f} ms")
    yield _stalls_row(play)
    yield Row(
        "Redis memory per running match",
        f"{play.match_bytes:.0f} B",
        "at most 4 kB",
        play.match_bytes <= 4000,
    )


def growth_rows(first: Play, play: Play) -> Iterator[Row]:
    figures: dict[str, tuple[Callable[[Play], float], str]] = {
        "CPU per press in text play": (_ratio, "{:.2f}×"),
        "Bot API calls per turn": (lambda play: play.text.calls_per_turn, "{:.2f}"),
        "p99 in whole play": (lambda play: play.whole.latency_ms(0.99), "{:.1f} ms"),
        "Redis memory per running match": (lambda play: play.match_bytes, "{:.0f} B"),
    }
    for name, (figure, shape) in figures.items():
        change = figure(play) / figure(first) - 1
        yield Row(
            f"{name}, with {play.stored:,} stored matches",
            f"{shape.format(figure(play))} ({change:+.0%})",
            f"at most 20% over that with {first.stored:,}",
            change <= 0.2,
        )
    yield _stalls_row(play)


def memory_rows(presses: int, readings: Sequence[float], peak: float) -> Iterator[Row]:
    early = readings[len(readings) // 5 - 1]
    yield Row("The bot's memory at its peak", f"{peak:.0f} MiB", "under 250 MiB", peak < 250)
    yield Row(
        f"The bot's memory after each tenth of {presses:,} presses",
        ", ".join(f"{reading:.0f}" for reading in readings) + " MiB",
        f"flat: at most {FLAT:.0%} up after the first fifth",
        readings[-1] <= early * (1 + FLAT),
    )


def idle_row(stored: int, bot: float, redis: float) -> Row:
    return Row(
        f"CPU when idle, with {stored:,} stored matches",
        f"{bot:.2%} for the bot, and {redis:.2%} for Redis",
        "under 1% of a core, together",
        bot + redis < 0.01,
    )


def solver_row(ratio: float, target: float) -> Row:
    return Row("`deadwood()` on new hands", f"{ratio:.2f}× OpenSpiel's time", "no slower", ratio <= target)


def pace_rows(plan: PacePlan, play: QuickPlay, backlog: Backlog) -> list[Row]:
    return [*_quick_play_rows(plan, play), *_backlog_rows(plan, backlog)]


def _quick_play_rows(plan: PacePlan, play: QuickPlay) -> Iterator[Row]:
    presses = play.presses
    yield _waits_row(f"Press to redrawn table at Telegram's pace, {plan.matches} quick matches", presses.own)
    yield _waits_row("The same until the next player has their buttons", presses.next)
    yield Row(
        "Edits that change nothing, per repeated tap",
        f"{play.needless_edits / max(presses.repeats, 1):.2f} ({play.needless_edits} for {presses.repeats})",
        "none",
        not play.needless_edits,
    )
    yield none_row("Repeated taps that show an error", presses.refused_repeats)
    yield none_row("429s in quick play", play.floods)


def _backlog_rows(plan: PacePlan, backlog: Backlog) -> Iterator[Row]:
    replies = backlog.replies
    yield Row(
        f"Replies to {plan.commands:,} commands that waited through downtime",
        f"{len(replies):,}; {waits(replies)}" if replies else "0",
        "all",
        len(replies) == plan.commands,
    )
    yield Row("A press that is queued behind them at Telegram", f"{backlog.queued_press:.1f} s")
    yield _waits_row("Later presses, while they are being answered", backlog.presses.own)
    yield none_row("429s meanwhile", backlog.floods)


def waits(seconds: Sequence[float]) -> str:
    return f"median {median(seconds):.1f} s, longest {max(seconds):.1f} s"


def _waits_row(figure: str, seconds: Sequence[float]) -> Row:
    measured = f"{waits(seconds)}, of {len(seconds):,}"
    return Row(figure, measured, f"under {STILL_SECONDS} s", max(seconds) < STILL_SECONDS)


def none_row(figure: str, count: int) -> Row:
    return Row(figure, str(count), "none", not count)


def _ratio(play: Play) -> float:
    return play.text.cpu_ms / play.floor.cpu_ms


def _stalls_row(play: Play) -> Row:
    return Row(
        f"The disk's stalls of {STALL_MS} ms or more in whole play, with {play.stored:,} stored matches",
        ", ".join(f"{ms} ms" for ms in play.disk_stalls) or "none",
    )
