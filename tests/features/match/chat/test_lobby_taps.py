"""Before a match, a double tap does its thing once, and no link is killed or leads nowhere."""

import re

import pytest

from bot.durations import DAY, MINUTE
from bot.features.match.service.lobby import MAX_ASIDE, MAX_OPEN
from bot.storage import keys
from tests.support.game import players
from tests.support.game.quick import by_link, command, posted_inline, resign, win, wind_up

HARMFUL = re.compile("Отмена|Отозвать|Вызвать|Новичок|Любитель|Мастер")


async def double_tap(stage, user, button):
    """The toasts of two taps, the second of them before the screen has changed."""
    taps = [user.tap(button), user.tap(button)]
    toasts = [(await tap.answer()).text or "" for tap in taps]
    await stage.settle()
    return toasts


async def live(stage):
    return await stage.app.services.match_records.live(keys.user(stage.anya.id))


async def under_the_finger(stage, user, label, message):
    """Press, and return the labels that are then where the button was."""
    rows = [[button["text"] for button in row] for row in reversed(message.content.keyboard)]
    [(height, row)] = [(n, row) for n, row in enumerate(rows) if any(label in text for text in row)]
    at = next(n for n, text in enumerate(row) if label in text)
    await stage.press(user, label, message)
    now = [[button["text"] for button in one] for one in reversed(message.chat.last.content.keyboard)]
    below = now[height] if height < len(now) else []
    return [
        text
        for n, text in enumerate(below)
        if n * len(row) < (at + 1) * len(below) and at * len(below) < (n + 1) * len(row)
    ]


@pytest.mark.parametrize("in_group", [True, False])
async def test_a_double_tap_on_play_makes_one_challenge(stage, in_group):
    play = (stage.group.last if in_group else await stage.say(stage.anya, "/start")).button("Сыграть")

    assert await double_tap(stage, stage.anya, play) == ["", ""]
    assert len(await live(stage)) == 1

    await stage.advance(10)
    await stage.press(stage.anya, play)
    assert len(await live(stage)) == 2


@pytest.mark.parametrize("label", ["Принять", "Отмена"])
@pytest.mark.parametrize("place", ["group", "inline", "private"])
async def test_a_double_tap_answers_a_challenge_once(stage, place, label):
    if place == "group":
        challenge = await command(stage, stage.anya, "/play", stage.group)
    elif place == "inline":
        challenge = await posted_inline(stage, stage.anya, stage.group)
    else:
        challenge = await stage.say(stage.anya, "/play")
        if label == "Принять":
            challenge = await stage.say(
                stage.boris, "/start " + players.invitation_link(challenge).partition("=")[2]
            )
    user = stage.boris if label == "Принять" else stage.anya

    assert await double_tap(stage, user, challenge.button(label)) == ["", ""]
    assert [match.is_playing for match in await live(stage)] == ([True] if label == "Принять" else [])


@pytest.mark.parametrize("in_group", [True, False])
async def test_a_double_tap_on_a_level_starts_one_match(stage, in_group):
    challenge = await stage.say(stage.anya, "/play", stage.group.last if in_group else None)

    assert await double_tap(stage, stage.anya, challenge.button("Новичок")) == ["", ""]
    assert sum(match.is_playing for match in await live(stage)) == 1


async def test_a_double_tap_offers_one_rematch_and_starts_one(stage):
    await win(stage)
    first, second = await double_tap(stage, stage.anya, stage.anya.chat.find_button("Реванш"))
    assert first == second
    assert "Ждём ответа" in first

    assert await double_tap(stage, stage.boris, stage.boris.chat.find_button("Реванш")) == ["", ""]
    assert [match.is_playing for match in await live(stage)] == [True]


async def test_a_double_tap_calls_a_recent_opponent_once(stage):
    await win(stage)
    invitation = await stage.say(stage.anya, "/play")

    assert await double_tap(stage, stage.anya, invitation.button("Вызвать")) == ["", ""]
    assert sum("зовёт вас" in message.text for message in stage.boris.chat.messages) == 1


