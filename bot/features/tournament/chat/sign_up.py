"""A tournament's sign-up, with its terms menu, and what a player is told on joining."""

from collections.abc import Sequence

from bot.durations import DAY, HOUR, MINUTE
from bot.features.people.chat import names
from bot.features.terms.chat import terms_menu
from bot.features.terms.rules import TURN_CLOCKS, Terms
from bot.features.terms.words import brief
from bot.features.tournament.chat.presses import TournamentAction, TournamentPress, TournamentTermsPress
from bot.features.tournament.chat.typed_terms import EVENING_CLOCK
from bot.features.tournament.rules.games import ALL_PLAY_ALL, FEWEST_PLAYERS, MOST_PLAYERS, System, tour_count
from bot.features.tournament.rules.view import Stage, TournamentView
from bot.locale import Locale
from bot.phrases import duration, lines
from bot.telegram import text as telegram_text
from bot.telegram.screen import Button, Keyboard, Screen, button, folded, paragraphs, ticked

IN_SIGHT = 8
"""Lines of a list that are never folded."""
_POINTS_A_ROUND = 15
"""How fast the leader's score grows. This and the next two are guesses, for an estimate that says so."""
_TURNS_A_ROUND = 14
_LIVE_TURN_SECONDS = 15


def press(label: str, tournament: TournamentView, action: TournamentAction, value: int = 0) -> Button:
    return button(label, TournamentPress(tournament=tournament.id, action=action, value=value))


def system_title(t: Locale, system: System) -> str:
    return t("League") if system is System.LEAGUE else t("Knockout")


def title(t: Locale, tournament: TournamentView) -> str:
    return t("Tournament: {system}", system=system_title(t, tournament.system).lower())


def chat(t: Locale, tournament: TournamentView) -> str:
    return t("Chat: {title}", title=telegram_text.html(tournament.venue.title))


def headcount(t: Locale, count: int) -> str:
    return t.plural("{n} player", "{n} players", count)


def long_list(entries: Sequence[str], longest_unfolded: int = 2 * IN_SIGHT) -> str:
    """Join lines and fold the tail, so that 64 of them don't take over a phone's screen."""
    if len(entries) <= longest_unfolded:
        return lines(*entries)
    return lines(*entries[:IN_SIGHT], folded(lines(*entries[IN_SIGHT:])))


def post(t: Locale, tournament: TournamentView) -> Screen:
    heading = f"🏟 <b>{title(t, tournament)}</b>"
    if tournament.stage is Stage.EXPIRED:
        return Screen(lines(heading, t("The sign-up is closed: no one started the tournament in a day.")))
    if tournament.stage is Stage.CANCELLED and not tournament.tours:
        return Screen(lines(heading, t("The tournament is cancelled.")))
    about = lines(heading, _system(t, tournament), brief(t, tournament.terms), _length(t, tournament))
    if tournament.stage is not Stage.SIGN_UP:
        begun = t("The tournament has begun. Your cards come in the private chat.")
        return Screen(paragraphs(about, _roster(t, tournament), begun))
    how = (
        terms_menu.prompt(t, tournament.terms, tournament.page)
        if tournament.page
        else _who_starts(t, tournament)
    )
    keyboard = [_join_and_leave(t, tournament), *_controls(t, tournament)]
    return Screen(paragraphs(about, _roster(t, tournament), how), keyboard)


def leave(t: Locale, tournament: TournamentView) -> Button:
    """The button to leave. Keep it off the bottom row, where its confirmation puts «Да»."""
    return press(t("🚪 Leave"), tournament, "leave")


def manage(t: Locale, tournament: TournamentView) -> Button:
    return press(t("🛠 Manage"), tournament, "manage")


def _start(t: Locale, tournament: TournamentView) -> Button:
    return press(t("▶️ Start"), tournament, "start")


def _join_and_leave(t: Locale, tournament: TournamentView) -> list[Button]:
    return [press(t("✋ Join"), tournament, "join"), leave(t, tournament)]


def already_open(t: Locale, tournament: TournamentView) -> Screen:
    text = t(
        "A sign-up is already open here, with {players}. A chat has one tournament at a time.",
        players=headcount(t, sum(entrant.is_ready for entrant in tournament.entrants)),
    )
    return Screen(text, [_join_and_leave(t, tournament), [_start(t, tournament)], [manage(t, tournament)]])


def welcome(t: Locale, tournament: TournamentView) -> Screen:
    """What a player is told in private on joining."""
    text = paragraphs(
        lines(t("✅ <b>You are in the tournament</b>"), chat(t, tournament)),
        lines(_system(t, tournament), brief(t, tournament.terms)),
        t(
            "When it starts, your cards come here. If your time for a turn runs out, you lose the match, "
            "and if you haven't made a single move in it, you are withdrawn. /tournament shows how things "
            "stand."
        ),
    )
    return Screen(text)


