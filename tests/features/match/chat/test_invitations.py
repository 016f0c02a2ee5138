"""Matches with no group: by a link, and through inline mode."""

import pytest

from bot.durations import DAY
from tests.support.game import deals, players
from tests.support.game.deals import close_round


@pytest.fixture
def kitchen(stage):
    """A chat that the bot is not in."""
    return stage.telegram.group("Кухня", stage.anya, stage.boris, stage.vera, with_bot=False)


async def follow(stage, user, invitation):
    user.follow(players.invitation_link(invitation))
    await stage.settle()
    return user.chat.last


async def test_two_friends_play_by_a_link_and_have_a_rematch(stage):
    stage.rig(*deals.KNOCK)
    invitation = await stage.say(stage.anya, "/play раунд")
    assert "ваш вызов" in (await follow(stage, stage.anya, invitation)).text

    offer = await follow(stage, stage.boris, invitation)
    assert "Аня предлагает сыграть в джин-рамми\nПравила: обычные · один раунд" in offer.text
    await stage.press(stage.boris, "Принять")
    assert offer.deleted
    assert invitation.deleted
    assert "уже принят" in (await follow(stage, stage.vera, invitation)).text
    await close_round(stage, stage.anya)

    assert "Аня выигрывает матч" in stage.boris.chat.last.text
    await stage.press(stage.boris, "Реванш")
    assert "Вы предлагаете реванш" in stage.boris.chat.last.text
    await stage.press(stage.anya, "Принять")
    assert "Борис 0 : 0 Аня" in stage.table(stage.anya).text
    assert len(stage.group.bot_messages) == 1


async def test_a_friend_sees_changed_rules_before_they_can_accept(stage):
    invitation = await stage.say(stage.anya, "/play")
    offer = await follow(stage, stage.boris, invitation)
    await stage.press(stage.anya, "Правила")
    await stage.press(stage.anya, "Оклахома")

    assert "изменились" in (await stage.press(stage.boris, "Принять")).text
    assert "Оклахома" in offer.text
    await stage.press(stage.boris, "Принять")
    assert "до 150" in stage.table(stage.boris).text


async def test_a_cancelled_or_made_up_link_says_so(stage):
    invitation = await stage.say(stage.anya, "/play")
    url = players.invitation_link(invitation)
    await stage.press(stage.anya, "Отмена")

    for payload in url.partition("=")[2], "j_nonsense", "m_nonsense":
        assert "больше не действует" in (await stage.say(stage.boris, f"/start {payload}")).text


async def test_an_inline_message_keeps_the_score(stage, kitchen):
    stage.rig(*deals.KNOCK)
    [result] = (await stage.anya.inline("30", kitchen)).results
    message = stage.anya.post(result, kitchen)
    assert "Аня предлагает сыграть в джин-рамми\nПравила: обычные · до 30 очков" in message.text
    assert "ваш вызов" in (await stage.press(stage.anya, "Принять", message)).text

    await stage.press(stage.boris, "Принять", message)
    assert "Аня, откройте бота" in message.text
    await stage.press(stage.anya, "Мои карты", message)
    await close_round(stage, stage.anya)
    assert "Раунд 1: нок! Аня +19\nАня 19 : 0 Борис · до 30" in message.text

    await close_round(stage, stage.boris)
    await close_round(stage, stage.anya)
    record = await stage.record()
    assert "Аня 38 : 19 Борис · до 30\n🏆 Аня выигрывает матч!" in message.text
    assert record.seed in players.copied(message, "Ключ")
    assert players.copied(message, "Честная раздача") == record.deals.commitment
    assert kitchen.messages == [message]

    await stage.press(stage.boris, "Реванш", message)
    await stage.press(stage.anya, "Реванш", message)
    assert players.tables(stage.anya)
    assert record.seed in players.copied(message, "Ключ")


async def test_a_result_posted_twice_makes_two_matches_with_two_seeds(stage, kitchen):
    result = (await stage.anya.inline("", kitchen)).results[0]
    first, second = stage.anya.post(result, kitchen), stage.anya.post(result, kitchen)
    accept = first.button("Принять")

    await stage.press(stage.boris, accept)
    assert "уже принят" in (await stage.press(stage.vera, accept)).text
    await stage.press(stage.vera, "Принять", second)

    assert (await stage.record(stage.boris)).seed != (await stage.record(stage.vera)).seed


async def test_results_that_nobody_posts_count_against_no_limit(stage, kitchen):
    for target in range(100, 120):
        await stage.anya.inline(str(target), kitchen)

    assert await stage.record() is None
    assert (await stage.say(stage.anya, "/play", stage.group)).find_button("Принять")


async def test_the_author_of_an_inline_challenge_can_change_or_cancel_it(stage, kitchen):
    found = await stage.anya.inline("", kitchen)
    assert len(found.results) == 4
    changed, cancelled = (stage.anya.post(found.results[0], kitchen) for _ in range(2))
    unchanged = changed.button("Принять")

    assert "только автор" in (await stage.press(stage.boris, "Правила", changed)).text
    await stage.press(stage.anya, "Правила", changed)
    await stage.press(stage.anya, "Оклахома", changed)
    assert "изменились" in (await stage.press(stage.boris, unchanged)).text
    await stage.press(stage.boris, "Принять", changed)
    assert "играют до 150 очков" in changed.text

    accept = cancelled.button("Принять")
    await stage.press(stage.anya, "Отмена", cancelled)
    assert "не действует" in (await stage.press(stage.vera, accept)).text
    assert cancelled.text == "🃏 Вызов отменён."


@pytest.mark.parametrize("touched", [False, True])
async def test_an_inline_challenge_expires_after_a_day(stage, kitchen, touched):
    message = stage.anya.post((await stage.anya.inline("", kitchen)).results[0], kitchen)
    accept = message.button("Принять")
    if touched:
        await stage.press(stage.anya, "Правила", message)
    await stage.advance(DAY + 5)

    assert "не действует" in (await stage.press(stage.boris, accept)).text
    assert (message.text, message.labels) == ("🃏 За сутки вызов никто не принял.", [])


async def test_a_bad_inline_query_gets_a_tip(stage, kitchen):
    found = await stage.anya.inline("abc", kitchen)

    assert not found.results
    assert "от 10 до 500" in found.button["text"]


async def test_naming_a_friend_in_private_explains_the_link(stage):
    await stage.say(stage.anya, "/play @boris")

    assert stage.anya.chat.find("перешлите ссылку")
    assert "?start=j_" in players.invitation_link(stage.anya.chat.find("С кем сыграем?"))
