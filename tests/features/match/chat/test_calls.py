"""Challenges that reach a friend's private chat: by name, to a recent opponent, and as a rematch."""

import pytest

from bot.durations import DAY, MINUTE
from bot.features.match.service.calls import MAX_UNANSWERED
from bot.features.people.store.people import USERNAME_SECONDS
from bot.storage import keys
from tests.support.game import players
from tests.support.game.quick import command, win, wind_up

CALL = "Аня зовёт вас сыграть"


async def challenge(stage, words="@boris"):
    return await command(stage, stage.anya, f"/play {words}", stage.group)


async def forget(stage, user):
    await stage.press(user, "Да", await stage.say(user, "/forget"))
    await wind_up(stage)


@pytest.mark.parametrize("how", ["reply", "username", "name"])
async def test_a_friend_is_called_in_private_and_accepts_there(stage, how):
    await stage.say(stage.boris, "/start")
    if how == "reply":
        posted = await command(stage, stage.anya, "/play", stage.boris.say("привет", stage.group))
    elif how == "username":
        posted = await challenge(stage, "@BORIS")
    else:
        posted = await command(stage, stage.anya, "/play Борис", stage.group, mention=stage.boris)
    call = stage.boris.chat.last
    assert call.text.startswith(f"🃏 {CALL} в джин-рамми\nВ группе «Клуб»")
    assert not call.silent
    assert "Аня предлагает сыграть. Борис, принимаете?" in posted.text

    await stage.press(stage.boris, "Принять", call)
    assert call.deleted
    assert "Аня 0 : 0 Борис" in stage.table(stage.boris).text
    assert "Аня и Борис играют" in posted.text


async def test_a_call_follows_the_rules_without_their_menu_and_can_be_declined(stage):
    await stage.say(stage.boris, "/start")
    posted = await challenge(stage)
    call = stage.boris.chat.last
    await stage.press(stage.anya, "Правила", posted)
    await stage.press(stage.anya, "Оклахома", posted)
    assert "Оклахома" in call.text
    assert call.labels == ["📖 Как играть", "✅ Принять", "✖️ Отмена", "🔕 Больше не звать меня"]

    await stage.press(stage.boris, "Отмена", call)
    assert call.text == posted.text == "🃏 Борис отклоняет вызов."


async def test_calls_are_muted_on_the_call_and_unmuted_in_the_settings(stage):
    await stage.say(stage.boris, "/start")
    await challenge(stage)
    first = stage.boris.chat.last
    assert "/settings" in (await stage.press(stage.boris, "Больше не звать")).text

    assert (await challenge(stage)).find_button("Принять")
    assert stage.boris.chat.last is first

    settings = await stage.say(stage.boris, "/settings")
    assert "✓ 🔕 Не звать" in settings.labels
    await stage.press(stage.boris, "Звать в игру", settings)
    await challenge(stage)
    assert CALL in stage.boris.chat.last.text


async def test_calls_that_lead_to_no_match_are_limited_for_a_day(stage):
    await stage.say(stage.boris, "/start")
    await stage.press(stage.boris, "Принять", await challenge(stage))
    await stage.advance(MINUTE)
    called = []
    for _ in range(MAX_UNANSWERED + 1):
        posted = await challenge(stage)
        called.append(CALL in stage.boris.chat.last.text)
        await stage.press(stage.anya, "Отмена", posted)
    assert called == [True] * MAX_UNANSWERED + [False]

    await stage.advance(DAY + 1)
    await challenge(stage)
    assert CALL in stage.boris.chat.last.text


async def test_a_username_that_has_changed_hands_calls_no_one_else(stage):
    for user in stage.boris, stage.vera:
        await stage.say(user, "/start")
    stage.boris.username, stage.vera.username = "boris_new", "boris"

    posted = await challenge(stage)
    assert not stage.boris.chat.find(CALL)
    await stage.press(stage.boris, "Принять", posted)
    assert (await stage.record()).is_open

    await stage.say(stage.vera, "/help")
    await challenge(stage)
    assert stage.vera.chat.find(CALL)
    assert not stage.boris.chat.find(CALL)


async def test_someone_outside_the_group_is_not_called(stage):
    gleb = stage.telegram.user("Глеб", username="gleb_g")
    await stage.say(gleb, "/start")

    assert (await challenge(stage, "@gleb_g")).find_button("Принять")
    assert not gleb.chat.find(CALL)


