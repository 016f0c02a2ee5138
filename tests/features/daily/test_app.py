"""The daily deal in the Mini App."""

import asyncio
from urllib.parse import unquote

import pytest
from playwright.async_api import expect

from bot.durations import DAY, MINUTE
from bot.local_telegram import Fault
from bot.telegram.inbound.routes import Pace
from tests.support.game.daily import PLAY, attempt, begin, give_up, quick_days, stored_day
from tests.support.game.quick import command, wind_up
from tests.support.phone import open_phone


@pytest.fixture
def has_app():
    return True


@pytest.fixture(autouse=True)
async def _quick(stage, monkeypatch):
    await quick_days(stage, monkeypatch)


async def play_out(stage, visitor):
    match = (await visitor.post("daily"))["id"]
    while not (table := await visitor.get(f"matches/{match}"))["end"]:
        if moves := table["legal_moves"]:
            ending = [move for move in moves if move.startswith(("knock", "gin"))]
            await visitor.play(match, "take" if "take" in moves else ending[0])
        await stage.settle()
    await stage.settle()
    return match


async def with_main_app(stage):
    stage.telegram.main_app = stage.settings["web_app_url"]
    await stage.stop()
    await stage.start()


async def test_every_request_gives_the_one_attempt_and_the_chat_stays_quiet(stage, visit):
    anya, boris = visit(stage.anya), visit(stage.boris)
    await stage.say(stage.anya, "/start")
    [match] = {answer["id"] for answer in await asyncio.gather(*(anya.post("daily") for _ in range(4)))}
    await stage.advance(5)
    last = stage.anya.chat.last
    assert await anya.post("daily") == {"id": match}
    await stage.settle()
    assert stage.anya.chat.last is last
    assert (await anya.ask("POST", "daily/share"))[1]["error"] == "no_result"
    assert await play_out(stage, anya) == match
    assert await anya.post("daily") == {"id": match}
    assert not stage.anya.chat.sounds
    _, limit = Pace.COMMAND.value
    assert [(await anya.ask("POST", "daily/share"))[0] for _ in range(limit + 1)] == [200] * limit + [429]

    await begin(stage, stage.boris)
    assert (await boris.post("daily"))["id"] == (await stage.record(stage.boris)).id != match
    await stage.press(stage.boris, "Да", await stage.say(stage.boris, "/forget"))
    await wind_up(stage)
    status, refusal = await boris.ask("POST", "daily")
    assert (status, refusal["error"]) == (409, "attempt_used")
    assert (await boris.get("daily"))["is_spent"]


async def test_only_ones_own_chats_are_shown_and_nothing_of_the_deal(stage, visit):
    other = stage.telegram.group("Другой", stage.vera, stage.boris)
    await attempt(stage, stage.anya, stage.group)
    await begin(stage, stage.vera, other)
    await give_up(stage, stage.vera)
    await begin(stage, stage.boris, stage.group)
    boris = visit(stage.boris)

    page, day = await boris.get("daily"), await stored_day(stage)
    [table] = page["tables"]
    assert table["title"] == stage.group.title
    assert table["rows"] == [{"place": 1, "name": "Аня", "result": "0", "is_own": False}]
    assert not [secret for secret in (day.seed, f"+{day.par}", "Вера") if secret in str(page)]

    stage.group.leave(stage.boris)
    await stage.advance(MINUTE)
    assert (await boris.get("daily"))["tables"] == []


async def test_a_groups_link_puts_only_its_members_on_its_table(stage, visit):
    await with_main_app(stage)
    post = await command(stage, stage.anya, "/daily", stage.group)
    ticket = post.button(PLAY).url.partition("?startapp=daily_")[2]
    other = stage.telegram.group("Другой", stage.boris)
    stranger, forged = stage.telegram.user("Зоя"), f"{-other.id}_{ticket.partition('_')[2]}"

    for user, given in (stranger, ticket), (stage.boris, forged), (stage.boris, "ё_1"):
        status, refusal = await visit(user).ask("POST", "daily/tables", {"ticket": given})
        assert (status, refusal["error"]) == (409, "not_in_chat")
    outage = stage.telegram.faults.add(Fault.BAD_GATEWAY, method="getChatMember", share=1)
    assert (await visit(stage.boris).ask("POST", "daily/tables", {"ticket": ticket}))[0] == 503
    outage.off()
    await stage.advance(MINUTE)
    await play_out(stage, visit(stranger))
    await play_out(stage, visit(stage.boris))
    await visit(stage.boris).post("daily/tables", ticket=ticket)
    await stage.press(stage.vera, "В чате", post)
    await stage.play_out(stage.vera)
    await stage.advance(MINUTE)

    assert [name in post.text for name in ("1. Борис 0", "1. Вера 0", "Зоя")] == [True, True, False]


async def test_someone_who_never_opened_the_chat_plays_from_a_group_and_shares(stage, visit):
    await with_main_app(stage)
    zoya = stage.telegram.user("Зоя")
    stage.group.add(zoya)
    post = await command(stage, stage.anya, "/daily", stage.group)
    async with open_phone() as phone:
        await phone.open(zoya.launch_link(post.button(PLAY).url))
        await expect(phone.heading(stage.group.title)).to_be_visible()
        await phone.press("Напоминать")
        assert await phone.told("request_write_access")
        await phone.tell("write_access_requested", status="allowed")
        await expect(phone.button("Напоминать")).to_have_attribute("aria-pressed", "true")
        await phone.page.locator(".daily-today").get_by_role("button", name="Играть").click()
        await expect(phone.page.locator(".hand")).to_be_visible()
        match = await play_out(stage, visit(zoya))

        await phone.open(zoya.launch_link(post.button(PLAY).url))
        await expect(phone.heading("Вровень с Мастером")).to_be_visible()
        await expect(phone.page.locator(".daily-table [data-state=self]")).to_have_text("1Зоя0")
        await phone.press("Поделиться")
        [prepared] = await phone.until_told("send_prepared_message")
        await phone.press("Разбор")
        assert f"match={match}" in phone.page.url

    shared = zoya.share(prepared["id"], stage.group)
    assert shared.text.startswith("Вровень с Мастером 🟩🟥🟩\n")
    assert shared.button(PLAY).url.endswith("?startapp=daily")
    assert "80" not in shared.text + unquote((await visit(zoya).post("daily/share"))["link"])
    await stage.advance(DAY)
    page = await visit(zoya, age=-2 * DAY).get("daily")
    assert [(day["match"], day["margin"]) for day in page["week"][-2:]] == [(match, 0), (None, None)]
    assert (page["attempt"], page["streak"]) == (None, "🔥 Серия: 1 день")
