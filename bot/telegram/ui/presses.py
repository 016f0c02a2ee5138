"""What each button sends. Buttons stay in people's chats, so prefixes and fields never change."""

from typing import Annotated, Literal

from aiogram.filters.callback_data import CallbackData
from pydantic import Field

MatchId = Annotated[str, Field(pattern="^[a-z2-7]{16}$")]
Index = Annotated[int, Field(ge=0, lt=1_000_000)]


class MovePress(CallbackData, prefix="m"):
    match: MatchId
    number: int
    sure: bool = False
    move: str = ""
    """Last, so that a hand's buttons can share one packed stem."""


class PlayPress(CallbackData, prefix="play"):
    """The same as a bare /play."""


class AcceptPress(CallbackData, prefix="accept"):
    match: MatchId
    edition: int


class JoinPress(CallbackData, prefix="join"):
    """Accepts on the copy of a challenge that an invitation link brings up."""

    match: MatchId
    edition: int


class CancelPress(CallbackData, prefix="cancel"):
    match: MatchId


class CancelAllPress(CallbackData, prefix="cancelall"):
    user: int


class ComputerPress(CallbackData, prefix="computer"):
    match: MatchId
    level: Literal["easy", "normal", "strong"]


class CallPress(CallbackData, prefix="call"):
    """Challenges the opponent of a past match, on the terms of an invitation."""

    match: MatchId
    past: MatchId


class MutePress(CallbackData, prefix="mute"):
    """Stops private calls."""


class TicketPress(CallbackData, prefix="i"):
    """A button of an inline challenge that no one has pressed yet, and that is therefore not stored."""

    action: Literal["a", "t", "c"]
    """Accept, terms or cancel."""
    ticket: str


class TermsPress(CallbackData, prefix="terms"):
    subject: MatchId | Literal["defaults"]
    page: Annotated[str, Field(pattern="^[a-z_]*$")]
    """The page to show next. Empty: close the menu."""
    rule: str = ""
    value: str = ""


TournamentAction = Literal[
    "join", "leave", "left", "back", "start", "table", "page",
    "manage", "names", "remove", "removed", "cancel", "cancelled", "keep",
]  # fmt: skip
"""One in the past tense is the confirmation of the one before it."""


class TournamentPress(CallbackData, prefix="cup"):
    tournament: MatchId
    action: TournamentAction
    value: Annotated[int, Field(ge=0)] = 0
    """A page, or a person's id."""


class TournamentYesPress(TournamentPress, prefix="cupyes"):
    """A confirmation, which holds only for the tour in which it was asked for."""

    tour: Index
    """0 for the sign-up."""


class TournamentTermsPress(TermsPress, prefix="cupterms"):
    """Its subject is a tournament."""


class TournamentsPress(CallbackData, prefix="cups"):
    """A page of finished tournaments."""

    page: Index


class RematchPress(CallbackData, prefix="rematch"):
    match: MatchId


class ClaimPress(CallbackData, prefix="claim"):
    match: MatchId


class HandPress(CallbackData, prefix="hand"):
    match: MatchId


class ShowPress(CallbackData, prefix="show"):
    """On one match's table, brings another match that is waiting behind it."""

    match: MatchId


class TablePress(CallbackData, prefix="t"):
    """Anything on a table but a move, a hint and a claim."""

    match: MatchId
    action: Literal["open", "close", "react", "truce", "agree", "decline", "resign", "notice"]
    value: Index = 0


class StylePress(CallbackData, prefix="style"):
    """A setting that is changed from the table."""

    name: Literal["by_suit", "look"]
    value: str


class AboutPress(CallbackData, prefix="about"):
    subject: Literal["key"]


class ResignPress(CallbackData, prefix="resign"):
    match: MatchId
    user: int
    sure: bool


class LeavePress(CallbackData, prefix="leave"):
    """Agrees to end a match with no result, and never to lose it."""

    match: MatchId
    user: int


class ForgetPress(CallbackData, prefix="forget"):
    user: int


class DismissPress(CallbackData, prefix="no"):
    user: int


class GuidePress(CallbackData, prefix="guide"):
    page: Literal["rules", "variants", "help"]


class SettingPress(CallbackData, prefix="set"):
    name: Literal["language", "by_suit", "look", "muted", "results_only"]
    value: str


class HistoryPress(CallbackData, prefix="history"):
    page: Index


class SheetPress(CallbackData, prefix="sheet"):
    match: MatchId


class DailyPress(CallbackData, prefix="daily"):
    action: Literal["show", "play", "key", "post", "stop"]
    day: Index = 0


class BroadcastPress(CallbackData, prefix="broadcast"):
    broadcast: MatchId
    action: Literal["send", "drop", "show", "stop"]


class HintPress(CallbackData, prefix="hint"):
    match: MatchId
    number: int


class ReviewPress(CallbackData, prefix="review"):
    match: MatchId
    round: Index


class AnalysisPress(CallbackData, prefix="analysis"):
    """The review of a whole match."""

    match: MatchId


class ReplayPress(CallbackData, prefix="replay"):
    match: MatchId
    round: Index
    turn: Index
    anew: bool = False
    """Whether to send a new message, and leave the pressed one as it is."""


class LearnPress(CallbackData, prefix="learn"):
    lesson: Index = 0
    answer: str = ""
    """Empty: start the tutorial."""
