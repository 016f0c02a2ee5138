"""A tournament's page. It names people, and gives no one's id, and the tickets only to a member."""

from collections.abc import Sequence
from dataclasses import replace

from bot.features.match.service.tables import running_deadline
from bot.features.people.rules.names import plain
from bot.features.terms.words import brief
from bot.features.tournament import words
from bot.features.tournament.rules import moments
from bot.features.tournament.rules.deciders import deciders
from bot.features.tournament.rules.games import FEWEST_PLAYERS, Game, System
from bot.features.tournament.rules.pairings import bracket
from bot.features.tournament.rules.ranking import forfeit_points
from bot.features.tournament.rules.view import Exit, Stage, TournamentView
from bot.features.tournament.service.visits import Visit
from bot.locale import Locale
from bot.phrases import lines, signed
from bot.web.gate import Json


def page(t: Locale, visit: Visit) -> Json:
    """Wherever a player is a number, it is their index in `players`."""
    tournament, seed = visit.tournament, visit.seed
    names = plain(t, tournament.players)
    is_league, has_begun = tournament.system is System.LEAGUE, bool(tournament.tours)
    tours = tournament.tours if is_league or not has_begun else bracket(tournament.tours)
    length = None if has_begun else words.length(t, tournament)
    about = lines(words.system(t, tournament), brief(t, tournament.terms), length)
    return {
        "title": words.title(t, tournament),
        "club": tournament.venue.title,
        "stage": tournament.stage,
        "system": tournament.system,
        "about": about.splitlines(),
        "players": [
            {"name": name, "is_ready": one.is_ready, "is_withdrawn": one.exit is not None}
            for name, one in zip(names, tournament.entrants, strict=True)
        ],
        "me": seed,
        "is_unreached": _is_unreached(visit),
        "status": _status(t, visit),
        "actions": _actions(visit),
        "table": _table(visit, names),
        "tour": tournament.tour_number,
        "tours": [_tour(t, visit, number, games, names) for number, games in enumerate(tours, 1)],
        "standings": _standings(t, tournament) if is_league and has_begun else None,
        "podium": tournament.podium,
        "chat_link": t.deep_link(f"t_{tournament.id}"),
    }


def _is_unreached(visit: Visit) -> bool:
    """Whether the reader holds a place, and doesn't count until the bot can write to them."""
    tournament, seed = visit.tournament, visit.seed
    if seed is not None:
        return not tournament.entrants[seed].is_ready
    return tournament.takes_latecomers and any(one.id == visit.user_id for one in tournament.arriving)


def _actions(visit: Visit) -> list[str]:
    """The routes that the page offers. An admin may start too, but only Telegram knows who is one."""
    tournament, seed = visit.tournament, visit.seed
    is_open = tournament.stage is Stage.SIGN_UP
    has_room = is_open or tournament.takes_latecomers
    is_counted = seed is not None and tournament.entrants[seed].is_ready
    is_organiser = tournament.organiser.id == visit.user_id
    offered = {
        "join": has_room and not is_counted and visit.user_id not in tournament.removed,
        "start": is_open and is_organiser and tournament.ready_count >= FEWEST_PLAYERS,
        "return": tournament.can_return(seed),
        "leave": tournament.can_withdraw(seed),
    }
    return [name for name, is_offered in offered.items() if is_offered]


def _table(visit: Visit, names: Sequence[str]) -> Json | None:
    match, seed = visit.table, visit.seed
    if match is None or seed is None or (game := visit.tournament.last_game(seed)) is None:
        return None
    return {
        "id": match.id,
        "opponent": names[game.seeds[1 - game.seeds.index(seed)]],
        "is_my_turn": match.turn == match.seat,
        "clock": match.terms.clock,
        "deadline": running_deadline(match),
    }


def _status(t: Locale, visit: Visit) -> Json:
    """Where the reader stands. `is_waiting` is set while the games that are on hold them up."""
    tournament, seed = visit.tournament, visit.seed
    is_waiting = False
    if tournament.is_live and _is_unreached(visit):
        title, *notes = t("One more step"), t("Let the bot write to you, or it can't call you to the table.")
    elif tournament.stage is Stage.SIGN_UP:
        title, *notes = _in_sign_up(t, visit)
    elif not tournament.is_live:
        title, *notes = _at_the_end(t, tournament, seed)
    elif seed is None:
        late = words.late_entry(t, tournament) if "join" in _actions(visit) else None
        tour = words.tour(t, tournament, tournament.tour_number).capitalize()
        title, notes = t("The tournament is on"), [tour, late or ""]
    elif not tournament.is_in(seed):
        title, *notes = _out(t, tournament, seed)
    elif visit.table:
        title, notes = words.tour(t, tournament, tournament.tour_number).capitalize(), []
    else:
        title, *notes = _waiting(t, visit, seed)
        is_waiting = True
    return {"title": title, "notes": list(filter(None, notes)), "is_waiting": is_waiting}


