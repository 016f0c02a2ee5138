"""How much one player may have and do, and that what isn't history goes away."""

import math

import pytest

from bot.durations import DAY, MINUTE
from bot.features.coach.store import BACKLOG
from bot.features.match.service.lobby import MAX_OPEN, MAX_RUNNING
from bot.features.match.store.records import MATCH
from bot.features.season.store import SeasonStore
from bot.storage import keys
from bot.telegram.inbound.routes import Pace
from tests.support.game.quick import GIN_IN_ONE, by_link, command, go_gin, posted_inline, resign, win, wind_up
from tests.support.snapshot import dump

IN_GROUP, IN_PRIVATE = Pace.COMMAND.value


@pytest.fixture(autouse=True)
def _rigged(stage):
    stage.rig(**GIN_IN_ONE)


async def test_an_eleventh_match_is_refused_whichever_way_it_comes(stage):
    await win(stage)
    rematch = stage.anya.chat.find_button("Реванш")
    earlier = await command(stage, stage.anya, "/play", stage.group)
    solo = await stage.say(stage.anya, "/play")
    for number in range(MAX_RUNNING):
        friend = stage.telegram.user(f"Друг {number}")
        await by_link(stage, friend, stage.anya, "раунд")
    await stage.settle()

    mine, theirs = "У вас уже идёт 10 матчей", "У соперника уже идёт 10 матчей"
    assert mine in (await command(stage, stage.anya, "/play", stage.group)).text
    assert mine in (await stage.press(stage.anya, rematch)).text
    assert mine in (await stage.press(stage.anya, "Новичок", solo)).text
    assert theirs in (await stage.press(stage.boris, "Принять", earlier)).text
    for challenge in (
        await command(stage, stage.vera, "/play", stage.group),
        await posted_inline(stage, stage.vera, stage.group),
    ):
        assert mine in (await stage.press(stage.anya, "Принять", challenge)).text

    await go_gin(stage, friend)
    await stage.press(stage.boris, "Принять", earlier)
    assert "Аня и Борис играют" in earlier.text


async def test_a_fourth_challenge_is_refused_with_a_way_out(stage):
    challenges = [await command(stage, stage.anya, "/play", where) for where in (stage.group, None, None)]
    refusal = await command(stage, stage.anya, "/play", stage.group)
    assert "уже 3 открытых вызова" in refusal.text
    assert "для другого игрока" in (await stage.press(stage.boris, "Отменить мои вызовы", refusal)).text

    await stage.press(stage.anya, "Отменить мои вызовы", refusal)
    assert all("Вызов отменён" in challenge.text for challenge in challenges)
    assert (await command(stage, stage.anya, "/play", stage.group)).find_button("Принять")


async def test_being_invited_and_unposted_inline_results_take_up_no_place(stage):
    for _ in range(MAX_OPEN):
        await command(stage, stage.boris, "/play", stage.anya.say("Привет", stage.group))
    for target in range(10, 15):
        await stage.anya.inline(str(target), stage.group)
    for _ in range(MAX_OPEN):
        assert (await command(stage, stage.anya, "/play", stage.group)).find_button("Принять")


@pytest.mark.parametrize(("in_group", "limit"), [(True, IN_GROUP), (False, IN_PRIVATE)])
async def test_a_spammer_gets_one_refusal_and_then_silence(stage, in_group, limit):
    where = stage.group if in_group else stage.anya.chat
    before = len(where.bot_messages)
    for _ in range(limit + 10):
        stage.anya.say(f"/score@{stage.telegram.username}", where)
    await stage.settle()
    replies = where.bot_messages[before:]
    assert len(replies) == limit + 1
    assert sum("Слишком часто" in reply.text for reply in replies) == 1

    assert "матчей нет" in (await command(stage, stage.boris, "/score", stage.group)).text
    assert (
        "матчей нет" in (await command(stage, stage.anya, "/score", None if in_group else stage.group)).text
    )
    await stage.advance(MINUTE)
    assert "матчей нет" in (await command(stage, stage.anya, "/score", where)).text


async def test_buttons_that_post_to_the_group_share_the_commands_limit(stage):
    await win(stage)
    history = await command(stage, stage.vera, "/history", stage.group)
    toasts = [(await stage.press(stage.vera, "№ 1", history)).text for _ in range(IN_GROUP + 1)]
    assert sum(bool(toast) for toast in toasts) == 2
    assert "Слишком часто" in toasts[-1]


async def test_moves_are_never_limited(stage):
    await stage.begin("раунд")
    for _ in range(IN_PRIVATE + 1):
        stage.anya.say("/top")
    await stage.press(stage.anya, "Взять")
    table = stage.table(stage.anya)
    taps = [stage.anya.tap(table.button("7♣️")) for _ in range(Pace.MENU.value[1] + 1)]
    assert not any([(await tap.answer()).text for tap in taps])
    await stage.press(stage.anya, "Джин", table)
    assert "Аня выигрывает матч" in stage.group.last.text


ALWAYS = {keys.key("uptime"), keys.key("owner"), keys.key("census:matches"), keys.key("seasons")}


async def lasting(stage):
    return {key for key, entry in (await dump(stage.app.store.redis)).items() if "ttl" not in entry}


async def test_dead_challenges_leave_nothing_that_does_not_expire(stage):
    anya, boris, vera, group = stage.anya, stage.boris, stage.vera, stage.group
    await stage.press(anya, "Отмена", await command(stage, anya, "/play", group))
    await stage.press(boris, "Отмена", await command(stage, anya, "/play @boris", group))
    await stage.press(boris, "Отмена", await command(stage, anya, "/play", boris.say("Привет", group)))
    await command(stage, anya, "/play @nobody_here", group)
    await command(stage, anya, "/play", vera.say("Привет", group))
    await command(stage, boris, "/play", group.bot_messages[0])
    await stage.press(boris, "Правила", await posted_inline(stage, boris, group))
    await posted_inline(stage, vera, group)
    await stage.say(vera, "/play")
    vera.block()
    group.kick_bot()

    await stage.advance(DAY + 1)
    await wind_up(stage)
    assert await lasting(stage) == ALWAYS


async def test_a_finished_match_leaves_only_history(stage, monkeypatch):
    stage.has_backlog = True
    monkeypatch.setattr("bot.features.coach.service.analyses.BUSY", math.inf)
    monkeypatch.setattr("bot.ai.analysis.FEWEST_DECISIONS", 1)
    await stage.begin("@boris")
    await resign(stage, stage.boris)
    match = await stage.record()
    await stage.press(stage.anya, "Реванш")
    await stage.advance(DAY + 1)
    await wind_up(stage)

    club, users = keys.club(stage.group.id), [keys.user(user.id) for user in (stage.anya, stage.boris)]
    season = f"season:{stage.group.id}"
    month = (await stage.app.store.of(SeasonStore).records.load(str(stage.group.id))).open[0]
    counted = [
        (MATCH.subject(match.id), "finished"),
        (club, "groups"),
        *((user, "players") for user in users),
    ]
    assert await lasting(stage) == {
        *ALWAYS,
        *(keys.tagged(keys.tag_of(subject), figure) for subject, figure in counted),
        keys.key(MATCH.subject(match.id)),
        keys.key(BACKLOG.subject),
        *(keys.key(club, part) for part in ("history", "standings", "top", "names")),
        keys.key(season),
        *(keys.key(season, f"{month}:{part}") for part in ("ranks", "tallies")),
        *(keys.key(user, part) for user in users for part in ("history", "standings", "clubs", "named_in")),
        *(keys.key(user, "seasons") for user in users),
        keys.key(users[0], "forms"),
    }
