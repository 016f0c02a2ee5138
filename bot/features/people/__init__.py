"""Players and groups: their names, profiles and bans, and who an update is from."""
