"""Failures that several layers raise, and that an operator has to know of."""


class StartupError(Exception):
    """The bot can't start. The message is one line that names the cause, and holds no secret."""


class Unreadable(Exception):
    """A stored value that this version can't use. It is left as it is."""


class Damaged(Unreadable):
    def __init__(self, name: str) -> None:
        super().__init__(f"{name} is damaged")
