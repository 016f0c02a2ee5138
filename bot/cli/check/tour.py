"""One of every kind of screen, from made-up people and matches that are stored nowhere."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, islice

from bot import ai
from bot.ai.analysis import pieces, sum_up
from bot.ai.puzzles import explain_answer, stock
from bot.durations import DAY, day_at, time_of
from bot.features.admin.chat import broadcast, operator
from bot.features.admin.rules import BackupState
from bot.features.admin.service.inquiries import MatchFile, Reach
from bot.features.coach.chat import analysis, review
from bot.features.coach.rules import Review, past_round
from bot.features.daily.chat import group_screens, private_screens
from bot.features.daily.rules import daily as days
from bot.features.daily.rules.daily import GroupStatus, PlayerStatus
from bot.features.daily.rules.record import Day
from bot.features.guide.chat import first_hand_screens, tutorial
from bot.features.guide.chat import pages as guide
from bot.features.guide.rules import COUNT, step
from bot.features.match.chat.delivery import past_lesson
from bot.features.match.chat.screens import boards, challenge, opening, questions, reveal, scores, watching
from bot.features.match.chat.screens.table import table
from bot.features.match.rules import start, turns
from bot.features.match.rules.origin import CHALLENGE, Origin
from bot.features.match.rules.outline import LastMatch, Offer, Scorecard, Summary
from bot.features.match.rules.record import Record
from bot.features.match.rules.view import view
from bot.features.people.chat.screens import ban_notice
from bot.features.people.rules.players import Group, Look, Player, Prefs, Profile
from bot.features.privacy import chat as privacy
from bot.features.puzzle.chat import quiz_screens
from bot.features.puzzle.chat import screens as puzzles
from bot.features.puzzle.rules import showing
from bot.features.puzzle.rules.record import Answer, Dealt
from bot.features.puzzle.rules.views import Progress, Source
from bot.features.ratings.chat import history as ratings_history
from bot.features.ratings.chat import standings
from bot.features.ratings.rules import Standing
from bot.features.restore.chat import restore_news
from bot.features.restore.store.pending import RestoreNews
from bot.features.season.chat import screens as seasons
from bot.features.season.rules import PLACE_POINTS, Podium, SeasonView, Tally, month_of
from bot.features.settings import chat as settings
from bot.features.terms.chat import terms_menu
from bot.features.terms.rules import Terms
from bot.features.tournament.chat import menus, notices, private_news, sign_up, start_menu, start_words, tours
from bot.features.tournament.rules import entries, progress
from bot.features.tournament.rules.games import System
from bot.features.tournament.rules.record import Tournament
from bot.features.tournament.rules.start import Start
from bot.game import Action, Move, Rules, slips
from bot.locale import Locale
from bot.telegram.screen import Quiz, Screen

_ID = "check" + "a" * 11
_SEED = "5eed" * 16
_CLUB = Group(-1, title="Клуб")
_NAMES = ("Аня", "Борис", "Вера <&>", "Глеб 🎩", "Dasha", "Егор", "Женя", "Зоя", "Илья", "Катя")
_PEOPLE = [Player(number, name) for number, name in enumerate(_NAMES, 1)]
_ANYA, _BORIS = _PEOPLE[:2]


@dataclass(frozen=True)
class Stop:
    """One message."""

    name: str
    screens: Sequence[Screen]
    """The first is sent, and then edited into each of the others."""
    is_deleted: bool = False
    sounds: bool = False
    quiz: Quiz | None = None
    """Sent in reply to the message."""


def tour(t: Locale) -> Iterator[Stop]:
    now = time.time()
    history = _played((_ANYA, _BORIS), Terms(Rules(target=100)), CHALLENGE, now)
    yield from _guide(t)
    yield from _challenges(t, history[0])
    yield from _tables(t, history, now)
    yield from _results(t, history)
    yield from _tournament(t, now)
    yield from _daily(t, now)
    yield from _puzzles(t)
    yield from _controls(t, history[-1])


def rounds(t: Locale) -> list[list[Screen]]:
    """A player's tables through a match, round by round, each unlike the one before."""
    history = _played((_ANYA, _BORIS), Terms(Rules(target=100)), CHALLENGE, time.time())
    return [
        [screen for screen, _ in groupby(table(t, view(one, 0)) for one in records)]
        for _, records in groupby(history[:-1], lambda record: len(record.sheet.lines))
    ]


