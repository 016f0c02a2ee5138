"""The buttons of a challenge."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from aiogram.types import CallbackQuery

from bot.match import offers
from bot.match.outline import Offer, Outline
from bot.match.players import Player, Prefs
from bot.match.refusals import Refused, Why
from bot.service.lobby import Lobby
from bot.service.matches import Matches
from bot.store.store import Store
from bot.telegram.inbound.context import Context
from bot.telegram.inbound.handlers.routes import Routes
from bot.telegram.inbound.middleware import Pace
from bot.telegram.inbound.signer import Signer
from bot.telegram.ui import challenge, guide, names, refusals
from bot.telegram.ui.presses import (
    AcceptPress,
    CallPress,
    CancelAllPress,
    CancelPress,
    ComputerPress,
    JoinPress,
    MutePress,
    PlayPress,
    RematchPress,
)
from bot.telegram.ui.screen import Screen, paragraphs


def register(routes: Routes) -> None:
    routes.press(PlayPress, play_pressed, Pace.COMMAND)
    routes.press(AcceptPress, accept)
    routes.press(JoinPress, join)
    routes.press(ComputerPress, play_computer)
    routes.press(CallPress, call_again, Pace.COMMAND)
    routes.press(MutePress, mute, Pace.MENU)
    routes.press(CancelPress, cancel)
    routes.press(CancelAllPress, cancel_all, Pace.MENU)
    routes.press(RematchPress, rematch, Pace.COMMAND)


async def play_pressed(query: CallbackQuery, context: Context, lobby: Lobby, signer: Signer) -> None:
    await lobby.challenge_once(
        lobby.draft(signer.id_for(query.id), context.player, context.local.terms, context.venue, Offer())
    )
    context.answer()


async def named_friend(context: Context, lobby: Lobby, offer: Offer) -> Player | None:
    """Whom a group's challenge is for, if the bot can tell."""
    if offer.username is None or context.club is None:
        return offer.invitee
    user_id = await lobby.calls.last_holder(offer.username)
    # The index is only a lead: Telegram says whether that person is here, and still has the name.
    user = None if user_id is None else await context.sender.api.member(context.club.chat, user_id)
    return names.player_of(user, Prefs()) if user and offer.names(user.id, user.username) else None


async def accept(_: object, callback_data: AcceptPress, context: Context, lobby: Lobby) -> None:
    open_table(
        context,
        await lobby.accept(callback_data.match, context.player, context.user.username, callback_data.edition),
    )


async def invitation(context: Context, matches: Matches, match_id: str) -> Screen:
    """What an invitation link brings up."""
    match = await matches.view(match_id)
    return challenge.by_link(context.t, match, offers.offer_to(match, context.user.id, context.user.username))


def dead_link(context: Context, refusal: Refused) -> Screen:
    """Why a link leads nowhere, and a way on: it may be someone's first word with the bot."""
    greeting = guide.private_greeting(context.t)
    return replace(greeting, text=paragraphs(refusals.explain(context.t, refusal), greeting.text))


async def join(_: object, callback_data: JoinPress, context: Context, lobby: Lobby, matches: Matches) -> None:
    try:
        await lobby.accept(callback_data.match, context.player, context.user.username, callback_data.edition)
    except Refused as refusal:
        if refusal.why is Why.TERMS_CHANGED:
            context.show(await invitation(context, matches, callback_data.match))
        elif refusal.why in (Why.GONE, Why.ALREADY_ACCEPTED):
            context.show(dead_link(context, refusal))
        raise
    context.remove_pressed()
    context.answer()


async def play_computer(_: object, callback_data: ComputerPress, context: Context, lobby: Lobby) -> None:
    open_table(context, await lobby.play_computer(callback_data.match, context.user.id, callback_data.level))


async def call_again(_: object, callback_data: CallPress, context: Context, lobby: Lobby) -> None:
    await lobby.call_again(callback_data.match, context.user.id, callback_data.past)
    context.answer()


async def mute(_: object, context: Context, store: Store) -> None:
    if not context.in_private:
        raise Refused(Why.OLD_BUTTON)
    profile, t = context.profile, context.t
    await store.people.save(context.owner, replace(profile, prefs=replace(profile.prefs, muted=True)))
    context.answer(t("I won't call you to play any more. You can undo this in /settings."), alert=True)


async def cancel(_: object, callback_data: CancelPress, context: Context, lobby: Lobby) -> None:
    user, club = context.user, context.club
    with already_gone():
        try:
            await lobby.call_off(callback_data.match, user.id, user.username)
        except Refused as refusal:
            is_another = refusal.why is Why.NOT_THE_AUTHOR
            if not (is_another and club and await context.sender.api.is_admin(club.chat, user.id)):
                raise
            await lobby.remove(callback_data.match, club.id)
    context.answer()


@contextmanager
def already_gone() -> Iterator[None]:
    """To cancel a challenge that is gone is no error: it is what a second tap does."""
    try:
        yield
    except Refused as refusal:
        if refusal.why is not Why.GONE:
            raise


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
    context.answer(url=None if context.in_private else context.t.deep_link(f"a_{match.id}"))
