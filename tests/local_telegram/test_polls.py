import pytest
from aiogram.exceptions import TelegramRetryAfter

from bot.local_telegram import Pace
from tests.local_telegram.client import refused

QUIZ = {"question": "Что сбросить?", "options": ["К♣", "4♦"], "type": "quiz", "correct_option_ids": [1]}
PLAIN = {"question_parse_mode": None}


def send(bot, chat, **changes):
    options = [{"text": text, "text_parse_mode": None} for text in changes.pop("options", QUIZ["options"])]
    return bot.send_poll(chat.id, **QUIZ | PLAIN | changes | {"options": options})


async def test_a_quiz_takes_one_vote_from_each_member(telegram, bot, anya, boris, club, news):
    sent = await send(bot, club, explanation="<b>Король</b> нужен")
    assert (sent.poll.correct_option_ids, sent.poll.is_anonymous) == ([1], True)
    quiz = await club.wait_for("(quiz) Что сбросить?")
    await news()
    assert anya.vote(quiz, "К♣") == (False, "Король нужен")
    assert boris.vote(quiz, 1).is_right
    for voter in anya, telegram.user("Вера"):
        with pytest.raises(ValueError, match=voter.name):
            voter.vote(quiz, 1)
    assert quiz.poll.counts == [1, 1]
    assert [update.poll.total_voter_count for update in await news()] == [1, 2]
    with refused("no text in the message"):
        await bot.edit_message_text("Другое", chat_id=club.id, message_id=quiz.id)

    await send(bot, club, is_anonymous=False)
    anya.vote(club.last, 0)
    answer = (await news())[-1].poll_answer
    assert (answer.user.id, answer.option_ids) == (anya.id, [0])


async def test_a_quiz_is_held_to_telegrams_limits(telegram, bot, club):
    longest = {"question": "в" * 300, "options": [f"{n:0100}" for n in range(12)]}
    await send(bot, club, **longest, explanation=f"<i>{'я' * 196}</i>\n.\n.")
    for changes, reason in [
        ({"question": " "}, "question must be non-empty"),
        ({"question": "в" * 301}, "question length"),
        ({"options": []}, "at least one"),
        ({"options": list("abcdefghijklm")}, "more than 12"),
        ({"options": ["a", "b" * 101]}, "options length"),
        ({"explanation": "я" * 201}, "explanation length"),
        ({"explanation": "1\n2\n3\n4"}, "line feeds"),
        ({"correct_option_ids": None, "correct_option_id": 1}, "must be non-empty"),
        ({"correct_option_ids": [2]}, "wrong quiz"),
        ({"correct_option_ids": [1, 0]}, "increasing"),
        ({"type": None}, "quizzes only"),
        ({"open_period": 60}, "knows no open_period"),
    ]:
        with refused(reason):
            await send(bot, club, **changes)

    club.restrict_bot(polls=False)
    with refused("not enough rights to send polls"):
        await send(bot, club)
    club.restrict_bot(photos=False)
    telegram.pace = Pace(latency=(0, 0))
    for _ in range(5):
        await send(bot, club)
    with pytest.raises(TelegramRetryAfter):
        await send(bot, club)