def _guide(t: Locale) -> Iterator[Stop]:
    yield Stop(
        "Greeting and help", [guide.private_greeting(t), guide.group_greeting(t), guide.private_help(t)]
    )
    yield Stop("Rules, with folds", [guide.short_rules(t, Terms()), guide.full_rules(t, Terms())])
    steps = (first_hand_screens.screen(t, step(number, _ANYA), None) for number in (1, COUNT))
    yield Stop("Tutorial", [*steps, tutorial.page(t, 2), past_lesson.call(t, step(0, _ANYA).match)])
    pages = (
        settings.settings(t, Profile(), in_group=False, page=one) for one in ("", terms_menu.PRESETS_PAGE)
    )
    yield Stop("Settings menu", list(pages))
    yield Stop("Privacy", [privacy.page(t)])
    yield Stop("Question", [privacy.question(t, 1), ban_notice(t)], is_deleted=True)


def _challenges(t: Locale, begun: Record) -> Iterator[Stop]:
    offer = Offer()
    offered = view(Record(id=_ID, terms=begun.terms, players=(_ANYA,), offer=offer))
    by_link = challenge.by_link(t, offered, offer, is_newcomer=True)
    yield Stop("Invitation, then as a newcomer gets it", [challenge.own(t, offered, offer), by_link])
    heading = boards.public_board(t, view(begun), absent=[1])
    again = Offer(_BORIS, rematch=True, last=LastMatch(mark=0, scores=(61, 104), authors_seat=0))
    challenges = (challenge.public(t, offered, one) for one in (offer, again))
    yield Stop("Challenge, rematch, then heading", [*challenges, heading])
    yield Stop("Opening, with a copy button", [opening.opening(t, view(begun, 0), private=True)])
    watched = replace(view(begun), ticket=_ID * 2)
    ways = [boards.public_board(t, watched, absent=[]), watching.door(t, watched)]
    yield Stop("Link for onlookers, then its answer", ways)


def _tables(t: Locale, history: Sequence[Record], now: float) -> Iterator[Stop]:
    at, slip = next(
        (place, card)
        for place, one in enumerate(history)
        if one.round.turn == 0 and one.round.new_card
        for card in one.round.view(0).deadwood_by_discard()
        if slips.slip_in(one.round.view(0), card)
    )
    picking, discarding, waiting = history[at - 1 : at + 2]

    def seen(record: Record, look: Look = Look.TEXT) -> Screen:
        record = replace(record, players=(replace(_ANYA, prefs=Prefs(look=look)), _BORIS))
        return table(t, replace(view(record, 0), deadline=now + DAY))

    first = (view(one, 0) for one in history if one.round.turn == 0)
    yield Stop("Newcomer's table", [table(t, one, is_newcomer=True) for one in islice(first, 3)])
    yield Stop("Table that is replaced", [seen(picking), seen(waiting)], is_deleted=True)
    yield Stop("Table as text, with a deadline", [seen(picking), seen(discarding)], sounds=True)
    own = view(waiting, 0)
    yield Stop("List of matches, then resigning", [questions.agenda(t, [own]), questions.resign(t, own, 1)])
    yield Stop("Table's menu", [seen(replace(discarding, menus=(True, False)))])
    yield Stop("Slip", [seen(replace(discarding, slip=slip))])
    yield Stop("Table as a picture", [seen(picking, Look.TWO_COLOURS), seen(discarding, Look.TWO_COLOURS)])
    yield Stop("Table that becomes a picture", [seen(picking), seen(picking, Look.FOUR_COLOURS)])


