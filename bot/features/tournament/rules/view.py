"""What anyone may see of a tournament. Its record stores these fields, so their names never change."""

from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from functools import cached_property

from bot.durations import DAY, MINUTE
from bot.features.people.rules.players import Group, Player
from bot.features.terms.rules import Terms
from bot.features.tournament.rules.games import ALL_PLAY_ALL, FEWEST_PLAYERS, Game, System, tour_count
from bot.features.tournament.rules.ranking import Row, first_edition_ranking, ranking
from bot.features.tournament.rules.start import MOST_UNFILLED, Start

EDITION = 2
"""The current edition of the rules for places and titles."""


class TournamentWhy(Enum):
    NO_SUCH_TOURNAMENT = auto()
    TOURNAMENT_OVER = auto()
    TOURNAMENT_STARTED = auto()
    TOO_LATE_TO_JOIN = auto()
    TOURNAMENT_FULL = auto()
    TOURNAMENT_NEEDS_A_CLOCK = auto()
    TOO_FEW_PLAYERS = auto()
    NOT_IN_TOURNAMENT = auto()
    REMOVED_FROM_TOURNAMENT = auto()
    NEW_TOUR = auto()
    LAST_TOUR = auto()
    NOT_THE_ORGANISER = auto()
    START_IS_PAST = auto()
    START_TOO_FAR = auto()
    TOO_MANY_SCHEDULED = auto()
    START_IS_TAKEN = auto()
    ONE_AT_A_TIME = auto()
    START_WAS_MOVED = auto()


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
    exits: int = 0
    """How many times they were withdrawn, so that each time can be told."""
    is_banned: bool = False
    """It was the bot's operator who removed them, and not the organiser."""
    joined_tour: int = 0
    """During which tour a latecomer came in, from 1."""
    rating: int | None = None
    """The chat's rating that they were seeded by, if they had one."""
    addressee: int = 0
    """Their number among those who are owed the sign-up's latest notice, from 1. 0 if they joined later."""


@dataclass(frozen=True, slots=True)
class Champion:
    player: Player
    """With no id or name, if they have asked to be forgotten."""
    ended_at: float
    system: System
    players: int


