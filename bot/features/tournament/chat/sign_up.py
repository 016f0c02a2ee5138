"""A tournament's sign-up, with its terms menu, and what a player is told on joining."""

from collections.abc import Sequence
from dataclasses import replace

from bot.durations import DAY, MINUTE
from bot.features.people.chat import names
from bot.features.terms.chat import terms_menu
from bot.features.terms.rules import TURN_CLOCKS, Terms
from bot.features.terms.words import brief
from bot.features.tournament import words
from bot.features.tournament.chat import start_menu
from bot.features.tournament.chat.presses import TournamentAction, TournamentPress, TournamentTermsPress
from bot.features.tournament.chat.typed_terms import EVENING_CLOCK
from bot.features.tournament.rules.games import FEWEST_PLAYERS, MOST_PLAYERS, System
from bot.features.tournament.rules.start import CALL_SECONDS
from bot.features.tournament.rules.view import Stage, TournamentView
from bot.locale import Locale
from bot.phrases import lines
from bot.telegram import text as telegram_text
from bot.telegram.screen import (
    Button,
    Keyboard,
    Screen,
    button,
    folded,
    link,
    opening_app,
    paragraphs,
    ticked,
)

IN_SIGHT = 8
"""Lines of a list that are never folded."""
_FIRST_PAGE = "main"


def press(label: str, tournament: TournamentView, action: TournamentAction, value: int = 0) -> Button:
    return button(label, TournamentPress(tournament=tournament.id, action=action, value=value))


def chat(t: Locale, tournament: TournamentView) -> str:
    return t("Chat: {title}", title=telegram_text.html(tournament.venue.title))


def long_list(entries: Sequence[str], longest_unfolded: int = 2 * IN_SIGHT) -> str:
    """Join lines and fold the tail, so that 64 of them don't take over a phone's screen."""
    if len(entries) <= longest_unfolded:
        return lines(*entries)
    return lines(*entries[:IN_SIGHT], folded(lines(*entries[IN_SIGHT:])))


def post(t: Locale, tournament: TournamentView, now: float) -> Screen:
    heading = f"🏟 <b>{words.title(t, tournament)}</b>"
    if tournament.stage in (Stage.EXPIRED, Stage.CANCELLED) and not tournament.tours:
        return Screen(lines(heading, words.no_podium(t, tournament)))
    about = lines(
        heading, words.system(t, tournament), brief(t, tournament.terms), words.length(t, tournament)
    )
    if tournament.stage is not Stage.SIGN_UP:
        begun = t("The tournament has begun. Your cards come in the private chat.")
        return Screen(paragraphs(about, _roster(t, tournament), begun))
    how = _prompt(t, tournament, now) if tournament.page else _who_starts(t, tournament)
    keyboard = [_join_and_leave(t, tournament), to_app(t, tournament), *_controls(t, tournament, now)]
    return Screen(paragraphs(about, _when(t, tournament), _roster(t, tournament), how), keyboard)


def leave(t: Locale, tournament: TournamentView) -> Button:
    """The button to leave. Keep it off the bottom row, where its confirmation puts «Да»."""
    return press(t("🚪 Leave"), tournament, "leave")


def manage(t: Locale, tournament: TournamentView) -> Button:
    return press(t("🛠 Manage"), tournament, "manage")


def to_app(t: Locale, tournament: TournamentView, *, in_private: bool = False) -> list[Button]:
    """A row that opens the tournament's page, if it can. In a group, that takes a Main Mini App."""
    label = t("📱 Open in the app")
    if t.app_url and in_private:
        return [opening_app(label, f"{t.app_url}?page=tournament/{tournament.id}")]
    return [link(label, t.way_in(f"t_{tournament.id}"))] if t.app_url and t.has_main_app else []


def _start(t: Locale, tournament: TournamentView) -> Button:
    return press(t("▶️ Start now") if tournament.start else t("▶️ Start"), tournament, "start")


def _join_and_leave(t: Locale, tournament: TournamentView) -> list[Button]:
    return [press(t("✋ Join"), tournament, "join"), leave(t, tournament)]


def already_open(t: Locale, tournament: TournamentView) -> Screen:
    text = lines(
        t(
            "A sign-up is already open here, with {players}.",
            players=words.headcount(t, tournament.ready_count),
        ),
        _when(t, tournament)
        or t(
            "Another can be set for later: <code>{tournament} tomorrow at 20:00</code>.",
            tournament=t.command("tournament", in_group=True),
        ),
    )
    return Screen(text, [_join_and_leave(t, tournament), [_start(t, tournament)], [manage(t, tournament)]])


