"""Lists of tournaments, the organiser's panel, and confirmations.

A confirmation's «Да» is in its bottom row, so no button that leads to one is.
"""

from collections.abc import Sequence

from bot.features.people.chat import names
from bot.features.people.chat.screens import DismissPress
from bot.features.people.rules.names import plain
from bot.features.tournament import words
from bot.features.tournament.chat import notices, sign_up
from bot.features.tournament.chat.presses import TournamentAction, TournamentsPress, TournamentYesPress
from bot.features.tournament.chat.sign_up import press
from bot.features.tournament.rules.view import Champion, Stage, TournamentView
from bot.locale import Locale
from bot.phrases import date, dotted, lines
from bot.telegram import text as telegram_text
from bot.telegram.screen import Button, Screen, button, link, page_turns, paragraphs, rows

PAGE = 5
MOST_OWN = 10
KEEP_SERIES = 1
"""The value of a «Да» that cancels only one of a weekly series."""
_NAMES_A_PAGE = 12


def how_to_open(t: Locale, *, in_group: bool) -> Screen:
    """The answer to `/play турнир`."""
    return Screen(
        t(
            "For a tournament, send {tournament} in a group. For one match on tournament rules, send "
            "<code>{play} tournament</code>.",
            tournament=t.command("tournament", in_group=in_group),
            play=t.command("play", in_group=in_group),
        )
    )


def own(t: Locale, live: Sequence[TournamentView], has_past: bool) -> Screen:
    """/tournament in private."""
    where = t(
        "🏟 Tournaments are played in groups: send /tournament there, and I post a sign-up. Terms can "
        "follow: <code>/tournament 100</code>, <code>/tournament knockout oklahoma</code>, "
        "<code>/tournament correspondence</code>."
    )

    def entry(tournament: TournamentView) -> str:
        state = t("the sign-up is open") if tournament.stage is Stage.SIGN_UP else t("in play")
        if tournament.is_scheduled and tournament.start:
            state = words.when(t, tournament.start)
        return f"• {telegram_text.html(tournament.venue.title)} · {state}"

    live = live[:MOST_OWN]

    def label(one: TournamentView) -> str:
        time = notices.brief_time(t, one.start) if one.is_scheduled and one.start else None
        return "🏟 " + dotted(time, one.venue.title)

    keyboard = [
        *([press(label(one), one, "table")] for one in live),
        [past_button(t)] if has_past else [],
        [link(t("👥 Add to a group"), f"https://t.me/{t.username}?startgroup=play")],
    ]
    mine = lines(t("<b>Your tournaments</b>"), *map(entry, live)) if live else None
    return Screen(paragraphs(where, mine), keyboard)


def past_button(t: Locale) -> Button:
    return button(t("🏟 Finished tournaments"), TournamentsPress(page=0))


def in_history(t: Locale, history: Screen, latest: Sequence[TournamentView]) -> Screen:
    """A page of /history, with the last tournament and the way to the rest."""
    if not latest:
        return history
    last = lines(t("🏟 <b>The last tournament</b>"), _entry(t, latest[0], in_group=True))
    return Screen(paragraphs(history.text, last), [[past_button(t)], *history.keyboard])