async def test_a_second_tap_lands_on_nothing_that_cancels_calls_or_starts(stage):
    await win(stage)
    anya, hit = stage.anya, {}
    for where in None, stage.group:
        for name in "/start", "/help", "/rules":
            page = await command(stage, anya, name, where)
            if page.find_button("Сыграть"):
                hit[name, where] = await under_the_finger(stage, anya, "Сыграть", page)
                challenge = page.chat.last
                for label in "Правила", "Готово":
                    hit[label, where] = await under_the_finger(stage, anya, label, challenge)
                await stage.press(anya, "Отмена", challenge)
        await win(stage)
        chat = where or anya.chat
        hit["Реванш", where] = await under_the_finger(
            stage, anya, "Реванш", chat.find_button("Реванш").message
        )
        await stage.press(anya, "Отмена", chat.last)
    hit["Вызвать"] = await under_the_finger(stage, anya, "Вызвать", await stage.say(anya, "/play"))

    assert len(hit) >= 12
    assert not {spot: labels for spot, labels in hit.items() if any(map(HARMFUL.search, labels))}


async def test_a_link_that_was_sent_outlives_a_game_with_the_computer(stage):
    invitation = await stage.say(stage.anya, "/play")
    url = players.invitation_link(invitation)
    await stage.press(stage.anya, "Новичок")
    assert "Аня 0 : 0 Компьютер" in stage.table(stage.anya).text
    assert "ещё действует" in invitation.text

    stage.boris.follow(url)
    await stage.press(stage.boris, "Принять")
    assert "Аня 0 : 0 Борис" in stage.table(stage.boris).text
    assert "Борис" in stage.anya.chat.last.text.splitlines()[0]
    await stage.press(stage.anya, re.compile("Открыть"))
    assert invitation.deleted


async def test_games_with_the_computer_leave_no_heap_of_challenges(stage):
    for _ in range(MAX_ASIDE + 1):
        await stage.press(stage.anya, "Новичок", await stage.say(stage.anya, "/play"))
        await resign(stage, stage.anya)
        await stage.advance(MINUTE)
    assert len(await live(stage)) == MAX_ASIDE
    for _ in range(MAX_OPEN):
        assert (await command(stage, stage.anya, "/play", stage.group)).find_button("Принять")

    await stage.advance(DAY + 1)
    await wind_up(stage)
    assert not await live(stage)
    assert not stage.anya.chat.find("ещё действует")


async def test_a_dead_link_says_why_and_shows_a_way_on(stage):
    await by_link(stage, stage.anya, stage.boris)
    await stage.settle()
    taken = (await stage.record()).id

    for payload, why in (
        (f"j_{taken}", "уже принят"),
        ("j_", "не действует"),
        ("m_x", "не действует"),
        ("a_x", "не действует"),
        (f"a_{taken}", "не играете"),
        ("x", ""),
    ):
        reply = await stage.say(stage.vera, f"/start {payload}")
        assert why in reply.text
        assert reply.find_button("Сыграть")


async def test_an_invitation_that_dies_on_the_friends_screen_shows_a_way_on(stage):
    stage.boris.follow(players.invitation_link(await stage.say(stage.anya, "/play")))
    await stage.settle()
    await stage.press(stage.anya, "Отмена")

    await stage.press(stage.boris, "Принять")
    assert "не действует" in stage.boris.chat.last.text
    assert stage.boris.chat.last.find_button("Сыграть")


async def test_a_players_own_accepted_link_brings_the_table(stage):
    await by_link(stage, stage.anya, stage.boris)
    await stage.settle()

    for user in stage.anya, stage.boris:
        table = await stage.say(user, f"/start j_{(await stage.record()).id}")
        assert players.tables(user) == [table]
