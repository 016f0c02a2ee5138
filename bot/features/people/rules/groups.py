"""A group chat that the bot is in."""

from dataclasses import dataclass

from bot.features.people.rules.players import Profile


@dataclass(frozen=True, slots=True)
class Club:
    id: int
    """The chat's first id, under which everything about it is stored."""
    chat: int
    """The chat's id today."""
    profile: Profile
    is_banned: bool = False


@dataclass(frozen=True, slots=True)
class Group:
    club: int
    """The chat's first id, which outlives its becoming a supergroup."""
    topic: int | None = None
    title: str = ""
    reply_to: int | None = None
    """The message to reply to, so as to stay among the comments under a channel's post."""
