"""What a player does at the table besides moving."""

from bot.features.match.rules import chat_rules, table_actions
from bot.features.match.service.match_records import MatchRecords
from bot.storage.clock import Clock


class TableActions:
    def __init__(self, matches: MatchRecords, clock: Clock) -> None:
        self._change = matches.change
        self._clock = clock

    async def show_menu(self, match_id: str, user_id: int, is_open: bool) -> None:
        await self._change(
            match_id, lambda record: chat_rules.show_menu(record, user_id, is_open, self._clock.now())
        )

    async def react(self, match_id: str, user_id: int, reaction: int) -> None:
        await self._change(
            match_id, lambda record: table_actions.react(record, user_id, reaction, self._clock.now())
        )

    async def propose_truce(self, match_id: str, user_id: int) -> None:
        await self._change(match_id, lambda record: table_actions.propose_truce(record, user_id))

    async def answer_truce(self, match_id: str, user_id: int, *, agrees: bool) -> None:
        await self._change(
            match_id, lambda record: table_actions.answer_truce(record, user_id, agrees=agrees)
        )
