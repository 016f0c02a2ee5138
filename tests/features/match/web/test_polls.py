"""A page that has no socket, and a player whose chat is closed to the bot."""

import asyncio

from bot.features.match.rules.outline import Ending
from bot.features.match.service.feeds.table import ANSWER_SECONDS
from bot.features.match.store.presence import MatchSeat, Presences
from bot.features.match.store.records import Records
from bot.web import limits
from tests.support.app_fixtures import HANDS
from tests.support.pages import eventually


class PollingPage:
    def __init__(self, match, visitor):
        self.match, self.visitor, self.mark = match, visitor, None

    async def poll(self, *, wait=False, **how):
        """The answer's messages, by type."""
        answer = await self.visitor.post("poll", match=self.match, mark=self.mark, wait=wait, **how)
        self.mark = answer["mark"]
        return {message["type"]: message for message in answer["messages"]}


async def is_here(stage, match, seat):
    await stage.settle()
    return await stage.app.store.of(Presences).has(MatchSeat(match, seat), stage.wall())


async def shown(stage, match, seat):
    """The last turn whose clock has started."""
    await stage.settle()
    return (await stage.app.store.of(Records).delivery_state(match, seat)).shown


def held(stage):
    return sum(map(len, stage.app.services.watchers._by_player.values()))


async def test_polls_outlive_a_process_and_keep_the_chat_quiet_until_they_stop(stage, match, visit):
    page = PollingPage(match, visit(stage.boris))
    assert (await page.poll(wait=True))["table"]["table"]["number"] == 0
    since = page.mark["visible_since"]
    assert (await page.poll()).keys() == {"calls"}
    await stage.stop()
    await stage.start()  # it knows no more of the page than another replica would
    await page.poll()
    assert await is_here(stage, match, 1)
    before = stage.boris.chat.transcript()

    waiting = asyncio.create_task(page.poll(wait=True))
    await eventually(lambda: held(stage))
    await visit(stage.anya).play(match, "take", "discard Kc")
    assert (await waiting)["table"]["table"]["legal_moves"] == ["take", "draw"]
    assert await shown(stage, match, 1) != 2, "the answer may never have arrived"
    await page.poll()
    assert await shown(stage, match, 1) == 2

    for _ in range(7):
        await stage.advance(limits.POLL_SECONDS)
        await page.poll()
    assert (stage.boris.chat.transcript(), page.mark["visible_since"]) == (before, since)

    sounds = len(stage.boris.chat.sounds)
    await stage.advance(limits.POLL_SECONDS + ANSWER_SECONDS + 1)
    assert stage.table(stage.boris).find_button("Взять")
    assert len(stage.boris.chat.sounds) == sounds + 1
    assert not stage.app.services.watchers._by_match


async def test_a_page_that_never_takes_its_turn_in_cannot_hold_the_clock(stage, match, visit):
    page = PollingPage(match, visit(stage.boris))
    await page.poll()
    stale = page.mark
    assert await is_here(stage, match, 1)
    await visit(stage.anya).play(match, "take", "discard Kc")

    for _ in range(4):
        assert "table" in await page.poll(wait=True)
        page.mark = stale
        await stage.advance(ANSWER_SECONDS)

    assert await shown(stage, match, 1) == 2
    assert stage.table(stage.boris).find_button("Взять")


async def test_a_poll_brings_calls_and_refusals_and_can_say_goodbye(stage, match, visit):
    home = PollingPage(None, visit(stage.boris))
    assert (await home.poll(wait=True))["calls"]["calls"] == []
    waiting = asyncio.create_task(home.poll(wait=True))
    await visit(stage.anya).play(match, "pass")
    assert [call["id"] for call in (await waiting)["calls"]["calls"]] == [match]

    refused = await PollingPage(match, visit(stage.vera)).poll(wait=True)
    assert (refused["error"]["error"], "table" in refused) == ("not_found", False)

    page = PollingPage(match, visit(stage.anya))
    await page.poll()
    assert await is_here(stage, match, 0)
    await page.poll(visible=False)
    assert not await is_here(stage, match, 0)


async def test_the_oldest_poll_gives_way_and_a_stop_answers_the_rest(stage, visit, monkeypatch):
    monkeypatch.setattr(limits, "POLL_SECONDS", 3600)
    page, polls = PollingPage(None, visit(stage.anya)), []
    await page.poll()
    for _ in range(limits.SOCKETS_PER_PLAYER + 1):
        await eventually(lambda: held(stage) == len(polls))
        polls.append(asyncio.create_task(page.poll(wait=True)))

    await polls[0]
    assert not any(poll.done() for poll in polls[1:])
    await stage.stop()
    await asyncio.gather(*polls)


async def test_someone_who_never_opened_the_chat_plays_here_and_it_catches_up_once_allowed(stage, visit):
    stage.rig(**HANDS)
    challenge = await stage.say(stage.anya, f"/play@{stage.telegram.username} 2 минуты", stage.group)
    await stage.press(stage.boris, "Принять", challenge, follow=False)
    match, anya, boris = (await stage.record()).id, visit(stage.anya), visit(stage.boris)
    pages = [PollingPage(match, anya), PollingPage(match, boris)]

    async def look():
        for page in pages * 2:
            await page.poll()
        await stage.settle()

    await look()
    await anya.play(match, "take", "discard Kc")
    await look()
    await boris.play(match, "draw", "discard Ks")
    await look()
    await stage.advance(121)
    assert (await boris.get(f"matches/{match}"))["can_claim"], "the clock runs as for anyone"
    await boris.post(f"matches/{match}/claim")
    await stage.settle()
    assert (await stage.record()).ending is Ending.TIMED_OUT
    call = await anya.post("matches", opponent="friend", past=match, key="again")
    await stage.settle()
    assert [one["id"] for one in (await boris.get("matches"))["challenges"]] == [call["id"]]
    assert not stage.boris.chat.messages

    stage.boris.allow_writing()
    await stage.settle()
    assert stage.boris.chat.find_button("Реванш")
    assert not stage.boris.chat.sounds
