"""What the guide's buttons send. They stay in people's chats, so prefixes and fields never change."""

from typing import Literal

from aiogram.filters.callback_data import CallbackData

from bot.telegram.screen import Index


class GuidePress(CallbackData, prefix="guide"):
    page: Literal["rules", "variants", "help"]


class LearnPress(CallbackData, prefix="learn"):
    lesson: Index = 0
    answer: str = ""
    """Empty: start the tutorial."""
