"""Puzzles in the Mini App: what the page is sent, and a set solved on a phone."""

import json
import re

import pytest
from playwright.async_api import expect

from bot.ai.puzzles import Theme
from bot.features.puzzle.store import Notebooks
from bot.game import DECK, Action
from tests.support.app_fixtures import HANDS
from tests.support.phone import open_phone


@pytest.fixture
def has_app():
    return True


async def asked(stage):
    """The puzzle that Аня has open, with its answer and its hidden cards."""
    return (await stage.app.store.of(Notebooks).of(stage.anya.id)).dealt[-1].problem


def cards_in(payload):
    """As codes and as words."""
    text = json.dumps(payload, ensure_ascii=False).replace("\N{VARIATION SELECTOR-16}", "")
    ranks = dict(zip("A23456789TJQK", [*"Т23456789", "10", *"ВДК"], strict=True))
    signs = dict(zip("cdhs", "♣♦♥♠", strict=True))
    names = {card: (str(card), ranks[str(card)[0]] + signs[str(card)[1]]) for card in DECK}
    return {card for card, (code, word) in names.items() if re.search(rf"\b{code}\b|{word}", text)}


async def test_a_question_holds_no_hidden_card_and_nothing_that_points_to_the_answer(stage, visit):
    anya = visit(stage.anya)
    names = {one["theme"]: one["name"] for one in (await anya.get("puzzles"))["themes"]}
    assert list(names) == list(Theme)
    for theme in Theme:
        question = await anya.post("puzzles", theme=theme)
        problem, table = await asked(stage), question["table"]
        view = problem.position.view()
        seen = {*view.hand, view.first_upcard, *(step.card for step in view.history)}

        assert problem.puzzle.theme is theme
        assert set(view.hand) <= cards_in(question) <= seen
        assert set(question) == {"id", "title", "marks", "facts", "table", "verdict"}
        assert table["legal_moves"] == list(map(str, view.legal_moves()))
        turn = table["round"]
        helps = [question["verdict"], table["seal"], table["hints"], table["lesson"]["move"]]
        helps += [
            turn["best_knock"],
            turn["knock_warnings"],
            *(one["warning"] for one in turn["discards"].values()),
        ]
        assert not any(helps)

        answered = await anya.post(f"puzzles/{question['id']}/answer", move=str(problem.puzzle.best))
        assert answered["verdict"]["is_right"]
        assert set(problem.position.round().hands[1 - view.seat]) <= cards_in(answered["verdict"])

    unasked = await anya.post("puzzles")
    assert names[(await asked(stage)).puzzle.theme] not in json.dumps(unasked, ensure_ascii=False)


async def test_an_answer_counts_once_and_only_from_its_solver(stage, visit):
    anya = visit(stage.anya)
    path = f"puzzles/{(await anya.post('puzzles'))['id']}"
    puzzle = (await asked(stage)).puzzle
    for visitor, where, body, refusal in [
        (visit(stage.boris), f"{path}/answer", {"move": str(puzzle.best)}, (404, "not_found")),
        (anya, f"{path}/answer", {"move": "biggin"}, (409, "illegal_move")),
        (anya, f"{path}/answer", {"move": "fly"}, (400, "bad_request")),
        (anya, "puzzles", {"theme": "chess"}, (400, "bad_request")),
        (anya, "puzzles", {"mistake": {"match": "none", "round": 0, "place": 0}}, (404, "not_found")),
    ]:
        status, answer = await visitor.ask("POST", where, body)
        assert (status, answer["error"]) == refusal

    missed = await anya.post(f"{path}/answer", move=str(puzzle.lure))

    assert (missed["verdict"]["is_right"], missed["verdict"]["best"]) == (False, str(puzzle.best))
    assert [one["move"] for one in missed["verdict"]["choices"] if one["is_wrong"]] == [str(puzzle.lure)]
    assert await anya.post(f"{path}/answer", move=str(puzzle.lure)) == missed == await anya.get(path)
    late = await anya.post(f"{path}/answer", move=str(puzzle.best))
    notice, why = late["verdict"]["why"].split("\n", 1)
    assert "перв" in notice
    assert late["verdict"] | {"why": why} == missed["verdict"]
    assert (await anya.get("puzzles"))["marks"] == [False, None, None, None, None]
    following = await anya.post("puzzles", after=missed["id"])
    assert following["verdict"] is None
    assert await anya.post("puzzles", after=missed["id"]) == following


async def test_a_right_answer_that_is_not_the_very_best_has_no_wrong_bar(stage, visit):
    anya = visit(stage.anya)
    for _ in range(30):
        question = await anya.post("puzzles", theme="pairs")
        right = (await asked(stage)).puzzle.right
        verdict = (await anya.post(f"puzzles/{question['id']}/answer", move=str(right[-1])))["verdict"]
        if len(right) > 1:
            break
    (played,) = (one for one in verdict["choices"] if one["is_played"])
    assert (verdict["is_right"], played["is_best"], played["is_wrong"]) == (True, False, False)


async def make(phone, move):
    if move.card is not None:
        await phone.card(move.card).click()
    labels = {Action.TAKE: "Взять", Action.DRAW: "Из колоды", Action.PASS: "Пас", Action.DISCARD: "Сбросить"}
    await phone.press(labels.get(move.action, "(Нок|Джин): "))


async def test_the_end_of_a_set_on_a_phone(stage, visit):
    anya = visit(stage.anya)
    for _ in range(3):
        question = await anya.post("puzzles")
        await anya.post(f"puzzles/{question['id']}/answer", move=str((await asked(stage)).puzzle.best))
    stage.rig(**HANDS)
    await stage.begin()
    async with open_phone() as phone:
        page = phone.page
        await phone.open(stage.anya.launch(stage.settings["web_app_url"]))
        await expect(phone.button("Задачи").locator(".dots .right")).to_have_count(3)
        await phone.press("Задачи")
        await expect(page.get_by_text("Задача 4 из 5")).to_be_attached()

        # An answer that is given with no connection is sent after a reload.
        await page.route("**/answer", lambda route: route.abort())
        await make(phone, (await asked(stage)).puzzle.lure)
        await expect(phone.banner).to_contain_text("не отправлен")
        await page.goto("about:blank")
        await page.unroute("**/answer")
        await page.go_back()
        await expect(phone.heading("❌")).to_be_visible()
        await expect(page.locator(".move-bars .played.wrong")).to_have_count(1)
        await phone.press("Как было")
        await expect(page.locator(".sprites .up")).to_have_count(
            len((await asked(stage)).position.view().hand) + 10
        )

        await phone.double_tap(phone.button("Следующая"), page.locator(".play .deadwood"))
        assert (await anya.get("puzzles"))["marks"] == [True, True, True, False, None]
        await make(phone, (await asked(stage)).puzzle.best)
        await expect(phone.heading("✅")).to_be_visible()
        await phone.press("Итог дня")
        await expect(phone.heading("4 из 5")).to_be_visible()
        await phone.press("Решать ещё")
        await expect(page.locator(".play")).to_be_visible()

        await phone.button("Борис").click()
        await expect(page.get_by_text("Раунд 1")).to_be_visible()
