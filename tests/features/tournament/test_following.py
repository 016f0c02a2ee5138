"""What those who follow a tournament are shown: scores, the decider, the best moment and the bracket."""

import random
from dataclasses import replace
from datetime import UTC, datetime
from itertools import product

import pytest

from bot.durations import MINUTE
from bot.features.tournament.chat import tours
from bot.features.tournament.rules import entries, moments, progress
from bot.features.tournament.rules.deciders import deciders
from bot.features.tournament.rules.games import Feat, Moment, System
from bot.features.tournament.rules.start import Start
from bot.features.tournament.service.visits import Visit
from bot.features.tournament.web import payloads
from bot.game import Line, Outcome, Rules, Sheet
from bot.locale import Locale
from tests.support.app_fixtures import has_app  # noqa: F401
from tests.support.game import cups, quick

no_reveals = cups.no_reveals

RUSSIAN = Locale("ru", "gin_bot", UTC, app_url="https://app.example/")


def begun(count, system=System.LEAGUE, ratings=None):
    return cups.paired(entries.start(cups.signed_up(count, system), ratings or {}))


def won(tournament, game, winner, margin=40, **more):
    points = (100 + margin, 100) if winner == game.players[0] else (100, 100 + margin)
    ended = replace(game, is_over=True, winner=winner, points=points, **more)
    return progress.enter_results(tournament, [progress.GameResult(ended)], 0)


def labels(screen):
    return [[one["text"] for one in row] for row in screen.keyboard if row]


def swaying(tournament):
    """The open games of a last tour that can change the champion, by trying every result."""
    games = tournament.open_games
    results = [list(product(game.players, (1, 225))) for game in games]

    def champion(outcome):
        after = tournament
        for game, result in zip(games, outcome, strict=True):
            after = won(after, game, *result)
        return after.table[0].player

    champions = {outcome: champion(outcome) for outcome in product(*results)}
    return {
        game
        for at, game in enumerate(games)
        for outcome, first in champions.items()
        if champions[(*outcome[:at], results[at][0], *outcome[at + 1 :])] != first
    }


@pytest.mark.parametrize("count", [3, 4, 6, 7, 13])
def test_the_last_tours_mark_agrees_with_trying_every_result(count):
    for dice in map(random.Random, range(5)):
        tournament = begun(count)
        while len(tournament.tours) < tournament.tour_count:
            tournament = cups.paired(cups.decided(tournament, dice, (100, dice.randrange(100))))
        while games := tournament.open_games:
            if len(games) <= 3:
                marked, true = set(deciders(tournament)), swaying(tournament)
                assert marked <= true
                assert bool(marked) == bool(true)
            game = dice.choice(games)
            tournament = won(tournament, game, dice.choice(game.players))


def test_a_title_that_can_be_clinched_early_is_marked_then_and_not_after():
    tournament, marked = begun(6), []
    while tournament.is_live:
        marked.append([0 in game.players for game in deciders(tournament)])
        for game in tournament.open_games:
            wins = {row.player: row.wins for row in tournament.table}
            tournament = won(tournament, game, 0 if 0 in game.players else min(game.players, key=wins.get))
        tournament = cups.paired(tournament)
    assert marked == [[], [], [], [True], []]


def test_of_32_matches_the_leaders_comes_first_and_a_button_leads_to_the_rest():
    tournament = begun(64)
    while len(tournament.tours) < tournament.tour_count:
        assert not deciders(tournament) or len(tournament.tours) > 4
        tournament = cups.paired(cups.decided(tournament, random.Random(1)))
    dealt = [replace(game, ticket=f"pass{game.players[0]}") for game in tournament.open_games]
    tournament = progress.enter_results(tournament, list(map(progress.GameResult, dealt)), 0)

    first = deciders(tournament)[0]
    assert tournament.table[0].player in first.players
    post = tours.post(RUSSIAN, tournament, 7)
    assert post.text.splitlines()[2] == "<b>🔥 Здесь может решиться титул</b>"
    assert post.keyboard[1][0]["url"].endswith(f"w_{first.ticket}")
    assert labels(post)[6:] == [["👀 Смотреть ещё 27 матчей"], ["🚪 Выйти"], ["🛠 Управление"]]
    assert max(len(label) for row in labels(post) for label in row) <= 30
    assert "w_pass" in tours.standings(RUSSIAN, tournament).markup
    assert "w_pass" not in tours.standings(RUSSIAN, tournament, in_private=True).markup


