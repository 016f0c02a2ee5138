"""The crowd's measurements as rows, each with its target."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from benchmarks.speed.cpu import Meter
from benchmarks.speed.quick_players import Presses
from benchmarks.speed.report import Row, none_row, waits
from bot.local_telegram.monitor import Call

TABLE_SECONDS = 2
LEARNING_SECONDS = 10
REFUSED_SHARE = 0.01
ANSWER_SECONDS = 10
STILL_SECONDS = 7

_FLOOD = "Too Many Requests: retry after "


@dataclass
class Rush:
    commands: list[tuple[str, float | None]] = field(default_factory=list)
    """Each with the seconds until its answer, if it got one."""
    first_tables: list[float] = field(default_factory=list)
    presses: Presses = field(default_factory=Presses)
    finished: int = 0
    stuck: int = 0


def live_rows(matches: int, presses: Presses, seconds: float, stuck: int, floods: int) -> Iterator[Row]:
    yield Row(
        f"Press to redrawn table, {matches} live matches, with a limit on each chat only",
        _spread(presses.own),
        f"p95 under {TABLE_SECONDS} s",
        bool(presses.own) and _p95(presses.own) < TABLE_SECONDS,
    )
    yield Row("The same until the next player has their buttons", _spread(presses.next))
    yield Row("Presses a second", f"{len(presses.own) / seconds:.1f}")
    yield none_row("Matches whose players gave up waiting", stuck)
    yield none_row("429s among these matches", floods)


def rush_rows(people: int, per_second: int, rush: Rush, posts: Sequence[Call]) -> Iterator[Row]:
    refusals = [call.at for call in posts if _retry_after(call)]
    first = refusals[0] if refusals else posts[0].at
    found = _found_at(refusals, posts) - first if refusals else 0
    yield Row(
        f"A rush of {people} for the daily deal, with {per_second} a second in all: from the first 429 "
        f"until {LEARNING_SECONDS} s begin in which under {REFUSED_SHARE:.0%} are refused",
        f"{found:.1f} s; the last of {len(refusals):,} came after {refusals[-1] - first:.1f} s"
        if refusals
        else "no 429 came",
        f"at most {LEARNING_SECONDS} s",
        found <= LEARNING_SECONDS,
    )
    later = [call for call in posts if call.at > first + LEARNING_SECONDS]
    refused = sum(at > first + LEARNING_SECONDS for at in refusals)
    share, seconds = refused / max(len(later), 1), posts[-1].at - first - LEARNING_SECONDS
    yield Row(
        f"Messages and edits refused after the first {LEARNING_SECONDS} s",
        f"{share:.2%} ({refused:,} of {len(later):,})",
        f"under {REFUSED_SHARE:.0%}",
        share < REFUSED_SHARE if later else None,
    )
    yield Row("Those that passed, a second", f"{(len(later) - refused) / seconds:.1f}" if later else "none")
    for command in "/daily", "/help":
        answers = [wait for asked, wait in rush.commands if asked == command and wait is not None]
        yield Row(
            f"The wait for an answer to {command}",
            f"{waits(answers)}, of {len(answers):,}" if answers else "none came",
            f"at most {ANSWER_SECONDS} s",
            bool(answers) and max(answers) <= ANSWER_SECONDS,
        )
    yield none_row("Commands that got no answer", sum(wait is None for _, wait in rush.commands))
    yield Row("From «Играть» to the first table", _spread(rush.first_tables))
    yield Row("Press to redrawn table in the rush", _spread(rush.presses.own))
    yield Row("Players who finished the deal", str(rush.finished))
    yield none_row("Players who gave up waiting", rush.stuck)


def solo_rows(per_minute: int, redraws: Sequence[float], posts: Sequence[Call]) -> Iterator[Row]:
    """The last of the `redraws` is the end of the run."""
    refusals = [call for call in posts if _retry_after(call)]
    since = refusals[0].at + _retry_after(refusals[0]) if refusals else redraws[0]
    stills = [end - max(start, since) for start, end in pairwise(redraws) if end > since]
    yield Row(
        f"A table stands still, flat out against the computer, with {per_minute} a minute in a private chat, "
        "once the first `retry_after` has passed",
        f"{waits(stills)}, of {len(stills):,}" if stills else "the run ended before that",
        f"at most {STILL_SECONDS} s",
        max(stills) <= STILL_SECONDS if stills else None,
    )
    yield Row(
        "The `retry_after` of each 429 in that chat",
        ", ".join(f"{_retry_after(call)} s" for call in refusals) or "no 429 came",
    )


def cpu_row(meter: Meter) -> Row:
    return Row(
        "CPU meanwhile, as shares of a core",
        f"{meter.bot:.0%} for the bot, {meter.children:.0%} for its Redis and the computer's thinking, "
        f"{meter.driver:.0%} for the players and the local Telegram",
    )


def _found_at(refusals: Sequence[float], posts: Sequence[Call]) -> float:
    """The first refusal that few others follow. A bot that tries for more meets one now and then."""

    def is_calm_after(at: float) -> bool:
        following = [bool(_retry_after(call)) for call in posts if at < call.at <= at + LEARNING_SECONDS]
        return sum(following) < REFUSED_SHARE * len(following)

    return next(filter(is_calm_after, refusals), refusals[-1])


def _retry_after(call: Call) -> int:
    return int((call.error or "").partition(_FLOOD)[2] or 0)


def _p95(seconds: Sequence[float]) -> float:
    return sorted(seconds)[int(0.95 * len(seconds))]


def _spread(seconds: Sequence[float]) -> str:
    return f"p95 {_p95(seconds):.2f} s, {waits(seconds)}, of {len(seconds):,}" if seconds else "none came"
