"""Inline mode: a challenge in a chat that the bot isn't in."""

import json
from dataclasses import replace
from functools import partial

from aiogram.types import CallbackQuery, InlineQuery

from bot.game import PRESETS, OutOfRange
from bot.match.alarms import CHALLENGE_SECONDS
from bot.match.outline import Inline, Offer
from bot.match.refusals import Refused, Why
from bot.match.terms import Terms
from bot.service.lobby import Lobby
from bot.store.store import Store
from bot.telegram.api import Api
from bot.telegram.inbound.context import Context
from bot.telegram.inbound.handlers.challenges import already_gone, open_table
from bot.telegram.inbound.handlers.routes import Routes
from bot.telegram.inbound.signer import Signer, Ticket
from bot.telegram.ui import challenge, refusals, terms_menu
from bot.telegram.ui.play_words import Conflict, NoSuchClock, UnknownWord, terms_from
from bot.telegram.ui.presses import TicketPress
from bot.telegram.ui.screen import Screen
from bot.words import phrases, terms
from bot.words.locale import Locale

_CACHE_SECONDS = 30


def register(routes: Routes) -> None:
    routes.router.inline_query.register(offer_results)
    routes.press(TicketPress, first_press)


async def offer_results(
    query: InlineQuery, context: Context, store: Store, lobby: Lobby, signer: Signer, api: Api
) -> None:
    t, own = context.t, context.profile.terms
    answer = partial(
        api.call, "answerInlineQuery", inline_query_id=query.id, is_personal=True, cache_time=_CACHE_SECONDS
    )
    try:
        asked = terms_from(query.query, own)
    except (UnknownWord, OutOfRange) as error:
        tip = {"text": _tip(t, error), "start_parameter": "help"}
        context.replies.put(partial(answer, results="[]", button=tip))
        return

    made = int(store.clock.now())

    def result(number: int, offered: Terms) -> dict[str, object]:
        ticket = signer.write(Ticket(context.user.id, made, offered))
        screen = challenge.unposted(t, lobby.draft("", context.player, offered, None, Offer()), ticket)
        preset = terms.preset_title(t, terms.preset_of(offered.rules))
        return {
            "type": "article",
            "id": str(number),
            "title": t(
                "Gin rummy: {preset}, {target}", preset=preset, target=phrases.target(t, offered.rules)
            ),
            "description": terms.summary(t, offered),
            "input_message_content": {"message_text": screen.text, "parse_mode": "HTML"},
            "reply_markup": {"inline_keyboard": screen.keyboard},
        }

    await store.people.keep_author(context.user.id, context.player, made)
    others = [] if query.query.strip() else [replace(own, rules=rules) for rules in PRESETS.values()]
    results = [result(number, offered) for number, offered in enumerate(dict.fromkeys([asked, *others]))]
    context.replies.put(partial(answer, results=json.dumps(results, ensure_ascii=False)))


def _tip(t: Locale, error: UnknownWord | OutOfRange) -> str:
    """One line, in place of the results."""
    match error:
        case NoSuchClock():
            return t("Time for a turn: {duration}", duration=terms.clocks(t))
        case Conflict():
            return refusals.explain(t, error)
        case OutOfRange() if error.rule != "target":
            return refusals.explain(t, error)
    return t("Type a target from 10 to 500, or a variant")


async def first_press(
    query: CallbackQuery,
    callback_data: TicketPress,
    context: Context,
    store: Store,
    lobby: Lobby,
    signer: Signer,
) -> None:
    """The match is named after the posted message, so a result posted twice makes two, with two seeds."""
    ticket = signer.read(callback_data.ticket)
    if query.inline_message_id is None:
        raise Refused(Why.OLD_BUTTON)
    match_id, user = signer.id_for(query.inline_message_id), context.user
    author = await store.people.author(ticket.author, ticket.made)
    draft = None
    if author and store.clock.now() < ticket.made + CHALLENGE_SECONDS:
        author = replace(author, prefs=(await store.people.profile(ticket.author)).prefs)
        draft = lobby.draft(match_id, author, ticket.terms, Inline(query.inline_message_id), Offer())
    elif await store.records.load(match_id) is None:
        context.show(Screen(challenge.expired(context.t)))

    if callback_data.action == "a":
        open_table(context, await lobby.accept(match_id, context.player, user.username, 0, draft))
        return
    if callback_data.action == "t":
        await lobby.amend(match_id, user.id, lambda same: same, terms_menu.PRESETS_PAGE, draft)
    else:
        with already_gone():
            await lobby.call_off(match_id, user.id, user.username, draft)
    context.answer()
