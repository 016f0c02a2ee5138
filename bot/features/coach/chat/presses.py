"""What the buttons of a review send. They stay in people's chats, so prefixes and fields never change."""

from aiogram.filters.callback_data import CallbackData

from bot.telegram.screen import Index, MatchId


class ReplayPress(CallbackData, prefix="replay"):
    match: MatchId
    round: Index
    turn: Index
    anew: bool = False
    """Whether to send a new message, and leave the pressed one as it is."""
