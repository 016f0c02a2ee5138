"""What players can do, and what falls due. It knows nothing of Telegram."""
