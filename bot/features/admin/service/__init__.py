"""Use cases and jobs."""