def in_private(t: Locale, tournament: TournamentView) -> Screen:
    """The sign-up as one of its people can call it up, to leave or to run it from there."""
    text = paragraphs(
        lines(f"🏟 <b>{title(t, tournament)}</b>", chat(t, tournament), brief(t, tournament.terms)),
        _roster(t, tournament),
    )
    return Screen(text, [[leave(t, tournament)], [manage(t, tournament)]])


def edited(press: TournamentTermsPress, tournament: TournamentView) -> tuple[System, Terms]:
    """The system and terms after a press in the menu. Refuses what no button sends."""
    if press.rule == "system" and press.value in list(System):
        return System(press.value), tournament.terms
    return tournament.system, terms_menu.pressed(tournament.terms, press)


def _controls(t: Locale, tournament: TournamentView) -> Keyboard:
    """The organiser's buttons. «Начать» stays off the bottom row, where a second tap on «Готово» lands."""

    def choice(label: str, page: str, rule: str = "", value: object = "") -> Button:
        return button(
            label, TournamentTermsPress(subject=tournament.id, page=page, rule=rule, value=str(value))
        )

    page, clock = tournament.page, tournament.terms.clock
    if not page:
        return [
            [_start(t, tournament)],
            [choice(t("⚙️ Terms"), terms_menu.PRESETS_PAGE), manage(t, tournament)],
        ]
    clocks = [one for one in TURN_CLOCKS if one]
    menu = terms_menu.keyboard(t, tournament.id, tournament.terms, page, TournamentTermsPress, clocks)
    if not terms_menu.is_presets_page(page):
        return menu
    systems = [
        choice(ticked(system_title(t, one), one is tournament.system), page, "system", one) for one in System
    ]
    paces = [
        choice(ticked(label, seconds == clock), page, "clock", seconds)
        for label, seconds in ((t("In an evening"), EVENING_CLOCK), (t("By correspondence"), DAY))
    ]
    return [systems, paces, *menu]


def _who_starts(t: Locale, tournament: TournamentView) -> str:
    size = t("It takes {fewest} to {most} players.", fewest=FEWEST_PLAYERS, most=MOST_PLAYERS)
    if name := tournament.organiser.name and names.shown(t, [tournament.organiser])[0]:
        return f"{size} " + t("{name} or an admin starts it.", name=name)
    return f"{size} " + t("An admin starts it.")


def _roster(t: Locale, tournament: TournamentView) -> str:
    shown = list(zip(names.shown(t, tournament.players), tournament.entrants, strict=True))
    ready = [name for name, entrant in shown if entrant.is_ready]
    late = ", ".join(name for name, entrant in shown if not entrant.is_ready)
    return lines(
        f"<b>{headcount(t, len(ready))}</b>" if ready else t("No one has joined yet."),
        long_list([f"{number}. {name}" for number, name in enumerate(ready, 1)]),
        late and t("⏳ Not in until they open the bot with “Join”: {names}", names=late),
    )


def _size(tournament: TournamentView) -> int:
    return max(sum(entrant.is_ready for entrant in tournament.entrants), FEWEST_PLAYERS)


def _system(t: Locale, tournament: TournamentView) -> str:
    if tournament.system is System.KNOCKOUT:
        return t("Whoever loses a match is out. The chat's ratings set the seeds.")
    if tournament.stage is Stage.SIGN_UP:
        return t("Up to {few} players, everyone plays everyone. With more, it is a Swiss.", few=ALL_PLAY_ALL)
    if _size(tournament) <= ALL_PLAY_ALL:
        return t("Everyone plays everyone.")
    return t("Swiss system: everyone plays each tour, against someone with about as many wins.")


def _length(t: Locale, tournament: TournamentView) -> str:
    count, clock = tour_count(tournament.system, _size(tournament)), tournament.terms.clock or DAY
    rounds = max((tournament.terms.rules.target or 0) / _POINTS_A_ROUND, 1)
    # People answer well before a long clock runs out.
    seconds = count * rounds * _TURNS_A_ROUND * max(_LIVE_TURN_SECONDS, clock / 12)
    if seconds < 2 * HOUR:
        length = t.plural("{n} minute", "{n} minutes", max(round(seconds / (5 * MINUTE)), 1) * 5)
    else:
        length = duration(t, seconds)
    return t("⏱ {tours}, roughly {length}", tours=t.plural("{n} tour", "{n} tours", count), length=length)
