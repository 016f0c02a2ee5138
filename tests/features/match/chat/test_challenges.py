"""/play in a group, and who may press what on a challenge."""

import pytest


@pytest.mark.parametrize(
    ("words", "target"), [("", "до 100 очков"), ("101", "до 101 очка"), ("до 22 очков", "до 22 очков")]
)
async def test_a_challenge_shows_its_terms(stage, words, target):
    challenge = await stage.say(stage.anya, f"/play {words}", stage.group)

    assert f"Правила: обычные · {target}\n" in challenge.text
    assert challenge.labels == ["✅ Принять", "📖 Как играть", "⚙️ Правила", "✖️ Отмена"]


async def test_only_its_author_can_cancel_an_open_challenge_and_they_cant_accept_it(stage):
    challenge = await stage.say(stage.anya, "/play", stage.group)
    accept = challenge.button("Принять")

    assert "ваш вызов" in (await stage.press(stage.anya, accept)).text
    assert "только автор" in (await stage.press(stage.boris, "Отмена", challenge)).text
    assert "только автор" in (await stage.press(stage.boris, "Правила", challenge)).text
    assert challenge.edits == 0

    await stage.press(stage.anya, "Отмена", challenge)
    assert (challenge.text, challenge.labels) == ("🃏 Вызов отменён.", [])
    assert "больше не действует" in (await stage.press(stage.boris, accept)).text


@pytest.mark.parametrize("how", ["reply", "username", "name"])
async def test_a_challenge_to_a_friend_is_for_that_friend_only(stage, how):
    play = f"/play@{stage.telegram.username}"
    if how == "reply":
        challenge = await stage.say(stage.anya, f"{play} 150", stage.boris.say("привет", stage.group))
    elif how == "username":
        challenge = await stage.say(stage.anya, f"{play} с @boris до 150", stage.group)
    else:
        challenge = await stage.say(stage.anya, f"{play} 150 Борис", stage.group, mention=stage.boris)

    assert (
        f"Аня предлагает сыграть. {'@boris' if how == 'username' else 'Борис'}, принимаете?" in challenge.text
    )
    assert "не вам" in (await stage.press(stage.vera, "Принять", challenge)).text
    await stage.press(stage.boris, "Принять", challenge)
    assert "Аня и Борис играют до 150 очков" in challenge.text


async def test_the_named_friend_can_decline(stage):
    challenge = await stage.say(stage.anya, "/play @boris", stage.group)

    await stage.press(stage.boris, "Отмена", challenge)

    assert challenge.text == "🃏 @boris отклоняет вызов."


@pytest.mark.parametrize(
    ("words", "explanation"),
    [
        ("abc", "Не понимаю «abc»"),
        ("<b>", "Не понимаю «<b>»"),
        ("5", "Цель — от 10 до 500"),
        ("нок 11", "Порог нока — от 0 до 10"),
        ("@other_bot", "Другие боты в карты не играют"),
        ("@Anya", "Себя вызвать нельзя"),
        ("@boris @vera", "укажите одного соперника"),
    ],
)
async def test_a_bad_challenge_is_explained_and_not_stored(stage, words, explanation):
    reply = await stage.say(stage.anya, f"/play {words}", stage.group)

    assert explanation in reply.text
    assert await stage.record() is None


async def test_a_reply_to_another_bot_or_to_oneself_is_explained(stage):
    other = stage.telegram.user("Погода", username="weather_bot", is_bot=True)
    stage.group.add(other)
    stage.group.promote_bot()
    play = f"/play@{stage.telegram.username}"

    assert "Другие боты" in (await stage.say(stage.anya, play, other.say("+5", stage.group))).text
    assert "Себя вызвать" in (await stage.say(stage.anya, play, stage.anya.say("ну", stage.group))).text
