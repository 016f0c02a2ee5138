"""The palette. Every area is one flat colour, which keeps a PNG small and survives JPEG recompression."""

FELT = "#17654a"
DARK_FELT = "#0f4a37"
RAIL = "#0b2e24"
CHALK = "#ffffff"
FADED_CHALK = "#b9d9cb"

PAPER = "#fffefa"
BLACK = "#1b1d26"
RED = "#d0182b"
BLUE = "#1659c9"
GREEN = "#0c8038"
GOLD = "#f5b82e"

TWO_COLOURS = (BLACK, RED, RED, BLACK)
FOUR_COLOURS = (GREEN, BLUE, RED, BLACK)
"""By suit: clubs, diamonds, hearts, spades."""

SEATS = ("#ffc845", "#6fd0ff")
"""Amber and sky blue stay apart in the common kinds of colour blindness."""
SEAT_PAPERS = ("#ffefb8", "#d2f0ff")
