"""The daily deal in a private chat: the offer, the scorecard, and a past day's key."""

from dataclasses import replace
from typing import Literal

from aiogram.filters.callback_data import CallbackData

from bot.features.daily import words
from bot.features.daily.rules import daily
from bot.features.daily.rules.daily import DayView, DueReminder, PlayerStatus
from bot.features.match.chat.presses import HandPress, ReviewPress
from bot.features.match.rules.view import MatchView
from bot.features.match.words import contests, phrases
from bot.features.match.words.scorecard import comparison, outcome
from bot.features.match.words.scorecard import streak as streak_line
from bot.features.people.chat import names
from bot.locale import Locale
from bot.phrases import duration, lines
from bot.telegram import screen
from bot.telegram.screen import Button, Index, Screen, button, copying, folded, paragraphs, sharing


class DailyPress(CallbackData, prefix="daily"):
    action: Literal["show", "play", "key", "post", "stop", "remind", "quiet"]
    day: Index = 0


KEY_LINK = "dailykey"
"""With `_` and a day after it, a deep link's payload that brings that day's key."""


def status(t: Locale, own: PlayerStatus) -> Screen:
    """/daily in private."""
    today, attempt, streak = own.today, own.attempt, own.streak_days
    tomorrow = t("The next deal: {when}.", when=screen.moment(t, today.ends_at))
    below = [
        [button(t("Finish yesterday's"), HandPress(match=own.unfinished.id))] if own.unfinished else [],
        [_reminder_switch(t, is_on=own.is_reminded)],
        *proofs(t, today, own.opened),
    ]
    if attempt and attempt.ending:
        if attempt.scorecard and attempt.scorecard.streak:  # yesterday's attempt may have ended since
            attempt = replace(attempt, scorecard=replace(attempt.scorecard, streak=streak))
        card = scorecard(t, attempt)
        return Screen(paragraphs(card.text, tomorrow), [*card.keyboard[:-1], *below])
    if own.is_spent:
        return Screen(paragraphs(title(t, today.day), words.spent(t), tomorrow), below)
    if attempt:
        state = t(
            "Your attempt is in round {number}. Finish it by {when}.",
            number=len(attempt.sheet.lines) + 1,
            when=screen.moment(t, today.closes_at),
        )
        resume = button(t("▶️ Play on"), HandPress(match=attempt.id), "primary")
        return Screen(lines(title(t, today.day), state), [[resume], *below])
    text = paragraphs(
        lines(title(t, today.day), words.pitch(t)),
        lines(
            t(
                "Begin by {end}. After that you have {grace} more to finish.",
                end=screen.moment(t, today.ends_at),
                grace=duration(t, daily.GRACE_SECONDS),
            ),
            streak_line(t, streak, own.streak.best),
            t("Finish yesterday's deal to keep the streak.") if own.unfinished and streak else None,
        ),
        words.restored(t, today),
        f"<i>{words.unrated(t)}</i>",
    )
    return Screen(text, [[play_button(t, today.day)], *below])


def scorecard(t: Locale, match: MatchView) -> Screen:
    """An attempt's last message."""
    assert match.origin.contest
    day, shared = match.origin.contest.number, words.shared(t, match)
    score = f"{phrases.mark(match)} {phrases.score(names.shown(t, match.players), match.sheet.scores)}"
    text = paragraphs(lines(f"<b>{outcome(t, match)}</b>", comparison(t, match)), lines(title(t, day), score))
    reviews = [
        button(t("🔍 Review {number}", number=index + 1), ReviewPress(match=match.id, round=index))
        for index in range(len(match.sheet.lines))
    ]
    share = [sharing(t("📨 Share"), t.way_in(words.LINK), shared)] if shared else []
    return Screen(text, [reviews, share, [key_button(t, day)]])


def reminder(t: Locale, due: DueReminder) -> Screen:
    today = due.today
    text = lines(
        title(t, today.day),
        t("You haven't played it yet. Begin by {end}.", end=screen.moment(t, today.ends_at)),
        streak_line(t, due.streak),
        t("You haven't played for a week, so this is my last reminder.") if due.is_last else None,
    )
    return Screen(text, [[play_button(t, today.day)], [_reminder_switch(t, is_on=not due.is_last)]])


def reminder_switched(t: Locale, *, is_on: bool) -> str:
    if not is_on:
        return t("I will no longer remind you.")
    return t("If you haven't played by the evening, I will remind you, with no sound.")


def _reminder_switch(t: Locale, *, is_on: bool) -> Button:
    if is_on:
        return button(t("🔕 Don't remind me"), DailyPress(action="quiet"))
    return button(t("🔔 Remind me in the evening"), DailyPress(action="remind"))


def key(t: Locale, day: DayView) -> Screen:
    command = f"gin-rummy-bot verify {day.key} {day.seal} --daily"
    text = t(
        "🔓 The key to the deal of {day}. This command prints all its cards. Its second code must be the "
        "one that “Fair deal” copied on that day.",
        day=contests.day(t, day.day),
    )
    return Screen(lines(text, folded(f"<code>{command}</code>")), [[copying(t("🔑 Key"), command)]])


def key_withheld(t: Locale, day: DayView | None, now: float) -> str:
    """The alert that says why a key isn't shown."""
    if day is None:
        return t("A day's key is kept for {days} days, and this one is gone.", days=daily.KEY_DAYS)
    wait = max(day.closes_at + daily.KEY_DELAY_SECONDS - now, 60)
    return t(
        "The key gives away every card, so it is shown when no one can still play this deal. "
        "Time left: {wait}.",
        wait=duration(t, wait),
    )


def title(t: Locale, day: int) -> str:
    name = t("Daily deal, {day}", day=contests.day(t, day))
    return f"📅 <b>{name}</b>"


def play_button(t: Locale, day: int) -> Button:
    return button(t("▶️ Play"), DailyPress(action="play", day=day), "primary")


def proofs(t: Locale, today: DayView, opened: DayView | None) -> list[list[Button]]:
    """The buttons for the seal and the key. Each has a row, since the key's date would wrap in half."""
    return [[copying(t("🔒 Fair deal"), today.seal)], [key_button(t, opened.day)] if opened else []]


def key_button(t: Locale, day: int) -> Button:
    return button(t("🔑 Key for {day}", day=contests.day(t, day)), DailyPress(action="key", day=day))
