"""A player can check the deals with nothing but what the chats showed."""

import re
import shlex

from bot import cli
from bot.game import parse_cards
from tests.support import players


async def test_the_seal_comes_before_the_first_move_and_its_key_at_the_end(stage, capsys):
    heading = await stage.begin("раунд")
    chats = stage.group, stage.anya.chat, stage.boris.chat
    [seal] = {re.search("Печать: ([0-9a-f]{64})", chat.transcript())[1] for chat in chats}
    hands = [set(players.hand_on(stage.table(user))) for user in (stage.anya, stage.boris)]
    seed = (await stage.record()).seed
    await stage.say(stage.anya, "/score")
    assert not any(seed in chat.transcript(edits=True) for chat in chats)

    await stage.play_out()

    assert seal in heading.text
    assert all(seal in chat.transcript() for chat in chats)
    [command] = {re.search("gin-rummy-bot (verify .*)", chat.last.text)[1] for chat in chats}
    assert seal in command
    capsys.readouterr()
    assert cli.main(shlex.split(command)) == 0
    printed = re.findall(r"(?:\w[cdhs] ){9}\w[cdhs]", capsys.readouterr().out)
    assert all(hand in [set(parse_cards(line)) for line in printed[:2]] for hand in hands)
    assert cli.main(shlex.split(command.replace(seal, "0" * 64))) == 1


async def test_a_resigned_match_gives_up_its_key_too(stage):
    await stage.begin()
    await stage.say(stage.anya, "/resign")
    await stage.press(stage.anya, "Да")

    seed = (await stage.record()).deals
    assert f"verify {seed.hex} {seed.commitment} --rounds 1" in stage.group.last.text
