"""Sending messages and answers within Telegram's limits."""
