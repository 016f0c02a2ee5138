"""/puzzle in a group."""

from collections import Counter
from datetime import UTC

import pytest

from bot.ai.puzzles import Theme, stock
from bot.durations import HOUR, MINUTE
from bot.features.coach.words.advice import move_in_words
from bot.features.puzzle.rules.quiz import PER_HOUR, ClubQuizzes, Request, options
from bot.features.puzzle.rules.seen import seen_in
from bot.features.puzzle.store import QUIZZES
from bot.local_telegram import Fault
from bot.locale import Locale
from bot.storage.repository import Repository

RUSSIAN = Locale("ru", "some_bot", UTC)


def test_one_option_is_right_and_it_may_stand_anywhere():
    places = Counter()
    for problem_id, problem in stock().items():
        puzzle = problem.puzzle
        moves = options(puzzle, problem_id)
        assert 2 <= len(set(moves)) == len(moves) <= 4
        assert [move for move in moves if move in puzzle.right] == [puzzle.best]
        assert puzzle.lure in moves
    for key in range(240):
        moves = options(puzzle, str(key))
        places[moves.index(puzzle.best)] += 1
    assert all(places[place] > 0.6 * 240 / len(moves) for place in range(len(moves)))


def test_the_clues_hold_every_card_that_was_seen_and_no_other():
    for problem in list(stock().values())[:60]:
        view = problem.position.view()
        took, left, threw = map(set, seen_in(view))
        assert took <= set(problem.position.round().hands[1 - view.seat])
        seen = {view.first_upcard, *(step.card for step in view.history if step.card)}
        in_hand_or_on_top = {*view.hand, *view.discards[-1:] * (not view.new_card)}
        assert seen - in_hand_or_on_top <= took | threw | left <= seen


def test_a_chat_gets_one_a_minute_and_ten_an_hour():
    quizzes = ClubQuizzes("1")
    for number in range(PER_HOUR):
        request, now = Request(str(number), "any"), number * MINUTE
        assert not quizzes.wait(now)
        quizzes = quizzes.taking(request, now)
        assert quizzes.wait(now + 2 * MINUTE), "one that is still being posted holds up the next"
        quizzes = quizzes.posted(request)
        assert quizzes.wait(now + 59)
    assert (quizzes.wait(HOUR - 5), quizzes.wait(HOUR)) == (5, 0)


def test_a_puzzle_comes_again_only_after_all_the_others_of_its_theme():
    themed = [one for one, problem in stock().items() if problem.puzzle.theme is Theme.TAKE][:5]
    others = [one for one, problem in stock().items() if problem.puzzle.theme is not Theme.TAKE][:5]
    few, quizzes, had = {one: stock()[one] for one in themed + others}, ClubQuizzes("1"), []
    for key in map(str, range(10)):
        had.append(quizzes.next_of(few, Theme.TAKE, key))
        quizzes = quizzes.posted(Request(key, had[-1]))
    assert (set(had[:5]), had[5:]) == (set(themed), had[:5])


async def test_a_picture_and_its_quiz_come_once_in_the_topic_and_no_vote_is_kept(stage, redis):
    telegram, anya, boris = stage.telegram, stage.anya, stage.boris
    forum = telegram.group("Форум", anya, boris, forum=True)
    topic, command = forum.topic("Карты"), f"/puzzle@{telegram.username}"
    telegram.faults.add(Fault.FLOOD, method="sendPoll", times=1)
    await stage.say(boris, command, topic)
    await topic.wait_for("(quiz)")
    # A crash before the update was remembered lets it through again.
    await redis.delete(*await redis.keys("*:seen:*"))
    telegram.updates.repeat()
    await stage.settle()

    picture, quiz = topic.bot_messages
    assert picture.photo
    assert quiz.reply_to is picture
    assert not topic.sounds
    record = await Repository(stage.app.store, QUIZZES).load(str(forum.id))
    problem = stock()[record.shown[0]]
    best = move_in_words(RUSSIAN, problem.position.view(), problem.puzzle.best)
    [right] = quiz.poll.correct
    assert quiz.poll.options[right].lower() == best.lower()
    assert quiz.poll.is_anonymous
    assert best in anya.vote(quiz, right).explanation
    await stage.settle()
    assert await Repository(stage.app.store, QUIZZES).load(str(forum.id)) == record

    assert "через 1 минуту" in (await stage.say(anya, command, topic)).text
    await stage.advance(MINUTE)
    assert (await stage.say(anya, command, topic)).poll
    assert topic.bot_messages[-2].photo != picture.photo
    assert quiz.button("Задачи для себя").url.endswith("=puzzle")

    for rights, lacking in ({"polls": False}, "опросы"), ({"photos": False}, "фото"):
        stage.group.restrict_bot(**rights)
        asked = anya.say(command, stage.group)
        await stage.settle()
        [answer] = (one for one in stage.group.bot_messages if one.id > asked.id)
        assert f"нельзя отправлять {lacking}" in answer.text
    stage.group.restrict_bot()
    assert (await stage.say(anya, command, stage.group)).poll, "a quiz that never came doesn't count"


@pytest.mark.parametrize(("method", "second"), [("sendPhoto", "Не получилось"), ("sendPoll", "(quiz)")])
async def test_a_message_that_telegram_did_not_confirm_is_not_sent_again(stage, method, second):
    stage.telegram.faults.add(Fault.DROP_AFTER, method=method)
    asked = stage.anya.say(f"/puzzle@{stage.telegram.username}", stage.group)
    await stage.group.wait_for(second)
    await stage.advance(MINUTE)

    picture, _ = (one for one in stage.group.bot_messages if one.id > asked.id)
    assert picture.photo
    assert (await Repository(stage.app.store, QUIZZES).load(str(stage.group.id))).request is None