def welcome(t: Locale, tournament: TournamentView) -> Screen:
    """What a player is told in private on joining."""
    text = paragraphs(
        lines(t("✅ <b>You are in the tournament</b>"), chat(t, tournament)),
        _when(t, tournament, in_group=False),
        lines(words.system(t, tournament), brief(t, tournament.terms)),
        t(
            "When it starts, your cards come here. If your time for a turn runs out, you lose the match, "
            "and if you haven't made a single move in it, you are withdrawn. /tournament shows how things "
            "stand."
        ),
    )
    return Screen(text, [to_app(t, tournament, in_private=True)])


def in_private(t: Locale, tournament: TournamentView) -> Screen:
    """The sign-up as one of its people can call it up, to leave or to run it from there."""
    text = paragraphs(
        lines(f"🏟 <b>{words.title(t, tournament)}</b>", chat(t, tournament), brief(t, tournament.terms)),
        _when(t, tournament, in_group=False),
        _roster(t, tournament),
    )
    return Screen(
        text, [to_app(t, tournament, in_private=True), [leave(t, tournament)], [manage(t, tournament)]]
    )


def edited(press: TournamentTermsPress, tournament: TournamentView) -> tuple[System, Terms]:
    """The system and terms after a press in the menu. Refuses what no button sends."""
    if press.rule == "system" and press.value in list(System):
        return System(press.value), tournament.terms
    return tournament.system, terms_menu.pressed(tournament.terms, press)


def _controls(t: Locale, tournament: TournamentView, now: float) -> Keyboard:
    """The organiser's buttons. A second tap lands on the next page's bottom row, so that row sets nothing."""

    def choice(label: str, page: str, rule: str = "", value: object = "") -> Button:
        return button(
            label, TournamentTermsPress(subject=tournament.id, page=page, rule=rule, value=str(value))
        )

    page, clock = tournament.page, tournament.terms.clock
    if not page:
        return [[_start(t, tournament)], [choice(t("⚙️ Terms"), _FIRST_PAGE), manage(t, tournament)]]
    back, done = choice(t("← Back"), _FIRST_PAGE), choice(t("👌 Done"), "")
    if page.startswith(start_menu.PAGE):
        return [*start_menu.keyboard(t, tournament.start, page, now, choice), [back, done]]
    if page != _FIRST_PAGE:
        clocks = [one for one in TURN_CLOCKS if one]
        return terms_menu.keyboard(
            t, tournament.id, tournament.terms, page, TournamentTermsPress, clocks, back
        )
    systems = [
        choice(ticked(words.system_title(t, one), one is tournament.system), page, "system", one)
        for one in System
    ]
    paces = [
        choice(ticked(label, seconds == clock), page, "clock", seconds)
        for label, seconds in ((t("In an evening"), EVENING_CLOCK), (t("By correspondence"), DAY))
    ]
    deeper = [choice(t("🕗 When"), start_menu.PAGE), choice(t("⚙️ Rules"), terms_menu.PRESETS_PAGE)]
    return [systems, paces, [*deeper, done]]


def _prompt(t: Locale, tournament: TournamentView, now: float) -> str:
    if tournament.page == _FIRST_PAGE:
        return t("⚙️ Choose the format, the pace and when to start.")
    if tournament.page.startswith(start_menu.PAGE):
        return start_menu.prompt(t, tournament.start, tournament.page, now)
    return terms_menu.prompt(t, tournament.terms, tournament.page)


def _when(t: Locale, tournament: TournamentView, *, in_group: bool = True) -> str | None:
    """A sign-up's start. Its group reads it in the zone that the chat has now."""
    if not (tournament.start and tournament.is_scheduled):
        return None
    zone = str(t.zone) if in_group else tournament.start.zone
    start = replace(tournament.start, zone=zone, is_weekly=tournament.repeats)
    if tournament.is_overdue:
        return words.missed(t, start)
    return t("🕗 <b>It starts {when}</b>", when=words.when(t, start))


def _who_starts(t: Locale, tournament: TournamentView) -> str:
    size = t("It takes {fewest} to {most} players.", fewest=FEWEST_PLAYERS, most=MOST_PLAYERS)
    if tournament.start and not tournament.is_overdue:
        return f"{size} " + t(
            "It starts by itself, and I call those who have joined {minutes} minutes before.",
            minutes=CALL_SECONDS // MINUTE,
        )
    if name := tournament.organiser.name and names.shown(t, [tournament.organiser])[0]:
        return f"{size} " + t("{name} or an admin starts it.", name=name)
    return f"{size} " + t("An admin starts it.")


def _roster(t: Locale, tournament: TournamentView) -> str:
    shown = list(zip(names.shown(t, tournament.players), tournament.entrants, strict=True))
    ready = [name for name, entrant in shown if entrant.is_ready]
    late = ", ".join(name for name, entrant in shown if not entrant.is_ready)
    return lines(
        f"<b>{words.headcount(t, len(ready))}</b>" if ready else t("No one has joined yet."),
        long_list([f"{number}. {name}" for number, name in enumerate(ready, 1)]),
        late and t("⏳ Not in until they open the bot with “Join”: {names}", names=late),
    )
