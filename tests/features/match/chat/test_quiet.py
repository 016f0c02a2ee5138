"""A sound means "you are needed", and there is little to scroll."""

import re

from bot.durations import MINUTE
from bot.features.match.chat.screens import reveal
from bot.game import Seed
from tests.support.game import deals, players, quick


def open_lines(message):
    return [line for line in re.sub("(?s)<blockquote.*</blockquote>", "", message.html).splitlines() if line]


def sounds(stage):
    return [len(chat.sounds) for chat in (stage.anya.chat, stage.boris.chat, stage.group)]


async def test_a_match_sounds_twice_in_the_group_and_at_most_once_a_round_between_the_players(stage):
    stage.anya.start()
    await stage.begin()
    assert sounds(stage) == [1, 0, 1]

    while user := next((one for one in (stage.anya, stage.boris) if players.next_press(one)), None):
        before = len(user.chat.sounds)
        await stage.move(user)
        assert len(user.chat.sounds) == before, "their own press"

    anya, boris, group = sounds(stage)
    assert group == 2
    assert 2 <= anya + boris <= len((await stage.record()).played) + 1
    assert stage.group.sounds[-1].text.startswith("🏆")


async def test_a_rounds_end_sounds_once_on_the_table_of_the_one_who_is_to_move(stage):
    stage.rig(*deals.KNOCK)
    await stage.begin()

    await deals.close_round(stage, stage.anya)
    await stage.advance(2 * MINUTE)

    [sound] = stage.boris.chat.sounds
    assert sound.text.startswith("Ваш ход")
    assert not stage.anya.chat.sounds


async def test_a_match_with_the_computer_and_replies_to_commands_make_no_sound(stage):
    await stage.press(stage.vera, "Новичок", await stage.say(stage.vera, "/play раунд"))
    await stage.play_out(stage.vera)
    for text in "/hand", "/rules", "/score":
        await stage.say(stage.vera, text)
        await quick.command(stage, stage.vera, text, stage.group)

    assert stage.vera.chat.find("выигрывает матч")
    assert not stage.vera.chat.sounds + stage.group.sounds


async def test_a_group_that_wants_results_only_sees_no_cards(stage):
    await stage.press(
        stage.anya, "Только итоги", await quick.command(stage, stage.anya, "/settings", stage.group)
    )
    stage.rig(**quick.GIN_IN_ONE)
    heading = await stage.begin("150")
    for user in stage.anya, stage.boris, stage.anya:
        await quick.go_gin(stage, user)

    [result] = (
        one for one in stage.group.bot_messages if one.id > heading.id and "вызов принят" not in one.text
    )
    assert result.text.startswith("🏆 Аня выигрывает матч!")
    assert players.score_on(result) == (160, 80)
    assert (result.photo, result.silent, players.cards_in(result.text)) == (None, False, [])
    assert players.copied(result, "Ключ")
    assert stage.boris.chat.transcript().count("джин!") == 3


async def test_a_challenger_who_never_opened_the_bot_is_called_once(stage):
    stage.rig(*deals.KNOCK)
    challenge = await quick.command(stage, stage.anya, "/play", stage.group)
    await stage.press(stage.boris, "Принять", challenge)
    await stage.advance(10 * MINUTE)
    await stage.press(stage.boris, "Ещё")

    [_, summons] = stage.group.sounds
    assert summons.text.startswith("Аня, ваш вызов принят!")
    assert f"tg://user?id={stage.anya.id}" in summons.html
    await stage.press(stage.anya, "Мои карты", summons)
    assert stage.table(stage.anya).find_button("Взять")
    assert stage.group.last is summons


async def test_accepting_sends_one_table_which_stays_the_last_thing_in_the_chat(stage):
    for user in stage.anya, stage.boris:
        user.start()
    challenge = await quick.command(stage, stage.anya, "/play", stage.group)

    answer = await stage.press(stage.boris, "Принять", challenge, follow=False)
    stage.boris.follow(answer.url)
    await stage.settle()

    assert len(re.findall("sends #.*\n.*(?:Ваш ход|Ходит)", stage.boris.chat.transcript(edits=True))) == 1
    assert stage.boris.chat.last is stage.table(stage.boris)


