"""A restore's own keys, and its work on those of other features."""
