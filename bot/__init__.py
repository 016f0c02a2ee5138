"""A Telegram bot for gin rummy."""

from bot import compat

__version__ = "0.2.0"

compat.install()
