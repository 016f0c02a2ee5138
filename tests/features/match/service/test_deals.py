"""A player can check the deals with nothing but what the chats showed."""

import re
import shlex

from bot.cli import main
from bot.features.match.rules.outline import Ending
from bot.game import parse_cards
from tests.support.game import players


def copies_in(chat):
    return " ".join(button.copy_text or "" for message in chat.bot_messages for button in message.buttons)


async def test_the_seal_comes_before_the_first_move_and_its_key_at_the_end(stage, capsys):
    heading = await stage.begin("раунд")
    chats = stage.group, stage.anya.chat, stage.boris.chat
    [seal] = {players.copied(chat.find("играют один раунд"), "Честная раздача") for chat in chats}
    hands = [set(players.hand_on(stage.table(user))) for user in (stage.anya, stage.boris)]
    seed = (await stage.record()).seed
    await stage.say(stage.anya, "/score")
    assert not any(seed in chat.transcript(edits=True) + copies_in(chat) for chat in chats)

    await stage.play_out()

    assert players.copied(heading, "Честная раздача") == seal
    assert all(seal in copies_in(chat) for chat in chats)
    [command] = {
        re.search("gin-rummy-bot (verify .*)", players.copied(chat.last, "Ключ"))[1] for chat in chats
    }
    assert seal in command
    capsys.readouterr()
    assert main(shlex.split(command)) == 0
    printed = re.findall(r"(?:\w[cdhs] ){9}\w[cdhs]", capsys.readouterr().out)
    assert all(hand in [set(parse_cards(line)) for line in printed[:2]] for hand in hands)
    assert main(shlex.split(command.replace(seal, "0" * 64))) == 1


async def test_a_resigned_match_gives_up_its_key_too(stage):
    await stage.begin()
    await stage.get_going()
    await stage.say(stage.anya, "/resign")
    await stage.press(stage.anya, "Да")

    record = await stage.record()
    seed, dealt = record.deals, len(record.played) + 1
    assert record.ending is Ending.RESIGNED
    assert f"verify {seed.hex} {seed.commitment} --rounds {dealt}" in players.copied(stage.group.last, "Ключ")
