"""The rules of a match, from the challenge to its end. All is pure: no Redis, and no Telegram."""
