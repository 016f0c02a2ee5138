"""The daily deal in a private chat: the offer, the scorecard, and a past day's key."""

from urllib.parse import quote, urlencode

from bot.club import daily
from bot.club.daily import Notice
from bot.match.outline import Ending, Scorecard
from bot.match.view import MatchView
from bot.service.daily import Status
from bot.telegram.ui import names, rich
from bot.telegram.ui.presses import DailyPress, HandPress, ReviewPress
from bot.telegram.ui.screen import Button, Screen, button, copying, folded, lines, link, paragraphs
from bot.words import billing, phrases
from bot.words.locale import Locale

LINK = "daily"
"""A deep link's payload. With `_` and a day after it, it begins that day's attempt."""
_SQUARES = {0: "🟩", 1: "🟥", None: "⬜"}


def status(t: Locale, own: Status) -> Screen:
    """/daily."""
    today, attempt = own.today, own.attempt
    tomorrow = t("The next deal: {when}.", when=rich.moment(t, today.ends_at))
    keyboard = proofs(t, today, own.opened)
    if own.unfinished:
        keyboard.append([button(t("Finish yesterday's"), HandPress(match=own.unfinished.id))])
    if attempt and attempt.ending:
        card = scorecard(t, attempt)
        return Screen(paragraphs(card.text, tomorrow), [*keyboard, *card.keyboard[1:]])
    if own.is_spent:
        spent = t("You have had today's attempt. Its result is erased, but the cards are the same all day.")
        return Screen(paragraphs(title(t, today.day), spent, tomorrow), keyboard)
    if own.is_late and not attempt:
        return Screen(
            paragraphs(title(t, today.day), t("This deal is closed already. Come back tomorrow.")), keyboard
        )
    if attempt:
        state = t(
            "Your attempt is in round {number}. Finish it by {when}.",
            number=len(attempt.sheet.lines) + 1,
            when=rich.moment(t, today.closes_at),
        )
        resume = button(t("▶️ Play on"), HandPress(match=attempt.id), "primary")
        return Screen(lines(title(t, today.day), state), [*keyboard, [resume]])
    text = paragraphs(
        lines(title(t, today.day), pitch(t)),
        lines(
            t(
                "Begin by {end}. After that you have {grace} more to finish.",
                end=rich.moment(t, today.ends_at),
                grace=phrases.duration(t, daily.GRACE_SECONDS),
            ),
            _streak(t, own.streak.on(today.day), own.streak.best),
        ),
        unrated(t),
    )
    return Screen(text, [*keyboard, [play_button(t, today.day)]])


def scorecard(t: Locale, match: MatchView) -> Screen:
    """An attempt's last message."""
    assert match.origin.billing
    day, card, result = match.origin.billing.number, match.scorecard or Scorecard(), daily.result_of(match)
    score = f"{phrases.mark(match)} {phrases.score(names.shown(t, match.players), match.sheet.scores)}"
    if result is not None:
        outcome = t("Your result: <b>{result}</b>", result=signed(result)) + f" {_squares(match)}"
    elif match.ending is Ending.RESIGNED:
        outcome = t("🏳 You resigned, so there is no result.")
    else:
        outcome = t("The attempt wasn't finished in time, so there is no result.")
    place = card.place if card.place and card.place[1] > 1 else None
    text = paragraphs(
        lines(title(t, day), outcome, score),
        lines(
            _par(t, card.par, result),
            place and t("Place {place} of {total} at your finish", place=place[0], total=place[1]),
            _streak(t, card.streak),
        ),
    )
    reviews = [
        button(t("🔍 Review {number}", number=index + 1), ReviewPress(match=match.id, round=index))
        for index in range(len(match.sheet.lines))
    ]
    share = [] if result is None else [_share(t, match, day, result, card.streak)]
    return Screen(text, [[key_button(t, day)], reviews, share])


def key(t: Locale, day: Notice) -> Screen:
    command = f"gin-rummy-bot verify {day.key} {day.seal} --daily"
    text = t(
        "🔓 The key to the deal of {day}. This command prints all its cards. Its second code must be the "
        "seal that was shown on that day.",
        day=billing.day(t, day.day),
    )
    return Screen(lines(text, folded(f"<code>{command}</code>")), [[copying(t("🔑 Key"), command)]])


def key_withheld(t: Locale, day: Notice | None, now: float) -> str:
    """For an alert."""
    if day is None:
        return t("A day's key is kept for {days} days, and this one is gone.", days=daily.KEY_DAYS)
    wait = max(day.closes_at + daily.KEY_DELAY_SECONDS - now, 60)
    return t(
        "The key gives away every card, so it is shown when no one can still play this deal. "
        "Time left: {wait}.",
        wait=phrases.duration(t, wait),
    )


def title(t: Locale, day: int) -> str:
    words = t("Daily deal, {day}", day=billing.day(t, day))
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


def proofs(t: Locale, today: Notice, opened: Notice | None) -> list[list[Button]]:
    """A row each, since the key's date would wrap in half of one."""
    return [[copying(t("🔒 Seal"), today.seal)], [key_button(t, opened.day)] if opened else []]


def key_button(t: Locale, day: int) -> Button:
    return button(t("🔑 Key for {day}", day=billing.day(t, day)), DailyPress(action="key", day=day))


def signed(points: int) -> str:
    return f"{points:+}".replace("-", "−") if points else "0"


def _par(t: Locale, par: int | None, result: int | None) -> str:
    if par is None:
        return t("The par isn't ready yet: look in /daily a little later.")
    line = t("Par: {par}. That is what the Master scores with your cards.", par=signed(par))
    if result is None:
        return line
    if result == par:
        return lines(line, t("You are level with it."))
    gap = abs(result - par)
    if result > par:
        return lines(line, t.plural("🎉 You beat it by {n} point!", "🎉 You beat it by {n} points!", gap))
    return lines(line, t.plural("You are {n} point short of it.", "You are {n} points short of it.", gap))


def _streak(t: Locale, days: int, best: int = 0) -> str:
    now = t.plural("🔥 Streak: {n} day", "🔥 Streak: {n} days", days) if days else None
    record = t.plural("Best streak: {n} day", "Best streak: {n} days", best) if best > max(days, 1) else None
    return " · ".join(filter(None, (now, record)))


def _squares(match: MatchView) -> str:
    return "".join(_SQUARES[line.winner] for line in match.sheet.lines)


def _share(t: Locale, match: MatchView, day: int, result: int, streak: int) -> Button:
    """No cards, and no par: its readers have yet to play."""
    line = t("Gin rummy, the daily deal of {day}: {result}", day=billing.day(t, day), result=signed(result))
    text = f"{line} {_squares(match)}" + (f" 🔥{streak}" if streak > 1 else "")
    query = urlencode({"url": t.deep_link(LINK), "text": text}, quote_via=quote)
    return link(t("📨 Share"), f"https://t.me/share/url?{query}")
