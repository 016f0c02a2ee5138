"""A match: rounds dealt from one seed until someone reaches the target."""

from dataclasses import dataclass

from bot.game.moves import Move
from bot.game.result import Outcome
from bot.game.round import Round
from bot.game.rules import Rules
from bot.game.seed import Seed
from bot.game.sheet import Sheet


@dataclass(frozen=True, slots=True)
class Match:
    seed: Seed
    sheet: Sheet
    round: Round
    """The round in play, or the last one once the match is won."""

    @classmethod
    def start(cls, seed: Seed, rules: Rules) -> "Match":
        return cls.resume(seed, Sheet(rules))

    @classmethod
    def resume(cls, seed: Seed, sheet: Sheet) -> "Match":
        """Deal the round that follows those on the sheet."""
        # The deal alternates, except after a void round. With so many rounds to play, none is dealt again.
        counted = sum(bool(sheet.rounds) or line.outcome is not Outcome.VOID for line in sheet.lines)
        dealer = (seed.first_dealer() + counted) % 2
        return cls(seed, sheet, Round.deal(seed.deck(len(sheet.lines) + 1), sheet.rules, dealer))

    def play(self, move: Move) -> "Match":
        """The match after a move. One that ends a round also deals the next, unless it wins the match."""
        round_ = self.round.play(move)
        if round_.result is None:
            return Match(self.seed, self.sheet, round_)
        sheet = self.sheet.add(round_.result)
        return Match(self.seed, sheet, round_) if sheet.is_over else Match.resume(self.seed, sheet)
