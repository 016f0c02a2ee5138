"""Whether the answers to puzzles are right: `python -m benchmarks.puzzles`."""
