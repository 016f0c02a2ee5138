"""The one way in which a stored tournament changes. It is for services and jobs, and checks no rights."""

from collections.abc import Callable
from dataclasses import replace

from bot.features.tournament.rules.record import Tournament
from bot.features.tournament.rules.view import Stage, TournamentWhy
from bot.features.tournament.store import TournamentRecords
from bot.refusals import Refused
from bot.storage.queue import NOW, JobKind
from bot.storage.store import Store

MERGE_SECONDS = 5
"""Joins and results are shown at most so often, which leaves part of a group's 20 calls a minute free."""


class TournamentChanges:
    def __init__(self, store: Store, *, is_paced: bool) -> None:
        """`is_paced`: whether Telegram's flood limits apply."""
        self._is_paced = is_paced
        self._clock = store.clock
        self._records = store.of(TournamentRecords)

    async def create(self, draft: Tournament) -> Tournament | None:
        """Store a new tournament. None if its id has just been taken."""
        return await self._records.commit(draft, self._work_after(None, draft))

    async def change(self, tournament_id: str, decide: Callable[[Tournament], Tournament]) -> Tournament:
        """Load, decide and commit, with the jobs that the change needs. Refuses if the record is gone."""

        def dated(before: Tournament) -> Tournament:
            after = decide(before)
            has_ended = before.is_live and not after.is_live
            return replace(after, ended_at=self._clock.wall()) if has_ended else after

        tournament = await self._records.change(tournament_id, dated, self._work_after)
        if tournament is None:
            raise Refused(TournamentWhy.TOURNAMENT_OVER)
        return tournament

    def _work_after(self, before: Tournament | None, after: Tournament) -> dict[JobKind, float]:
        if before and before.has_sequel != after.has_sequel:
            return {}
        has_news = after.stage is not Stage.SIGN_UP or after.removed or after.notices or after.is_overdue
        news = {JobKind.REPORT: NOW} if has_news else {}
        if before is None or before.stage is not after.stage:
            return dict.fromkeys((JobKind.PUBLIC, JobKind.CLOCK, JobKind.LEDGER), NOW) | news
        if len(before.tours) != len(after.tours):
            return dict.fromkeys((JobKind.PUBLIC, JobKind.CLOCK), NOW) | news
        # Someone who has just joined is about to open the private chat, and one edit can show both.
        has_joined = len(after.entrants) > len(before.entrants)
        is_moved = (before.start, before.posted_at) != (after.start, after.posted_at)
        is_menu = is_moved or (before.page, before.system, before.terms) != (
            after.page,
            after.system,
            after.terms,
        )
        can_wait = has_joined or (self._is_paced and not is_menu)
        beat = (self._clock.wall() // MERGE_SECONDS + 1) * MERGE_SECONDS
        work = {JobKind.PUBLIC: beat if can_wait else NOW} | news
        if is_moved or after.moved_at or after.needs_pairing or before.withdrawn != after.withdrawn:
            work[JobKind.CLOCK] = NOW
        return work
