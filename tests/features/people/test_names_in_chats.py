"""A name is text, whatever is in it, and never makes a message too long for Telegram."""

from dataclasses import replace

import pytest

from bot.durations import MINUTE
from bot.features.match.rules.outline import Ending
from bot.features.match.rules.record import Played
from bot.features.match.service.lobby import MAX_RUNNING
from bot.features.match.store.deliveries import DELIVERY_STATES, SEATS
from bot.features.match.store.records import MATCH, Records
from bot.features.people.rules.names import plain
from bot.features.people.rules.players import Player
from bot.features.terms.rules import Terms
from bot.game import PRESETS, Outcome, by_seat
from bot.storage import keys
from bot.storage.queue import JobKind
from tests.support.game.quick import GIN_IN_ONE, command, go_gin, win

LRM = "\N{LEFT-TO-RIGHT MARK}"


def too_much(stage):
    """What Telegram refused for its form, rather than for where it was sent."""
    return [(call.method, call.error) for call in stage.telegram.refused if call.status == 400]


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        (">_<", ">_<"),
        ("<b>", "<b>"),
        ("A & B &amp;", "A & B &amp;"),
        ("{name} %s {0}", "{name} %s {0}"),
        ("\u3164\u2800\u200b", "Аноним"),
        ("\u202eАня\u200f\n\u2067Б", "Аня Б"),
        ("שרה", f"{LRM}שרה{LRM}"),
        ("😀" * 128, "😀" * 9 + "…"),
    ],
    ids=["face", "tag", "ampersand", "placeholders", "blank", "marks", "hebrew", "emoji"],
)
async def test_a_name_reads_the_same_everywhere(stage, name, shown):
    player = stage.telegram.user(name)
    group = stage.telegram.group("<i>R&D", player, stage.boris)
    await win(stage, player, where=group)
    for chat in group, player.chat, stage.boris.chat:
        assert f"{shown} 80 : 0 Борис" in chat.last.text
        assert chat.last.photo
    for text in "/score", "/stats", "/top", "/history":
        assert shown in (await command(stage, player, text, group)).text, text
    assert "<i>R&D" in (await stage.say(player, "/top")).text
    assert not too_much(stage)


@pytest.mark.parametrize(
    ("people", "called"),
    [
        ([("Аня", "Петрова"), ("аня", "anya2")], ["Аня Петрова", "аня anya2"]),
        ([("Аня", "Петрова"), ("Аня", "")], ["Аня Петрова", "Аня"]),
        ([("Аня", ""), ("Аня", "")], ["Аня (1)", "Аня (2)"]),
        ([("Аня", "Ли"), ("Аня", "Ли")], ["Аня (1)", "Аня (2)"]),
        ([("Аня", ""), ("Аня\ufe0f", "")], ["Аня (1)", "Аня\ufe0f (2)"]),
        ([("Зой", ""), ("Зои\u0306", "")], ["Зой (1)", "Зои\u0306 (2)"]),
        ([("Ли", ""), ("Ли", ""), ("Ли (1)", "")], ["Ли (1)", "Ли (2)", "Ли (1) (3)"]),
    ],
)
def test_namesakes_are_told_apart(people, called):
    assert plain(None, [Player(name=name, aka=aka) for name, aka in people]) == called


async def test_two_players_of_one_name_keep_their_own_seats(stage):
    namesake = stage.telegram.user("Аня", last_name="Петрова")
    stage.group.add(namesake)
    await win(stage, namesake, stage.anya)
    assert "Аня 80 : 0 Аня anya" in stage.group.last.text
    assert "\n1. Аня — " in (await command(stage, stage.vera, "/top", stage.group)).text


@pytest.fixture
async def worst(stage):
    """Namesakes with the longest names, which grow further when escaped, in a group with such a title."""
    pair = [stage.telegram.user("ש&" * 32, last_name=letter * 64) for letter in "<>"]
    group = stage.telegram.group("&" * 128, *pair, stage.vera)
    stage.rig(**GIN_IN_ONE)
    await stage.settle()
    return *pair, group


async def lengthen(stage, record, **changes):
    """Make a match 150 rounds long, and end it with the longest lines that a sheet can have."""
    void = [Played("", Outcome.VOID, None, (0, 0))] * 142
    won = [Played("", Outcome.BIG_GIN, seat, by_seat(seat, 120, 0)) for seat in (0, 1) * 4]
    played = (*void, *won)
    await stage.app.store.of(Records).commit(replace(record, played=played, **changes), {})
    # The made-up rounds have no cards to reveal, so every chat is taken to have seen them.
    redis, key = stage.app.store.redis, keys.key(MATCH.subject(record.id))
    for field in (f"note:{kind}" for kind in (JobKind.PUBLIC, *SEATS)):
        state = DELIVERY_STATES.load(await redis.hget(key, field), field)
        await redis.hset(
            key, field, DELIVERY_STATES.dump(replace(state, announced=state.announced + len(played)))
        )


async def test_up_to_ten_long_matches_between_the_worst_names_fit_every_screen(stage, worst):
    first, second, group = worst
    for count in range(1, MAX_RUNNING + 1):
        await stage.begin("500", first, second, group)
        await stage.advance(MINUTE)  # so that no one is told to slow down
        await lengthen(stage, await stage.record(first))
        await stage.say(first, "/score")
        assert not too_much(stage), f"with {count} matches"

    for where in group, None:
        assert (await command(stage, first, "/score", where)).text.count("480 : 480") == MAX_RUNNING
        *matches, cancel = (await command(stage, first, "/resign", where)).labels
        assert (len(matches), cancel) == (MAX_RUNNING, "✖️ Отмена")
    assert (await command(stage, stage.vera, "/score", group)).text.count("480 : 480") == MAX_RUNNING
    assert len((await stage.say(first, "/hand")).buttons) == MAX_RUNNING
    assert not too_much(stage)


async def test_a_long_finished_match_has_its_sheet_and_chart(stage, worst):
    first, second, group = worst
    await win(stage, first, second, group)
    terms = Terms(replace(PRESETS["classic"], target=500))
    await lengthen(stage, await stage.record(first), terms=terms, ending=Ending.RESIGNED)

    assert "Раунд 150" in (await command(stage, first, "/score", group)).text
    await stage.press(first, "№ 1", await command(stage, first, "/history", group))
    chart, sheet = group.bot_messages[-2:]
    assert chart.photo
    assert "Раунд 150" in sheet.text
    assert not too_much(stage)


@pytest.mark.parametrize("preset", ["классика", "оклахома"])
async def test_the_last_reveal_with_its_tally_still_fits_under_the_picture(stage, worst, preset):
    first, second, group = worst
    await stage.begin(f"{preset} 10", first, second, group)
    await go_gin(stage, first)
    assert "выигрывает матч" in group.last.text
    assert group.last.photo
    assert not too_much(stage)
