"""The jobs that bring chats up to date with a match."""
