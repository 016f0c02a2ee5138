"""/play, and the buttons of a challenge."""

from dataclasses import replace

from aiogram.filters import CommandObject
from aiogram.types import CallbackQuery, Message, User

from bot.match import offers
from bot.match.outline import Offer, Outline
from bot.match.players import Prefs
from bot.match.refusals import Refused, Why
from bot.service.lobby import Lobby
from bot.service.matches import Matches
from bot.telegram.inbound.context import Context
from bot.telegram.inbound.handlers.routes import Routes
from bot.telegram.inbound.middleware import Pace
from bot.telegram.inbound.signer import Signer
from bot.telegram.ui import challenge, names
from bot.telegram.ui.play_words import rules_from
from bot.telegram.ui.presses import (
    AcceptPress,
    CancelAllPress,
    CancelPress,
    ComputerPress,
    JoinPress,
    PlayPress,
    RematchPress,
)
from bot.telegram.ui.screen import Screen


def register(routes: Routes) -> None:
    routes.command("play", play)
    routes.press(PlayPress, play_pressed, Pace.COMMAND)
    routes.press(AcceptPress, accept)
    routes.press(JoinPress, join)
    routes.press(ComputerPress, play_computer)
    routes.press(CancelPress, cancel)
    routes.press(CancelAllPress, cancel_all, Pace.MENU)
    routes.press(RematchPress, rematch, Pace.COMMAND)


async def play(
    message: Message, command: CommandObject, context: Context, lobby: Lobby, signer: Signer
) -> None:
    author, words = context.player, command.args or ""
    mentions = _mentions(message)
    for text, _ in mentions:
        words = words.replace(text, " ", 1)
    terms = replace(context.local.terms, rules=rules_from(words, context.local.terms.rules))
    offer = _offer(context, message, [whom for _, whom in mentions]) if context.in_group else Offer()
    if mentions and not context.in_group:
        t = context.t
        context.say(Screen(t("I can't write to your friend first, so send them the link.")))
    match_id = signer.id_for(message.chat.id, message.message_id, message.date.timestamp())
    await lobby.challenge(lobby.draft(match_id, author, terms, context.venue, offer))


async def play_pressed(query: CallbackQuery, context: Context, lobby: Lobby, signer: Signer) -> None:
    await lobby.challenge(
        lobby.draft(signer.id_for(query.id), context.player, context.local.terms, context.venue, Offer())
    )
    context.answer()


async def accept(_: object, callback_data: AcceptPress, context: Context, lobby: Lobby) -> None:
    open_table(
        context,
        await lobby.accept(callback_data.match, context.player, context.user.username, callback_data.edition),
    )


async def invitation(context: Context, matches: Matches, match_id: str) -> Screen:
    """What an invitation link brings up."""
    match = await matches.view(match_id)
    return challenge.by_link(context.t, match, offers.offer_to(match, context.user.id, context.user.username))


async def join(_: object, callback_data: JoinPress, context: Context, lobby: Lobby, matches: Matches) -> None:
    try:
        await lobby.accept(callback_data.match, context.player, context.user.username, callback_data.edition)
    except Refused as refusal:
        if refusal.why is Why.TERMS_CHANGED:
            context.show(await invitation(context, matches, callback_data.match))
        raise
    context.remove_pressed()
    context.answer()


async def play_computer(_: object, callback_data: ComputerPress, context: Context, lobby: Lobby) -> None:
    open_table(context, await lobby.play_computer(callback_data.match, context.user.id, callback_data.level))


async def cancel(_: object, callback_data: CancelPress, context: Context, lobby: Lobby) -> None:
    await lobby.call_off(callback_data.match, context.user.id, context.user.username)
    context.answer()


async def cancel_all(_: object, callback_data: CancelAllPress, context: Context, lobby: Lobby) -> None:
    context.must_be(callback_data.user)
    await lobby.call_off_all(context.user.id)
    t = context.t
    context.show(
        Screen(
            t(
                "Your challenges are cancelled. Start a new one: {play}",
                play=t.command("play", in_group=context.in_group),
            )
        )
    )
    context.answer()


async def rematch(_: object, callback_data: RematchPress, context: Context, lobby: Lobby) -> None:
    match = await lobby.rematch(callback_data.match, context.user.id, context.player)
    if match.is_playing:
        open_table(context, match)
    else:
        t = context.own_locale
        context.answer(t("You have offered a rematch. It is your opponent's turn to answer."))


def open_table(context: Context, match: Outline) -> None:
    """Answer with the deep link, which also starts the bot for someone who never has."""
    context.answer(url=None if context.in_private else context.t.table_link(match.id))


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


def _offer(context: Context, message: Message, mentioned: list[User | str]) -> Offer:
    if len(mentioned) > 1:
        raise Refused(Why.CHALLENGING_SEVERAL)
    whom = mentioned[0] if mentioned else _replied_to(message)
    if whom is None:
        return Offer()
    username = (whom if isinstance(whom, str) else whom.username or "").lower()
    if username == context.t.username.lower():
        return Offer(solo=True)
    # Telegram keeps usernames that end so for bots.
    if username.endswith("bot") if isinstance(whom, str) else whom.is_bot:
        raise Refused(Why.CHALLENGING_A_BOT)
    if (
        username == (context.user.username or "").lower()
        if isinstance(whom, str)
        else whom.id == context.user.id
    ):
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
