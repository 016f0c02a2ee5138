"""The failure that an operator can fix."""


class StartupError(Exception):
    """The bot can't start. The message is one line that names the cause, and holds no secret."""
