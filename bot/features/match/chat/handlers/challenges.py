"""The buttons of a challenge."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial

from aiogram import F
from aiogram.types import CallbackQuery

from bot.features.match.chat.presses import (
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
from bot.features.match.chat.screens import challenge
from bot.features.match.rules import offers
from bot.features.match.rules.outline import Offer, Outline
from bot.features.match.rules.refusals import MatchWhy
from bot.features.match.service.lobby import Lobby
from bot.features.match.service.matches import Matches
from bot.features.people.chat import names
from bot.features.people.chat.context import Context
from bot.features.people.chat.screens import Greeting
from bot.features.people.rules.players import Player, Prefs
from bot.features.people.store.people import People
from bot.features.terms.chat import terms_menu
from bot.features.terms.chat.presses import TermsPress
from bot.refusals import Refused, Why
from bot.storage.store import Store
from bot.telegram.inbound.routes import Pace, Routes
from bot.telegram.screen import Screen, paragraphs
from bot.telegram.signer import Signer


def register(routes: Routes) -> None:
    routes.press(PlayPress, play_pressed, Pace.COMMAND)
    routes.press(AcceptPress, accept)
    terms_menu.route(routes, TermsPress, change_terms, F.subject != "defaults")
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


async def change_terms(_: object, callback_data: TermsPress, context: Context, lobby: Lobby) -> None:
    edit = partial(terms_menu.pressed, press=callback_data)
    await lobby.amend(callback_data.subject, context.user.id, edit, callback_data.page)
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


def dead_link(context: Context, refusal: Refused, greeting: Greeting) -> Screen:
    """Why a link leads nowhere, and a way on: it may be someone's first word with the bot."""
    screen = greeting(context.t)
    return replace(screen, text=paragraphs(context.explain(refusal), screen.text))


async def join(
    _: object, callback_data: JoinPress, context: Context, lobby: Lobby, matches: Matches, greeting: Greeting
) -> None:
    try:
        await lobby.accept(callback_data.match, context.player, context.user.username, callback_data.edition)
    except Refused as refusal:
        if refusal.why is MatchWhy.TERMS_CHANGED:
            context.show(await invitation(context, matches, callback_data.match))
        elif refusal.why in (MatchWhy.GONE, MatchWhy.ALREADY_ACCEPTED):
            context.show(dead_link(context, refusal, greeting))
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
    await store.of(People).save(context.owner, replace(profile, prefs=replace(profile.prefs, muted=True)))
    context.answer(t("I won't call you to play any more. You can undo this in /settings."), alert=True)


async def cancel(_: object, callback_data: CancelPress, context: Context, lobby: Lobby) -> None:
    user, club = context.user, context.club
    with already_gone():
        try:
            await lobby.call_off(callback_data.match, user.id, user.username)
        except Refused as refusal:
            is_another = refusal.why is MatchWhy.NOT_THE_AUTHOR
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
        if refusal.why is not MatchWhy.GONE:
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