def _results(t: Locale, history: Sequence[Record]) -> Iterator[Stop]:
    ended = replace(history[-1], summary=Summary((1016, 984), (16, -16), (3, 2)))
    yield Stop("Reveal", [reveal.reveal(t, view(ended, 0, 0), private=True)])
    yield Stop(
        "Reveal, its picture sent again by id", [reveal.reveal(t, view(ended, None, 0), private=False)]
    )
    yield Stop("Final reveal", [reveal.reveal(t, view(ended, 0, len(ended.played) - 1), private=True)])
    resigned = replace(turns.resign(history[-2], 2), ended_at=ended.ended_at)
    yield Stop("Resignation", [reveal.early_end(t, view(resigned, 0))])

    past = past_round(ended, 1, 0)
    judged = Review.of(past, ai.assess(past.decisions[:6]))
    yield Stop("Review", [review.summary(t, judged)])
    first = replace(turns.resign(next(one for one in history if one.played), 2), ended_at=ended.ended_at)
    events = [event for piece in pieces(0, past.positions[0], past.moves, (0, 0)) for event in piece()]
    summed_up = sum_up(events, first.sheet, first.winner)
    yield Stop("Match's summing-up, with a fold", [analysis.summing_up(t, view(first, 0), summed_up)])
    yield Stop("Replay", [review.replay(t, judged, 0), review.replay(t, judged, 3, answered=len(past.moves))])

    yield Stop("History", [ratings_history.history(t, [view(ended), view(resigned)], 0, 2, in_group=False)])
    for screen in scores.full_sheet(t, view(ended)):
        yield Stop("Chart" if screen.picture else "Score sheet", [screen])
    rows = [
        Standing(one.name, matches=20, wins=15 - n, rating=1100 - 20 * n) for n, one in enumerate(_PEOPLE)
    ]
    month, leaders = month_of(day_at(ended.ended_at, t.zone)), list(zip(_PEOPLE, PLACE_POINTS, strict=False))
    table = [Tally(player).with_tournament(_ID, points) for player, points in leaders]
    season = seasons.in_top(t, SeasonView(month, 5, list(enumerate(table, 1)), [(month - 1, *leaders[0])]))
    yield Stop("Ratings, with a fold", [standings.top(t, list(enumerate(rows, 1)), [season])])
    yield Stop("Season's podium", [seasons.podium(t, Podium(month, tuple(leaders)))])


def _tournament(t: Locale, now: float) -> Iterator[Stop]:
    empty = cup = Tournament(id=_ID, venue=_CLUB, organiser=_ANYA, system=System.LEAGUE, terms=Terms())
    for number, player in enumerate(_PEOPLE[:4], 1):
        cup = entries.set_ready(entries.join(cup, player, now), number, True)
    timed = replace(cup, start=Start(now + 3600, str(t.zone)), page=start_menu.PAGE)
    yield Stop("Tournament's sign-up", [sign_up.post(t, one, now) for one in (empty, cup, timed)])
    yield Stop("Start for a match, with a command to copy", [start_words.only_tournaments(t, in_group=True)])
    call = notices.to_player(t, replace(timed, is_called=True))
    yield Stop("Tournament's call and missed start", [call, notices.overdue(t, timed, in_private=False)])

    def paired(cup: Tournament) -> Tournament:
        return progress.advance(cup, cup, progress.pair(cup))

    begun = cup = paired(entries.start(cup, {}))
    while cup.is_live:
        games = (
            replace(one, is_over=True, winner=one.players[0], points=(104, 61)) for one in cup.open_games
        )
        cup = paired(progress.enter_results(cup, list(map(progress.GameResult, games)), now))
    cup = replace(cup, ended_at=now)
    yield Stop("Tournament's tour", [tours.post(t, begun, 1), tours.post(t, cup, 1)])
    yield Stop("Tournament's menu and table", [menus.panel(t, begun, 1, 0), tours.standings(t, cup)])
    yield Stop("Tournament's private note", [private_news.message(t, cup, 0)])
    yield Stop("Podium", [tours.ending(t, cup)])