async def test_the_index_of_usernames_expires_and_is_forgotten(stage):
    redis = stage.app.store.redis
    await command(stage, stage.vera, "/top", stage.group)
    await stage.say(stage.boris, "/start")
    stage.boris.username = "boris_new"
    await command(stage, stage.boris, "/top", stage.group)
    assert await redis.keys("*handle:*") == [keys.key(keys.handle("boris_new"))]
    for key in await redis.keys("*handle:*") + await redis.keys("*:username"):
        assert 0 < await redis.ttl(key) <= USERNAME_SECONDS

    await forget(stage, stage.boris)
    stage.boris.block()
    await stage.settle()
    assert not await redis.keys("*handle:*") + await redis.keys("*:username")
    stage.boris.unblock()
    await command(stage, stage.anya, "/play", stage.boris.say("привет", stage.group))
    assert not stage.boris.chat.find(CALL)


async def test_a_recent_opponent_is_one_tap_away_and_the_link_still_works(stage):
    for friend in stage.boris, stage.vera, stage.boris:
        await win(stage, stage.anya, friend)
    invitation = await stage.say(stage.anya, "/play 150")
    url = players.invitation_link(invitation)
    assert invitation.labels[:2] == ["👤 Вызвать: Борис", "👤 Вызвать: Вера"]

    await stage.press(stage.anya, "Вызвать: Борис")
    assert "Вызов отправлен" in stage.anya.chat.last.text
    assert CALL in stage.boris.chat.last.text
    await stage.press(stage.boris, "Принять")
    assert "Аня 0 : 0 Борис · до 150" in stage.table(stage.boris).text

    stage.vera.follow(url)
    await stage.press(stage.vera, "Принять")
    assert "Аня 0 : 0 Вера" in stage.table(stage.vera).text


async def test_a_forgotten_opponent_is_neither_offered_nor_called(stage):
    await win(stage)
    before = await stage.say(stage.anya, "/play")
    await forget(stage, stage.boris)

    assert "больше не играет" in (await stage.press(stage.anya, "Вызвать", before)).text
    assert not (await stage.say(stage.anya, "/play")).find_button("Вызвать")
    assert not stage.boris.chat.find(CALL)


async def test_an_opponent_who_has_muted_calls_leaves_the_link(stage):
    await win(stage)
    await stage.press(stage.boris, "Не звать", await stage.say(stage.boris, "/settings"))
    invitation = await stage.say(stage.anya, "/play")

    assert "отключил вызовы" in (await stage.press(stage.anya, "Вызвать")).text
    assert "?start=j_" in players.invitation_link(invitation)
    assert not stage.boris.chat.find(CALL)


async def test_an_opponent_who_cannot_be_reached_can_come_by_the_link(stage):
    await win(stage)
    stage.boris.block()
    await stage.say(stage.anya, "/play")
    await stage.press(stage.anya, "Вызвать")
    notice = stage.anya.chat.last
    assert "Борис не получает моих сообщений" in notice.text

    stage.boris.follow(players.invitation_link(notice))
    await stage.press(stage.boris, "Принять")
    assert players.tables(stage.anya)


async def test_a_groups_rematch_and_its_refusal_show_in_both_private_chats(stage):
    await win(stage)
    await stage.press(stage.boris, "Реванш")
    own, theirs, public = (chat.last for chat in (stage.boris.chat, stage.anya.chat, stage.group))
    assert own.text.startswith("🔄 Вы предлагаете реванш")
    assert theirs.text.startswith("🔄 Борис предлагает вам реванш")

    await stage.press(stage.anya, "Отмена", theirs)
    assert own.text == theirs.text == public.text == "🔄 Аня отклоняет реванш."


async def test_a_rematch_is_no_way_round_a_mute_and_the_other_can_still_offer_one(stage):
    await win(stage)
    for _ in range(2):
        await stage.press(stage.anya, "Реванш")
        offer = stage.boris.chat.last
        if offer.find_button("Больше не звать"):
            await stage.press(stage.boris, "Больше не звать", offer)
        await stage.press(stage.boris, "Отмена", offer)
        await wind_up(stage)
    assert "отключил вызовы" in (await stage.press(stage.anya, "Реванш")).text
    assert stage.boris.chat.last is offer

    await stage.press(stage.boris, "Реванш")
    await stage.press(stage.anya, "Реванш")
    assert (await stage.record()).is_playing
