"""The part of a stored match that only the players' chats need. `chat_rules` keeps it up to date."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field


@dataclass(frozen=True, kw_only=True)
class ChatFields:
    """Each goes by seat. They are in the record so that a move and its sound are one commit."""

    calls: tuple[int, int] = (0, 0)
    """Goes up when a seat is needed, and its phone should sound."""
    resends: Annotated[tuple[int, int], Field(alias="rings")] = (0, 0)
    """Goes up when a seat's table should come as a new message."""
    menus: tuple[bool, bool] = (False, False)
    """Whose table has its menu open."""
    menu_at: tuple[float, float] = (0, 0)
    """When each was last opened or closed."""
    in_chat: tuple[float, float] = (0, 0)
    """When each seat last used its table in the chat. 0 if it has moved in the Mini App since."""
