"""The Mini App's page of a player's own results, and their whole history."""

from collections.abc import Sequence
from datetime import datetime

from babel.dates import format_date

from bot.ai.accuracy import USUAL_ACCURACY
from bot.features.coach.rules import Form, mean_accuracy
from bot.features.coach.words.analysis import BLOCK, commonest_kind, commonest_mistake
from bot.features.match.web.payloads import lists
from bot.features.match.words import phrases
from bot.features.ratings import words
from bot.features.ratings.rules import Standing
from bot.features.ratings.service.statistics import Statistics
from bot.locale import Locale
from bot.web.gate import Call, Json
from bot.web.site import Site

PAGE = 20


def register(site: Site, statistics: Statistics) -> None:
    async def give_results(call: Call) -> Json:
        t = call.t
        people, computer, levels, forms = await statistics.personal(call.user.id)
        by_level = [
            {"name": name, "wins": t("{wins} of {matches}", wins=wins, matches=matches)}
            for name, wins, matches in words.by_level(t, computer, levels)
        ]
        return {
            "people": _totals(t, people),
            "computer": _totals(t, computer) | {"levels": by_level},
            "form": _form(t, forms) if forms else None,
        }

    async def give_history(call: Call) -> Json:
        t = call.t
        matches, cursor = await statistics.history(call.user.id, PAGE, call.request.query.get("before"))
        return {
            "matches": [
                lists.finished_match(t, match) | {"month": _date(t, match.ended_at, "LLLL y").capitalize()}
                for match in matches
            ],
            "next": cursor,
        }

    site.route("GET", "me", give_results)
    site.route("GET", "history", give_history)


def _totals(t: Locale, row: Standing) -> Json:
    figures = "matches", "wins", "rounds", "rounds_won", "gins", "undercuts"
    return {name: getattr(row, name) for name in figures} | {"streak": words.streak(t, row)}


def _form(t: Locale, forms: Sequence[Form]) -> Json:
    """A point's `trend` is the accuracy over the block of matches that ends with it."""
    points = [
        {
            "day": _date(t, one.ended_at, "d MMM"),
            "accuracy": one.accuracy,
            "trend": round(mean_accuracy(forms[max(end - BLOCK, 0) : end]), 1),
        }
        for end, one in enumerate(forms, 1)
    ]
    return {
        "points": points,
        "accuracy": round(mean_accuracy(forms[-BLOCK:])),
        "matches": len(forms[-BLOCK:]),
        "levels": [
            {"name": phrases.level(t, one), "accuracy": usual} for one, usual in USUAL_ACCURACY.items()
        ],
        "mistake": commonest_mistake(t, forms[-BLOCK:]),
        "mistake_kind": commonest_kind(forms[-BLOCK:]),
    }


def _date(t: Locale, moment: float, pattern: str) -> str:
    return format_date(datetime.fromtimestamp(moment, t.zone), pattern, t.language)
