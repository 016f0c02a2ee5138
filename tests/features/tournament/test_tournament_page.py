"""A tournament in the Mini App."""

import json
import random
from datetime import UTC

import pytest

from bot.durations import MINUTE
from bot.features.people.store.people import Bans
from bot.features.ratings.service.members import FRESH_SECONDS
from bot.features.tournament.rules import entries
from bot.features.tournament.rules.games import System
from bot.features.tournament.service.visits import Visit
from bot.features.tournament.web import payloads
from bot.locale import Locale
from tests.support.app_fixtures import has_app  # noqa: F401
from tests.support.game import cups

pytestmark = pytest.mark.usefixtures("no_reveals")
no_reveals = cups.no_reveals

REQUESTS = [("GET", ""), *(("POST", f"/{name}") for name in ("join", "leave", "start", "return"))]


async def path_of(stage):
    return f"tournaments/{(await cups.stored(stage)).id}"


async def refusal(visitor, path, **body):
    status, answer = await visitor.ask("POST", path, body)
    assert status == 409
    return answer["error"]


async def test_a_sign_up_has_the_chats_rules(stage, visit):
    post = await cups.sign_up(stage, [stage.anya, stage.boris])
    path, anya, vera = await path_of(stage), visit(stage.anya), visit(stage.vera)

    # The bot can't write to Вера, who so holds a place and doesn't count.
    page = await vera.post(f"{path}/join")
    assert (page["status"]["title"], page["actions"]) == ("Остался один шаг", ["join", "leave"])
    [club] = (await vera.get("clubs"))["clubs"]
    assert club["items"][0]["note"] == "Лига · 2 игрока"
    assert await refusal(anya, f"{path}/start") == "too_few_players"
    assert (await vera.post(f"{path}/leave"))["me"] is None

    stage.vera.allow_writing()
    for _ in range(2):
        page = await vera.post(f"{path}/join")
    assert (page["status"]["title"], page["actions"]) == ("Вы в турнире", ["leave"])
    assert sum("Вы в турнире" in one.text for one in stage.vera.chat.messages) == 1
    await stage.advance(5)
    assert "3. Вера" in post.text

    assert await refusal(vera, f"{path}/start") == "not_the_organiser"
    await anya.post(f"{path}/start")
    await stage.settle()
    assert await refusal(vera, f"{path}/leave", tour=0) == "new_tour"
    assert (await vera.post(f"{path}/leave", tour=1))["actions"] == []
    await stage.settle()
    assert stage.group.find("Вера снимается с турнира")


async def test_only_the_group_sees_its_tournament_and_only_a_player_their_match(stage, visit):
    anya, boris, vera, onlooker, leaver = cups.cast(stage, 5)
    await stage.press(anya, "Начать", await cups.sign_up(stage, [anya, boris, vera]))
    tournament, path = await cups.stored(stage), await path_of(stage)
    [match_id] = map(tournament.match_id, tournament.open_games)

    pages = [json.dumps(await visit(user).get(path)) for user in (anya, boris, vera, onlooker)]
    ticket = (await stage.record(boris)).ticket
    assert [ticket in page for page in pages] == [True, False, False, True]
    assert [match_id in page.replace(ticket, "") for page in pages] == [False, True, True, False]
    secrets = tournament.salt, *(str(abs(one.id)) for one in (anya, boris, vera, stage.group))
    assert not [secret for secret in secrets for page in pages if secret in page]

    async def is_hidden_from(user):
        async def answers(path):
            return [await visit(user).ask(verb, path + action) for verb, action in REQUESTS]

        of_none = await answers("tournaments/none")
        assert {status for status, _ in of_none} == {404}
        return await answers(path) == of_none

    assert await is_hidden_from(stage.telegram.user("Чужой"))
    await visit(leaver).get(path)
    for user in leaver, anya:
        stage.group.remove(user)
    await stage.advance(FRESH_SECONDS)
    assert await is_hidden_from(leaver)
    # Аня still has matches ahead, so her page stays, and with it her way out.
    page = await visit(anya).get(path)
    assert page["actions"] == ["leave"]
    assert ticket not in json.dumps(page)
    assert (await visit(anya).post(f"{path}/leave", tour=1))["actions"] == []

    stage.group.kick_bot()
    await stage.advance(FRESH_SECONDS)
    assert await is_hidden_from(onlooker)
    assert (await visit(vera).get(path))["me"] == 2
    await stage.app.store.of(Bans).add(stage.group.id, stage.wall())
    assert await is_hidden_from(vera)


async def test_a_no_show_comes_back_from_the_page(stage, visit):
    await cups.begin(stage, 3)
    path, anya, boris = await path_of(stage), visit(stage.anya), visit(stage.boris)
    await stage.advance(2 * MINUTE + 1)

    assert "У неявившихся есть немного времени, чтобы вернуться." in (await anya.get(path))["status"]["notes"]
    page = await boris.get(path)
    assert (page["status"]["title"], page["actions"]) == ("Вы выбываете из турнира", ["return", "leave"])
    [game] = (one for one in page["tours"][0]["games"] if one["winner"] is not None)
    assert (game["winner"], game["points"], game["note"]) == (2, None, "досрочно")

    assert (await boris.post(f"{path}/return"))["status"]["is_waiting"]


def test_a_bracket_shows_the_tours_ahead_with_whoever_has_reached_them():
    def page(tournament, user_id):
        return payloads.page(Locale("ru", "gin_bot", UTC), Visit(tournament.view, user_id, None))

    tournament = cups.paired(entries.start(cups.signed_up(5, System.KNOCKOUT), {}))

    tours = page(tournament, 1)["tours"]
    assert [tour["label"] for tour in tours] == ["1/4", "1/2", "Финал"]
    assert [[game["players"] for game in tour["games"]] for tour in tours[1:]] == [
        [(0, None), (1, 2)],
        [(None, None)],
    ]
    assert [game["is_running"] for tour in tours for game in tour["games"]] == [False, True, *[False] * 5]

    tournament = cups.decided(tournament, random.Random(0), (110, 12))
    game = page(tournament, 1)["tours"][0]["games"][1]
    scores = dict(zip(game["players"], game["points"], strict=True))
    [loser] = scores.keys() - {game["winner"]}
    assert (scores[game["winner"]], scores[loser]) == (110, 12)
    assert page(tournament, loser + 1)["status"]["title"] == "Вы выбываете из турнира"
