"""One line of the report."""

from dataclasses import dataclass
from enum import StrEnum
from functools import partial


class State(StrEnum):
    OK = "ok"
    WARNING = "warn"
    """The bot can run. It doesn't change the exit code."""
    FAILED = "FAIL"
    SKIPPED = "skip"


@dataclass(frozen=True)
class Finding:
    state: State
    part: str
    text: str
    """What was found, and if that is bad, what to do."""

    def __str__(self) -> str:
        return f"{self.state:<4}  {self.part}: {' '.join(self.text.splitlines())}"


ok = partial(Finding, State.OK)
warning = partial(Finding, State.WARNING)
failed = partial(Finding, State.FAILED)
skipped = partial(Finding, State.SKIPPED)
