"""Gin rummy as a library: pure, immutable, and built on the standard library alone."""

from bot.game.cards import DECK, Card, Cards, format_cards, parse_cards
from bot.game.match import Match
from bot.game.melds import Layout, arrange, deadwood, defend, is_meld
from bot.game.moves import Action, IllegalMove, Move
from bot.game.result import Outcome, Result, Seat, by_seat
from bot.game.round import Round
from bot.game.rules import PRESETS, OutOfRange, Rules, Shutout
from bot.game.seed import Seed
from bot.game.sheet import Line, Sheet, Tally
from bot.game.view import Phase, PublicView, Step, View

__all__ = [
    "DECK", "PRESETS", "Action", "Card", "Cards", "IllegalMove", "Layout", "Line", "Match", "Move",
    "OutOfRange", "Outcome", "Phase", "PublicView", "Result", "Round", "Rules", "Seat", "Seed", "Sheet",
    "Shutout", "Step", "Tally", "View", "arrange", "by_seat", "deadwood", "defend", "format_cards", "is_meld",
    "parse_cards",
]  # fmt: skip