async def test_the_opening_is_a_line_with_the_seal_and_the_terms_a_tap_away(stage):
    stage.rig(*deals.KNOCK)
    heading = await stage.begin()
    seal = Seed((await stage.record()).seed).commitment

    for message in heading, stage.boris.chat.bot_messages[0]:
        assert len(message.text.splitlines()) == 1
        assert players.copied(message, "Честная раздача") == seal
    await stage.press(stage.vera, "Условия", heading)
    for part in "Правила: обычные", "Жребий: Аня 9♦️, Борис 4♣️. Сдаёт Борис.", seal:
        assert part in stage.vera.chat.last.text


async def test_a_caption_has_at_most_five_open_lines_and_the_last_has_the_rating_and_the_head_to_head(stage):
    stage.rig(*deals.UNDERCUT)
    await stage.begin("классика 20 штраф 5")
    for user in stage.anya, stage.boris, stage.anya:
        await deals.close_round(stage, user)

    reveals = [message for message in stage.group.bot_messages if message.photo]
    assert len(reveals) == 3
    for message in reveals:
        assert len(open_lines(message)) <= 5
        assert not players.cards_in("".join(open_lines(message)))
        assert len(set(players.cards_in(message.text))) == 21
    last = stage.boris.chat.last
    assert last.text.splitlines()[0] == "🏆 Борис выигрывает матч!"
    assert re.search(r"Рейтинг: Аня 14\d\d \(−(\d+)\), Борис 15\d\d \(\+\1\)\n", last.text)
    assert "Личные встречи: Аня 0, Борис 1" in last.text
    assert (await stage.record()).seed in players.copied(last, "Ключ")
    assert "«Честная раздача»" in (await stage.press(stage.boris, "Что это")).text


async def test_friends_with_no_group_get_their_head_to_head(stage):
    stage.rig(**quick.GIN_IN_ONE)
    for first, second in (stage.anya, stage.boris), (stage.anya, stage.vera), (stage.boris, stage.anya):
        await quick.by_link(stage, first, second, "раунд")
        await quick.go_gin(stage, first)

    assert "Личные встречи: Борис 1, Аня 1" in stage.anya.chat.last.text
    assert "Рейтинг" not in stage.anya.chat.last.text


async def test_only_the_last_picture_names_the_winner(stage, monkeypatch):
    drawn, draw = [], reveal.draw_reveal
    monkeypatch.setattr(
        reveal, "draw_reveal", lambda *args, **how: drawn.append(how["victory"]) or draw(*args, **how)
    )
    stage.rig(**quick.GIN_IN_ONE)
    await stage.begin("150")
    for user in stage.anya, stage.boris, stage.anya:
        await quick.go_gin(stage, user)

    assert drawn == ["", "", "выигрывает матч!"]


async def test_with_no_picture_the_cards_are_not_folded(stage):
    stage.rig(*deals.KNOCK)
    await stage.begin()
    stage.group.restrict_bot(photos=False)

    await deals.close_round(stage, stage.anya)

    assert len(set(players.cards_in("".join(open_lines(stage.group.last))))) == 21


async def test_a_buried_table_comes_back_silently_at_the_next_move(stage):
    stage.rig(*deals.KNOCK)
    await stage.begin()
    await deals.close_round(stage, stage.anya)
    boris, heard = stage.boris, len(stage.boris.chat.sounds)
    burials = [
        (lambda: stage.say(boris, "/rules"), boris, "Пас"),
        (lambda: stage.press(boris, "Разбор"), stage.anya, "Пас"),
        (lambda: stage.say(boris, "привет"), boris, "Из колоды"),
    ]

    for bury, mover, move in burials:
        table = stage.table(boris)
        await bury()
        assert stage.table(boris) is table is not boris.chat.last
        await stage.press(mover, move)
        assert players.tables(boris) == [boris.chat.last]
    assert len(boris.chat.sounds) == heard
