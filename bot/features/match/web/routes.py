"""The page's requests. Each handler parses, calls a service and answers."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Annotated, Literal

from pydantic import BaseModel, Field

from bot.features.match.rules.refusals import MatchWhy
from bot.features.match.rules.table_actions import REACTIONS
from bot.features.match.rules.turns import Unconfirmed
from bot.features.match.service.lobby import Lobby
from bot.features.match.service.matches import Matches
from bot.features.match.service.tables import Tables
from bot.features.match.service.thinking import CannotThink
from bot.features.match.web.payloads import reveal
from bot.features.match.web.payloads.table import as_json
from bot.features.people.web import Callers
from bot.game import IllegalMove, Move
from bot.game.slips import Slip
from bot.locale import Locale
from bot.refusals import Refused
from bot.web import errors, limits
from bot.web.errors import Refusal
from bot.web.gate import Call, Json
from bot.web.site import Site

MATCH_PATH = "matches/{match}"
ROUND_PATH = MATCH_PATH + "/rounds/{round:[0-9]{1,6}}"


class MoveBody(BaseModel, strict=True):
    number: int = Field(ge=0)
    move: str
    sure: bool = False


class ReactionBody(BaseModel, strict=True):
    reaction: Annotated[int, Field(ge=0, lt=len(REACTIONS))]


class TruceBody(BaseModel, strict=True):
    action: Literal["propose", "agree", "decline"]


def match_and_user(call: Call) -> tuple[str, int]:
    return call.request.match_info["match"], call.user.id


def register(site: Site, matches: Matches, tables: Tables, lobby: Lobby, callers: Callers) -> None:
    async def give_table(call: Call) -> Json:
        return as_json(call.t, await tables.get(*match_and_user(call)), tables.now())

    async def give_reveal(call: Call) -> Json:
        index = int(call.request.match_info["round"])
        return reveal.reveal(call.t, *await tables.round_end(*match_and_user(call), index))

    async def move(call: Call) -> Json:
        body = call.parsed(MoveBody)
        try:
            parsed = Move.parse(body.move)
        except ValueError as error:
            raise errors.BadRequest(f"move: {error}") from None
        table, is_new = await matches.play(
            *match_and_user(call), body.number, parsed, sure=body.sure, in_app=True
        )
        assert table
        if is_new:
            site.gate.rate.give_back(call.user.id, limits.FREE_PER_MOVE)
        return as_json(call.t, table, tables.now())

    async def rematch(call: Call) -> None:
        try:
            await lobby.rematch(*match_and_user(call), await callers.player(call))
        except Refused as refusal:
            if refusal.why not in (MatchWhy.REMATCH_OFFERED, MatchWhy.REMATCH_RUNNING):
                raise

    async def act(action: Callable[[Call], Awaitable[None]], call: Call) -> Json:
        await action(call)
        return await give_table(call)

    site.route("GET", MATCH_PATH, give_table)
    site.route("GET", ROUND_PATH, give_reveal)
    site.route("POST", f"{MATCH_PATH}/moves", move)
    actions: dict[str, Callable[[Call], Awaitable[None]]] = {
        "reactions": lambda call: matches.react(*match_and_user(call), call.parsed(ReactionBody).reaction),
        "resign": lambda call: matches.resign(*match_and_user(call)),
        "leave": lambda call: matches.leave(*match_and_user(call)),
        "claim": lambda call: matches.claim_win(*match_and_user(call)),
        "truce": lambda call: matches.truce(*match_and_user(call), call.parsed(TruceBody).action),
        "rematch": rematch,
    }
    for name, action in actions.items():
        site.route("POST", f"{MATCH_PATH}/{name}", partial(act, action))


def refusal_for(t: Locale, error: Exception) -> Refusal | None:
    """What the page is told when a match refuses a request."""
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
