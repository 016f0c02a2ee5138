"""The rules of tournaments and of the daily deal. All is pure: no Redis, and no Telegram."""
