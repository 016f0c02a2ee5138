"""Keeping things in Redis, for any feature: keys, records, the work queue and game time."""
