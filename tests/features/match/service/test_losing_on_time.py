"""A player loses on time only once they were shown their turn, were called, and had every press handled."""

import random
import re

import aiohttp
import pytest

from bot.durations import MINUTE
from bot.features.match.rules.outline import Ending
from bot.features.match.rules.start import MARKS
from bot.features.match.store.records import MATCH
from bot.storage.queue import JobKind, Task
from tests.support.game import deals, players
from tests.support.pages import Visitor, app_settings
from tests.support.weather import MATCH_ID, STEP, Weather


@pytest.fixture
async def weather(stage, monkeypatch):
    await stage.stop()
    stage.settings |= app_settings()
    weather = Weather(stage, monkeypatch)
    await stage.start()
    stage.rig(*deals.KNOCK)
    for user in stage.anya, stage.boris, stage.vera:
        await stage.say(user, "/start")
    return weather


@pytest.fixture
async def open_page(stage, weather):
    async with aiohttp.ClientSession() as http:

        async def open_page(user):
            page = await Visitor(http, stage.settings["web_app_url"], user.init_data()).open(MATCH_ID)
            weather.pages.append(page)
            await page.ping()
            await weather.calm()
            return page

        yield open_page


async def tap(weather, user, label):
    user.tap(user.chat.last.button(label))
    await weather.calm()


async def assert_called_and_given(weather, user, since, seconds):
    """They have heard a sound since, have that long from it, and then do lose."""
    [called_at, *_] = weather.heard(user, since)
    await weather.wait(called_at + seconds - STEP - weather.stage.wall())
    assert (await weather.record()).is_playing
    await weather.wait(3 * STEP)
    assert (await weather.record()).ending is Ending.TIMED_OUT


async def test_a_question_that_a_flood_wait_holds_up_comes_with_a_sound_and_a_minute(stage, weather):
    await weather.begin(2 * MINUTE)
    await tap(weather, stage.anya, "Взять")
    await weather.wait(85)
    weather.flood(stage.anya, 40)
    since = stage.wall()
    await tap(weather, stage.anya, "7♣️")

    await weather.wait(40 + STEP)

    assert stage.anya.chat.last.find_button("Да, сбросить")
    await assert_called_and_given(weather, stage.anya, since, MINUTE)


@pytest.mark.parametrize("seconds", [6, 30])
async def test_a_press_sent_into_an_outage_is_played_and_leaves_a_minute(stage, weather, seconds):
    await weather.begin(2 * MINUTE)
    await weather.wait(112)
    await weather.outage(seconds)
    since = stage.wall()
    await weather.wait(4)
    await tap(weather, stage.anya, "Взять")

    await weather.wait(seconds)

    assert (await weather.record()).number == 1
    assert "Связь прерывалась" in stage.anya.chat.last.text
    await assert_called_and_given(weather, stage.anya, since, MINUTE)


@pytest.mark.parametrize(("clock", "used"), [(2 * MINUTE, 95), (30, 1)])
async def test_after_a_restart_the_player_is_called_again(stage, weather, clock, used):
    await weather.begin(clock)
    await weather.wait(used)
    since = stage.wall()

    await weather.restart(MINUTE)

    await assert_called_and_given(weather, stage.anya, since, min(clock, MINUTE))


async def test_a_card_picked_up_in_another_match_holds_back_no_call(stage, weather):
    await weather.begin(2 * MINUTE)
    await stage.begin("", stage.vera, stage.anya)
    await stage.press(stage.vera, "Пас")
    await tap(weather, stage.anya, "Взять")
    since = stage.wall()

    await weather.wait(90 + STEP)

    nudge, reminder = weather.heard(stage.anya, since)[:1], stage.anya.chat.sounds[-1]
    assert nudge == pytest.approx([since + MINUTE], abs=2 * STEP)
    assert "Борис ждёт вашего хода" in reminder.text.splitlines()[0]
    await assert_called_and_given(weather, stage.anya, since + MINUTE + 3 * STEP, 30)


async def test_a_restart_under_an_open_page_brings_the_turn_to_the_chat(stage, weather, open_page):
    await weather.begin(30)
    await open_page(stage.boris)
    await tap(weather, stage.anya, "Пас")
    await weather.wait(STEP)
    since = stage.wall()

    await weather.restart(2)

    assert stage.boris.chat.last.find_button("Пас")
    await assert_called_and_given(weather, stage.boris, since, 30)


