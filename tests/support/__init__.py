"""Real servers and scripted players for the tests."""

from pathlib import Path

TESTS = Path(__file__).parents[1]
