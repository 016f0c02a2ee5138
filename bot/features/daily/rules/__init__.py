"""Records, views and pure decisions."""
