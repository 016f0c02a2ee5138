"""Have the bot play, and save its Redis and its chats as the fixture of the current format.

    python -m scripts.dump_fixture

Run it once for each new format. tests/storage/test_format.py opens every fixture, the old ones too.
"""

import asyncio
import json
import sys
import tempfile
from pathlib import Path
from unittest.mock import patch

from bot.durations import MINUTE
from bot.errors import TryLater
from bot.local_telegram import Fault, LocalTelegram
from bot.storage.codec import FORMAT
from bot.storage.redis.connection import open_redis
from tests.support import snapshot
from tests.support.game import daily, players
from tests.support.game.quick import by_link, command, posted_inline, resign
from tests.support.servers.redis_servers import RedisServer
from tests.support.stage import Stage

TARGET = Path(__file__).parent.parent / "tests" / "fixtures" / f"format-{FORMAT}.json"


async def finished_matches(stage):
    """Аня and Борис play one out, and he resigns another. Then the group gets its own rules, and moves."""
    await stage.begin("раунд")
    await stage.play_out()
    await stage.begin()
    await resign(stage, stage.boris)
    await stage.advance(MINUTE)
    menu = await command(stage, stage.anya, "/settings", stage.group)
    await stage.press(stage.anya, "Правила", menu)
    await stage.press(stage.anya, "Оклахома", menu)
    stage.group = stage.group.migrate()
    await stage.settle()
    await command(stage, stage.boris, "/history", stage.group)


async def open_challenges(stage):
    """Вера reads English, and has one challenge stored and one posted inline."""
    await stage.press(stage.vera, "English", await stage.say(stage.vera, "/settings"))
    await command(stage, stage.vera, "/play обычные раунд @boris", stage.group)
    await posted_inline(stage, stage.vera, stage.group, "round")


async def slip_warning(stage, gleb, dina):
    """One of the two has pressed a card of a meld, and is asked whether they mean it."""
    await stage.begin("обычные 500", gleb, dina)
    while True:
        for user in gleb, dina:
            hand = next(iter(stage.table(user).rows), [])
            if len(hand) >= 3 and "из колоды" in stage.table(user).text:
                await stage.press(user, hand[0])
                if stage.table(user).find_button("Да"):
                    return
        await stage.move(gleb, dina)


async def hand_the_turn_over(stage, user):
    pressed = None
    while not (await stage.record(user)).computer_to_move:
        await user.chat.until(lambda last=pressed: players.next_press(user) not in (None, last))
        await user.press(pressed := players.next_press(user))


async def club_in_full_swing(stage):
    """In a group of their own, Иван, Катя and Лев are in a league. Маша has played the daily deal."""
    *entrants, masha = map(stage.telegram.user, ("Иван", "Катя", "Лев", "Маша"))
    stage.league = stage.telegram.group("Лига", *entrants, masha, supergroup=True)
    sign_up = await command(stage, entrants[0], "/tournament раунд", stage.league)
    for user in entrants:
        await stage.press(user, "Участвовать", sign_up)
    await stage.press(entrants[0], "Начать", sign_up)
    await daily.attempt(stage, masha, stage.league)


async def play(stage):
    gleb, dina, egor, zhenya, zina = map(stage.telegram.user, ("Глеб", "Дина", "Егор", "Женя", "Зина"))
    for user in gleb, dina:
        stage.group.add(user)
    await finished_matches(stage)
    await open_challenges(stage)
    await slip_warning(stage, gleb, dina)
    await by_link(stage, zhenya, zina)
    await stage.get_going(zhenya, zina)
    await club_in_full_swing(stage)
    question = await stage.say(zina, "/resign")
    await stage.press(egor, "Новичок", await stage.say(egor, "/play раунд"))

    # The bot is stopped with work in hand: the computer's turn, and telling Женя that Зина has resigned.
    with patch.object(stage.app.services.computer, "think", side_effect=TryLater("held for the dump")):
        await hand_the_turn_over(stage, egor)
        flood = stage.telegram.faults.add(Fault.FLOOD, chat=zhenya.chat, share=1, seconds=30)
        await zina.press("Да", question)
        await stage.telegram.until(lambda: flood.hits)
        await stage.stop()


async def record(url, folder):
    async with LocalTelegram() as telegram:
        stage = Stage(telegram, url, folder, monkeypatch=None)
        await stage.start()
        await stage.settle()
        await play(stage)
    async with open_redis(url, folder) as redis:
        stored = await snapshot.dump(redis)
    return {
        "time": stage.wall(),
        "people": snapshot.dump_people(stage),
        "group": snapshot.dump_chat(stage.group),
        "league": snapshot.dump_chat(stage.league),
        # These belong to the updates of this run, and would swallow a test's own.
        "redis": {key: entry for key, entry in stored.items() if ":seen:" not in key and ":rate:" not in key},
    }


def main():
    if TARGET.exists():
        sys.exit(
            f"{TARGET.name} exists, and later versions must open it as it is. A new format gets a new file."
        )
    with tempfile.TemporaryDirectory() as folder, RedisServer(Path(folder)) as server:
        fixture = asyncio.run(record(server.url, Path(folder)))
    TARGET.parent.mkdir(exist_ok=True)
    TARGET.write_text(json.dumps(fixture, ensure_ascii=False, indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
