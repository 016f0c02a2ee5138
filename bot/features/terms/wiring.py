"""Registers this feature."""

from bot.features.terms.chat import refusals
from bot.features.terms.chat.typed_terms import UnknownWord
from bot.game import OutOfRange
from bot.registry import Registry


def register(bot: Registry) -> None:
    bot.explanations.add(OutOfRange, refusals.out_of_range)
    bot.explanations.add(UnknownWord, refusals.unknown_word)