def past(t: Locale, finished: Sequence[TournamentView], page: int, total: int, *, in_group: bool) -> Screen:
    numbered, pages = list(enumerate(finished, page * PAGE + 1)), max(-(-total // PAGE), 1)
    text = paragraphs(
        t("🏟 <b>Finished tournaments</b> · page {page} of {pages}", page=page + 1, pages=pages),
        *(f"№ {number} {_entry(t, one, in_group=in_group)}" for number, one in numbered),
    )
    turn = page_turns(t, page, pages, TournamentsPress)
    return Screen(text, [[press(f"№ {number}", one, "table") for number, one in numbered], turn])


def panel(t: Locale, tournament: TournamentView, user_id: int, page: int) -> Screen:
    labels = plain(t, tournament.players)
    players = [
        press(labels[seed], tournament, "remove", player.id)
        for seed, player in enumerate(tournament.players)
        if player.id is not None and tournament.can_withdraw(seed)
    ]
    pages = max(-(-len(players) // _NAMES_A_PAGE), 1)
    page = min(page, pages - 1)
    here = players[page * _NAMES_A_PAGE : (page + 1) * _NAMES_A_PAGE]
    bottom = [
        *([press("←", tournament, "names", page - 1)] if page else []),
        button(t("✖️ Close"), DismissPress(user=user_id)),
        *([press("→", tournament, "names", page + 1)] if page + 1 < pages else []),
    ]
    cancel = press(t("🛑 Cancel the tournament"), tournament, "cancel")
    once = (
        [notices.press(t("Don't repeat it every week"), tournament, "once")] if tournament.is_weekly else []
    )
    keyboard = [*rows(here, 2), once, [cancel], bottom]
    return Screen(t("🛠 Choose a player to remove, or cancel the tournament."), keyboard)


def name_of(t: Locale, tournament: TournamentView, user_id: int) -> str:
    """What a player is called in the tournament. Empty for someone who isn't in it."""
    seed = tournament.seed_of(user_id)
    return "" if seed is None else names.shown(t, tournament.players)[seed]


def confirm_leaving(t: Locale, tournament: TournamentView, user_id: int) -> Screen:
    name = name_of(t, tournament, user_id)
    if tournament.stage is Stage.SIGN_UP:
        question = t("{name}, do you leave the tournament?", name=name)
    else:
        question = t(
            "{name}, do you leave the tournament? You lose the match that you are playing, and can't come "
            "back.",
            name=name,
        )
    return Screen(question, [_yes_or_no(t, t("Yes, leave"), tournament, "left", user_id, user_id)])


def confirm_removal(t: Locale, tournament: TournamentView, whom: int, user_id: int) -> Screen:
    if whom == user_id:
        return confirm_leaving(t, tournament, user_id)
    question = lines(
        t("Remove this player from the tournament: {name}?", name=name_of(t, tournament, whom)),
        t("They lose the match that they are playing, and can't come back.")
        if tournament.tour_number
        else t("They won't be able to join it again."),
    )
    return Screen(question, [_yes_or_no(t, t("Yes, remove"), tournament, "removed", whom, user_id)])


def confirm_cancelling(t: Locale, tournament: TournamentView, user_id: int) -> Screen:
    question = lines(
        t("Cancel the tournament?"),
        t("Matches that are still on end with no result, and there is no champion.")
        if tournament.tour_number
        else None,
    )
    if not tournament.is_weekly:
        return Screen(question, [_yes_or_no(t, t("Yes, cancel it"), tournament, "cancelled", 0, user_id)])
    this_one, no = _yes_or_no(t, t("Yes, this one"), tournament, "cancelled", KEEP_SERIES, user_id)
    for_good, _ = _yes_or_no(t, t("Yes, all"), tournament, "cancelled", 0, user_id)
    weekly = t("It is held every week. Cancel only this one, or all the later ones too?")
    return Screen(lines(question, weekly), [[this_one, for_good, no]])


def _yes_or_no(
    t: Locale, yes: str, tournament: TournamentView, action: TournamentAction, value: int, user_id: int
) -> list[Button]:
    sure = TournamentYesPress(
        tournament=tournament.id, action=action, value=value, tour=tournament.tour_number
    )
    return [button(yes, sure, "danger"), press(t("✖️ No"), tournament, "keep", user_id)]


def _entry(t: Locale, tournament: TournamentView, *, in_group: bool) -> str:
    day = date(t, tournament.ended_at)
    system, count = words.system_title(t, tournament.system), words.headcount(t, len(tournament.entrants))
    return lines(
        f"🏆 {names.shown(t, tournament.players)[tournament.podium[0]]}",
        f"{day} · {system} · {count}",
        None if in_group else sign_up.chat(t, tournament),
    )


def champions(t: Locale, champions: Sequence[Champion]) -> str | None:
    people = list(dict.fromkeys(champion.player for champion in champions))
    shown = dict(zip(people, names.shown(t, people), strict=True))
    table = [f"{shown[one.player]} · {date(t, one.ended_at)}" for one in champions]
    return lines(t("👑 <b>Tournament champions</b>"), *table) if table else None
