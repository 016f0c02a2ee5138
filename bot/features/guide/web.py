"""The first hand and the rules, for the Mini App."""

from bot.features.guide import rules
from bot.features.guide.service import Learners
from bot.features.guide.words import first_hand, rulebook
from bot.features.match.rules.view import MatchView
from bot.features.match.service.tables import LiveTable
from bot.features.match.web.payloads.hands import spelled
from bot.features.match.web.payloads.reveal import reveal
from bot.features.match.web.payloads.table import as_json
from bot.features.people.web import Callers
from bot.locale import Locale
from bot.web.gate import Call, Json
from bot.web.site import Site


def register(site: Site, learners: Learners, callers: Callers) -> None:
    async def give_lesson(call: Call) -> Json:
        """Every step at once, so that the page needs nothing more to the end of it."""
        t, user = call.t, call.user
        learner = await callers.player(call)
        waiting = await learners.waiting(user.id, user.username, call.request.query.get("match", ""))
        steps = [rules.step(number, learner) for number in range(rules.COUNT + 1)]
        return {
            "tables": [_table(t, step, waiting) for step in steps],
            "reveal": reveal(t, steps[-1].match, steps[-1].view.public),
            "waiting": waiting and f"{'invitation' if waiting.offer else 'match'}/{waiting.id}",
        }

    async def give_rules(call: Call) -> Json:
        terms = (await callers.profile(call)).terms
        topics = map(_topic, rulebook.topics(call.t, terms))
        return {"preset": rulebook.preset(call.t, terms.rules), "topics": list(topics)}

    site.route("GET", "lesson", give_lesson)
    site.route("GET", "rules", give_rules)


def _table(t: Locale, step: rules.Step, waiting: MatchView | None) -> Json:
    lesson = {
        "words": first_hand.teaching(t, step),
        "move": step.move and str(step.move),
        "correction": first_hand.correction(t, step),
        "onward": first_hand.way_back(t, waiting) if waiting else t("Now for a real game"),
    }
    # It has no clock, and so no use for the time.
    table = as_json(t, LiveTable(step.match, {step.match.id: step.number}), now=0)
    return table | {"billing": t("Practice hand"), "lesson": lesson}


def _topic(topic: rulebook.Topic) -> Json:
    points = [{"text": point.text, "cards": spelled(point.cards)} for point in topic.points]
    return {"title": topic.title, "points": points, "is_numbered": topic.is_numbered}
