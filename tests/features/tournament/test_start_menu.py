"""Setting a start in a group: by its menu, and in the chat's own zone."""

from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from bot.durations import DAY
from tests.support.game import cups
from tests.support.game.quick import command

OMSK = ZoneInfo("Asia/Omsk")


async def test_the_menu_sets_a_start_in_the_chats_zone(stage):
    await command(stage, stage.anya, "/settings Омск", stage.group)
    today = datetime.fromtimestamp(stage.wall(), OMSK)
    post = await command(stage, stage.anya, "/tournament", stage.group)
    for label in "Условия", "Когда":
        await stage.press(stage.anya, label, post)
    assert "Сначала выберите" in (await stage.press(stage.anya, "Каждую неделю", post)).text

    shape = len(post.buttons)
    await stage.press(
        stage.anya, next(b for b in post.buttons if f"{today.toordinal() + 2}::" in (b.data or ""))
    )
    for label in "19", "19:30", "Каждую неделю":
        await stage.press(stage.anya, next(button for button in post.buttons if button.label == label))
        assert len(post.buttons) == shape
    start = (await cups.stored(stage)).start
    expected = (today + timedelta(days=2)).replace(hour=19, minute=30, second=0, microsecond=0)
    assert (start.local, start.zone, start.is_weekly) == (expected, "Asia/Omsk", True)
    assert "19:30" in post.text
    assert "Омск" in post.text

    stale = post.forge(f"cupterms:{(await cups.stored(stage)).id}:day_:start:{int(stage.wall() - DAY)}")
    assert "уже прошло" in (await stage.press(stage.anya, stale)).text
    await stage.press(stage.anya, "Готово", post)
    await command(stage, stage.anya, "/settings UTC+5", stage.group)
    assert "18:30" in post.text
    assert (await cups.stored(stage)).start == start

    await stage.press(stage.anya, "Условия", post)
    for label in "Когда", "Вручную":
        await stage.press(stage.anya, label, post)
    assert (await cups.stored(stage)).start is None


async def test_only_a_clear_start_of_a_tournament_opens_anything(stage):
    assert "до полудня или после" in (await command(stage, stage.anya, "/tournament в 8", stage.group)).text
    assert "только турнир" in (await command(stage, stage.anya, "/play завтра в 20", stage.group)).text
    assert await cups.stored(stage) is None

    post = await command(stage, stage.anya, "/tournament через 30 минут вылет", stage.group)
    assert "начнётся сам" in post.text
    assert (await cups.stored(stage)).start.at > stage.wall()
