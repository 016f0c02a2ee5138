"""/play: whom it challenges, and on what terms."""

import re
from collections.abc import Callable

from aiogram.filters import CommandObject
from aiogram.types import Message, User

from bot.features.match.chat.presses import CancelAllPress
from bot.features.match.rules.outline import Offer
from bot.features.match.rules.refusals import MatchWhy
from bot.features.match.service.calls import Draft
from bot.features.match.service.lobby import Lobby
from bot.features.people.chat import names
from bot.features.people.chat.context import Context, real_reply
from bot.features.people.rules.players import Player, Prefs
from bot.features.terms.chat.typed_terms import terms_from, without_computer
from bot.refusals import Refused
from bot.telegram.inbound.routes import Routes
from bot.telegram.screen import Screen, button
from bot.telegram.signer import Signer

OtherGames = dict[re.Pattern[str], Callable[[Context], Screen]]
"""Words after /play that mean another command, each with the answer that points there."""


def register(routes: Routes) -> None:
    routes.command("play игра играть сыграть сыграем вызов", play)
    routes.start_with("new", play)  # a link that is a bare /play


async def play(
    message: Message,
    command: CommandObject,
    context: Context,
    lobby: Lobby,
    signer: Signer,
    other_games: OtherGames,
) -> None:
    author, words = context.player, "" if command.command == "start" else command.args or ""
    mentions = _mentions(message)
    for text, _ in mentions:
        words = words.replace(text, " ", 1)
    for pattern, pointer in other_games.items():
        if pattern.search(words):
            context.say(pointer(context))
            return
    t, rest = context.t, without_computer(words)
    terms = terms_from(rest, context.local.terms)
    friends = [whom for _, whom in mentions if _username(whom) != t.username.lower()]
    if rest != words or len(friends) < len(mentions):
        if friends:
            raise Refused(MatchWhy.CHALLENGING_SEVERAL)
        offer = Offer(solo=True)
    elif context.in_group:
        offer = _offer(context, message, friends)
    else:
        offer = Offer()
        if friends:
            context.say(Screen(t("I can't write to your friend first, so send them the link.")))
    match_id = signer.id_for(message.chat.id, message.message_id, message.date.timestamp())
    draft = Draft(match_id, author, terms, context.venue, offer)
    try:
        await lobby.challenge(draft, await _named_friend(context, lobby, offer))
    except Refused as refusal:
        if refusal.why is not MatchWhy.TOO_MANY_CHALLENGES:
            raise
        way_out = button(t("Cancel my challenges"), CancelAllPress(user=context.user.id))
        context.say(Screen(context.explain(refusal), [[way_out]]))


async def _named_friend(context: Context, lobby: Lobby, offer: Offer) -> Player | None:
    """Whom a group's challenge is for, if the bot can tell."""
    if offer.username is None or context.club is None:
        return offer.invitee
    user_id = await lobby.calls.last_holder(offer.username)
    # The index is only a lead: Telegram says whether that person is here, and still has the name.
    user = None if user_id is None else await context.sender.api.member(context.club.chat, user_id)
    return names.player_of(user, Prefs()) if user and offer.names(user.id, user.username) else None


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
        raise Refused(MatchWhy.CHALLENGING_SEVERAL)
    whom = mentioned[0] if mentioned else _replied_to(message)
    if whom is None:
        return Offer()
    username = _username(whom)
    if username == context.t.username.lower():
        return Offer(solo=True)
    # Telegram keeps usernames that end so for bots.
    if username.endswith("bot") if isinstance(whom, str) else whom.is_bot:
        raise Refused(MatchWhy.CHALLENGING_A_BOT)
    if username == _username(context.user) if isinstance(whom, str) else whom.id == context.user.id:
        raise Refused(MatchWhy.CHALLENGING_ONESELF)
    return Offer(username=whom) if isinstance(whom, str) else Offer(names.player_of(whom, Prefs()))


def _username(whom: User | str) -> str:
    return (whom if isinstance(whom, str) else whom.username or "").lower()


def _replied_to(message: Message) -> User | None:
    reply = real_reply(message)
    if reply and reply.sender_chat:
        raise Refused(MatchWhy.CHALLENGING_A_CHAT)
    return reply.from_user if reply else None
