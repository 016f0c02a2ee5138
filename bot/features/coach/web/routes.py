"""The Mini App's routes for a hint, a round's review and a match's summing-up."""

from bot.features.coach.service.coaching import Coach
from bot.features.coach.web import payloads
from bot.features.match.web.routes import MATCH_PATH, ROUND_PATH, match_id
from bot.web import errors
from bot.web.gate import Call, Json
from bot.web.site import Site


class CoachRoutes:
    def __init__(self, site: Site, coach: Coach) -> None:
        self._coach = coach
        site.route("GET", f"{MATCH_PATH}/hint", self.hint)
        site.route("GET", f"{ROUND_PATH}/review", self.review)
        site.route("GET", f"{MATCH_PATH}/analysis", self.analysis)

    async def hint(self, call: Call) -> Json:
        try:
            number = int(call.request.query["number"])
        except (KeyError, ValueError):
            raise errors.BadRequest("number: should be the table's") from None
        match, hand = await self._coach.ask_for_hint(match_id(call), call.user.id, number)
        return payloads.hint(call.t, hand, await self._coach.hint(match, hand))

    async def review(self, call: Call) -> Json:
        past = await self._coach.past_round(
            match_id(call), call.user.id, int(call.request.match_info["round"])
        )
        return payloads.review(call.t, past, await self._coach.review(past))

    async def analysis(self, call: Call) -> Json:
        match = await self._coach.finished_match(match_id(call), call.user.id)
        return payloads.summing_up(call.t, match, await self._coach.sum_up(match, call.user.id))
