"""The Mini App's routes for a hint, a round's review and a match's summing-up."""

from bot.features.coach.service import coaching
from bot.features.coach.service.analyses import Analyses
from bot.features.coach.service.reviews import Reviews
from bot.features.coach.web import payloads as review
from bot.features.match.service.computer import Computer
from bot.features.match.service.match_records import MatchRecords
from bot.features.match.service.matches import Matches
from bot.features.match.web.routes import MATCH_PATH, ROUND_PATH, match_id
from bot.registry import Registry
from bot.web import errors
from bot.web.gate import Call, Json
from bot.web.site import Site


class CoachRoutes:
    def __init__(self, bot: Registry, site: Site) -> None:
        self._match_records = bot.get(MatchRecords)
        self._matches = bot.get(Matches)
        self._computer = bot.get(Computer)
        self._reviews = bot.get(Reviews)
        self._analyses = bot.get(Analyses)
        site.route("GET", f"{MATCH_PATH}/hint", self.hint)
        site.route("GET", f"{ROUND_PATH}/review", self.review)
        site.route("GET", f"{MATCH_PATH}/analysis", self.analysis)

    async def hint(self, call: Call) -> Json:
        try:
            number = int(call.request.query["number"])
        except (KeyError, ValueError):
            raise errors.BadRequest("number: should be the table's") from None
        match, view = await coaching.table_for_hint(self._match_records, match_id(call), call.user.id, number)
        return review.hint(call.t, view, await coaching.hint(self._computer, match, view))

    async def review(self, call: Call) -> Json:
        index = int(call.request.match_info["round"])
        past = await coaching.load_past_round(self._match_records, match_id(call), call.user.id, index)
        return review.review(call.t, past, await coaching.mistakes(self._reviews, past))

    async def analysis(self, call: Call) -> Json:
        analysis = await self._analyses.of(match_id(call), call.user.id)
        match = await self._matches.view(match_id(call), call.user.id)
        return review.summing_up(call.t, match, analysis)
