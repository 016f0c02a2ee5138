"""What a tournament's buttons send. They stay in people's chats, so prefixes and fields never change."""

from typing import Annotated, Literal

from aiogram.filters.callback_data import CallbackData
from pydantic import Field

from bot.features.terms.chat.terms_menu import TermsPress
from bot.telegram.screen import Index, ShortId

TournamentAction = Literal[
    "join", "leave", "left", "back", "start", "table", "page",
    "manage", "names", "remove", "removed", "cancel", "cancelled", "keep",
]  # fmt: skip
"""One in the past tense is the confirmation of the one before it."""


class TournamentPress(CallbackData, prefix="cup"):
    tournament: ShortId
    action: TournamentAction
    value: Annotated[int, Field(ge=0)] = 0
    """A page, or a person's id."""


class TournamentYesPress(TournamentPress, prefix="cupyes"):
    """A confirmation, which holds only for the tour in which it was asked for."""

    tour: Index
    """0 for the sign-up."""


class TournamentTermsPress(TermsPress, prefix="cupterms"):
    """A press in a sign-up's terms menu."""

    page: Annotated[str, Field(pattern="^[a-z_]*[0-9]{0,7}$")]


class TournamentsPress(CallbackData, prefix="cups"):
    """A page of finished tournaments."""

    page: Index
