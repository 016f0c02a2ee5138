"""The daily deal in a private chat: the offer, the scorecard, and a past day's key."""

from dataclasses import replace
from typing import Literal

from aiogram.filters.callback_data import CallbackData

from bot.features.daily.rules import daily
from bot.features.daily.rules.daily import DailyWhy, DayView, PlayerStatus
from bot.features.match.chat.presses import HandPress, ReviewPress
from bot.features.match.rules import view
from bot.features.match.rules.outline import Scorecard
from bot.features.match.rules.view import MatchView
from bot.features.match.words import contests, phrases
from bot.features.match.words.scorecard import comparison, outcome, squares
from bot.features.match.words.scorecard import streak as streak_line
from bot.features.people.chat import names
from bot.locale import Locale
from bot.phrases import duration, lines, signed
from bot.telegram import screen
from bot.telegram.screen import Button, Index, Screen, button, copying, folded, paragraphs, sharing


class DailyPress(CallbackData, prefix="daily"):
    action: Literal["show", "play", "key", "post", "stop"]
    day: Index = 0


LINK = "daily"
"""A deep link's payload. With `_` and a day after it, it begins that day's attempt."""


def status(t: Locale, own: PlayerStatus) -> Screen:
    """/daily in private."""
    today, attempt = own.today, own.attempt
    tomorrow = t("The next deal: {when}.", when=screen.moment(t, today.ends_at))
    streak = own.streak.on(today.day, is_yesterday_open=own.unfinished is not None)
    keyboard = proofs(t, today, own.opened)
    if own.unfinished:
        keyboard.append([button(t("Finish yesterday's"), HandPress(match=own.unfinished.id))])
    if attempt and attempt.ending:
        if attempt.scorecard and attempt.scorecard.streak:  # yesterday's attempt may have ended since
            attempt = replace(attempt, scorecard=replace(attempt.scorecard, streak=streak))
        card = scorecard(t, attempt)
        return Screen(paragraphs(card.text, tomorrow), [*keyboard, *card.keyboard[1:]])
    if own.is_spent:
        spent = t("You have had today's attempt. Its result is erased, but the cards are the same all day.")
        return Screen(paragraphs(title(t, today.day), spent, tomorrow), keyboard)
    if attempt:
        state = t(
            "Your attempt is in round {number}. Finish it by {when}.",
            number=len(attempt.sheet.lines) + 1,
            when=screen.moment(t, today.closes_at),
        )
        resume = button(t("▶️ Play on"), HandPress(match=attempt.id), "primary")
        return Screen(lines(title(t, today.day), state), [*keyboard, [resume]])
    text = paragraphs(
        lines(title(t, today.day), pitch(t)),
        lines(
            t(
                "Begin by {end}. After that you have {grace} more to finish.",
                end=screen.moment(t, today.ends_at),
                grace=duration(t, daily.GRACE_SECONDS),
            ),
            streak_line(t, streak, own.streak.best),
            t("Finish yesterday's deal to keep the streak.") if own.unfinished and streak else None,
        ),
        day_caveat(t) if today.restored else None,
        unrated(t),
    )
    return Screen(text, [*keyboard, [play_button(t, today.day)]])


def scorecard(t: Locale, match: MatchView) -> Screen:
    """An attempt's last message."""
    assert match.origin.contest
    day, card, result = match.origin.contest.number, match.scorecard or Scorecard(), view.result_of(match)
    score = f"{phrases.mark(match)} {phrases.score(names.shown(t, match.players), match.sheet.scores)}"
    text = paragraphs(lines(title(t, day), outcome(t, match, "<b>{}</b>"), score), comparison(t, match))
    reviews = [
        button(t("🔍 Review {number}", number=index + 1), ReviewPress(match=match.id, round=index))
        for index in range(len(match.sheet.lines))
    ]
    share = [] if result is None else [_share(t, match, day, result, card.streak)]
    return Screen(text, [[key_button(t, day)], reviews, share])


def key(t: Locale, day: DayView) -> Screen:
    command = f"gin-rummy-bot verify {day.key} {day.seal} --daily"
    text = t(
        "🔓 The key to the deal of {day}. This command prints all its cards. Its second code must be the "
        "seal that was shown on that day.",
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
    words = t("Daily deal, {day}", day=contests.day(t, day))
    return f"📅 <b>{words}</b>"


def pitch(t: Locale) -> str:
    return t(
        "Three rounds against the Master, with the same cards for everyone: about five minutes. "
        "One attempt, and no hints. The result is the difference in points."
    )


def unrated(t: Locale) -> str:
    return t("<i>It counts in no rating or statistics, since friends can tell each other the cards.</i>")


def play_button(t: Locale, day: int) -> Button:
    return button(t("▶️ Play"), DailyPress(action="play", day=day), "primary")


def proofs(t: Locale, today: DayView, opened: DayView | None) -> list[list[Button]]:
    """The buttons for the seal and the key. Each has a row, since the key's date would wrap in half."""
    return [[copying(t("🔒 Seal"), today.seal)], [key_button(t, opened.day)] if opened else []]


def key_button(t: Locale, day: int) -> Button:
    return button(t("🔑 Key for {day}", day=contests.day(t, day)), DailyPress(action="key", day=day))


def _share(t: Locale, match: MatchView, day: int, result: int, streak: int) -> Button:
    """The button that shares a result. It tells no cards and no par: its readers have yet to play."""
    line = t("Gin rummy, the daily deal of {day}: {result}", day=contests.day(t, day), result=signed(result))
    text = f"{line} {squares(match)}" + (f" 🔥{streak}" if streak > 1 else "")
    return sharing(t("📨 Share"), t.deep_link(LINK), text)


def day_caveat(t: Locale) -> str:
    return t(
        "♻️ The bot was restored from a backup, and some of today's attempts may be lost. "
        "New results count for the streak, but stay off the tables."
    )


def refused(t: Locale, why: DailyWhy) -> str:
    return {
        DailyWhy.DAY_OVER: t("That day's deal can no longer be begun. Today's is in /daily."),
        DailyWhy.ATTEMPT_USED: t(
            "You have had your one attempt at this deal. There is a new one each day: /daily"
        ),
    }[why]
