"""A review asks before it answers, and says the same in the chat and in the app."""

from dataclasses import replace

import pytest

from bot.ai import Praise, assess, reasons
from bot.ai.accuracy import Decision
from bot.ai.analysis import pieces, sum_up
from bot.features.coach import web
from bot.features.coach.chat import analysis, review
from bot.features.coach.rules import Practice, Review, Spot, past_round
from bot.features.match.rules.view import view
from bot.features.match.service.thinking import Thinking
from bot.features.people.rules.players import Player
from bot.game import Move
from bot.game.moves import DRAW
from bot.refusals import Refused
from tests.support.app_fixtures import has_app  # noqa: F401
from tests.support.game import deals
from tests.support.game.leaks import LOCALES
from tests.support.game.players import cards_in
from tests.support.game.records import ANYA, begun, played_until

RU = LOCALES.all["ru"]
PRACTICE = Practice(press=lambda spot: f"try:{spot.place}", place=lambda spot: f"try/{spot.place}")


@pytest.fixture(autouse=True)
def _think_here(monkeypatch):
    async def think_here(_, call, player, *, urgent):
        return call()

    monkeypatch.setattr(Thinking, "ask", think_here)


async def throw_gin_away(stage):
    """Аня passes a card that makes gin, and in her next turn breaks a meld. Returns the round's review."""
    stage.rig(*deals.GIN)
    await stage.begin("раунд")
    services = stage.app.services
    for move in "pass", "take", "discard 2h", "take", "discard 4s":
        record = await stage.record()
        player = record.players[record.round.turn].id
        await services.matches.play(record.id, player, record.number, Move.parse(move), sure=True)
    await stage.settle()
    await stage.play_out()
    return await services.coach.review(await services.coach.past_round(record.id, stage.anya.id, 0))


async def test_a_mistake_is_a_question_until_its_answer_is_asked_for(stage):
    judged = await throw_gin_away(stage)
    position, anya = judged.past.positions[0], stage.anya
    theirs = set(position.view(1).hand)

    summary, step = review.summary(RU, judged, PRACTICE), review.replay(RU, judged, 1, PRACTICE)
    for screen in summary, step:
        assert "<b>Ход 1, выбор карты</b> · 🔴 Зевок" in screen.text
        assert not any(answer in screen.text for answer in ("Лучше", "▰", "джин"))
        assert "Найдите ход лучше" in screen.keyboard[0][0]["text"]
        assert screen.keyboard[0][0]["callback_data"] == "try:0"
    assert theirs.isdisjoint(cards_in(step.text))

    await stage.press(anya, "Разбор")
    assert "джин)" not in anya.chat.last.text
    asked = anya.chat.last
    await stage.press(anya, "2. Найдите ход лучше")
    assert anya.chat.last.id > asked.id
    await stage.press(anya, "Ответ 1", asked)
    answer = anya.chat.last
    assert "ход 1 из" in answer.text
    assert "Аня пасует\n\nХод 1, выбор карты · 🔴 Зевок\nЛучше: взять 10♥️" in answer.text
    assert "▰" in answer.text
    assert theirs <= set(cards_in(answer.text))

    await stage.press(anya, "▶️", answer)
    await stage.press(anya, "▶️", answer)
    for label in "◀️", "⏮", "▶️", "▶️", "▶️":  # to look back from a question is not to ask for its answer
        await stage.press(anya, label, answer)
        assert "\nБорис\n" not in answer.text
    while answer.find_button("Показать ответ"):
        assert "Борис\n" not in answer.text
        await stage.press(anya, "Показать ответ", answer)
    assert "Ход 3, сброс · 🔴 Зевок\nЛучше:" in answer.text
    forged = answer.forge(f"answer:{judged.past.match.id}:0:999:0")
    assert "устарела" in (await stage.press(anya, forged)).text


