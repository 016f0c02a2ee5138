"""A match from its challenge to its result: turns, clocks, the computer, and the table in both front ends."""
