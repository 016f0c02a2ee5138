"""What passes between the bot and people: updates, open queries, and the log of messages."""

import itertools
from collections import deque
from collections.abc import Callable

from bot.local_telegram.accounts import Account
from bot.local_telegram.messages import Event, Message
from bot.local_telegram.mini_apps import MenuButtons, Prepared
from bot.local_telegram.monitor import LOG_LENGTH, Monitor
from bot.local_telegram.pace import Pace
from bot.local_telegram.pending import Pending
from bot.local_telegram.queries import Answer, InlineAnswer, Query
from bot.local_telegram.recent import Recent
from bot.local_telegram.updates import Updates
from bot.local_telegram.wire import Peer

OPEN_QUERIES = 10_000


class Hub(Monitor):
    """The layer of a world that chats and people share."""

    token: str
    bot: Account
    anonymous_admin: Account
    channel_bot: Account
    service_account: Account

    def __init__(
        self,
        username: str,
        privacy_mode: bool,
        history: int,
        patience: float,
        pace: Pace | None,
        clock: Callable[[], float],
    ) -> None:
        super().__init__(patience, pace, clock)
        self.username = username
        self.privacy_mode = privacy_mode
        self.history = history

        self.message_ids = itertools.count(1)  # Private chats and basic groups share one numbering.
        self.chats: dict[int, Peer] = {}

        self.presses: Recent[str, Query[Answer]] = Recent(OPEN_QUERIES)
        self.inline_queries: Recent[str, Query[InlineAnswer]] = Recent(OPEN_QUERIES)
        self.inline_cache: Recent[tuple[str, int | None], InlineAnswer] = Recent(LOG_LENGTH)
        self.inline_messages: Recent[str, Message] = Recent(OPEN_QUERIES)

        self.main_app: str | None = None  # The address of the Main Mini App, as given to BotFather.
        self.menu_buttons = MenuButtons()
        self.prepared: Recent[str, Prepared] = Recent(OPEN_QUERIES)

        self.updates = Updates(self, self._expire_query)
        self.unheard: deque[Message] = deque(maxlen=3)  # Commands that privacy mode kept from the bot.
        self.events: deque[Event] = deque(maxlen=LOG_LENGTH)

    def diagnosis(self) -> str:
        unheard = [f"The bot never got {message.text!r} in {message.chat!r}" for message in self.unheard]
        reasons = [f"Unconfirmed updates: {self.updates.pending}", super().diagnosis(), *unheard]
        return "\n".join(filter(None, reasons))

    def _expire_query(self, pending: Pending) -> None:
        """Stop the wait of a person whose press or inline query has left the queue unconfirmed."""
        if query := self.presses.pop(pending.query_id, None) or self.inline_queries.pop(
            pending.query_id, None
        ):
            query.expire()
