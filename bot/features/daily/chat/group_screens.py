"""The daily deal in a group. It is given results and no match, so it has no card to show."""

from bot.features.daily import words
from bot.features.daily.chat.private_screens import KEY_LINK, DailyPress, play_button, proofs, title
from bot.features.daily.rules import daily
from bot.features.daily.rules.daily import DayView, GroupStatus
from bot.features.match.words import contests
from bot.features.people.chat import names
from bot.locale import Locale
from bot.phrases import lines, signed
from bot.telegram.screen import Button, Screen, button, copying, link, paragraphs


def status(t: Locale, news: GroupStatus, topic: int | None, *, with_table: bool = True) -> Screen:
    """A group's message about a day. With no table it stays true, and so needs no more edits."""
    day = news.today.day
    if topic in news.subscribed:
        switch = button(t("🔕 Stop posting it daily"), DailyPress(action="stop"))
    else:
        switch = button(t("🔔 Post it here daily"), DailyPress(action="post"))
    if not with_table:
        where = t("This chat's results: {daily}", daily=t.command("daily", in_group=True))
        return Screen(
            paragraphs(lines(title(t, day), words.pitch(t)), where),
            [_ways_in(t, news), *proofs(t, news.today, None)],
        )
    text = paragraphs(
        lines(title(t, day), words.pitch(t)),
        _results(t, news),
        words.restored(t, news.today),
        words.yesterdays_best(t, news.yesterday, names.shown(t, news.yesterday.winners)),
        f"<i>{lines(words.legend(t, news.table), words.unrated(t))}</i>",
    )
    return Screen(text, [_ways_in(t, news), [switch], *proofs(t, news.today, news.opened)])


def _ways_in(t: Locale, news: GroupStatus) -> list[Button]:
    """The answer to a press may open only the private chat, so the way to the app has to be a link."""
    day = news.today.day
    if not (t.app_url and t.has_main_app):
        return [play_button(t, day)]
    to_app = link(t("▶️ Play"), t.way_in(f"{words.LINK}_{news.ticket}")) | {"style": "primary"}
    return [to_app, button(t("💬 In the chat"), DailyPress(action="play", day=day))]


def key(t: Locale, day: DayView) -> Screen:
    """A day's key. The command that checks it is given in private."""
    assert day.key
    text = t(
        "🔓 The key to the deal of {day}. With it anyone can check that the cards were dealt fairly.",
        day=contests.day(t, day.day),
    )
    how = link(t("How to check"), t.deep_link(f"{KEY_LINK}_{day.day}"))
    return Screen(text, [[copying(t("🔑 Key"), day.key), how]])


def posting_started(t: Locale) -> str:
    """The alert on turning the daily post on."""
    return t(
        "I will post the deal here each day at {hour}:00 ({zone}), with no sound. "
        "After a week with no players I stop.",
        hour=daily.POST_HOUR,
        zone=t.zone,
    )


def lapsed(t: Locale) -> Screen:
    return Screen(
        t(
            "No one here has played the daily deal for a week, so I stop posting it. It is still in {daily}.",
            daily=t.command("daily", in_group=True),
        )
    )


def _results(t: Locale, news: GroupStatus) -> str:
    table = news.table
    if not table.rows:
        return (
            t("This chat has no results for that day.")
            if news.is_past
            else t("No one in this chat has finished it yet.")
        )
    shown = names.shown(t, [player for player, _ in table.rows])
    rows = (
        t("🏳 {name}: no result", name=name) if result is None else f"{place}. {name} <b>{signed(result)}</b>"
        for name, place, (_, result) in zip(shown, table.places, table.rows, strict=True)
    )
    heading = t("<b>That day in this chat</b>") if news.is_past else t("<b>Today in this chat</b>")
    return lines(heading, *rows, words.more_players(t, table))
