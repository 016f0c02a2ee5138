"""/puzzle: positions to solve, from the player's own mistakes and from the computer's stock."""
