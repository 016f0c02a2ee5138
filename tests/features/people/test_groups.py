"""Groups as they really are: topics, threads, migrations, lost rights, anonymous senders and chatter."""

import pytest

from bot.durations import DAY
from tests.support.game.quick import GIN_IN_ONE, both_pass, command, go_gin, resign, win, wind_up


@pytest.fixture
async def forum(stage):
    forum = stage.telegram.group("Форум", stage.vera, stage.anya, stage.boris, forum=True)
    await stage.settle()
    stage.rig(**GIN_IN_ONE)
    return forum


async def test_everything_stays_in_the_topic(stage, forum):
    topic, before = forum.topic("Карты"), forum.bot_messages
    await win(stage, where=topic)
    for text in "/score", "/stats", "/top", "/hand", "/play 5", "/history":
        await command(stage, stage.anya, text, topic)
    await stage.press(stage.anya, "№ 1", topic)
    await stage.press(stage.boris, "Реванш")

    assert len(topic.bot_messages) == 11
    assert forum.bot_messages == before + topic.bot_messages
    assert "реванш" in topic.last.text


async def test_a_plain_play_in_a_topic_is_no_reply_to_its_creator(stage, forum):
    challenge = await command(stage, stage.anya, "/play", forum.topic("Карты"))
    assert "Вера" not in challenge.text
    await stage.press(stage.boris, "Принять", challenge)
    assert "Аня и Борис играют" in challenge.text


async def test_a_real_reply_in_a_topic_challenges_that_friend(stage, forum):
    topic = forum.topic("Карты")
    challenge = await command(stage, stage.anya, "/play", stage.boris.say("Привет", topic))
    assert challenge.topic is topic
    assert "Аня предлагает сыграть. Борис, принимаете?" in challenge.text
    assert "не вам" in (await stage.press(stage.vera, "Принять", challenge)).text


async def test_a_reply_thread_in_an_ordinary_group_is_no_topic(stage):
    group = stage.telegram.group("Двор", stage.anya, stage.boris, supergroup=True)
    thread = stage.boris.say("Сыграем?", stage.anya.say("Привет", group))
    await win(stage, where=thread)
    assert "Аня выигрывает матч" in group.last.text
    assert not [call for call in stage.telegram.calls if "message_thread_id" in call.params]


async def test_a_closed_topic_gets_the_missed_rounds_when_it_reopens(stage, forum):
    topic = forum.topic("Карты")
    await stage.begin("500", where=topic)
    topic.close()
    await go_gin(stage, stage.anya)
    assert stage.boris.chat.find("Раунд 1: джин!")
    assert not forum.find("джин!")

    topic.reopen()
    await stage.settle()
    assert "Раунд 1: джин!" in topic.last.text


async def test_a_deleted_topic_leaves_the_match_to_the_private_chats(stage, forum):
    topic, before = forum.topic("Карты"), forum.bot_messages
    await stage.begin("раунд", where=topic)
    topic.delete()
    await go_gin(stage, stage.anya)
    assert "Аня выигрывает матч" in stage.boris.chat.last.text
    assert forum.bot_messages == before
    assert "Аня 80 : 0 Борис" in (await command(stage, stage.anya, "/score", forum)).text


async def test_matches_records_and_settings_follow_a_group_into_a_supergroup(stage):
    await win(stage)
    await stage.press(stage.anya, "Оклахома", await _rules_menu(stage))
    await stage.begin("обычные раунд")
    await command(stage, stage.vera, "/play", stage.group)

    new = stage.group.migrate()
    await stage.settle()
    assert new.find("Аня и Борис играют")
    assert new.find("Вера предлагает").find_button("Принять")
    assert "Аня 0 : 0 Борис" in (await command(stage, stage.anya, "/score", new)).text

    await go_gin(stage, stage.anya)
    assert "Аня выигрывает матч" in new.last.text
    assert "Выиграно матчей: 2 из 2" in (await command(stage, stage.anya, "/stats", new)).text
    assert "Оклахома" in (await command(stage, stage.anya, "/play", new)).text
    history = await command(stage, stage.boris, "/history", new)
    await stage.press(stage.boris, "№ 2", history)
    assert "Аня 80 : 0 Борис" in new.last.text


async def _rules_menu(stage):
    menu = await command(stage, stage.anya, "/settings", stage.group)
    await stage.press(stage.anya, "Правила", menu)
    return menu


