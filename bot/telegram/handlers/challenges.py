"""/play, and the buttons of a challenge."""

from dataclasses import replace

from aiogram.filters import CommandObject
from aiogram.types import CallbackQuery, Message, User

from bot.service import offers
from bot.service.lobby import Lobby
from bot.service.matches import Matches
from bot.service.refusals import Refused, Why
from bot.store.record import Offer, Prefs, Record
from bot.telegram import names
from bot.telegram.handlers.routes import Routes
from bot.telegram.play_words import rules_from
from bot.telegram.presses import (
    AcceptPress,
    CancelAllPress,
    CancelPress,
    ComputerPress,
    JoinPress,
    PlayPress,
    RematchPress,
)
from bot.telegram.reception import Pace
from bot.telegram.screen import Screen
from bot.telegram.screens import challenge
from bot.telegram.signer import Signer
from bot.telegram.visit import Visit


def register(routes: Routes) -> None:
    routes.command("play", play)
    routes.press(PlayPress, play_pressed, Pace.COMMAND)
    routes.press(AcceptPress, accept)
    routes.press(JoinPress, join)
    routes.press(ComputerPress, play_computer)
    routes.press(CancelPress, cancel)
    routes.press(CancelAllPress, cancel_all, Pace.MENU)
    routes.press(RematchPress, rematch, Pace.COMMAND)


async def play(message: Message, command: CommandObject, visit: Visit, lobby: Lobby, signer: Signer) -> None:
    author, words = visit.player, command.args or ""
    mentions = _mentions(message)
    for text, _ in mentions:
        words = words.replace(text, " ", 1)
    terms = replace(visit.local.terms, rules=rules_from(words, visit.local.terms.rules))
    offer = _offer(visit, message, [whom for _, whom in mentions]) if visit.in_group else Offer()
    if mentions and not visit.in_group:
        t = visit.t
        visit.say(Screen(t("I can't write to your friend first, so send them the link.")))
    match_id = signer.id_for(message.chat.id, message.message_id, message.date.timestamp())
    await lobby.challenge(lobby.draft(match_id, author, terms, visit.venue, offer))


async def play_pressed(query: CallbackQuery, visit: Visit, lobby: Lobby, signer: Signer) -> None:
    await lobby.challenge(
        lobby.draft(signer.id_for(query.id), visit.player, visit.local.terms, visit.venue, Offer())
    )
    visit.answer()


async def accept(_: object, callback_data: AcceptPress, visit: Visit, lobby: Lobby) -> None:
    open_table(
        visit,
        await lobby.accept(callback_data.match, visit.player, visit.user.username, callback_data.edition),
    )


async def invitation(visit: Visit, matches: Matches, match_id: str) -> Screen:
    """What an invitation link brings up."""
    record = await matches.get(match_id)
    return challenge.by_link(visit.t, record, offers.offer_to(record, visit.user.id, visit.user.username))


async def join(_: object, callback_data: JoinPress, visit: Visit, lobby: Lobby, matches: Matches) -> None:
    try:
        await lobby.accept(callback_data.match, visit.player, visit.user.username, callback_data.edition)
    except Refused as refusal:
        if refusal.why is Why.TERMS_CHANGED:
            visit.show(await invitation(visit, matches, callback_data.match))
        raise
    visit.remove_pressed()
    visit.answer()


async def play_computer(_: object, callback_data: ComputerPress, visit: Visit, lobby: Lobby) -> None:
    open_table(visit, await lobby.play_computer(callback_data.match, visit.user.id, callback_data.level))


async def cancel(_: object, callback_data: CancelPress, visit: Visit, lobby: Lobby) -> None:
    await lobby.call_off(callback_data.match, visit.user.id, visit.user.username)
    visit.answer()


async def cancel_all(_: object, callback_data: CancelAllPress, visit: Visit, lobby: Lobby) -> None:
    visit.must_be(callback_data.user)
    await lobby.call_off_all(visit.user.id)
    t = visit.t
    visit.show(
        Screen(
            t(
                "Your challenges are cancelled. Start a new one: {play}",
                play=t.command("play", in_group=visit.in_group),
            )
        )
    )
    visit.answer()


async def rematch(_: object, callback_data: RematchPress, visit: Visit, lobby: Lobby) -> None:
    record = await lobby.rematch(callback_data.match, visit.user.id, visit.player)
    if record.is_playing:
        open_table(visit, record)
    else:
        t = visit.own_voice
        visit.answer(t("You have offered a rematch. It is your opponent's turn to answer."))


def open_table(visit: Visit, record: Record) -> None:
    """Answer with the deep link, which also starts the bot for someone who never has."""
    visit.answer(url=None if visit.in_private else visit.t.table_link(record.id))


def _mentions(message: Message) -> list[tuple[str, User | str]]:
    """Each mention's text, with its user, or with the username if that is all it gives."""
    text = message.text or message.caption or ""
    entities = message.entities or message.caption_entities or []
    found = (
        (entity.extract_from(text), entity.user)
        for entity in entities
        if entity.type in ("mention", "text_mention")
    )
    return [(written, user or written.removeprefix("@")) for written, user in found]


def _offer(visit: Visit, message: Message, mentioned: list[User | str]) -> Offer:
    if len(mentioned) > 1:
        raise Refused(Why.CHALLENGING_SEVERAL)
    whom = mentioned[0] if mentioned else _replied_to(message)
    if whom is None:
        return Offer()
    username = (whom if isinstance(whom, str) else whom.username or "").lower()
    if username == visit.t.username.lower():
        return Offer(solo=True)
    # Telegram keeps usernames that end so for bots.
    if username.endswith("bot") if isinstance(whom, str) else whom.is_bot:
        raise Refused(Why.CHALLENGING_A_BOT)
    if username == (visit.user.username or "").lower() if isinstance(whom, str) else whom.id == visit.user.id:
        raise Refused(Why.CHALLENGING_ONESELF)
    return Offer(username=whom) if isinstance(whom, str) else Offer(names.player_of(whom, Prefs()))


def _replied_to(message: Message) -> User | None:
    reply = real_reply(message)
    if reply and reply.sender_chat:
        raise Refused(Why.CHALLENGING_A_CHAT)
    return reply.from_user if reply else None


def real_reply(message: Message) -> Message | None:
    """In a topic or under a channel's post, every message counts as a reply to the first."""
    reply = message.reply_to_message
    return None if reply is None or reply.forum_topic_created or reply.is_automatic_forward else reply
