"""Puzzles: positions with a sure answer, the form in which they are stored, and the computer's stock."""

from bot.ai.puzzles.explaining import explain_answer
from bot.ai.puzzles.posing import pose, problem_at
from bot.ai.puzzles.problem import LEVELS, Position, Problem, Puzzle
from bot.ai.puzzles.shelf import stock
from bot.ai.puzzles.themes import Theme, theme_of

__all__ = [
    "LEVELS",
    "Position",
    "Problem",
    "Puzzle",
    "Theme",
    "explain_answer",
    "pose",
    "problem_at",
    "stock",
    "theme_of",
]
