"""The browser demo: a chat page over the local Telegram, with the real bot behind it."""