async def test_a_deadline_that_passes_while_a_press_is_being_handled_waits_for_it(
    stage, weather, monkeypatch
):
    await weather.begin(30)
    await weather.wait(28)
    matches, answered = stage.app.services.matches, []
    play = matches.play

    async def slow(*args, **how):
        for _ in range(3):
            stage.skipped += STEP
            polls = stage.telegram.counts["getUpdates"]
            await stage.telegram.until(lambda: stage.telegram.counts["getUpdates"] > polls + 20)  # noqa: B023
            await stage.app.store.queue.mark(Task(MATCH.subject(MATCH_ID), JobKind.CLOCK))
        await play(*args, **how)
        answered.append(await weather.record())

    monkeypatch.setattr(matches, "play", slow)
    await stage.anya.press("Пас")

    assert [(record.is_playing, record.number) for record in answered] == [(True, 1)]


class Watch:
    """What the players have been through, as seen from outside the bot."""

    def __init__(self, stage, weather, clock):
        self.stage, self.weather, self.clock = stage, weather, clock
        self.users = stage.anya, stage.boris
        self.turn, self.turn_began = None, 0
        self.disturbed = {}
        """When each player's last outage, restart or flood wait ended."""
        self.floods = {}
        self.presses = []

    async def look(self):
        """Returns whether the match goes on."""
        record, now = await self.weather.record(), self.stage.wall()
        if record.ending:
            self.check_the_loss(record, now)
            return False
        if (turn := (record.round.turn, record.since)) != self.turn:
            self.turn, self.turn_began = turn, now
        for user in self.users:
            was_refused = self.weather.is_flooded(user) and self.floods[user].hits
            if self.weather.is_down or was_refused:
                self.disturbed[user] = now
        return True

    def check_the_loss(self, record, now):
        assert record.ending is Ending.TIMED_OUT
        loser, mark = self.users[1 - record.winner], MARKS[record.mark]
        assert now - self.turn_began > self.clock - 2 * STEP
        disturbed = self.disturbed.get(loser, 0)
        is_disturbed = disturbed > self.turn_began
        least = min(MINUTE, self.clock if is_disturbed else self.clock / 4)
        calls = [
            at
            for message, (at, text) in self.weather.sounds.items()
            if message.chat is loser.chat
            and at >= max(self.turn_began, disturbed)
            and re.search(f"^Ваш ход.*\n{mark}|{mark} .* ждёт вашего хода", text, re.MULTILINE)
        ]
        assert calls, "never called"
        assert now - calls[0] > least - STEP
        assert not [number for number in self.presses if number >= record.number], "a press was lost"

    async def press(self, user, dice):
        """A pick-up or a pass, or the least harmful discard. No knock, so that only the clock ends it."""
        if not (tables := players.tables(user)):
            return
        table = dice.choice([tables[0], tables[0], tables[-1]])
        buttons = [one for one in table.buttons if re.match("(m|show):", one.data or "")]
        if buttons := [one for one in buttons if not players.KNOCK.match(one.label)]:
            button = dice.choice(buttons)
            if re.match(f"m:{MATCH_ID}:.*(draw|pass|take)", button.data):
                self.presses.append(int(button.data.split(":")[2]))
            user.tap(button)
            await self.weather.calm()


@pytest.mark.parametrize("seed", [1, 2, 3, 4, 5, 21, 51, 71])
async def test_whatever_happens_no_one_loses_unfairly_and_no_match_stalls(stage, weather, open_page, seed):
    dice = random.Random(seed)
    clock = dice.choice([30, 30, 2 * MINUTE])
    watch = Watch(stage, weather, clock)
    if seed % 2:
        await stage.begin("", stage.anya, stage.vera)
    await weather.begin(clock)

    async def wait(seconds):
        for _ in range(round(seconds / STEP)):
            if not await watch.look():
                return False
            await weather.wait(STEP)
        return await watch.look()

    for _ in range(12):
        if not await wait(dice.choice([0, 0, STEP, clock / 2, clock * 0.8])):
            return
        user = watch.users[watch.turn[0] if dice.random() < 0.8 else dice.randrange(2)]
        match dice.choice(["press", "press", "press", "flood", "outage", "restart", "page", "other"]):
            case "press":
                await watch.press(user, dice)
            case "flood" if not weather.is_flooded(user):
                watch.floods[user] = weather.flood(user, dice.choice([5, 40]))
                await watch.press(user, dice)
            case "outage" if not weather.is_down:
                await weather.outage(dice.choice([5, 12, 30]))
                await watch.press(user, dice)
            case "restart" if not weather.is_down:
                away = dice.choice([1, MINUTE])
                watch.disturbed = dict.fromkeys(watch.users, stage.wall() + away)
                await weather.restart(away)
            case "page":
                await open_page(user)
            case "other":
                await watch.press(stage.vera, dice)

    assert not await wait(clock + 4 * MINUTE), "left alone, the match must end"
