"""The daily deal in a group. It is given results and no match, so it has no card to show."""

from bot.features.daily.chat.private_screens import (
    DailyPress,
    day_caveat,
    pitch,
    play_button,
    proofs,
    title,
    unrated,
)
from bot.features.daily.rules import daily
from bot.features.daily.rules.daily import GroupStatus, Leaderboard
from bot.features.people.chat import names
from bot.locale import Locale
from bot.phrases import lines, signed
from bot.telegram.screen import Screen, button, paragraphs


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
            paragraphs(lines(title(t, day), pitch(t)), where),
            [*proofs(t, news.today, None), [play_button(t, day)]],
        )
    text = paragraphs(
        lines(title(t, day), pitch(t)),
        _results(t, news),
        day_caveat(t) if news.today.restored else None,
        _winners(t, news.yesterday),
        unrated(t),
    )
    return Screen(text, [[switch], *proofs(t, news.today, news.opened), [play_button(t, day)]])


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
    hidden = table.total - len(table.rows)
    more = t.plural("And {n} more player.", "And {n} more players.", hidden) if hidden > 0 else None
    heading = t("<b>That day in this chat</b>") if news.is_past else t("<b>Today in this chat</b>")
    return lines(heading, *rows, more)


def _winners(t: Locale, table: Leaderboard) -> str | None:
    if not table.rows or (best := table.rows[0][1]) is None:
        return None
    shown = names.shown(t, [player for player, result in table.rows if result == best])
    if len(shown) == len(table.rows) < table.total:
        shown.append("…")
    return t("🏆 Yesterday's best: {names} ({result})", names=", ".join(shown), result=signed(best))