@pytest.mark.parametrize(
    ("rounds", "moment"),
    [
        ([(Outcome.GIN, 0, 40), (Outcome.GIN, 1, 55)], Moment(Feat.COMEBACK, 8, (0, 40))),
        ([(Outcome.GIN, 0, 27), (Outcome.GIN, 1, 55)], None),
        ([(Outcome.GIN, 0, 40), (Outcome.GIN, 0, 55)], None),
        ([(Outcome.UNDERCUT, 0, 33), (Outcome.GIN, 0, 30)], Moment(Feat.UNDERCUT, 5, (33, 0))),
        ([(Outcome.UNDERCUT, 0, 26), (Outcome.GIN, 0, 30)], None),
    ],
)
def test_a_matchs_moment(rounds, moment):
    lines = tuple(Line(how, seat, (0, points) if seat else (points, 0)) for how, seat, points in rounds)
    assert moments.of_match(Sheet(Rules(target=50), lines), (5, 8)) == moment


def test_an_upset_needs_a_rated_favourite_who_loses_at_cards():
    def text(ratings, **more):
        tournament = begun(4, ratings=ratings)
        top, other = tournament.open_games
        ended = replace(top, is_over=True, winner=top.players[1], **{"points": (20, 100)} | more)
        tournament = progress.enter_results(tournament, [progress.GameResult(ended)], 0)
        assert "⭐" not in tours.post(RUSSIAN, tournament, 1).text
        return tours.post(RUSSIAN, won(tournament, other, other.players[0]), 1).text

    assert "<b>Игрок 4</b> обыгрывает соперника с рейтингом на 140 выше" in text({1: 1640})
    assert "⭐" not in text({}) + text({4: 1300}) + text({1: 1640}, points=(20, 0))


def test_a_bracket_says_whom_each_may_meet_and_the_podium_has_the_final():
    tournament = begun(5, System.KNOCKOUT)
    assert tours.standings(RUSSIAN, tournament).text.split("\n\n")[1].splitlines() == [
        "Победа без игры: Игрок 1",
        "⏳ Игрок 4 — Игрок 5",
        "↳ <i>Дальше: Игрок 1 — Игрок 4 или Игрок 5</i>",
    ]
    while tournament.is_live:
        assert bool(deciders(tournament)) == (len(tournament.tours) == 3)
        for game in tournament.open_games:
            tournament = won(tournament, game, max(game.players))
        tournament = cups.paired(tournament)
    assert "Финал: Игрок 5 140 : 100 Игрок 3" in tours.ending(RUSSIAN, tournament).text


def test_the_page_gives_a_sign_ups_moment_and_then_says_that_it_was_missed():
    def notes(tournament):
        return " ".join(payloads.page(RUSSIAN, Visit(tournament.view, 1, None))["status"]["notes"])

    start = Start(datetime(2027, 1, 8, 17, tzinfo=UTC).timestamp(), "Europe/Moscow")
    tournament = replace(cups.signed_up(3), start=start)
    assert notes(tournament).startswith("Начало в пятницу, 8 января, в 20:00")
    missed = notes(replace(tournament, start=replace(start, is_weekly=True), is_overdue=True))
    assert missed.startswith(
        "⏸ Турнир должен был начаться в пятницу, 8 января, в 20:00 (Москва, UTC+3), но я"
    )


@pytest.mark.usefixtures("no_reveals")
async def test_a_tours_message_follows_the_rounds_and_takes_a_latecomer(stage, visit, monkeypatch):
    *players, late = cups.cast(stage, 8)
    sign_up = await cups.sign_up(stage, players)
    tournament_id = (await cups.stored(stage)).id
    await stage.app.services.tournament_changes.change(
        tournament_id, lambda one: replace(one, terms=replace(one.terms, rules=Rules(target=200)))
    )
    await stage.press(stage.anya, "Начать", sign_up)
    post, ticket = stage.group.find("тур 1"), (await stage.record()).ticket
    assert "⏳ Аня — Гость4" in post.text.splitlines()
    assert post.buttons[2].url.endswith(f"w_{ticket}")

    await quick.go_gin(stage, stage.anya)
    assert "⏳ Аня 80 : 0 Гость4" in post.text.splitlines()

    others = (await visit(late).get(f"watch/{ticket}"))["others"]
    assert [table["names"] for table in others["tables"]] == [["Борис", "Гость5"], ["Вера", "Гость6"]]

    path = f"tournaments/{tournament_id}"
    assert (await visit(late).get(path))["actions"] == ["join"]
    assert (await visit(late).post(f"{path}/join"))["is_unreached"]
    await stage.advance(5)
    assert late.first_name not in post.text
    await stage.press(late, "Участвовать", post)
    await stage.advance(5)
    assert "Со следующего тура с нами: Гость8" in post.text

    async def nearly_spent(_):
        return 6

    with monkeypatch.context() as patch:
        patch.setattr(stage.app.sender.pacer, "left_in_minute", nearly_spent)
        await quick.go_gin(stage, stage.boris)
        assert "Борис 80" not in post.text
    await stage.advance(MINUTE / 10)
    assert "Борис 80" in post.text
