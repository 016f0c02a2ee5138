"""A match between two friends, from the greeting to the rematch."""

import re

from bot.features.match.rules.notation import decode
from bot.features.match.words import phrases
from bot.game import Match
from tests.support.game import deals, players
from tests.support.game.deals import close_round


async def test_the_greeting_has_a_button_that_starts_a_challenge(stage):
    [greeting] = stage.group.bot_messages
    assert f"/play@{stage.telegram.username}" in greeting.text

    await stage.press(stage.boris, "Сыграть", greeting)

    assert "Борис предлагает сыграть в джин-рамми" in stage.group.last.text


async def test_a_match_to_100_costs_the_group_one_message_a_round(stage):
    stage.anya.start()
    heading = await stage.begin()
    await stage.play_out()

    record = await stage.record()
    match = Match.start(record.deals, record.terms.rules)
    for played in record.played:
        for move in decode(played.moves):
            match = match.play(move)
    reveals = [message for message in stage.group.bot_messages if message.id > heading.id]
    assert [players.score_on(reveal) for reveal in reveals] == match.sheet.running_scores[1:]
    assert max(match.sheet.scores) >= 100
    for chat in stage.group, stage.anya.chat, stage.boris.chat:
        assert f"{['Аня', 'Борис'][match.sheet.winner]} выигрывает матч" in chat.last.text
        assert chat.last.find_button("Реванш")
    assert not players.tables(stage.anya) + players.tables(stage.boris)


async def test_a_turn_is_two_presses_and_five_calls(stage):
    stage.rig(*deals.KNOCK)
    await stage.begin()
    waiting = stage.table(stage.boris)
    edits, before = waiting.edits, stage.telegram.counts.copy()

    await stage.press(stage.anya, "Взять")
    assert waiting.edits == edits
    await stage.press(stage.anya, "Д♣️")

    calls = stage.telegram.counts - before
    del calls["getUpdates"]
    assert calls == {"answerCallbackQuery": 2, "editMessageText": 3}
    assert "Аня берёт из сброса 3♠️ и сбрасывает Д♣️" in waiting.text
    assert players.moves_on(waiting) == ["Взять Д♣️", "Из колоды"]
    assert players.moves_on(stage.table(stage.anya)) == []


async def test_the_heading_leads_to_the_cut_and_shows_who_has_yet_to_open_the_bot(stage):
    stage.rig(*deals.KNOCK)
    heading = await stage.say(stage.anya, "/play", stage.group)

    await stage.press(stage.boris, "Принять", heading)

    assert "Аня и Борис играют до 100 очков" in heading.text
    await stage.press(stage.boris, "Условия", heading)
    assert "Жребий: Аня 9♦️, Борис 4♣️. Сдаёт Борис." in stage.boris.chat.last.text
    assert "Аня, откройте бота" in heading.text
    assert "Борис, откройте бота" not in heading.text

    await stage.press(stage.anya, "Мои карты", heading)

    assert "откройте бота" not in heading.text
    assert [players.moves_on(table) for table in players.tables(stage.anya)] == [["Взять 3♠️", "Пас"]]


async def test_a_knock_is_revealed_with_its_arithmetic(stage):
    stage.rig(*deals.KNOCK)
    await stage.begin()

    await close_round(stage, stage.anya)

    mark = phrases.mark(await stage.record())
    assert stage.group.last.text == (
        f"Раунд 1: нок! Аня +19\n27 − 8 = 19\n{mark} Аня 19 : 0 Борис · до 100\n"
        "Аня сбрасывает Д♣️, остаток 8\n7♣️ 7♦️ 7♥️ · 3♠️ 4♠️ 5♠️ 6♠️\nВне комбинаций: 5♥️ 2♦️ Т♣️\n\n"
        "Борис, остаток 27\nВ♦️ Д♦️ К♦️ · подкладывает 7♠️\nВне комбинаций: 9♣️ 9♥️ 4♣️ 2♣️ 2♥️ Т♥️"
    )
    for user in stage.anya, stage.boris:
        reveal, table = user.chat.messages[-2:]
        assert reveal.text == stage.group.last.text
        assert f"\n{mark} Раунд 2 · Аня 19 : 0 Борис · до 100\nРаунд 1: нок! Аня +19\n" in table.text
        assert players.tables(user) == [table]


async def test_a_tie_is_an_undercut(stage):
    stage.rig(*deals.TIE)
    await stage.begin()

    await close_round(stage, stage.anya)

    assert "Раунд 1: андеркат! Борис +25" in stage.group.last.text
    assert "8 − 8 + 25 = 25" in stage.group.last.text
    assert "Аня 0 : 25 Борис" in stage.group.last.text


async def test_nothing_is_laid_off_after_gin(stage):
    stage.rig(*deals.GIN)
    await stage.begin()

    await close_round(stage, stage.anya, "Джин")

    assert "Раунд 1: джин! Аня +59" in stage.group.last.text
    assert "34 + 25 = 59" in stage.group.last.text
    assert "подкладывает" not in stage.group.last.text


async def test_when_the_stock_runs_out_the_same_player_deals_again(stage):
    stage.rig(*deals.KNOCK)
    await stage.begin()
    await stage.press(stage.anya, "Пас")
    await stage.press(stage.boris, "Пас")
    assert players.moves_on(stage.table(stage.anya)) == ["Из колоды"]

    for turn in range(31):
        user = (stage.anya, stage.boris)[turn % 2]
        await stage.press(user, "Из колоды")
        assert ("последний сброс" in stage.table(user).text) == (turn == 30)
        await stage.press(user, re.compile("🆕"))
        if confirm := user.chat.find_button("Да"):
            await stage.press(user, confirm)

    assert stage.group.last.text.startswith("Раунд 1: ничья, пересдача")
    assert re.search(
        "Раунд 2 · Аня 0 : 0 Борис · до 100\n.*пересдача\nСдаёт Борис", stage.table(stage.anya).text
    )


