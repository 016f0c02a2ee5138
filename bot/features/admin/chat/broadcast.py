"""/announce: what the players get, and the operator's question and progress."""

from html import escape
from typing import Literal

from aiogram.filters.callback_data import CallbackData

from bot.features.admin.rules import Broadcast, Progress, Status
from bot.features.admin.service.broadcasts import LONGEST
from bot.locale import Locale
from bot.phrases import lines
from bot.telegram.screen import Screen, ShortId, button
from bot.text import clean


class BroadcastPress(CallbackData, prefix="broadcast"):
    broadcast: ShortId
    action: Literal["send", "drop", "show", "stop"]


def news(text: str) -> Screen:
    return Screen(f"📢 {escape(text, quote=False)}")


def objection(t: Locale, text: str) -> Screen | None:
    """Why this text can't be sent."""
    if not clean(text):
        return Screen(t("Put the text after the command: <code>/announce The bot restarts at noon.</code>"))
    if (length := len(text.encode("utf-16-le", "surrogatepass")) // 2) > LONGEST:
        return Screen(
            t(
                "The text is too long. Characters: {length}, and the most is {most}.",
                length=length,
                most=LONGEST,
            )
        )
    return None


def question(t: Locale, broadcast_id: str, running: int) -> Screen:
    """Ask whether to send. A second tap on either row meets a harmless button of `status`, or none."""
    text = t(
        "Send the message above to everyone who has a match running? It comes with no sound. "
        "Matches running now: {running}.",
        running=running,
    )
    yes = button(t("Yes, send"), BroadcastPress(broadcast=broadcast_id, action="send"), "danger")
    return Screen(
        text, [[yes], [button(t("✖️ Cancel"), BroadcastPress(broadcast=broadcast_id, action="drop"))]]
    )


def status(t: Locale, broadcast: Broadcast, progress: Progress) -> Screen:
    if broadcast.stage is Status.DROPPED:
        return Screen(t("The announcement is cancelled. No one got it."))
    titles = {
        Status.SENT: t("📢 The announcement is sent."),
        Status.STOPPED: t("📢 The announcement is stopped."),
    }
    text = lines(
        titles.get(broadcast.stage) or t("📢 The announcement is going out. I'll report when it is done."),
        f"<blockquote>{escape(clean(broadcast.text, longest=60), quote=False)}</blockquote>",
        t("People reached: {count}", count=progress.reached),
        t("Out of reach: {count}", count=progress.missed) if progress.missed else None,
        t("Matches left: {count}", count=progress.matches_left) if progress.matches_left else None,
    )
    if not broadcast.is_going:
        return Screen(text)
    refresh = button(t("🔄 Refresh"), BroadcastPress(broadcast=broadcast.id, action="show"))
    return Screen(
        text, [[refresh], [button(t("⏹ Stop"), BroadcastPress(broadcast=broadcast.id, action="stop"))]]
    )


def gone(t: Locale) -> str:
    return t("This announcement is over, or has waited for more than an hour.")
