"""Telling a player no. Each feature has an enum of its own reasons, and gives the words for them."""

from collections.abc import Callable
from enum import Enum, auto
from typing import Any

from bot.errors import NewerFormat
from bot.i18n import Translator


class Why(Enum):
    """The reasons that any feature may give."""

    OLD_BUTTON = auto()
    NOT_YOUR_QUESTION = auto()
    SPEAKING_AS_A_CHAT = auto()
    ADMINS_ONLY = auto()
    TOO_FAST = auto()
    BEING_ERASED = auto()


class Refused(Exception):
    def __init__(self, why: Enum) -> None:
        super().__init__(why)
        self.why = why


class Explanations:
    """Plain words, short enough for a toast, for each error that is no fault of the bot's code."""

    def __init__(self) -> None:
        self._words: dict[type, Callable[[Any, Any], str]] = {
            Why: _why,
            NewerFormat: lambda t, _: t(
                "This was saved by a newer version of the bot. Nothing is lost: ask its owner to upgrade it."
            ),
        }

    def add(self, kind: type, words: Callable[[Any, Any], str]) -> None:
        """Add words for an enum of reasons or a class of errors. `words` is given `t` and one of them."""
        self._words[kind] = words

    @property
    def errors(self) -> tuple[type[Exception], ...]:
        return Refused, *(kind for kind in self._words if issubclass(kind, Exception))

    def explain(self, t: Translator, error: Exception) -> str:
        cause = error.why if isinstance(error, Refused) else error
        words = next((self._words[kind] for kind in type(cause).__mro__ if kind in self._words), None)
        return words(t, cause) if words else t("That didn't work. Please try again in a moment.")


def _why(t: Translator, why: Why) -> str:
    return {
        Why.OLD_BUTTON: t("This button is out of date."),
        Why.NOT_YOUR_QUESTION: t("This button is for another player."),
        Why.SPEAKING_AS_A_CHAT: t(
            "You are writing anonymously or as a channel, so I don't know who you are, or where to send "
            "your cards. Write under your own name."
        ),
        Why.ADMINS_ONLY: t(
            "Only this chat's admins can change its settings. If you are an anonymous admin, Telegram may "
            "hide your rights from me: turn anonymity off for a moment."
        ),
        Why.TOO_FAST: t("That is too often. Please wait a minute."),
        Why.BEING_ERASED: t("Your data is being erased. Try again in a minute."),
    }[why]
