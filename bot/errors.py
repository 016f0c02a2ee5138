"""Failures that several layers raise, and that an operator has to know of."""


class StartupError(Exception):
    """The bot can't start. The message is one line that names the cause, and holds no secret."""


class Unreadable(Exception):
    """A stored value that this version can't use. It is left as it is."""


class Damaged(Unreadable):
    def __init__(self, name: str) -> None:
        super().__init__(f"{name} is damaged")


class NewerFormat(Unreadable):
    def __init__(self, name: str, version: int, known: int) -> None:
        super().__init__(
            f"{name} has format {version}, and this version reads up to {known}: upgrade the bot"
        )


class TryLater(Exception):
    """A job met a passing fault. Without `seconds`, the wait doubles with each failure."""

    had_no_effect = False
    """True where the failed call is known not to have happened, so that nothing need be done over."""

    def __init__(self, reason: str, seconds: float | None = None) -> None:
        super().__init__(reason)
        self.seconds = seconds
