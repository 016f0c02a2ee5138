"""The stock of puzzles that `python -m training.puzzles` writes."""

from collections.abc import Mapping
from functools import cache
from importlib.resources import files

from bot.ai.puzzles.problem import Problem

STOCK = files("bot.ai.puzzles") / "stock.jsonl"


@cache
def stock() -> Mapping[str, Problem]:
    """By id. The answers are in the file, so no network runs."""
    return {problem.id: problem for problem in map(Problem.loads, STOCK.read_text("ascii").splitlines())}
