"""What each button sends. Buttons stay in people's chats, so prefixes and fields never change."""

from typing import Literal

from aiogram.filters.callback_data import CallbackData

from bot.telegram.screen import Index, ShortId


class MovePress(CallbackData, prefix="m"):
    match: ShortId
    number: int
    sure: bool = False
    move: str = ""
    """Last, so that a hand's buttons can share one packed stem."""


class PlayPress(CallbackData, prefix="play"):
    """The same as a bare /play."""


class HowToPlayPress(CallbackData, prefix="how"):
    """Begins the first hand, which the guide plays. It then leads back to this match or invitation."""

    match: ShortId


class AcceptPress(CallbackData, prefix="accept"):
    match: ShortId
    edition: int


class JoinPress(CallbackData, prefix="join"):
    """Accepts on the copy of a challenge that an invitation link brings up."""

    match: ShortId
    edition: int


class CancelPress(CallbackData, prefix="cancel"):
    match: ShortId


class CancelAllPress(CallbackData, prefix="cancelall"):
    user: int


class ComputerPress(CallbackData, prefix="computer"):
    match: ShortId
    level: Literal["easy", "normal", "strong"]


class CallPress(CallbackData, prefix="call"):
    """Challenges the opponent of a past match, on the terms of an invitation."""

    match: ShortId
    past: ShortId


class MutePress(CallbackData, prefix="mute"):
    """Stops private calls."""


class TicketPress(CallbackData, prefix="i"):
    """A button of an inline challenge that no one has pressed yet, and that is therefore not stored."""

    action: Literal["a", "t", "c"]
    """Accept, terms or cancel."""
    ticket: str


class RematchPress(CallbackData, prefix="rematch"):
    match: ShortId


class ClaimPress(CallbackData, prefix="claim"):
    match: ShortId


class HandPress(CallbackData, prefix="hand"):
    match: ShortId


class ShowPress(CallbackData, prefix="show"):
    """On one match's table, brings another match that is waiting behind it."""

    match: ShortId


class TablePress(CallbackData, prefix="t"):
    """Anything on a table but a move, a hint and a claim."""

    match: ShortId
    action: Literal["open", "close", "react", "truce", "agree", "decline", "resign", "notice"]
    value: Index = 0


class StylePress(CallbackData, prefix="style"):
    """A setting that is changed from the table."""

    name: Literal["by_suit", "look"]
    value: str


class AboutPress(CallbackData, prefix="about"):
    subject: Literal["key"]


class ResignPress(CallbackData, prefix="resign"):
    match: ShortId
    user: int
    sure: bool


class LeavePress(CallbackData, prefix="leave"):
    """Agrees to end a match with no result, and never to lose it."""

    match: ShortId
    user: int


class HintPress(CallbackData, prefix="hint"):
    match: ShortId
    number: int


class ReviewPress(CallbackData, prefix="review"):
    match: ShortId
    round: Index


class AnalysisPress(CallbackData, prefix="analysis"):
    """The review of a whole match."""

    match: ShortId
