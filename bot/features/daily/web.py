"""The Mini App's routes for the daily deal."""

import asyncio
from datetime import date
from html import escape

from babel.dates import format_date
from pydantic import BaseModel, Field

from bot.features.daily import words
from bot.features.daily.rules import daily as rules
from bot.features.daily.rules.daily import ChatTable, DailyWhy, PastDay, PlayerStatus
from bot.features.daily.service.daily import Daily
from bot.features.daily.service.overview import Overview
from bot.features.daily.service.reminders import Reminders
from bot.features.match.rules import view
from bot.features.match.rules.view import MatchView
from bot.features.match.words import contests, scorecard
from bot.features.people.rules import names
from bot.features.people.web import Callers
from bot.locale import Locale
from bot.phrases import signed
from bot.refusals import Refused
from bot.telegram import sharing
from bot.telegram.api import Api
from bot.telegram.screen import Screen, link, share_link
from bot.web.gate import Call, Json
from bot.web.site import Site


class ReminderBody(BaseModel, strict=True):
    on: bool


class TicketBody(BaseModel, strict=True):
    ticket: str = Field(max_length=64)


def register(
    site: Site, api: Api, callers: Callers, daily: Daily, overview: Overview, reminders: Reminders
) -> None:
    async def give_page(call: Call) -> Json:
        t, user_id = call.t, call.user.id
        own, week, tables = await asyncio.gather(
            daily.status(user_id), overview.week(user_id), overview.tables(user_id)
        )
        return _today(t, own) | {
            "now": daily.now(),
            "week": [_past_day(t, day) for day in week],
            "tables": [_table(t, table, user_id) for table in tables],
        }

    async def begin(call: Call) -> Json:
        return {"id": await daily.attempt_today(await callers.player(call))}

    async def join(call: Call) -> Json:
        await callers.keep_pace(call)
        await overview.join(await callers.player(call), call.parsed(TicketBody).ticket)
        return {}

    async def switch_reminder(call: Call) -> Json:
        is_on = call.parsed(ReminderBody).on
        await reminders.switch(call.user.id, is_on=is_on)
        return {"on": is_on}

    async def share(call: Call) -> Json:
        t, attempt = call.t, (await daily.status(call.user.id)).attempt
        if not (text := attempt and words.shared(t, attempt)):
            raise Refused(DailyWhy.NO_RESULT)
        await callers.keep_pace(call)
        way_in = t.way_in(words.LINK)
        message = Screen(escape(text, quote=False), [[link(t("▶️ Play"), way_in)]])
        prepared = await sharing.prepare(api, call.user.id, t("The daily deal"), message)
        return {"prepared": prepared, "link": share_link(way_in, text)}

    site.route("GET", "daily", give_page)
    site.route("POST", "daily", begin)
    site.route("POST", "daily/tables", join)
    site.route("POST", "daily/reminder", switch_reminder)
    site.route("POST", "daily/share", share)


def _today(t: Locale, own: PlayerStatus) -> Json:
    today, opened = own.today, own.opened
    return {
        "date": contests.day(t, today.day),
        "ends_at": today.ends_at,
        "about": words.spent(t) if own.is_spent else words.pitch(t),
        "caveat": words.restored(t, today),
        "unrated": words.unrated(t),
        "is_spent": own.is_spent,
        "attempt": own.attempt and _attempt(t, own.attempt),
        "unfinished": own.unfinished and own.unfinished.id,
        "streak": scorecard.streak(t, own.streak_days),
        "best_streak": scorecard.best_streak(t, own.streak_days, own.streak.best),
        "is_reminded": own.is_reminded,
        "seal": today.seal,
        "opened": opened and {"date": contests.day(t, opened.day), "key": opened.key},
    }


def _attempt(t: Locale, match: MatchView) -> Json:
    rounds = len(match.sheet.lines)
    if not match.ending:
        progress = t("Round {number} of {rounds}", number=rounds + 1, rounds=rules.ROUNDS)
        return {"id": match.id, "is_over": False, "headline": progress, "scores": match.sheet.scores}
    return {
        "id": match.id,
        "is_over": True,
        "headline": scorecard.outcome(t, match),
        "margin": scorecard.margin(match),
        "details": scorecard.details(t, match),
        "is_counted": match.scorecard is not None,
        "can_review": rounds > 0,
        "can_share": view.result_of(match) is not None,
    }


def _past_day(t: Locale, day: PastDay) -> Json:
    return {
        "weekday": format_date(date.fromordinal(day.day), "EEE", t.language),
        "date": contests.day(t, day.day),
        "match": day.match,
        "has_result": day.has_result,
        "margin": day.margin,
    }


def _table(t: Locale, chat: ChatTable, reader: int) -> Json:
    table = chat.table
    shown = names.plain(t, [player for player, _ in table.rows])
    rows = [
        {
            "place": place,
            "name": name,
            "result": None if result is None else signed(result),
            "is_own": player.id == reader,
        }
        for name, place, (player, result) in zip(shown, table.places, table.rows, strict=True)
    ]
    return {
        "title": chat.title or t("A group"),
        "rows": rows,
        "more": words.more_players(t, table),
        "legend": words.legend(t, table),
        "yesterday": words.yesterdays_best(t, chat.yesterday, names.plain(t, chat.yesterday.winners)),
    }
