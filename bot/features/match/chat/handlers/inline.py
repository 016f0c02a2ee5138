"""Inline mode: a challenge in a chat that the bot isn't in."""

import json
from dataclasses import replace
from functools import partial

from aiogram.types import CallbackQuery, InlineQuery

from bot.features.match.chat import tickets
from bot.features.match.chat.handlers.challenges import already_gone, open_table
from bot.features.match.chat.presses import TicketPress
from bot.features.match.chat.screens import challenge
from bot.features.match.chat.tickets import InlineChallenge
from bot.features.match.rules.outline import Inline
from bot.features.match.service.calls import Draft
from bot.features.match.service.lobby import Lobby
from bot.features.people.chat.context import Context
from bot.features.terms import words as terms_words
from bot.features.terms.chat import terms_menu, typed_terms
from bot.features.terms.chat.typed_terms import Clash, NoSuchClock, UnknownWord, terms_from
from bot.features.terms.rules import Terms
from bot.game import PRESETS, OutOfRange
from bot.locale import Locale
from bot.refusals import Refused, Why
from bot.telegram.api import Api
from bot.telegram.inbound.routes import Routes
from bot.telegram.screen import Screen
from bot.telegram.signer import Signer

_CACHE_SECONDS = 30


def register(routes: Routes) -> None:
    routes.router.inline_query.register(offer_results)
    routes.press(TicketPress, first_press)


async def offer_results(query: InlineQuery, context: Context, lobby: Lobby, signer: Signer, api: Api) -> None:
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

    made = await lobby.note_inline_author(context.user.id, context.player)

    def result(number: int, offered: Terms) -> dict[str, object]:
        ticket = tickets.write(signer, InlineChallenge(context.user.id, made, offered))
        screen = challenge.unposted(t, context.player, offered, ticket)
        preset = terms_words.preset_title(t, terms_words.preset_of(offered.rules))
        return {
            "type": "article",
            "id": str(number),
            "title": t(
                "Gin rummy: {preset}, {target}", preset=preset, target=terms_words.target(t, offered.rules)
            ),
            "description": terms_words.summary(t, offered),
            "input_message_content": {"message_text": screen.text, "parse_mode": "HTML"},
            "reply_markup": {"inline_keyboard": screen.keyboard},
        }

    others = [] if query.query.strip() else [replace(own, rules=rules) for rules in PRESETS.values()]
    results = [result(number, offered) for number, offered in enumerate(dict.fromkeys([asked, *others]))]
    context.replies.put(partial(answer, results=json.dumps(results, ensure_ascii=False)))


def _tip(t: Locale, error: UnknownWord | OutOfRange) -> str:
    """Say in one line, in place of the results, what is wrong with the typed terms."""
    match error:
        case NoSuchClock():
            return t("Time for a turn: {duration}", duration=terms_words.clocks(t))
        case Clash():
            return typed_terms.unknown_word(t, error)
        case OutOfRange() if error.rule != "target":
            return typed_terms.out_of_range(t, error)
    return t("Type a target from 10 to 500, or a variant")


async def first_press(
    query: CallbackQuery, callback_data: TicketPress, context: Context, lobby: Lobby, signer: Signer
) -> None:
    """Store an inline challenge. Its id is its message's, so a result posted twice makes two matches."""
    ticket = tickets.read(signer, callback_data.ticket)
    if query.inline_message_id is None:
        raise Refused(Why.OLD_BUTTON)
    match_id, user = signer.id_for(query.inline_message_id), context.user
    author = await lobby.inline_author(ticket.author, ticket.made)
    draft = Draft(match_id, author, ticket.terms, Inline(query.inline_message_id)) if author else None
    if draft is None and not await lobby.exists(match_id):
        context.show(Screen(challenge.expired(context.t)))

    if callback_data.action == "a":
        await lobby.accept(match_id, context.player, user.username, 0, draft)
        open_table(context, match_id)
        return
    if callback_data.action == "t":
        await lobby.amend(match_id, user.id, lambda same: same, terms_menu.PRESETS_PAGE, draft)
    else:
        with already_gone():
            await lobby.call_off(match_id, user.id, user.username, draft)
