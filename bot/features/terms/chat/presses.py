"""What the rules menu's buttons send. They stay in people's chats, so prefixes and fields never change."""

from typing import Annotated, Literal

from aiogram.filters.callback_data import CallbackData
from pydantic import Field

from bot.telegram.screen import MatchId


class TermsPress(CallbackData, prefix="terms"):
    subject: MatchId | Literal["defaults"]
    page: Annotated[str, Field(pattern="^[a-z_]*$")]
    """The page to show next. Empty: close the menu."""
    rule: str = ""
    value: str = ""
