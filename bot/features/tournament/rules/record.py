"""A tournament as it is stored. It holds secrets, so handlers and screens get only its `view`."""

from dataclasses import dataclass, field, fields

from bot.features.tournament.rules.games import Game
from bot.features.tournament.rules.view import TournamentView
from bot.ids import id_from


@dataclass(frozen=True, kw_only=True)
class Tournament(TournamentView):
    rev: int = 0
    serial: int = 1
    """Its number among those of its chat or topic."""
    salt: str = field(default="", repr=False)
    """Keeps the ids of its matches from being guessed. Their decks don't depend on it."""
    former_salt: str = field(default="", repr=False)
    """The salt before the latest restore, which names the matches that it cancelled."""
    was_played: bool = False
    """Whether anyone has shown up for a match. Only edition 1 of the rules goes by it, after a rollback."""
    asked_in: int | None = None
    """The id of the organiser's message that opened it, which Telegram may deliver twice."""
    has_sequel: bool = False
    """The next sign-up of its weekly series has been seen to."""

    @property
    def view(self) -> TournamentView:
        return TournamentView(**{one.name: getattr(self, one.name) for one in fields(TournamentView)})

    def match_id(self, game: Game) -> str:
        """The id of a game's match. No pair meets twice, so the pair tells the tour too."""
        return id_from(f"{self.id} {self.salt} {game.players}")
