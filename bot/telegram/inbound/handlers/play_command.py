"""/play: whom it challenges, and on what terms."""

from aiogram.filters import CommandObject
from aiogram.types import Message, User

from bot.match.outline import Offer
from bot.match.players import Prefs
from bot.match.refusals import Refused, Why
from bot.service.lobby import Lobby
from bot.telegram.inbound.context import Context
from bot.telegram.inbound.handlers.challenges import named_friend
from bot.telegram.inbound.handlers.routes import Routes
from bot.telegram.inbound.signer import Signer
from bot.telegram.ui import names, tournament_menus
from bot.telegram.ui.play_words import terms_from, without_computer
from bot.telegram.ui.screen import Screen
from bot.telegram.ui.tournament_words import THE_WORD


def register(routes: Routes) -> None:
    routes.command("play", play)
    routes.deep_link("new", follow)


async def follow(message: Message, context: Context, lobby: Lobby, signer: Signer) -> None:
    """The Mini App's «Новый матч» is a bare /play."""
    await play(message, CommandObject(), context, lobby, signer)


async def play(
    message: Message, command: CommandObject, context: Context, lobby: Lobby, signer: Signer
) -> None:
    author, words = context.player, command.args or ""
    mentions = _mentions(message)
    for text, _ in mentions:
        words = words.replace(text, " ", 1)
    if THE_WORD.search(words):
        context.say(tournament_menus.pointer(context.t, in_group=context.in_group))
        return
    t, rest = context.t, without_computer(words)
    terms = terms_from(rest, context.local.terms)
    friends = [whom for _, whom in mentions if _username(whom) != t.username.lower()]
    if rest != words or len(friends) < len(mentions):
        if friends:
            raise Refused(Why.CHALLENGING_SEVERAL)
        offer = Offer(solo=True)
    elif context.in_group:
        offer = _offer(context, message, friends)
    else:
        offer = Offer()
        if friends:
            context.say(Screen(t("I can't write to your friend first, so send them the link.")))
    match_id = signer.id_for(message.chat.id, message.message_id, message.date.timestamp())
    draft = lobby.draft(match_id, author, terms, context.venue, offer)
    await lobby.challenge(draft, await named_friend(context, lobby, offer))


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
    username = _username(whom)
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


def _username(whom: User | str) -> str:
    return (whom if isinstance(whom, str) else whom.username or "").lower()


def _replied_to(message: Message) -> User | None:
    reply = real_reply(message)
    if reply and reply.sender_chat:
        raise Refused(Why.CHALLENGING_A_CHAT)
    return reply.from_user if reply else None


def real_reply(message: Message) -> Message | None:
    """In a topic or under a channel's post, every message counts as a reply to the first."""
    reply = message.reply_to_message
    return None if reply is None or reply.forum_topic_created or reply.is_automatic_forward else reply