@dataclass(frozen=True, kw_only=True)
class TournamentView:
    id: str
    venue: Group
    organiser: Player
    system: System
    terms: Terms
    stage: Stage = Stage.SIGN_UP
    since: float = 0
    """When the sign-up was opened or last joined, in game time."""
    start: Start | None = None
    """When it starts by itself. Without this, it waits for its organiser."""
    is_overdue: bool = False
    """The bot was down at its start, so it waits for its organiser after all."""
    is_unfilled: bool = False
    """It was cancelled at its start, for too few players."""
    unfilled_before: int = 0
    """How many of its weekly series had too few players, in a row, just before it."""
    is_last: bool = False
    """It was cancelled together with its weekly series."""
    follows: str = ""
    """The id of the one before it in a weekly series."""
    notices: int = 0
    """How many times those who had joined were to be told of its start: of a move, or by the call."""
    is_called: bool = False
    moved_at: float = 0
    """When its start was changed, in Unix time. 0 once that has its notice."""
    posted_at: float = 0
    """When its sign-up was last put at the bottom of the chat, or while it is hidden, will be. Unix time."""
    is_hidden: bool = False
    page: str = ""
    """The open page of the terms menu."""
    entrants: tuple[Entrant, ...] = ()
    """In the order of joining, and from the start by seed. Latecomers come last."""
    arriving: tuple[Player, ...] = ()
    """Latecomers who have yet to open the private chat. A seed is for good, so they get none until then."""
    removed: tuple[int | None, ...] = ()
    """The ids of those who were removed from the sign-up. None for someone who asked to be forgotten."""
    tours: tuple[tuple[Game, ...], ...] = ()
    held_until: float = 0
    """Until when the next tour waits for no-shows to come back, in game time. 0 once it doesn't."""
    edition: int = 1
    """The rules that it finished under. A podium that was announced stays, and so does its table."""
    podium: tuple[int, ...] = ()
    """Up to three seeds, the champion first. Empty if there is no champion."""
    ended_at: float = 0
    """Unix time."""

    @property
    def is_live(self) -> bool:
        return self.stage in (Stage.SIGN_UP, Stage.PLAYING)

    @property
    def is_scheduled(self) -> bool:
        """Whether it is a sign-up with a time. Such a one doesn't keep its chat from playing another."""
        return self.stage is Stage.SIGN_UP and self.start is not None

    @property
    def missed_start(self) -> Start | None:
        """The start that its organiser is being asked about."""
        return self.start if self.is_overdue and self.stage is Stage.SIGN_UP else None

    @property
    def reaches_organiser(self) -> bool:
        """Whether the bot knows that it can write to the organiser."""
        return any(one.is_ready and one.player.id == self.organiser.id for one in self.entrants)

    @property
    def is_weekly(self) -> bool:
        return self.start is not None and self.start.is_weekly

    @property
    def has_petered_out(self) -> bool:
        """Whether its weekly series stops here, for too few players."""
        return self.is_weekly and self.is_unfilled and self.unfilled_before + 1 >= MOST_UNFILLED

    @property
    def repeats(self) -> bool:
        """Whether another sign-up follows it, for the next week."""
        return self.is_weekly and not self.is_last and not self.has_petered_out

    @property
    def players(self) -> list[Player]:
        return [entrant.player for entrant in self.entrants]

    @property
    def user_ids(self) -> set[int]:
        """The ids of the organiser, the players, and those who are arriving."""
        return {one.id for one in (self.organiser, *self.players, *self.arriving) if one.id is not None}

    @property
    def ready_count(self) -> int:
        return sum(entrant.is_ready for entrant in self.entrants)

    @property
    def withdrawn(self) -> set[int]:
        return {seed for seed, entrant in enumerate(self.entrants) if entrant.exit}

    @property
    def starters(self) -> int:
        """How many it began with, which fixes its system and its length."""
        return sum(not entrant.joined_tour for entrant in self.entrants)

    @property
    def tour_count(self) -> int:
        return tour_count(self.system, self.starters)

    @property
    def takes_latecomers(self) -> bool:
        """A Swiss does, until half its tours are played."""
        is_swiss = self.system is System.LEAGUE and self.starters > ALL_PLAY_ALL
        played = len(self.tours) - bool(self.open_games)
        return self.stage is Stage.PLAYING and is_swiss and 2 * played < self.tour_count

    @property
    def open_games(self) -> list[Game]:
        return [game for tour in self.tours[-1:] for game in tour if not game.is_over]

    @property
    def needs_pairing(self) -> bool:
        return self.stage is Stage.PLAYING and not self.open_games and not self.held_until

    @property
    def target(self) -> int | None:
        return self.terms.rules.target

    @property
    def is_first_edition(self) -> bool:
        """Whether it finished under edition 1. One that is still running goes by today's rules."""
        return self.stage is Stage.FINISHED and self.edition == 1

    @cached_property
    def table(self) -> list[Row]:
        if self.is_first_edition and self.system is System.LEAGUE:
            return first_edition_ranking(len(self.entrants), self.tours, self.withdrawn)
        rows = ranking(self.system, len(self.entrants), self.tours, self.withdrawn, self.target)
        if self.stage is not Stage.FINISHED:
            return rows
        # Byes and forfeits alone earn a latecomer no place.
        idle = set(range(self.starters, len(self.entrants))) - self.contenders
        return sorted(rows, key=lambda row: row.player in idle)

    @property
    def counts_forfeits(self) -> bool:
        """Whether its table has a win by forfeit that counts as the target to nil."""
        decided = (game for tour in self.tours for game in tour if game.winner is not None)
        return not self.is_first_edition and any(game.is_forfeit(self.target) for game in decided)

    @property
    def contenders(self) -> set[int | None]:
        """The seeds who have played a round out."""
        return {seed for tour in self.tours for game in tour if game.had_a_round for seed in game.players}

    @property
    def champion(self) -> Champion | None:
        """The winner, if the win is a title. Anyone could open a tournament and remove the rest."""
        if not self.podium or (len(self.contenders) < FEWEST_PLAYERS and not self.is_first_edition):
            return None
        return Champion(self.players[self.podium[0]], self.ended_at, self.system, len(self.entrants))

    def seed_of(self, user_id: int) -> int | None:
        return next((seed for seed, player in enumerate(self.players) if player.id == user_id), None)

    def is_arriving(self, user_id: int) -> bool:
        return any(one.id == user_id for one in self.arriving)

    def is_late(self, seed: int) -> bool:
        """Whether a player is a latecomer who waits for their first tour."""
        has_come = self.entrants[seed].joined_tour == self.tour_number and self.last_game(seed) is None
        return has_come and self.is_in(seed)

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

    @property
    def return_seconds(self) -> float:
        """How long the next tour waits for a no-show: a minute to an hour, and never longer than a turn."""
        clock = self.terms.clock or DAY
        return min(max(clock / 24, MINUTE), clock)

    def last_game(self, seed: int) -> Game | None:
        """A player's game in the latest tour."""
        return next((game for tour in self.tours[-1:] for game in tour if seed in game.players), None)

    def can_return(self, seed: int | None) -> bool:
        """Whether a player is a no-show who may come back for the next tour of a league."""
        has_next = self.is_live and self.system is System.LEAGUE and len(self.tours) < self.tour_count
        return has_next and seed is not None and self.entrants[seed].exit is Exit.ABSENT

    def can_withdraw(self, seed: int | None) -> bool:
        """Whether a player has anything left to be withdrawn from."""
        return self.is_in(seed) or self.can_return(seed)

    @property
    def tour_number(self) -> int:
        """The tour that is on, or the first if it is about to be paired. 0 in the sign-up."""
        return 0 if self.stage is Stage.SIGN_UP else max(len(self.tours), 1)
