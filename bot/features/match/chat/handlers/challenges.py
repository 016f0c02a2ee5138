"""The buttons of a challenge, and the deep links that lead to a challenge or a match."""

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
    PlayPress,
    RematchPress,
)
from bot.features.match.chat.screens import challenge, opening, scores
from bot.features.match.rules import offers
from bot.features.match.rules.refusals import MatchWhy
from bot.features.match.service.calls import Draft
from bot.features.match.service.lobby import Lobby
from bot.features.match.service.matches import Matches
from bot.features.match.service.tables import Tables
from bot.features.people.chat.context import Context
from bot.features.people.chat.screens import Greeting
from bot.features.terms.chat import terms_menu
from bot.features.terms.chat.terms_menu import TermsPress
from bot.refusals import Refused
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
    routes.press(CancelPress, cancel)
    routes.press(CancelAllPress, cancel_all, Pace.MENU)
    routes.press(RematchPress, rematch, Pace.COMMAND)
    routes.link("m_", open_match)
    routes.link("a_", arrive_at_table)
    routes.link("i_", show_terms)
    routes.link("j_", open_invitation)


async def play_pressed(query: CallbackQuery, context: Context, lobby: Lobby, signer: Signer) -> None:
    draft = Draft(signer.id_for(query.id), context.player, context.local.terms, context.venue)
    await lobby.challenge_once(draft)


async def change_terms(_: object, callback_data: TermsPress, context: Context, lobby: Lobby) -> None:
    edit = partial(terms_menu.pressed, press=callback_data)
    await lobby.amend(callback_data.subject, context.user.id, edit, callback_data.page)


async def accept(_: object, callback_data: AcceptPress, context: Context, lobby: Lobby) -> None:
    await lobby.accept(callback_data.match, context.player, context.user.username, callback_data.edition)
    open_table(context, callback_data.match)


async def invitation(context: Context, matches: Matches, tables: Tables, match_id: str) -> Screen:
    """What an invitation link brings up."""
    match = await matches.view(match_id)
    offer = offers.offer_to(match, context.user.id, context.user.username)
    return challenge.by_link(context.t, match, offer, is_newcomer=await tables.is_newcomer(context.user.id))


def dead_link(context: Context, refusal: Refused, greeting: Greeting) -> Screen:
    """Say why a link leads nowhere, and greet: it may be someone's first contact with the bot."""
    screen = greeting(context.t)
    return replace(screen, text=paragraphs(context.explain(refusal), screen.text))


async def join(
    _: object,
    callback_data: JoinPress,
    context: Context,
    lobby: Lobby,
    matches: Matches,
    tables: Tables,
    greeting: Greeting,
) -> None:
    try:
        await lobby.accept(callback_data.match, context.player, context.user.username, callback_data.edition)
    except Refused as refusal:
        if refusal.why is MatchWhy.TERMS_CHANGED:
            context.show(await invitation(context, matches, tables, callback_data.match))
        elif refusal.why in (MatchWhy.GONE, MatchWhy.ALREADY_ACCEPTED):
            context.show(dead_link(context, refusal, greeting))
        raise
    context.remove_pressed()


async def play_computer(_: object, callback_data: ComputerPress, context: Context, lobby: Lobby) -> None:
    match = await lobby.play_computer(callback_data.match, context.user.id, callback_data.level)
    open_table(context, match.id)


async def call_again(_: object, callback_data: CallPress, context: Context, lobby: Lobby) -> None:
    await lobby.call_again(callback_data.match, context.user.id, callback_data.past)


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


@contextmanager
def already_gone() -> Iterator[None]:
    """Ignore that a challenge is gone, as it is at the second tap on «Отмена»."""
    try:
        yield
    except Refused as refusal:
        if refusal.why is not MatchWhy.GONE:
            raise


async def cancel_all(_: object, callback_data: CancelAllPress, context: Context, lobby: Lobby) -> None:
    context.must_be(callback_data.user)
    await lobby.call_off_all(context.user.id)
    t = context.t
    text = t("Your challenges are cancelled. Start a new one: {play}", play=context.command("play"))
    context.show(Screen(text))


async def rematch(_: object, callback_data: RematchPress, context: Context, lobby: Lobby) -> None:
    match = await lobby.rematch(callback_data.match, context.user.id, context.player)
    if match.is_playing:
        open_table(context, match.id)
    else:
        t = context.own_locale
        context.answer(t("You have offered a rematch. It is your opponent's turn to answer."))


def open_table(context: Context, match_id: str) -> None:
    """Answer with the deep link, which also starts the bot for someone who never has."""
    context.answer(url=None if context.in_private else context.t.deep_link(f"a_{match_id}"))


async def open_match(
    _: object, argument: str, context: Context, matches: Matches, greeting: Greeting
) -> None:
    match = await matches.view(argument, context.user.id)
    if match.offer or match.seat is None:
        # A bystander's «Мои карты» may be their first word with the bot.
        context.say(Screen(context.explain(Refused(MatchWhy.NOT_YOUR_MATCH))), greeting(context.t))
    elif match.ending:
        context.say(*scores.full_sheet(context.t, match))
    else:
        await matches.resend_table(match.id, context.user.id)


async def arrive_at_table(_: object, argument: str, context: Context, matches: Matches) -> None:
    """Take the link that answers «Принять», and delete its /start if that would lie over the table."""
    if (await matches.view(argument, context.user.id)).seat is None:
        raise Refused(MatchWhy.NOT_YOUR_MATCH)
    if await matches.is_last_table(argument, context.user.id):
        context.withdraw()


async def show_terms(_: object, argument: str, context: Context, matches: Matches) -> None:
    match = await matches.view(argument, context.user.id)
    if match.offer:
        raise Refused(MatchWhy.GONE)
    context.say(Screen(opening.heading(context.t, match, private=match.seat is not None)))


async def open_invitation(
    message: object, argument: str, context: Context, matches: Matches, tables: Tables, greeting: Greeting
) -> None:
    match = await matches.view(argument, context.user.id)
    if match.offer is None and match.seat is not None:
        await open_match(message, argument, context, matches, greeting)
    else:
        context.say(await invitation(context, matches, tables, argument))