async def test_a_restart_in_mid_turn_continues_the_match(stage):
    stage.rig(*deals.KNOCK)
    await stage.begin()
    await stage.press(stage.anya, "Взять")

    await stage.stop()
    await stage.start()
    await stage.press(stage.anya, "Нок")

    assert "Аня 19 : 0 Борис" in stage.group.last.text


async def test_score_shows_own_matches_then_the_chats_then_the_last_result(stage):
    stage.rig(*deals.KNOCK)
    assert "Сейчас матчей нет" in (await stage.say(stage.anya, "/score", stage.group)).text
    await stage.begin()
    await close_round(stage, stage.anya)

    for user, where in (stage.anya, stage.group), (stage.vera, stage.group), (stage.boris, None):
        score = await stage.say(user, "/score", where)
        assert "Аня 19 : 0 Борис · до 100\nРаунд 1: нок! Аня +19" in score.text
    assert "Аня" not in (await stage.say(stage.vera, "/score")).text

    await stage.say(stage.boris, "/resign")
    await stage.press(stage.boris, "Да")
    score = await stage.say(stage.vera, "/score", stage.group)
    assert f"Последний результат:\n{phrases.mark(await stage.record())} Аня 19 : 0 Борис" in score.text
    assert "Борис сдаётся" in score.text


async def test_resigning_asks_first_and_only_its_player_can_confirm(stage):
    await stage.begin()
    await stage.get_going()
    question = await stage.say(stage.anya, "/resign", stage.group)

    assert (await stage.press(stage.boris, "Да", question)).text == "Эта кнопка для другого игрока."
    await stage.press(stage.anya, "Отмена", question)
    assert not question.buttons
    assert (await stage.record()).is_playing

    await stage.press(stage.anya, "Да", await stage.say(stage.anya, "/resign", stage.group))
    for chat in stage.group, stage.anya.chat, stage.boris.chat:
        assert "Аня сдаётся.\n🏆 Борис выигрывает матч!" in chat.last.text


async def test_hand_never_shows_cards_in_the_group(stage):
    await stage.begin()
    old = stage.table(stage.anya)

    pointer = await stage.say(stage.anya, "/hand", stage.group)
    await stage.press(stage.anya, pointer.buttons[0])

    assert not players.cards_in(pointer.text)
    assert old.deleted
    assert stage.anya.chat.last.text == old.text


async def test_with_several_matches_hand_and_resign_ask_which(stage):
    await stage.begin()
    await stage.begin(opponent=stage.vera)
    await stage.get_going(stage.anya, stage.vera)
    assert len(players.tables(stage.anya)) == 2

    await stage.say(stage.anya, "/hand")
    await stage.press(stage.anya, re.compile("Борис"))
    assert "Аня 0 : 0 Борис" in stage.anya.chat.last.text

    question = await stage.say(stage.anya, "/resign")
    await stage.press(stage.anya, re.compile("Вера"), question)
    await stage.press(stage.anya, "Да", question)
    assert "Вера выигрывает матч" in stage.group.last.text
    assert ["Аня 0 : 0 Борис" in table.text for table in players.tables(stage.anya)] == [True]


async def test_one_press_offers_a_rematch_and_the_others_starts_it(stage):
    stage.rig(*deals.KNOCK)
    await stage.begin("раунд джин 40")
    await close_round(stage, stage.anya)
    first, end = await stage.record(), stage.group.last

    assert "не играете" in (await stage.press(stage.vera, "Реванш", end)).text
    await stage.press(stage.boris, "Реванш")
    assert "Борис предлагает реванш. Аня, принимаете?" in stage.group.last.text
    assert "Борис предлагает вам реванш" in stage.anya.chat.last.text
    assert "Ждём ответа" in (await stage.press(stage.boris, "Реванш", end)).text
    await stage.press(stage.anya, "Реванш", end)

    second = await stage.record()
    assert second.is_playing
    assert (second.terms, second.venue) == (first.terms, first.venue)
    assert second.seed != first.seed
    assert "Борис и Аня играют один раунд" in stage.group.last.text
    assert not stage.anya.chat.find("предлагает вам реванш")
    await stage.advance(10)
    assert "уже идёт" in (await stage.press(stage.anya, "Реванш", end)).text


async def test_a_declined_rematch_can_be_offered_again(stage):
    stage.rig(*deals.KNOCK)
    await stage.begin("раунд")
    await close_round(stage, stage.anya)

    await stage.press(stage.boris, "Реванш")
    await stage.press(stage.anya, "Отмена")
    assert "Аня отклоняет реванш" in stage.group.last.text

    await stage.press(stage.anya, "Реванш")
    await stage.press(stage.boris, "Принять")
    assert (await stage.record()).is_playing


async def test_a_bystander_who_asks_for_cards_is_told_why_not_and_welcomed(stage):
    heading = await stage.begin()

    await stage.press(stage.vera, "Мои карты", heading)

    refusal, greeting = stage.vera.chat.bot_messages
    assert refusal.text == "Вы не играете в этом матче."
    assert greeting.find_button("Сыграть")
