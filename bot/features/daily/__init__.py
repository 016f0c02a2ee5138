"""The daily deal: one attempt at the same cards for everyone, streaks, and the groups' tables."""
