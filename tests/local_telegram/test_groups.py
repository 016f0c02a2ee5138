import pytest
from aiogram.exceptions import TelegramForbiddenError, TelegramMigrateToChat

from tests.local_telegram.client import picture, refused


def texts(updates):
    return [update.message.text for update in updates if update.message]


async def test_privacy_mode(telegram, bot, anya, club, news):
    await news()
    other = telegram.user("Other", username="other_bot", is_bot=True)
    club.add(other)
    mine = f"/PLAY@{telegram.username.upper()}"
    for text in ["/unheard", "chatter", "/play@other_bot", mine]:
        anya.say(text, club)
    await bot.send_message(club.id, "Привет")
    anya.say("a reply", club.last)
    anya.say("/heard", club)
    anya.say("/to_the_other", other.say("Hello", club))
    anya.say("/unheard_again", club)
    club.promote_bot()
    anya.say("everything", club)
    assert texts(await news()) == [None, mine, "a reply", "/heard", "everything"]


async def test_who_speaks_and_who_is_named(anya, boris, club, news):
    club.promote_bot()
    await news()
    anya.say("/play 🃏 Борис @anya", club, mention=boris)
    anya.say("/play", club, anonymously=True)
    anya.say("/play", club, channel="Новости")
    named, anonymous, channel = [update.message for update in await news()]
    assert [(each.type, each.extract_from(named.text)) for each in named.entities] == [
        ("bot_command", "/play"),
        ("text_mention", "Борис"),
        ("mention", "@anya"),
    ]
    assert named.entities[1].user.id == boris.id
    assert (anonymous.from_user.id, anonymous.sender_chat.id) == (1087968824, club.id)
    assert (channel.from_user.id, channel.sender_chat.title) == (136817688, "Новости")


async def test_the_bot_is_added_restricted_and_kicked(bot, club, news):
    club.restrict_bot(photos=False)
    await bot.send_message(club.id, "text")
    with refused("not enough rights to send photos"):
        await bot.send_photo(club.id, picture())
    club.restrict_bot(text=False)
    with refused("not enough rights to send text messages"):
        await bot.send_message(club.id, "text")
    club.restrict_bot()
    club.kick_bot()
    with pytest.raises(TelegramForbiddenError, match="kicked from the group chat"):
        await bot.send_message(club.id, "text")
    statuses = [u.my_chat_member.new_chat_member.status for u in await news() if u.my_chat_member]
    assert statuses == ["member", "restricted", "restricted", "member", "kicked"]


async def test_members_and_admins(telegram, bot, anya, boris, club):
    async def status(user):
        return (await bot.get_chat_member(club.id, user.id)).status

    assert [await status(each) for each in (anya, boris, telegram.user("Вера"))] == [
        "creator",
        "member",
        "left",
    ]
    club.promote(boris)
    assert await status(boris) == "administrator"


async def test_migration(bot, club, news):
    await news()
    supergroup = club.migrate()
    old, new = [update.message for update in await news()]
    assert (old.chat.id, old.migrate_to_chat_id) == (club.id, supergroup.id)
    assert (new.chat.type, new.migrate_from_chat_id) == ("supergroup", club.id)
    with pytest.raises(TelegramMigrateToChat) as moved:
        await bot.send_message(club.id, "Раунд 2")
    await bot.send_message(moved.value.migrate_to_chat_id, "Раунд 2")
    assert supergroup.last.text == "Раунд 2"


async def test_a_topic(telegram, bot, anya, news):
    forum = telegram.group("Форум", anya, forum=True)
    cards = forum.topic("Карты")
    anya.say(f"/play@{telegram.username}", cards)
    said = (await news())[-1].message
    assert said.is_topic_message
    assert said.reply_to_message.forum_topic_created.name == "Карты"
    await said.answer("here")
    await bot.send_message(forum.id, "in General")
    assert [message.text for message in cards.bot_messages] == ["here"]

    cards.close()
    with refused("TOPIC_CLOSED"):
        await said.answer("closed")
    cards.delete()
    with refused("message thread not found"):
        await said.answer("gone")


async def test_a_chain_of_replies_has_a_thread_id_that_is_no_topic(telegram, bot, anya, news):
    group = telegram.group("Клуб", anya, supergroup=True)
    first = anya.say("Сыграем?", group)
    anya.say(f"/play@{telegram.username}", anya.say("Давай", first))
    said = (await news())[-1].message
    assert (said.message_thread_id, said.is_topic_message) == (first.id, None)
    with refused("message thread not found"):
        await bot.send_message(group.id, "x", message_thread_id=first.id)


async def test_a_command_ends_before_punctuation_and_a_russian_one_is_heard_only_in_a_reply(
    bot, anya, club, news
):
    await bot.send_message(club.id, "Привет")
    hello = club.last
    await news()
    anya.say("/play!", club)
    anya.say("/игра", club)
    anya.say("/игра 100", hello)
    play, reply = [update.message for update in await news()]
    assert [each.extract_from(play.text) for each in play.entities] == ["/play"]
    assert (reply.text, reply.entities) == ("/игра 100", None)


async def test_only_replies_within_its_thread_show_under_a_channels_post(telegram, bot, anya, news):
    linked = telegram.group("Обсуждение", anya, supergroup=True)
    other, comments = linked.channel_post("Вчера", "Новости"), linked.channel_post("Турнир", "Новости")
    await news()
    anya.say(f"/play@{telegram.username}", comments)
    ((heard, post),) = [(update.message, update.message.reply_to_message) for update in await news()]
    assert (heard.message_thread_id, heard.is_topic_message) == (comments.post.id, None)
    assert (post.from_user.id, post.is_automatic_forward, post.sender_chat.title) == (777000, True, "Новости")
    assert post.forward_origin.chat.id == post.sender_chat.id == other.post.sender_chat["id"]

    await heard.answer("Мимо")
    challenge = await heard.reply("Вызов")
    await challenge.reply("Итог")
    assert [message.text for message in comments.bot_messages] == ["Вызов", "Итог"]
    assert other.messages == []


async def test_a_group_that_the_bot_left_or_that_was_deleted_says_so(telegram, bot, anya, club):
    club.leave(telegram.bot)
    with pytest.raises(TelegramForbiddenError, match="bot is not a member of the group chat"):
        await bot.send_message(club.id, "Привет")
    club.add_bot()
    await bot.send_message(club.id, "Привет")
    club.disband()
    with pytest.raises(TelegramForbiddenError, match="the group chat was deleted"):
        await bot.send_message(club.id, "Привет")
