"""Nothing that a page is sent depends on a card that its player can't see, or holds the seed.

The same match is asked for twice, with the hidden cards changed under it, so it doesn't matter how they
would be written.
"""

import json

import pytest

from bot.features.match.rules.notation import replay
from bot.features.match.store.records import MATCH
from bot.game import DECK, Seed, parse_cards
from tests.support.game import quick
from tests.support.pages import every_route

TIMES = ("now", "deadline")


@pytest.fixture(autouse=True)
def _no_changed_deals_left():
    yield
    forget_positions()


def forget_positions():
    replay.cache_clear()
    MATCH._known.clear()


def change_hidden_cards(monkeypatch, seen_by_round):
    """Each card that hasn't been seen in its round takes the place of the next such card."""
    dealt = Seed.deck

    def deck(seed, number):
        cards, seen = dealt(seed, number), seen_by_round.get(number, ())
        hidden = [card for card in cards if card not in seen]
        instead = dict(zip(hidden, [*hidden[1:], hidden[0]], strict=True))
        return tuple(instead.get(card, card) for card in cards)

    monkeypatch.setattr(Seed, "deck", deck)
    forget_positions()


def timeless(sent):
    return json.loads(
        json.dumps(sent), object_hook=lambda one: {k: v for k, v in one.items() if k not in TIMES}
    )


async def all_sent(stage, match, visitor):
    """Every answer that changes nothing, refusals included, and a push."""
    sent = {
        path: await visitor.ask(verb, path) for verb, path, _ in every_route(stage, match) if verb == "GET"
    }
    number = (await stage.record()).number
    for path in f"hint?number={number}", "rounds/1", "rounds/1/review":
        sent[path] = await visitor.ask("GET", f"matches/{match}/{path}")
    for card in DECK[::5]:
        body = {"number": number, "move": f"knock {card}"}
        sent[body["move"]] = await visitor.ask("POST", f"matches/{match}/moves", body)
        assert sent[body["move"]][0] == 409
    if number:
        sent["repeat"] = await visitor.post(f"matches/{match}/moves", number=0, move="take")
    sent["poll"] = (await visitor.post("poll", match=match, visible=False, wait=False))["messages"][0]
    assert sent["poll"]["type"] == "table"
    if ticket := (await stage.record()).ticket:
        sent["watched"] = await visitor.get(f"watch/{ticket}")
        sent["watched round"] = await visitor.get(f"watch/{ticket}/rounds/0")
    page = await visitor.open(match)
    await page.socket.close()
    assert (await stage.record()).seed not in json.dumps([sent, page.messages])
    return timeless(sent | {"push": page.tables[0]})


async def test_against_a_friend_in_the_second_round(stage, visit, monkeypatch):
    stage.rig(**quick.GIN_IN_ONE)
    await stage.begin()
    match, anya, boris = (await stage.record()).id, visit(stage.anya), visit(stage.boris)
    await anya.play(match, "take", "knock 2c")
    assert (await stage.record()).round.turn == 1
    await boris.play(match, "pass")
    await anya.play(match, "pass")
    await boris.play(match, "draw")
    await stage.settle()

    before = await all_sent(stage, match, anya)
    assert [answer[0] for path, answer in before.items() if f"matches/{match}/rounds/0" in path] == [200, 200]
    assert before["watched"]["number"] == before["push"]["number"]
    view = (await stage.record()).round.view(0)
    his = (await stage.record()).round.view(1).hand
    seen = {1: parse_cards(" ".join(quick.GIN_IN_ONE.values())), 2: (*view.hand, *view.discards)}
    change_hidden_cards(monkeypatch, seen)
    assert set((await stage.record()).round.view(1).hand) != set(his)
    assert await all_sent(stage, match, anya) == before


async def test_against_the_computer_with_hints(stage, visit, monkeypatch):
    stage.rig(**quick.GIN_IN_ONE)
    await stage.press(stage.anya, "Мастер", await stage.say(stage.anya, "/play"))
    match, anya = (await stage.record()).id, visit(stage.anya)
    await anya.get(f"matches/{match}/hint?number=0")  # the first is noted in the record

    before = await all_sent(stage, match, anya)
    assert before["hint?number=0"][0] == 200
    change_hidden_cards(monkeypatch, {1: parse_cards(f"{quick.GIN_IN_ONE['first']} 6s")})
    assert await all_sent(stage, match, anya) == before
