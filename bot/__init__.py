"""A Telegram bot for gin rummy."""

__version__ = "0.3.0"
