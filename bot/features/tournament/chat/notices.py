"""What is said of a tournament's time: the call, a move, a missed start, and what a chat has ahead."""

from collections.abc import Sequence
from typing import Literal

from aiogram.filters.callback_data import CallbackData
from babel.dates import format_date

from bot.durations import HOUR, MINUTE
from bot.features.people.chat import names
from bot.features.tournament import words
from bot.features.tournament.chat import sign_up
from bot.features.tournament.rules.start import Start
from bot.features.tournament.rules.view import Stage, TournamentView
from bot.locale import Locale
from bot.phrases import dotted, lines
from bot.telegram.screen import Button, Screen, ShortId, button, paragraphs

ScheduleAction = Literal["show", "start", "soon", "later", "once"]
DELAYS: dict[ScheduleAction, float] = {"soon": 15 * MINUTE, "later": HOUR}


class SchedulePress(CallbackData, prefix="cuptime"):
    """Post a sign-up anew, answer the question about a missed start, or end a weekly series."""

    tournament: ShortId
    action: ScheduleAction


def press(label: str, tournament: TournamentView, action: ScheduleAction) -> Button:
    return button(label, SchedulePress(tournament=tournament.id, action=action))


def brief_time(t: Locale, start: Start) -> str:
    """A start, short enough for a button."""
    return f"{format_date(start.local, 'E, d MMM', t.language)}, {start.local:%H:%M}"


def new_time(t: Locale, tournament: TournamentView) -> str:
    if tournament.start is None:
        return t("🗓 The tournament no longer has a set time. Its organiser starts it.")
    return t("🗓 The tournament now starts {when}.", when=words.when(t, tournament.start))


def to_player(t: Locale, tournament: TournamentView) -> Screen:
    """The call, or before it, the news of a move."""
    news = new_time(t, tournament)
    if tournament.start and tournament.is_called:
        news = lines(
            t("🔔 <b>The tournament is about to start</b>"),
            t(
                "It starts {when}. Your cards will come here. If you can't play, please leave it now.",
                when=words.when(t, Start(tournament.start.at, tournament.start.zone)),
            ),
        )
    keyboard = [sign_up.to_app(t, tournament, in_private=True), [sign_up.leave(t, tournament)]]
    return Screen(paragraphs(news, sign_up.chat(t, tournament)), keyboard)


def overdue(t: Locale, tournament: TournamentView, *, in_private: bool) -> Screen:
    """The question to the organiser. «Отменить» stays off the bottom row, where its «Да» comes."""
    assert tournament.start
    missed = t(
        "⏰ The tournament was to start {when}, but I was offline.",
        when=words.when(t, Start(tournament.start.at, tournament.start.zone)),
    )
    organiser, players = tournament.organiser, words.headcount(t, tournament.ready_count)
    if in_private or not organiser.name:
        who = sign_up.chat(t, tournament) if in_private else t("An admin decides.")
    else:
        who = t("{name} or an admin decides.", name=names.mention(organiser, names.shown(t, [organiser])[0]))
    question = t("Start it now, or put it off? With no answer, the sign-up closes in a day.")
    keyboard = [
        [press(t("▶️ Start"), tournament, "start"), sign_up.press(t("🛑 Cancel it"), tournament, "cancel")],
        [press(t("In 15 minutes"), tournament, "soon"), press(t("In an hour"), tournament, "later")],
        [] if in_private else [press(t("📋 To the sign-up"), tournament, "show")],
    ]
    joined = t("Signed up: {players}", players=players)
    return Screen(paragraphs(lines(missed, joined), lines(question, who)), keyboard)


def called_off(t: Locale, tournament: TournamentView) -> Screen:
    return Screen("🏟 " + words.no_podium(t, tournament))


def with_others(t: Locale, screen: Screen, others: Sequence[TournamentView]) -> Screen:
    """A screen, and under it the way to each of a chat's other live tournaments."""
    if not others:
        return screen

    def name(one: TournamentView) -> str:
        if one.stage is not Stage.SIGN_UP:
            return t("in play")
        return brief_time(t, one.start) if one.start else t("the sign-up is open")

    def entry(one: TournamentView) -> str:
        weekly = t("every week") if one.is_weekly else None
        system, count = words.system_title(t, one.system), words.headcount(t, one.ready_count)
        return "• " + dotted(name(one), weekly, system.lower(), count)

    def way(one: TournamentView) -> Button:
        label = f"🏟 {name(one)}"
        return press(label, one, "show") if one.stage is Stage.SIGN_UP else sign_up.press(label, one, "table")

    others = sorted(others, key=lambda one: one.start.at if one.start else 0)
    listed = lines(t("🗓 <b>Other tournaments here</b>"), *map(entry, others))
    return Screen(paragraphs(screen.text, listed), [*screen.keyboard, *([way(one)] for one in others)])


def further_down(t: Locale) -> Screen:
    """What a sign-up's message becomes when it is posted anew."""
    return Screen(t("🏟 The tournament's sign-up is further down."))
