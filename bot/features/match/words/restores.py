"""What a restore from a backup means for a match, in words."""

from bot.features.match.rules.outline import Ending, Outline
from bot.locale import Locale


def caveat(t: Locale, match: Outline) -> str | None:
    """The line that marks a match whose cards may be known."""
    origin = match.origin
    if not origin.restored:
        return None
    if origin.has_scorecard:
        return t("♻️ Not on the tables: the bot was restored from a backup")
    if origin.contest and match.ending is Ending.CANCELLED:
        return t("♻️ The bot was restored from a backup, so this match is played anew")
    return t("♻️ Unrated: the bot was restored from a backup")