async def test_turns_have_one_number_in_the_summing_up_the_chat_and_the_app(stage):
    judged = await throw_gin_away(stage)
    past, steps = judged.past, web.review(RU, judged, PRACTICE)["steps"]
    events = [event for piece in pieces(0, past.positions[0], past.moves, (0, 0)) for event in piece()]
    own = [event for event in events if event.seat == 0 and isinstance(event.what, Decision)]

    assert [event.turn for event in own[:3]] == [1, 3, 3]
    for event in own[:3]:
        title = steps[event.place]["decision"]["title"].split(" · ")[0]
        assert title.startswith(f"Ход {event.turn},")
        assert steps[event.place + 1]["turn"] == event.turn
        assert title in review.replay(RU, judged, event.turn, answered=event.place).text
    assert steps[4]["remark"]["practice"] == "try/4"
    assert [one["move"] for one in steps[4]["decision"]["choices"] if one["is_wrong"]] == ["discard 4s"]
    assert steps[4]["known"] == ["Th"]
    theirs = next(at for at, move in enumerate(past.moves) if move == DRAW and past.positions[at].turn == 1)
    assert [len(cards_in(steps[theirs + 1][words])) for words in ("told", "told_face_down")] == [1, 0]
    assert [step["decision"] for step in steps[1:3]] == [None, None]

    match = view(await stage.record(), 0)
    alone = analysis.summing_up(RU, match, sum_up(events, match.sheet, match.winner)).text
    assert "зевок в раунде 1" in alone


@pytest.mark.logs_errors
async def test_listeners_hear_of_a_review_once_and_only_its_mistakes_can_be_tried(stage):
    coach, heard = stage.app.services.coach, []

    async def listen(past, mistakes):
        heard.append(mistakes)
        raise RuntimeError

    coach.listeners.insert(0, listen)
    judged = await throw_gin_away(stage)
    match = judged.past.match.id

    assert (await coach.mistake_at(Spot(match, 0, 4), stage.anya.id))[1].played == Move.parse("discard 4s")
    assert heard == [judged.costliest]
    for place, user in (2, stage.anya), (4, stage.vera):
        with pytest.raises(Refused):
            await coach.mistake_at(Spot(match, 0, place), user.id)


async def test_a_review_that_is_remembered_names_no_one_who_has_since_been_forgotten(stage):
    past = (await throw_gin_away(stage)).past
    nameless = replace(past, match=replace(past.match, players=(past.match.players[0], Player())))

    assert "Борис" not in str(web.review(RU, await stage.app.services.coach.review(nameless)))


def test_a_hard_find_is_praised_unless_it_had_a_hint():
    past = past_round(played_until(begun(), lambda record: record.played), ANYA.id, 0)
    [plain] = assess(past.decisions[:1])
    found = replace(plain, mistake=None, praise=Praise(plain.options[-1].move, reasons.BestOnBalance()))
    place = len(found.view.history)

    for hinted in (), (place,):
        judged = Review.of(replace(past, hinted=frozenset(hinted)), [found])
        shown = (
            review.summary(RU, judged).text,
            review.replay(RU, judged, past.turn_of(place)).text,
            web.review(RU, judged)["steps"][place]["decision"]["title"],
        )
        assert ["Отличный ход" in text for text in shown] == [not hinted] * 3


async def test_the_apps_hint_has_its_bars_apart_from_its_words(stage, visit):
    stage.rig("Kc Qd 9s 9h 7c 6c 4d 4h 2s Ts", "Jd Qh Kd 9c 8h 5d Ad 3s 2h Kh", "8c")
    await stage.say(stage.anya, "/play")
    await stage.press(stage.anya, "Новичок")
    await stage.press(stage.anya, "Взять")
    record = await stage.record()

    hint = await visit(stage.anya).get(f"matches/{record.id}/hint?number={record.number}")

    best, second, third = hint["choices"]
    assert (best["move"], best["is_best"], best["share"]) == (hint["move"], True, 1)
    assert 1 >= second["share"] >= third["share"]
    assert "▰" not in hint["words"]
