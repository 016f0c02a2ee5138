"""The Mini App's clubs, results and history."""

import json
from dataclasses import replace
from datetime import UTC

import pytest
from playwright.async_api import expect

from bot.features.coach.rules import Form
from bot.features.coach.store import Forms
from bot.features.people.store.people import Bans
from bot.features.ratings import words
from bot.features.ratings.rules import OwnClub, Standing
from bot.features.ratings.service.members import FRESH_SECONDS
from bot.features.ratings.web import me
from bot.local_telegram import Fault
from bot.locale import Locale
from tests.support.app_fixtures import has_app  # noqa: F401
from tests.support.game import quick
from tests.support.game.finished import again, finish
from tests.support.game.released import old  # noqa: F401
from tests.support.phone import open_phone


async def titles(visitor):
    return [club["title"] for club in (await visitor.get("clubs"))["clubs"]]


async def test_a_club_is_listed_from_the_first_deal_and_rated_from_the_first_result(stage, visit):
    boris = visit(stage.boris)
    assert await titles(boris) == []
    stage.rig(**quick.GIN_IN_ONE)
    await stage.begin("раунд")
    [club] = (await boris.get("clubs"))["clubs"]
    assert (club["title"], club["rating"]) == ("Клуб", None)

    await quick.go_gin(stage, stage.anya)

    [club] = (await boris.get("clubs"))["clubs"]
    page = await boris.get(f"clubs/{club['id']}")
    rows = [(one["place"], one["name"], one["wins"], one["is_me"]) for one in page["ratings"]]
    assert rows == [(1, "Аня", "1 из 1", False), (2, "Борис", "0 из 1", True)]
    assert (club["rating"], club["note"]) == (page["ratings"][1]["rating"], "2-е место")
    top = (await quick.command(stage, stage.boris, "/top", stage.group)).text
    assert all(f"{one['name']} — {one['rating']}" in top for one in page["ratings"])
    in_season = [(one["name"], one["points"], one["is_me"]) for one in page["season"]["table"]]
    assert in_season == [("Аня", 2, False), ("Борис", 0, True)]
    said = json.dumps(boris.answers)
    assert not [one for one in (stage.anya, stage.boris, stage.group) if str(abs(one.id)) in said]


@pytest.mark.parametrize("how", ["never played", "left", "removed", "banned", "bot removed"])
async def test_a_club_that_is_not_ones_own_is_like_none(stage, visit, how):
    await quick.win(stage)
    path, visitor = f"clubs/{OwnClub(stage.group.id, '').public_id}", visit(stage.boris)
    assert (await visitor.get(path))["ratings"]

    if how == "never played":
        visitor = visit(stage.telegram.user("Чужой"))
    elif how == "banned":
        await stage.app.store.of(Bans).add(stage.group.id, stage.wall())
    elif how == "bot removed":
        stage.group.kick_bot()
    else:
        (stage.group.leave if how == "left" else stage.group.remove)(stage.boris)
    await stage.advance(FRESH_SECONDS)

    of_none = await visitor.ask("GET", "clubs/none")
    assert of_none[0] == 404
    assert await visitor.ask("GET", path) == of_none
    assert await titles(visitor) == []


async def test_telegram_is_asked_rarely_and_its_last_answer_outlasts_an_outage(stage, visit):
    await quick.win(stage)
    anya, boris, counts = visit(stage.anya), visit(stage.boris), stage.telegram.counts
    before = counts["getChatMember"]
    assert [await titles(anya) for _ in range(3)] == [["Клуб"]] * 3
    assert counts["getChatMember"] == before + 1

    outage = stage.telegram.faults.add(Fault.BAD_GATEWAY, method="getChatMember", share=1)
    await stage.advance(FRESH_SECONDS)
    assert await titles(anya) == ["Клуб"]
    assert [(await boris.ask("GET", "clubs"))[0] for _ in range(2)] == [503, 503]
    assert outage.hits == 2

    outage.off()
    await stage.advance(FRESH_SECONDS)
    assert await titles(boris) == ["Клуб"]


async def test_players_of_a_released_version_have_their_clubs(old, stage, visit):  # noqa: F811
    anya = visit(old.people["Аня"], age=-stage.skipped)
    pages = [await anya.get(f"clubs/{club['id']}") for club in (await anya.get("clubs"))["clubs"]]
    assert {one["name"] for page in pages for one in page["ratings"]} == {"Аня", "Борис"}
    assert (await anya.get("history"))["matches"]
    if hasattr(old, "league"):
        [club] = (await visit(old.people["Катя"], age=-stage.skipped).get("clubs"))["clubs"]
        assert club["items"][0]["place"].startswith("tournament/")


@pytest.mark.parametrize(
    ("run", "best", "line"),
    [
        (-1, 0, ""),
        (1, 1, ""),
        (3, 3, "Серия: 3 победы"),
        (1, 4, "Рекорд побед подряд: 4"),
        (-2, 2, "Серия: 2 поражения · Рекорд побед подряд: 2"),
    ],
)
def test_one_match_is_no_streak(run, best, line):
    assert words.streak(Locale("ru", "gin_bot", UTC), Standing(streak=run, best_streak=best)) == line


async def test_the_history_misses_and_repeats_nothing_while_matches_end(stage, visit, monkeypatch):
    monkeypatch.setattr(me, "PAGE", 2)
    await quick.win(stage)
    anya, first = visit(stage.anya), await stage.record()
    at_one_moment = [replace(again(first, number), ended_at=first.ended_at) for number in range(1, 6)]
    await finish(stage, at_one_moment)

    pages = [await anya.get("history")]
    while cursor := pages[-1]["next"]:
        await finish(stage, [again(first, 10 + len(pages))])
        pages.append(await anya.get(f"history?before={cursor}"))

    assert [len(page["matches"]) for page in pages] == [2, 2, 2]
    listed = {match["id"] for page in pages for match in page["matches"]}
    assert listed == {one.id for one in (first, *at_one_moment)}
    assert await visit(stage.vera).get(f"history?before={first.id}") == {"matches": [], "next": None}


async def test_a_player_reads_their_results_and_finds_an_old_match(stage, monkeypatch):
    monkeypatch.setattr(me, "PAGE", 2)
    await quick.win(stage)
    first = await stage.record()
    later = [again(first, number, winner=1) for number in (1, 2)]
    await finish(stage, later)
    for match, decisions, accuracy in (first, 30, 60), (later[0], 10, 100):
        form = Form(match.ended_at, decisions, accuracy, {"broken meld": 2}, 0, 0)
        await stage.app.store.of(Forms).keep(stage.anya.id, match.id, form)

    async with open_phone() as phone:
        page = phone.page
        await phone.open(stage.anya.launch(f"{stage.settings['web_app_url']}?page=me"))
        await expect(page.locator(".headline")).to_have_text(
            ["33% побед: 1 из 3", "70% за последние 2 матча"]
        )
        await expect(page.get_by_role("img", name="60%, 100%").locator("circle")).to_have_count(2)
        await expect(page.get_by_text("4 раза")).to_be_visible()

        await phone.press("История")
        await phone.press("Показать")
        await page.locator(f"[data-does='open {first.id}']").click()
        await page.wait_for_url(f"**match={first.id}**")
        await phone.tell("back_button_pressed")
        await expect(page.locator(".row em")).to_have_text(["Поражение", "Поражение", "Победа"])
