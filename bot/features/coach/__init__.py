"""Hints, the review of a round, and the summing-up of a match."""
