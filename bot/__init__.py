"""A Telegram bot for gin rummy."""

from bot import compat

compat.install()
