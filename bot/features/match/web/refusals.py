"""What the page is told when a match refuses a request."""

from bot.features.match.rules.refusals import MatchWhy
from bot.features.match.rules.turns import Unconfirmed
from bot.features.match.service.thinking import CannotThink
from bot.game import IllegalMove
from bot.game.slips import Slip
from bot.locale import Locale
from bot.refusals import Refused
from bot.web.errors import Refusal


def tell(t: Locale, error: Exception) -> Refusal | None:
    match error:
        # A stranger must not learn even that the match exists.
        case Refused(why=MatchWhy.GONE | MatchWhy.NOT_YOUR_MATCH):
            return Refusal(404, "not_found", t("You have no such match."))
        case Unconfirmed():
            questions = {
                Slip.GIVES_UP_BIG_GIN: t("You have big gin. Discard without declaring it?"),
                Slip.GIVES_UP_GIN: t("You have gin. Discard without declaring it?"),
                Slip.BREAKS_A_MELD: t("This card is in a meld. Discard it all the same?"),
            }
            return Refusal(409, "slip", questions[error.slip], {"slip": error.slip.name.lower()})
        case IllegalMove():
            return Refusal(409, "illegal_move")
        case CannotThink():
            return Refusal(503, "unavailable")
    return None
