"""How long to wait before trying something again."""


def backoff(failures: int, *, first: float, longest: float) -> float:
    """Seconds: none before any failure, `first` after one, and twice as many after each further one."""
    return min(first * 2.0 ** min(failures - 1, 32), longest) if failures else 0