async def test_a_migration_that_the_bot_never_heard_of_is_learnt_from_the_error(stage, monkeypatch):
    stage.rig(**GIN_IN_ONE)
    await stage.begin("раунд")
    with monkeypatch.context() as patch:
        patch.setattr(stage.telegram.updates, "push", lambda update: None)
        new = stage.group.migrate()
    await go_gin(stage, stage.anya)
    assert "Аня выигрывает матч" in new.last.text
    assert "побед: 1 из 1" in (await command(stage, stage.vera, "/top", new)).text


@pytest.mark.parametrize(
    ("silence", "restore"),
    [
        (lambda group: group.kick_bot(), lambda group: group.add_bot()),
        (lambda group: group.restrict_bot(text=False), lambda group: group.restrict_bot()),
    ],
    ids=["kicked", "muted"],
)
async def test_play_goes_on_in_private_and_the_group_catches_up(stage, silence, restore):
    stage.rig(**GIN_IN_ONE)
    await stage.begin("500")
    silence(stage.group)
    await go_gin(stage, stage.anya)
    assert "Аня 80 : 0 Борис" in stage.table(stage.boris).text
    assert not stage.group.find("джин!")

    restore(stage.group)
    await stage.settle()
    assert "Раунд 1: джин!" in stage.group.bot_messages[-1].text


async def test_a_rematch_needs_no_group_once_the_bot_is_kicked(stage):
    await win(stage)
    stage.group.kick_bot()
    await stage.press(stage.anya, "Реванш")
    await stage.press(stage.boris, "Принять")
    await both_pass(stage)
    await resign(stage, stage.boris)
    assert "Выиграно матчей: 2 из 2" in (await stage.say(stage.anya, "/stats")).text


async def test_a_challenge_that_a_muted_bot_cannot_post_takes_up_no_place(stage):
    stage.group.restrict_bot(text=False)
    for _ in range(3):
        assert await command(stage, stage.anya, "/play", stage.group) is None
    await wind_up(stage)
    assert "С кем сыграем" in (await stage.say(stage.anya, "/play")).text
    await stage.advance(DAY)


async def test_a_bot_that_may_not_send_photos_sends_the_text(stage):
    stage.group.restrict_bot(photos=False)
    await win(stage)
    assert "Раунд 1: джин!" in stage.group.last.text
    assert not stage.group.last.photo
    assert stage.anya.chat.last.photo

    await stage.press(stage.anya, "№ 1", await command(stage, stage.anya, "/history", stage.group))
    assert "Аня 80 : 0 Борис" in stage.group.last.text


@pytest.mark.parametrize("how", [{"anonymously": True}, {"channel": "Новости"}], ids=["admin", "channel"])
async def test_someone_who_speaks_as_a_chat_is_told_why_they_cannot_play(stage, how):
    for text in "/play", "/resign", "/stats":
        reply = await command(stage, stage.anya, text, stage.group, **how)
        assert "Напишите от своего имени" in reply.text
    masked = stage.boris.say("Привет", stage.group, **how)
    assert "не знаю, кого вызвать" in (await command(stage, stage.anya, "/play", masked)).text
    assert not stage.group.find_button("Принять")


async def test_chatter_and_other_bots_commands_are_ignored(stage):
    stage.group.promote_bot()  # so that it hears everything
    greeting = stage.group.bot_messages[-1]
    for text in "/play@OtherBot", "/score@OtherBot", "play", "а /play?", "/player", "/", "/unknown":
        assert await stage.say(stage.anya, text, stage.group) is None, text
    assert await stage.say(stage.anya, "Спасибо", greeting) is None
    assert await stage.say(stage.anya, "/play@OtherBot") is None


@pytest.mark.parametrize(
    "text", ["/PLAY @BORIS 150", "/Play@GIN_rummy_DEMO_bot    150   @Boris ", "/play\n150\u00a0@bOrIs"]
)
async def test_letter_case_and_spaces_do_not_matter(stage, text):
    challenge = await stage.say(stage.anya, text, stage.group)
    assert "до 150" in challenge.text
    assert "не вам" in (await stage.press(stage.vera, "Принять", challenge)).text
    await stage.press(stage.boris, "Принять", challenge)
    assert "Аня и Борис играют до 150 очков" in challenge.text
