"""A tournament as it is stored, from the sign-up to the podium. Field names are part of the format."""

import hashlib
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property

from bot.club.games import Game, System, tour_count
from bot.club.ranking import Row, ranking
from bot.match.outline import Group
from bot.match.players import Player
from bot.match.terms import Terms


class Stage(StrEnum):
    SIGN_UP = "sign-up"
    PLAYING = "playing"
    FINISHED = "finished"
    CANCELLED = "cancelled"
    EXPIRED = "expired"


class Exit(StrEnum):
    """Why a player is withdrawn."""

    LEFT = "left"
    REMOVED = "removed"
    ABSENT = "absent"


@dataclass(frozen=True, slots=True)
class Entrant:
    player: Player
    is_ready: bool = False
    """They have opened the private chat since they joined, and haven't blocked the bot."""
    exit: Exit | None = None
    exit_tour: int = 0
    """During which tour they were withdrawn, from 1."""


@dataclass(frozen=True, slots=True)
class Champion:
    player: Player
    """With no id or name, if they have asked to be forgotten."""
    ended_at: float
    system: System
    players: int


@dataclass(frozen=True, kw_only=True)
class Tournament:
    id: str
    rev: int = 0
    serial: int = 1
    """Its number among those of its chat or topic."""
    venue: Group
    organiser: Player
    system: System
    terms: Terms
    salt: str = field(default="", repr=False)
    """Keeps the ids of its matches from being guessed. Their decks don't depend on it."""
    stage: Stage = Stage.SIGN_UP
    since: float = 0
    """When the sign-up was opened or last joined, in game time."""
    page: str = ""
    """The open page of the terms menu."""
    entrants: tuple[Entrant, ...] = ()
    """In the order of joining, and from the start by seed."""
    tours: tuple[tuple[Game, ...], ...] = ()
    was_played: bool = False
    """Whether anyone has shown up for a match."""
    podium: tuple[int, ...] = ()
    """Up to three seeds, the champion first. Empty if there is no champion."""
    ended_at: float = 0
    """Unix time."""

    @property
    def is_live(self) -> bool:
        return self.stage in (Stage.SIGN_UP, Stage.PLAYING)

    @property
    def players(self) -> list[Player]:
        return [entrant.player for entrant in self.entrants]

    @property
    def user_ids(self) -> set[int]:
        """Everyone whom it names."""
        return {player.id for player in (self.organiser, *self.players) if player.id is not None}

    @property
    def withdrawn(self) -> set[int]:
        return {seed for seed, entrant in enumerate(self.entrants) if entrant.exit}

    @property
    def tour_count(self) -> int:
        return tour_count(self.system, len(self.entrants))

    @property
    def open_games(self) -> list[Game]:
        return [game for tour in self.tours[-1:] for game in tour if not game.is_over]

    @property
    def needs_pairing(self) -> bool:
        return self.stage is Stage.PLAYING and not self.open_games

    @cached_property
    def table(self) -> list[Row]:
        return ranking(self.system, len(self.entrants), self.tours, self.withdrawn)

    @property
    def champion(self) -> Champion | None:
        if not self.podium:
            return None
        return Champion(self.players[self.podium[0]], self.ended_at, self.system, len(self.entrants))

    def seed_of(self, user_id: int) -> int | None:
        return next((seed for seed, player in enumerate(self.players) if player.id == user_id), None)

    def is_in(self, seed: int | None) -> bool:
        """Whether a player may have a match ahead."""
        if seed is None or not self.is_live or self.entrants[seed].exit:
            return False
        lost = (
            seed in game.players and game.is_over and game.winner != seed
            for tour in self.tours
            for game in tour
        )
        return self.system is System.LEAGUE or not any(lost)

    def match_digest(self, game: Game) -> bytes:
        """What a game's match is named by. No pair meets twice, so the pair tells the tour too."""
        return hashlib.sha256(f"{self.id} {self.salt} {game.players}".encode()).digest()
