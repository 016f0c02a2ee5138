from bot.features.terms.chat import typed_terms
from bot.features.terms.chat.typed_terms import UnknownWord
from bot.game import OutOfRange
from bot.registry import Registry


def register(bot: Registry) -> None:
    bot.explanations.add(OutOfRange, typed_terms.out_of_range)
    bot.explanations.add(UnknownWord, typed_terms.unknown_word)
