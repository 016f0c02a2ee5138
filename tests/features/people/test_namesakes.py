"""A person has one label in a chat, whoever is shown beside them."""

import re

import pytest

from bot.storage import keys
from tests.support.game.daily import attempt, quick_days
from tests.support.game.quick import command, win, wind_up
from tests.support.snapshot import dump


@pytest.fixture
def sashas(stage):
    people = [stage.telegram.user("Саша", last_name=last) for last in (None, None, "Ким")]
    for one in people:
        stage.group.add(one)
    return people


def labels(text):
    return re.findall(r"Саша(?: \(\d\)| Ким)?", text)


async def shown(stage, user, text):
    return labels((await command(stage, user, text, stage.group)).text)


async def test_matches_and_records_call_a_person_the_same(stage, sashas, monkeypatch):
    await quick_days(stage, monkeypatch)
    group, called = stage.group, ["Саша", "Саша (2)", "Саша Ким"]
    for sasha, label in zip(sashas, called, strict=True):
        await stage.settle()
        before = len(group.bot_messages)
        await win(stage, sasha)
        invitation = await command(stage, stage.vera, "/play", sasha.say("Привет", group))
        await command(stage, sasha, "/stats", group)
        await command(stage, sasha, "/score", group)
        said = [set(labels(one.text)) for one in group.bot_messages[before:]]
        assert len(said) >= 5
        assert said == [{label}] * len(said)
        await stage.press(stage.vera, "Отмена", invitation)
    assert await shown(stage, stage.vera, "/history") == [one for one in called[::-1] for _ in range(2)]
    assert (await shown(stage, stage.vera, "/top"))[:3] == called

    await win(stage, sashas[1], sashas[0])
    assert "Саша (2) 80 : 0 Саша\n" in group.last.text.replace(" ·", "\n")
    await attempt(stage, sashas[1])
    assert await shown(stage, stage.vera, "/daily") == ["Саша (2)"]


async def test_a_tournament_calls_them_what_the_chat_does(stage, sashas):
    first, second, _ = sashas
    await win(stage, first)
    sign_up = await command(stage, second, "/tournament", stage.group)
    for user in second, stage.anya, first:
        await stage.press(user, "Участвовать", sign_up)
    await stage.advance(10)
    assert sorted(labels(sign_up.text)) == ["Саша", "Саша (2)", "Саша (2)"]

    await stage.press(second, "Начать", sign_up)
    table = await command(stage, stage.vera, "/tournament", stage.group)
    assert set(labels(table.text)) == {"Саша", "Саша (2)"}


async def test_a_challenge_holds_a_label_for_as_long_as_it_is_open(stage, sashas):
    first, second, third = sashas
    invitation = await command(stage, first, "/play", second.say("Привет", stage.group))
    assert labels(invitation.text) == ["Саша", "Саша (2)"]
    challenge = await command(stage, second, "/play", stage.group)
    await stage.press(first, "Отмена", invitation)
    await wind_up(stage)

    await stage.press(third, "Принять", challenge)
    assert labels(challenge.text)[:2] == ["Саша (2)", "Саша"]


async def test_a_new_name_shows_in_past_results_too(stage, sashas):
    await win(stage, sashas[0])
    sashas[0].first_name = "Шура"
    await command(stage, sashas[0], "/play", stage.group)
    for text in "/top", "/history", "/score":
        reply = (await command(stage, stage.vera, text, stage.group)).text
        assert ("Шура" in reply, "Саша" in reply) == (True, False), text


async def test_those_who_played_before_there_were_labels_get_one(stage, sashas):
    await win(stage, sashas[0])
    await win(stage, sashas[1])
    await stage.app.store.redis.delete(keys.key(keys.club(stage.group.id), "names"))

    assert (await shown(stage, stage.vera, "/top"))[:2] == ["Саша", "Саша (2)"]
    assert await shown(stage, stage.vera, "/history") == ["Саша (2)"] * 2 + ["Саша"] * 2


async def test_a_label_is_forgotten_and_a_bystander_gets_none(stage, sashas):
    first, second, bystander = sashas
    for user in first, second:
        await win(stage, user)
    await command(stage, first, "/stats", bystander.say("Привет", stage.group))
    await stage.press(first, "Да", await stage.say(first, "/forget"))
    await wind_up(stage)

    stored = repr(await dump(stage.app.store.redis))
    assert not re.search(rf"\b{first.id}\b|(?i:ким)", stored)
    assert await shown(stage, second, "/play") == ["Саша (2)"]
