"""The speed benchmark: `python -m benchmarks.speed --help`. It reads /proc, and so needs Linux."""
