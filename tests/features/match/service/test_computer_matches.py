"""Playing the computer, with hints, and reviewing a round."""

import re

from tests.support.game import deals, players
from tests.support.game.deals import close_round


async def test_a_whole_match_against_the_computer(stage):
    await stage.say(stage.anya, "/play 30")
    await stage.press(stage.anya, "Любитель")
    assert "играют до 30 очков · уровень: Любитель" in stage.anya.chat.transcript()

    await stage.play_out(stage.anya)

    record = await stage.record()
    assert max(record.sheet.scores) >= 30
    assert f"{['Аня', 'Компьютер'][record.winner]} выигрывает матч" in stage.anya.chat.last.text
    await stage.press(stage.anya, "Реванш")
    assert "Аня 0 : 0 Компьютер" in stage.table(stage.anya).text
    assert (await stage.record()).players[1].level == "normal"


async def test_a_discard_and_the_computers_reply_cost_one_edit(stage):
    stage.rig(*deals.KNOCK)
    await stage.say(stage.anya, "/play")
    await stage.press(stage.anya, "Мастер")
    await stage.press(stage.anya, "Взять")
    table = stage.table(stage.anya)
    edits = table.edits

    await stage.press(stage.anya, "5♥️")

    assert table.edits == edits + 1
    assert re.search("Компьютер берёт .* и сбрасывает", table.text)
    assert table.find_button("Из колоды")


async def test_replying_play_to_the_bot_offers_the_computer_in_a_group(stage):
    stage.rig(*deals.KNOCK)
    offer = await stage.say(stage.anya, "/play", stage.group.last)
    assert offer.labels[:3] == ["🤖 Новичок", "🤖 Любитель", "🤖 Мастер"]
    assert "только автор" in (await stage.press(stage.boris, "Новичок", offer)).text

    await stage.press(stage.anya, "Новичок", offer)
    await close_round(stage, stage.anya)

    assert stage.group.find("Аня 19 : 0 Компьютер")


async def test_a_hint_gives_a_move_and_its_reason(stage):
    stage.rig(*deals.GIN)
    await stage.say(stage.anya, "/play")
    await stage.press(stage.anya, "Новичок")

    hint = await stage.press(stage.anya, "Подсказка")
    assert hint.alert
    move, reason, bars = hint.text.split("\n\n")
    assert move == "💡 Лучше всего: взять 10♥️"
    assert re.fullmatch("10♥️ входит в комбинацию .*8♥️ 9♥️ 10♥️[.]", reason)
    assert re.fullmatch("▰{8} взять 10♥️\n▰+▱+ (пас|из колоды)", bars)

    await stage.press(stage.anya, "Взять")
    assert "сбросить 2♦️ и объявить джин" in (await stage.press(stage.anya, "Подсказка")).text


async def test_there_are_no_hints_against_a_person(stage):
    stage.rig(*deals.KNOCK)
    await stage.begin()
    table = stage.table(stage.anya)

    answer = await stage.press(stage.anya, table.forge(f"hint:{(await stage.record()).id}:0"))

    assert not table.find_button("Подсказка")
    assert answer.text == "Подсказки есть только в игре с компьютером."


async def test_a_review_invents_no_mistake(stage):
    stage.rig(*deals.GIN)
    await stage.begin()
    await close_round(stage, stage.anya, "Джин")

    await stage.press(stage.anya, "Разбор")

    assert "заметных ошибок я не вижу" in stage.anya.chat.last.text
    await stage.press(stage.boris, "Разбор")
    assert "не пришлось ничего решать" in stage.boris.chat.last.text


async def test_a_review_finds_a_missed_gin_and_steps_through_the_round(stage):
    stage.rig(*deals.GIN)
    await stage.begin("раунд")
    await stage.press(stage.anya, "Взять")
    await stage.press(stage.anya, "7♣️")
    await stage.press(stage.anya, "Да")
    await stage.play_out()

    await stage.press(stage.anya, "Разбор")
    summary = stage.anya.chat.last
    assert re.search(
        "Ход 1, сброс .*\n.*7♣️.*\nОстаток 2: 2♦️\nНовая карта: 10♥️\nВаш выбор: сбросить 7♣️ без нока",
        summary.text,
    )

    await stage.press(stage.anya, summary.forge(f"answer:{(await stage.record()).id}:0:1:1"))
    assert "Лучше: сбросить 2♦️ и объявить джин" in stage.anya.chat.last.text

    await stage.press(stage.anya, "По ходам")
    replay = stage.anya.chat.last
    assert len(set(players.cards_in(replay.text))) == 21
    await stage.press(stage.anya, "▶️", replay)
    assert "ход 1 из" in replay.text
    assert "Аня берёт из сброса 10♥️ и сбрасывает 7♣️" in replay.text
    await stage.press(stage.anya, "⏭", replay)
    assert replay.text.endswith(re.search("Раунд 1: .*", stage.group.last.text)[0])
    assert replay.labels == ["⏮", "◀️"]


async def test_only_its_players_review_a_round_and_only_a_finished_one_in_private(stage):
    stage.rig(*deals.KNOCK)
    await stage.begin()
    await close_round(stage, stage.anya)
    match, table, reveal = (await stage.record()).id, stage.table(stage.anya), stage.group.last
    assert not reveal.buttons

    for data in f"review:{match}:{{}}", f"replay:{match}:{{}}:0:1", f"answer:{match}:{{}}:0:1":
        assert "не играете" in (await stage.press(stage.vera, reveal.forge(data.format(0)))).text
        assert "устарела" in (await stage.press(stage.anya, reveal.forge(data.format(0)))).text
        assert "только после игры" in (await stage.press(stage.anya, table.forge(data.format(1)))).text

    assert (stage.group.last, stage.anya.chat.last) == (reveal, table)
