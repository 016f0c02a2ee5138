"""The operator's tools: figures, lookups, bans and announcements."""
