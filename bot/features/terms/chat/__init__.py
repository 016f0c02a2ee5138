"""Handlers, screens and delivery in Telegram's chats."""
