"""/admin and /privacy, and that the controls exist only for an operator in private."""

from bot.features.admin.chat.broadcast import BroadcastPress
from bot.features.people.store.people import Bans
from tests.support.game import players, quick
from tests.support.operating import olga  # noqa: F401

# ruff: noqa: F811


async def test_for_anyone_else_and_in_a_group_the_controls_do_not_exist(stage, olga):
    async def reply(user, text, where):
        message = await stage.say(user, f"{text} {stage.boris.id}", where)
        return message and message.text

    for user, where in (stage.anya, None), (olga, stage.group):
        for mention in "", f"@{stage.telegram.username}":
            unknown = await reply(user, f"/nonsense{mention}", where)
            for name in "admin", "ban", "unban", "announce":
                assert await reply(user, f"/{name}{mention}", where) == unknown
    assert not await stage.app.store.of(Bans).has(stage.boris.id)

    question = await stage.say(olga, "/announce Привет")
    draft = BroadcastPress.unpack(question.buttons[0].data).broadcast
    for user, where in (stage.anya, None), (olga, stage.group):
        answers = []
        for data in "nonsense", question.buttons[0].data:
            message = await quick.command(stage, user, "/help", where)
            message.content.keyboard[0][0]["callback_data"] = data
            answers.append((await stage.press(user, message.buttons[0])).text)
        assert answers[0] == answers[1] != ""
    assert (await stage.app.services.broadcasts.get(draft)).stage == "draft"
    menus = [str(call.params) for call in stage.telegram.calls if call.method == "setMyCommands"]
    assert any("privacy" in menu for menu in menus)
    assert not any(name in menu for menu in menus for name in ("admin", "ban", "announce"))


async def test_a_complaint_can_be_traced_from_a_username_to_a_match(stage, olga):
    await stage.begin()
    stage.boris.block()
    match = await stage.record()
    await stage.app.services.matches.resend_table(match.id, stage.boris.id)
    await stage.settle()

    assert (
        "Игроков: 2\nГрупп: 1\nИдёт матчей: 1\nЗавершено матчей: 0" in (await stage.say(olga, "/admin")).text
    )
    person = (await stage.say(olga, "/admin @Boris")).text
    assert all(part in person for part in (str(stage.boris.id), match.id, "Личный чат закрыт"))
    assert "Личный чат открыт" in (await stage.say(olga, f"/admin {stage.anya.id}")).text
    assert match.id in (await stage.say(olga, f"/admin {stage.group.id}")).text
    running = (await stage.say(olga, f"/admin {match.id}")).text
    assert f"Борис {stage.boris.id} · чат закрыт для бота" in running
    assert all(part in running for part in ("Аня 0 : 0 Борис", "Ходит", "Начало"))
    assert not players.cards_in(running)

    await stage.press(stage.anya, "Да", await stage.say(stage.anya, "/resign"))
    ended = (await stage.say(olga, f"/admin {match.id}")).text
    assert "Конец" in ended
    assert "без результата" in ended
    for words, reason in ("a" * 16, "нет"), ("@nobody", "не знаю"), ("5", "не знаю"), ("<b>", "один id"):
        assert reason in (await stage.say(olga, f"/admin {words}")).text


async def test_privacy_and_help_give_the_contact(stage, olga):
    pointer = await quick.command(stage, stage.anya, "/privacy", stage.group)
    await stage.press(stage.anya, pointer.buttons[0])
    assert "/forget её не снимает" in stage.anya.chat.last.text
    helps = [await quick.command(stage, stage.anya, "/help", where) for where in (None, stage.group)]
    for page in await stage.say(stage.anya, "/privacy"), *helps:
        assert page.text.endswith("Вопросы и жалобы: @help_desk <24/7>")
