"""Commands as people type them, and wherever they type them."""

import json
from dataclasses import replace

import pytest

from bot.durations import DAY, MINUTE
from bot.features.terms.rules import Terms
from bot.game import PRESETS
from bot.telegram import text as telegram_text
from bot.text import LONGEST, clean
from tests.support.game.quick import GIN_IN_ONE, command, go_gin, posted_inline, win

JOINER = "\N{WORD JOINER}"


def links(message):
    """What Telegram has made pressable by itself."""
    text = message.content.text
    kinds = ("mention", "url", "email", "bot_command")
    return [text.part(e["offset"], e["offset"] + e["length"]) for e in text.entities if e["type"] in kinds]


async def test_punctuation_and_russian_names_reach_the_same_command(stage):
    for latin, *typed in (
        ("/score", "/счёт", "/СЧЕТ?", "/score!!", f"/Счёт@{stage.telegram.username}."),
        ("/rules", "/правила", "/rules…"),
        ("/help", "/помощь"),
        ("/top", "/рейтинг"),
        ("/settings", "/настройки"),
    ):
        expected = (await stage.say(stage.anya, latin)).text
        for text in typed:
            assert (await stage.say(stage.anya, text)).text == expected, text


async def test_the_other_commands_have_russian_names_too(stage):
    for name in ["игра", "карты", "сдаться", "статистика", "история", "обучение", "забыть", "старт"]:
        assert "только кнопки и команды" not in (await stage.say(stage.anya, f"/{name}")).text, name
    assert "только кнопки и команды" in (await stage.say(stage.anya, "/игрушка")).text


async def test_an_unknown_command_gets_a_hint_only_if_it_names_the_bot(stage):
    bot = stage.telegram.username
    hint = await command(stage, stage.anya, "/game", stage.group)
    assert links(hint) == [f"/play@{bot}", f"/help@{bot}"]
    assert links(await command(stage, stage.anya, "/game")) == ["/play", "/help"]

    stage.group.promote_bot()
    for text in "/game", "/game@OtherBot", "/play@OtherBot!", "/игра@OtherBot", "/play/list", "/play@":
        assert await stage.say(stage.anya, text, stage.group) is None, text


@pytest.fixture
async def comments(stage):
    group = stage.telegram.group("Обсуждение", stage.anya, stage.boris, supergroup=True)
    await stage.settle()
    return group.channel_post("Новость")


@pytest.mark.parametrize("by_reply", [False, True])
async def test_a_match_begun_in_the_comments_stays_there(stage, comments, by_reply):
    before = comments.chat.bot_messages
    await win(stage, where=stage.boris.say("Сыграем?", comments) if by_reply else comments)
    assert "Аня выигрывает матч" in comments.last.text
    for text in "/score", "/play 5", "/game", "/history":
        await command(stage, stage.anya, text, comments)
    await stage.press(stage.anya, "№ 1", comments)
    await stage.press(stage.boris, "Реванш")

    assert "реванш" in comments.last.text
    assert comments.chat.bot_messages == before + comments.bot_messages


async def test_a_match_outlives_the_post_that_it_began_under(stage, comments):
    stage.rig(**GIN_IN_ONE)
    await stage.begin("раунд", where=comments)
    comments.chat.delete(comments.post)
    await go_gin(stage, stage.anya)
    assert "Аня выигрывает матч" in comments.chat.last.text


async def test_outside_the_comments_the_bot_quotes_no_one(stage, comments):
    await win(stage, where=stage.boris.say("Сыграем?", comments.chat))
    assert not any(message.reply_to for message in comments.chat.bot_messages)


async def test_a_friend_with_another_username_is_told_what_to_ask_for(stage):
    challenge = await command(stage, stage.anya, "/play @boris_b", stage.group)
    assert links(challenge) == ["@boris_b"]
    assert "ответом на ваше сообщение" in (await stage.press(stage.boris, "Принять", challenge)).text


