"""/settings, and the Mini App's preferences."""