def _in_sign_up(t: Locale, visit: Visit) -> list[str]:
    tournament, seed = visit.tournament, visit.seed
    missing = FEWEST_PLAYERS - tournament.ready_count
    if missing > 0:
        ahead = t.plural("It needs {n} more player to start.", "It needs {n} more players to start.", missing)
    elif tournament.start and not tournament.is_overdue:
        ahead = ""
    elif tournament.organiser.id == visit.user_id:
        ahead = t("Start it once everyone has joined.")
    elif tournament.organiser.name:
        ahead = t("{name} or an admin starts it.", name=plain(t, [tournament.organiser])[0])
    else:
        ahead = t("An admin starts it.")
    if visit.user_id in tournament.removed:
        return [t("You are out of the tournament"), t("The organiser has decided so.")]
    title = t("The sign-up is open") if seed is None else t("You are in the tournament")
    return [title, _start_note(t, tournament), ahead]


def _start_note(t: Locale, tournament: TournamentView) -> str:
    if tournament.start is None:
        return ""
    if tournament.is_overdue:
        return words.missed(t, tournament.start)
    when = words.when(t, replace(tournament.start, is_weekly=tournament.repeats))
    return t("It starts {when}.", when=when)


def _at_the_end(t: Locale, tournament: TournamentView, seed: int | None) -> list[str]:
    if not tournament.podium:
        return [t("The tournament is over"), words.no_podium(t, tournament)]
    if seed == tournament.podium[0]:
        return [t("You win the tournament!")]
    has_place = tournament.system is System.LEAGUE or seed in tournament.podium
    return [
        t("The tournament is over"),
        words.place(t, tournament, seed) if seed is not None and has_place else "",
    ]


def _out(t: Locale, tournament: TournamentView, seed: int) -> list[str]:
    why = {
        None: t("You can follow the rest here."),
        Exit.LEFT: t("You have withdrawn. You can follow the rest here."),
        Exit.REMOVED: t("The organiser has decided so."),
        Exit.ABSENT: t("Your time ran out before you had moved."),
    }[tournament.entrants[seed].exit]
    back = t("Come back, and you play from the next tour on.") if tournament.can_return(seed) else ""
    return [t("You are out of the tournament"), why, back]


def _waiting(t: Locale, visit: Visit, seed: int) -> list[str]:
    tournament = visit.tournament
    game, opens = tournament.last_game(seed), t("Your next table opens from here.")
    if not tournament.tours or (game and not game.is_over and not game.ticket):
        return [t("Dealing the cards"), opens]
    why = words.no_match(t, tournament, seed) or ""
    if len(tournament.tours) == tournament.tour_count:
        return [t("Waiting for the results"), why]
    held = t("No-shows have a little time to come back.") if tournament.held_until else ""
    return [t("Waiting for the next tour"), why, held, opens]


def _tour(t: Locale, visit: Visit, number: int, games: Sequence[Game], names: Sequence[str]) -> Json:
    tournament = visit.tournament
    name, to_go = words.tour(t, tournament, number).capitalize(), tournament.tour_count - number
    label = str(number) if tournament.system is System.LEAGUE else f"1/{2**to_go}" if to_go else name
    is_on = tournament.is_live and number == len(tournament.tours)
    deciding = deciders(tournament) if is_on else []
    best = moments.of_tour(tournament, number) if number <= len(tournament.tours) else None
    return {
        "name": name,
        "label": label,
        "games": [_game(t, visit, game, is_on) | {"decides_title": game in deciding} for game in games],
        "moment": best and words.moment(t, best, names[best.player]),
    }


def _game(t: Locale, visit: Visit, game: Game, is_on: bool) -> Json:
    """A game that is neither over nor on is still ahead, in a bracket."""
    tournament, points, note = visit.tournament, None, None
    is_running = is_on and not game.is_over
    if is_running:
        points = game.running
    elif game.is_over and game.is_bye and game.winner is not None:
        note = t("a win with no match")
    elif game.is_over and game.is_bye and tournament.system is System.LEAGUE:
        note = t("rests")
    elif game.is_over and game.winner is None:
        note = t("no result")
    elif game.is_forfeit(tournament.target):
        note = t("by forfeit")
    elif game.is_over:
        points = game.points
    # A player's way to their own match is their seat. A match with no round played out has nothing to replay.
    is_worth_a_look = visit.seed not in game.seeds if is_running else game.had_a_round
    return {
        "players": game.players,
        "points": points,
        "winner": game.winner,
        "is_running": is_running,
        "note": note,
        "ticket": game.ticket if visit.is_member and is_worth_a_look else None,
    }


def _standings(t: Locale, tournament: TournamentView) -> Json:
    rows = [
        {
            "player": row.player,
            "wins": row.wins,
            "opponents_wins": row.opponents_wins,
            "difference": signed(row.difference),
        }
        for row in tournament.table
    ]
    forfeits = t("A win by forfeit counts as {points} : 0.", points=forfeit_points(tournament.target))
    return {"rows": rows, "note": forfeits if tournament.counts_forfeits else None}
