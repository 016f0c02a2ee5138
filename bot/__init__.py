"""A Telegram bot for gin rummy."""
