"""Pictures in the chats."""

from tests.support.game import deals, players
from tests.support.game.deals import close_round


async def test_a_reveal_is_uploaded_once_for_three_chats(stage):
    stage.rig(*deals.KNOCK)
    await stage.begin()

    await close_round(stage, stage.anya)

    chats = stage.group, stage.anya.chat, stage.boris.chat
    [photo] = {chat.find("27 − 8 = 19").photo for chat in chats}
    assert photo.startswith(b"\x89PNG")
    assert stage.telegram.album.uploads == 1


async def test_a_player_can_have_their_hand_as_a_picture_and_go_back_to_text(stage):
    stage.rig(*deals.KNOCK)
    await stage.begin()
    assert not stage.table(stage.anya).photo
    menu = await stage.say(stage.anya, "/settings")

    await stage.press(stage.anya, "2 цвета", menu)
    two_colours = stage.table(stage.anya).photo
    await stage.press(stage.anya, "4 цвета", menu)
    four_colours = stage.table(stage.anya).photo
    await stage.press(stage.anya, "Взять")

    assert len({None, two_colours, four_colours, stage.table(stage.anya).photo}) == 4
    assert stage.table(stage.anya).find_button("Нок")
    assert not stage.table(stage.boris).photo

    await stage.press(stage.anya, "Текстом", menu)
    [table] = players.tables(stage.anya)
    assert not table.photo
    assert table.find_button("Нок")