def _daily(t: Locale, now: float) -> Iterator[Stop]:
    today = day_at(now, t.zone)
    day = Day(id=str(today), seed=_SEED, salt="check", ends_at=time_of(today + 1, t.zone))
    opened = replace(day, id=str(today - 1), salt=None).view
    status = PlayerStatus(day.view, opened, days.Streak(), None, is_spent=False, unfinished=None)
    yield Stop("Daily deal", [private_screens.status(t, status)])
    attempt = _played((_ANYA, Player(level=days.LEVEL)), days.TERMS, day.origin(f"day:{today}"), now)[-1]
    yield Stop(
        "Daily scorecard",
        [private_screens.scorecard(t, view(replace(attempt, scorecard=Scorecard(17, 2, (1, 5))), 0))],
    )
    results = days.Leaderboard([(_ANYA, 42), (_BORIS, -7), (_PEOPLE[2], None)], 3)
    posts = (GroupStatus(day.view, opened, one, results, ()) for one in (days.Leaderboard(), results))
    yield Stop("Daily table", [group_screens.status(t, news, None) for news in posts])


def _puzzles(t: Locale) -> Iterator[Stop]:
    problem = next(iter(stock().values()))
    dealt, wrong = Dealt(id=_ID, text=problem.dumps(), source=Source.STOCK), problem.puzzle.lure
    advice = explain_answer(problem, wrong)
    answer = Answer(str(wrong), (True, False), is_extra=False, returns_in=1)
    sittings = showing.question(dealt, _ANYA, (True,)), showing.answered(dealt, answer, _ANYA, advice)
    yield Stop("Puzzle, then its verdict", [puzzles.screen(t, one) for one in sittings])
    solved = Progress({problem.puzzle.theme: (1, 2)}, answer.marks, waiting=1, level=1)
    yield Stop("Puzzles' themes", [puzzles.themes(t, solved)])

    seen, scores = problem.position.view(), problem.position.own_scores
    quiz = quiz_screens.quiz(t, problem, advice, _ID)
    yield Stop("Group's puzzle, with its quiz", [quiz_screens.picture(t, seen, scores)], quiz=quiz)
    refusals = [quiz_screens.too_soon(t, 60), quiz_screens.not_allowed(t, lacks_polls=True)]
    yield Stop("Why a group gets no puzzle", refusals, is_deleted=True)


def _controls(t: Locale, ended: Record) -> Iterator[Stop]:
    file = MatchFile(view(ended), ended.since, 0, (Reach(False, True, False), Reach(True, True, True)))
    yield Stop("Operator's lookup", [operator.match_file(t, file)])
    backups = BackupState(made=ended.since - DAY).failed(ended.since, "No space left on device")
    yield Stop("Alarm about a backup", [operator.backup_alarm(t, backups)], is_deleted=True)
    restored = RestoreNews(ended.since, frozenset({"match", "tournament"}))
    yield Stop("Note of a restore", [restore_news(t, restored)])
    news = broadcast.news(guide.about(t))
    yield Stop("Announcement", [broadcast.question(t, _ID, running=3), news], is_deleted=True)


def _played(players: tuple[Player, Player], terms: Terms, origin: Origin, now: float) -> list[Record]:
    """A match at each of its moves."""
    history = [start.begin(_ID, players, terms, _SEED, origin, now=now, venue=_CLUB)]
    while history[-1].is_playing:
        history.append(turns.play(history[-1], _plain_move(history[-1]), now))
    return [*history[:-1], replace(history[-1], ended_at=now)]


def _plain_move(record: Record) -> Move:
    """Never take the upcard, knock at once, and discard to the least deadwood."""
    hand = record.round.view(record.round.turn)
    if not hand.new_card:
        return hand.legal_moves()[-1]
    left = hand.deadwood_by_discard()
    return min(
        hand.legal_moves(),
        key=lambda move: (move.action is Action.DISCARD, -1 if move.card is None else left[move.card]),
    )
