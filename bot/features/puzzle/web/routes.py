"""The Mini App's routes for puzzles."""

from pydantic import BaseModel, Field

from bot.ai.puzzles import Theme
from bot.features.coach.rules import Spot
from bot.features.people.web import Callers
from bot.features.puzzle.rules.views import PuzzleWhy
from bot.features.puzzle.service.puzzles import Puzzles
from bot.features.puzzle.web import payloads
from bot.game import Move
from bot.locale import Locale
from bot.refusals import Refused
from bot.web.errors import BadRequest, Refusal
from bot.web.gate import Call, Json
from bot.web.site import Site

_PUZZLE_PATH = "puzzles/{puzzle}"


class MistakeBody(BaseModel, strict=True):
    match: str = Field(pattern=r"^[ -~]{1,64}$")
    round: int = Field(ge=0)
    place: int = Field(ge=0)
    """Its step in the round's review."""


class OpeningBody(BaseModel, strict=True):
    theme: Theme | None = None
    mistake: MistakeBody | None = None
    after: str | None = None
    """The puzzle to go on from, which need not be kept any more."""


class AnswerBody(BaseModel, strict=True):
    move: str


def register(site: Site, puzzles: Puzzles, callers: Callers) -> None:
    async def give_progress(call: Call) -> Json:
        return payloads.progress(call.t, await puzzles.progress(call.user.id))

    async def open_one(call: Call) -> Json:
        body, player = call.parsed(OpeningBody), await callers.player(call)
        if body.mistake:
            return payloads.puzzle(call.t, await puzzles.from_mistake(player, Spot(**dict(body.mistake))))
        if body.after:
            return payloads.puzzle(call.t, await puzzles.onward(player, body.after))
        return payloads.puzzle(call.t, await puzzles.open(player, body.theme))

    async def give_puzzle(call: Call) -> Json:
        return payloads.puzzle(call.t, await puzzles.get(await callers.player(call), _id(call)))

    async def answer(call: Call) -> Json:
        try:
            move = Move.parse(call.parsed(AnswerBody).move)
        except ValueError as error:
            raise BadRequest(f"move: {error}") from None
        sitting = await puzzles.answer(await callers.player(call), _id(call), move)
        return payloads.puzzle(call.t, sitting, move)

    site.gate.errors.own.append(_refusal_for)
    site.route("GET", "puzzles", give_progress)
    site.route("POST", "puzzles", open_one)
    site.route("GET", _PUZZLE_PATH, give_puzzle)
    site.route("POST", f"{_PUZZLE_PATH}/answer", answer)


def _id(call: Call) -> str:
    return call.request.match_info["puzzle"]


def _refusal_for(t: Locale, error: Exception) -> Refusal | None:
    if isinstance(error, Refused) and error.why is PuzzleWhy.GONE:
        return Refusal(404, "not_found", t("This puzzle is closed."))
    return None
