"""A ban ends what a person or a group has going, and leaves no one waiting."""

from bot.durations import DAY
from bot.features.admin.service.banning import WATCH_SECONDS
from bot.features.daily.store import DailyStore
from bot.features.match.rules.outline import Ending
from bot.features.match.store.lists import Lists
from bot.features.people.store.people import Bans
from bot.features.tournament.rules.view import Exit
from bot.storage import keys
from tests.support.game import cups, quick
from tests.support.game.cups import no_reveals  # noqa: F401
from tests.support.game.forgetting import forget, traces
from tests.support.operating import olga  # noqa: F401

# ruff: noqa: F811

GONE = "больше"
BANNED = "🚫 Борис выбывает: доступ к боту закрыт."


async def test_a_banned_player_loses_and_cannot_be_played_again(stage, olga, no_reveals):
    anya, boris, vera = stage.anya, stage.boris, stage.vera
    stage.rig(**quick.GIN_IN_ONE)
    await stage.begin()
    await quick.both_pass(stage)
    await stage.say(boris, "/play")
    await quick.command(stage, vera, "/play @boris", stage.group)
    inline = await quick.posted_inline(stage, boris, stage.group)

    assert "Борис" in (await stage.say(olga, "/ban @boris")).text
    match = await stage.record(anya)
    assert (match.ending, match.winner) == (Ending.RESIGNED, 0)
    for user in boris, vera:
        assert not await stage.app.services.match_records.live(keys.user(user.id))
    assert GONE in (await stage.press(anya, "Реванш")).text
    assert GONE in (await quick.command(stage, vera, "/play @boris", stage.group)).text
    said = boris.say("привет", stage.group)
    assert GONE in (await quick.command(stage, vera, "/play", said)).text
    assert "уже" in (await stage.say(olga, f"/ban {boris.id}")).text
    assert "нельзя" in (await stage.say(olga, f"/ban {olga.id}")).text
    assert not await stage.app.store.of(Bans).has(olga.id)

    assert "снята" in (await stage.say(olga, f"/unban {boris.id}")).text
    await stage.press(vera, "Принять", inline)
    assert await stage.record(vera) is None
    await stage.begin()
    await stage.advance(WATCH_SECONDS)
    assert (await stage.record(boris)).is_playing


async def test_a_banned_person_is_told_once_a_day_and_can_still_be_forgotten(stage, olga):
    boris = stage.telegram.user("Борис", last_name="Буян", username="buyan")
    stage.group.add(boris)
    greeting = await stage.say(boris, "/start")
    await stage.say(olga, f"/ban {boris.id}")
    for _ in range(2):
        await stage.advance(DAY + 60 - stage.wall() % DAY)
        assert "@help_desk" in (await stage.say(boris, "/play")).text
        assert await stage.say(boris, "/play") is await stage.say(boris, "ну же") is None
    assert await quick.command(stage, boris, "/play", stage.group) is None
    assert "закрыт" in (await stage.press(boris, "Сыграть", greeting)).text
    assert not (await boris.inline("", stage.group)).results

    assert "Что я о вас храню" in (await stage.say(boris, "/privacy")).text
    await forget(stage, boris)
    assert await traces(stage, boris) == [keys.key(keys.user(boris.id), "ban")]
    assert await stage.say(boris, "/play") is None


async def test_a_ban_that_a_crash_cut_short_is_finished_and_a_tournament_goes_on(stage, olga, no_reveals):
    await cups.begin(stage, 4)
    tournament = await cups.stored(stage)
    banned, opponent = (tournament.players[seed].id for seed in cups.pairs(tournament)[0])
    stage.app.store.queue.on_due = None
    await stage.app.worker.finish(0)
    await stage.app.services.banning.ban(banned)
    await stage.stop()
    await stage.start()
    await stage.settle()

    match = await stage.record(stage.telegram.users[opponent])
    assert (match.ending, match.winner) == (Ending.DISQUALIFIED, match.seat_of(opponent))
    tournament = await cups.stored(stage)
    assert tournament.is_live
    assert tournament.entrants[tournament.seed_of(banned)].exit is Exit.REMOVED