@pytest.mark.parametrize("name", ["@durov", "Аня.рф", "/resign", "https://t.me/x", "me@mail.ru"])
async def test_a_name_a_title_or_a_quoted_word_is_never_a_link(stage, name):
    player = stage.telegram.user(name)
    group = stage.telegram.group(name, player, stage.boris)
    await win(stage, player, where=group)
    for text in "/score", "/stats", "/top", "/history":
        for where in group, None:
            await command(stage, player, text, where)
    refusal = await command(stage, player, "/play t.me/x", group)

    assert "t.me/x" in refusal.text.replace(JOINER, "")
    assert f"{name} 80 : 0 Борис" in stage.boris.chat.last.text.replace(JOINER, "")
    for chat in group, player.chat, stage.boris.chat:
        for message in chat.bot_messages:
            assert not {name, "t.me/x"} & set(links(message)), message.text


def test_a_name_full_of_signs_takes_no_more_of_a_message_than_another():
    assert len(telegram_text.html(clean("a." * 10))) == LONGEST


async def test_the_link_that_adds_the_bot_gets_one_greeting_whether_or_not_it_was_there(stage):
    group = stage.telegram.group("Двор", stage.anya, stage.boris)
    await command(stage, stage.anya, "/start play", group)
    (greeting,) = group.bot_messages

    await stage.advance(MINUTE)
    assert (await command(stage, stage.boris, "/start play", group)).text == greeting.text


async def test_the_rules_menu_takes_a_long_visit_and_can_always_be_closed(stage):
    challenge = await command(stage, stage.anya, "/play", stage.group)
    await stage.press(stage.anya, "Правила", challenge)
    toasts = [(await stage.press(stage.anya, "Оклахома", challenge)).text for _ in range(120)]
    assert not any(toasts[:-1])
    assert "Слишком часто" in toasts[-1]

    assert not (await stage.press(stage.anya, "Готово", challenge)).text
    assert challenge.find_button("Правила")


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("/play!", "до 100 очков"),
        ("/play, 150", "до 150 очков"),
        ("/play до 150.", "до 150 очков"),
        ("/play @boris_b!", "@boris_b, "),
        ("/play 2 минуты", "На ход: 2 минуты"),
        ("/play блиц", "На ход: 2 минуты"),
        ("/play без часов", "не ограничено"),
        ("/play только джин", "только джин"),
        ("/play большой джин 31", "большой джин +31"),
        ("/play 30 сек по памяти", "На ход: 30 секунд\nПо памяти"),
        ("/play 50 раунд", "«50» или «раунд»?"),
        ("/play 5 минут", "30 секунд, 2 минуты, 1 час, 24 часа, 3 дня или «без часов»"),
        ("/play пересдача 1", "0 или 2"),
    ],
)
async def test_play_as_people_type_it(stage, text, shown):
    assert shown in (await stage.say(stage.anya, text, stage.group)).text


async def test_a_russian_command_works_in_a_group_where_telegram_delivers_it(stage):
    stage.group.promote_bot()
    assert "до 150 очков" in (await stage.say(stage.anya, "/игра 150", stage.group)).text


async def test_the_menu_keeps_a_typed_target_and_switches_play_by_memory(stage):
    challenge = await command(stage, stage.anya, "/play 150", stage.group)
    for label in "Правила", "Обычные", "Оклахома", "По памяти", "Классика", "Готово":
        await stage.press(stage.anya, label, challenge)
    await stage.press(stage.boris, "Принять", challenge)

    assert (await stage.record()).terms == Terms(replace(PRESETS["classic"], target=150), by_memory=True)
    for where in stage.group, None:
        assert "по памяти" in (await command(stage, stage.anya, "/rules", where)).text
    assert "по памяти" not in (await stage.say(stage.vera, "/rules")).text


async def test_an_inline_query_sets_the_clock_and_play_by_memory(stage):
    posted = await posted_inline(stage, stage.anya, stage.group, "3 дня, по памяти")
    await stage.press(stage.boris, "Принять", posted)
    assert (await stage.record()).terms == Terms(clock=3 * DAY, by_memory=True)


@pytest.mark.parametrize(("words", "tip"), [("5 минут", "2 минуты, 1 час"), ("50 раунд", "«50» или «раунд»")])
async def test_an_inline_query_that_cannot_be_met_says_why(stage, words, tip):
    assert not (await stage.anya.inline(words, stage.group)).results
    answer = [call for call in stage.telegram.calls if call.method == "answerInlineQuery"][-1]
    assert tip in json.loads(answer.params["button"])["text"]