async def test_a_banned_group_gets_nothing_even_after_it_moves(stage, olga, no_reveals):
    await cups.sign_up(stage, [stage.vera])
    await stage.begin("раунд")
    challenge = await quick.command(stage, stage.vera, "/play", stage.group)
    old_id, start = stage.group.id, len(stage.telegram.calls)
    assert "Клуб" in (await stage.say(olga, f"/ban {old_id}".replace("-", "−"))).text
    assert "отключён" in (await stage.press(stage.boris, "Принять", challenge)).text
    assert await cups.stored(stage) is await stage.record(stage.vera) is None

    moved = stage.group.migrate()
    await stage.settle()
    await quick.go_gin(stage, stage.anya)
    for user in stage.anya, stage.boris:
        await stage.press(user, "Реванш")
    for text in "/play", "/privacy", "/forget":
        await quick.command(stage, stage.anya, text, moved)
    assert (await stage.record()).is_playing
    chats = {str(call.params.get("chat_id")) for call in list(stage.telegram.calls)[start:]}
    assert str(stage.anya.id) in chats
    assert not chats & {str(old_id), str(moved.id)}

    assert "снята" in (await stage.say(olga, f"/unban {moved.id}")).text
    assert await quick.command(stage, stage.anya, "/help", moved)


async def test_a_ban_reaches_a_tournament_behind_twenty_later_ones_and_is_named(stage, olga):
    _, boris, vera = await cups.begin(stage, 3)
    await cups.enter_others(stage, boris, 20)
    await stage.say(olga, f"/ban {boris.id}")

    assert (await cups.stored(stage)).withdrawn == {1}
    assert "Борис выбывает: блокировка в боте" in stage.group.find("тур 1 из 3").text
    assert vera.chat.find(BANNED)
    assert "закрыт доступ к боту" in boris.chat.last.text
    assert BANNED in (await stage.say(vera, "/history")).text
    for chat in boris.chat, vera.chat, stage.group:
        assert "организатор" not in chat.transcript()


async def bury_in_the_list(stage, user):
    """Anyone can be sent any number of invitations, and they go on the list of their live matches."""
    for number in range(100):
        await stage.app.store.of(Lists).add_live(
            cups.numbered(number), [keys.user(user.id)], stage.wall() + 1
        )


async def test_a_ban_reaches_a_match_behind_a_hundred_later_ones_and_is_named(stage, olga):
    await stage.begin()
    await stage.get_going()
    await bury_in_the_list(stage, stage.boris)
    await stage.say(olga, f"/ban {stage.boris.id}")

    assert (await stage.record()).winner == 0
    assert stage.anya.chat.find(BANNED)
    assert "сдаётся" not in stage.anya.chat.transcript() + stage.group.transcript()


async def test_forgetting_reaches_a_match_behind_a_hundred_later_ones(stage):
    await stage.begin()
    await bury_in_the_list(stage, stage.boris)
    await forget(stage, stage.boris)
    assert (await stage.record()).ending is Ending.LEFT


async def test_a_banned_organisers_sign_up_is_cancelled(stage, olga):
    post = await cups.sign_up(stage, [stage.boris])
    await stage.say(olga, f"/ban {stage.anya.id}")
    assert "Турнир отменён" in post.text
    assert await cups.stored(stage) is None


async def test_a_banned_groups_daily_post_is_cancelled(stage, olga):
    postings, club = stage.app.store.of(DailyStore).subscriptions, str(stage.group.id)
    await stage.press(
        stage.anya, "Присылать сюда", await quick.command(stage, stage.anya, "/daily", stage.group)
    )
    assert await postings.load(club)
    await stage.say(olga, f"/ban {club}")
    assert await postings.load(club) is None
