"""A challenge, in each place where it can be seen."""

from urllib.parse import quote, urlencode

from bot.ai import LEVELS
from bot.match.outline import Ending, Offer, Outline
from bot.match.view import MatchView
from bot.telegram.ui import names, phrases, terms, terms_menu
from bot.telegram.ui.locale import Locale
from bot.telegram.ui.presses import (
    AcceptPress,
    CancelPress,
    ComputerPress,
    JoinPress,
    TermsPress,
    TicketPress,
)
from bot.telegram.ui.screen import Button, Keyboard, Screen, button, lines, link, paragraphs

_LEVEL_MARKS = dict(zip(LEVELS, ("🐣", "🙂", "🎓"), strict=True))


def public(t: Locale, match: MatchView, offer: Offer) -> Screen:
    """In a group, in an inline message, or a rematch in the invited player's private chat."""
    if match.ending:
        return Screen(_obituary(t, match, offer))
    accept = _accept(t, AcceptPress(match=match.id, edition=offer.edition).pack())
    start = _levels(t, match) if offer.solo else [accept]
    return _with_menu(t, match, offer, _proposal(t, match, offer), [start])


def own(t: Locale, match: MatchView, offer: Offer) -> Screen:
    """In its author's private chat, when it has no group."""
    if match.ending:
        return Screen(_obituary(t, match, offer))
    if offer.rematch:
        return _with_menu(t, match, offer, t("🃏 You offer a rematch. Waiting for an answer."), [])
    url = t.invitation_link(match.id)
    text = t(
        "🃏 <b>Who will you play?</b>\n\nSend a friend this link, which is good for a day:\n{link}\n\n"
        "Or choose the computer's level below, and play now, with no clock.\n",
        link=url,
    )
    share = urlencode({"url": url, "text": t("Shall we play gin rummy?")}, quote_via=quote)
    start = [[link(t("📨 Invite a friend"), f"https://t.me/share/url?{share}")], _levels(t, match)]
    return _with_menu(t, match, offer, text, start)


def private(t: Locale, match: MatchView, offer: Offer) -> Screen | None:
    """In the private chat of the view's seat, if it belongs there."""
    if match.seat == 1:
        return public(t, match, offer)
    return None if match.venue else own(t, match, offer)


def by_link(t: Locale, match: MatchView, offer: Offer) -> Screen:
    """For the friend who followed an invitation link."""
    accept = _accept(t, JoinPress(match=match.id, edition=offer.edition).pack())
    return Screen(lines(_proposal(t, match, offer), terms.brief(t, match.terms)), [[accept]])


def unposted(t: Locale, draft: Outline, ticket: str) -> Screen:
    """An inline result."""
    accept, menu, cancel = (TicketPress(action=action, ticket=ticket).pack() for action in "atc")
    return Screen(
        lines(_proposal(t, draft, Offer()), terms.brief(t, draft.terms)),
        [[_accept(t, accept)], _authors_buttons(t, menu, cancel)],
    )


def expired(t: Locale) -> str:
    return t("🃏 No one accepted the challenge within a day.")


def _proposal(t: Locale, match: Outline, offer: Offer) -> str:
    author, *others = names.shown(t, (match.players[0], offer.invitee) if offer.invitee else match.players)
    if offer.solo:
        return t("🃏 {author}, choose the computer's level. It plays with no clock.", author=author)
    if offer.is_for_anyone:
        return t("🃏 {author} offers a game of gin rummy", author=author)
    friend = names.mention(offer.invitee, others[0]) if offer.invitee else names.at(offer.username)
    if offer.rematch:
        return t("🃏 {friend}, {author} offers you a rematch", friend=friend, author=author)
    return t("🃏 {friend}, {author} offers you a game of gin rummy", friend=friend, author=author)


def _obituary(t: Locale, match: MatchView, offer: Offer) -> str:
    if match.ending is Ending.EXPIRED:
        return expired(t)
    if match.ending is Ending.DECLINED:
        friend = (
            names.shown(t, (match.players[0], offer.invitee))[1]
            if offer.invitee
            else names.at(offer.username)
        )
        return t("🃏 {name} declines the challenge.", name=friend)
    return t("🃏 The challenge is cancelled.")


def _with_menu(t: Locale, match: MatchView, offer: Offer, proposal: str, start: Keyboard) -> Screen:
    text = lines(proposal, terms.brief(t, match.terms))
    cancel = CancelPress(match=match.id).pack()
    if offer.rematch:
        return Screen(text, [*start, _authors_buttons(t, None, cancel)])
    if offer.page:
        menu = terms_menu.keyboard(t, match.id, match.terms, offer.page)
        return Screen(paragraphs(text, terms_menu.prompt(t, match.terms, offer.page)), [*menu, *start])
    open_menu = TermsPress(subject=match.id, page=terms_menu.PRESETS_PAGE).pack()
    return Screen(text, [*start, _authors_buttons(t, open_menu, cancel)])


def _accept(t: Locale, press: str) -> Button:
    return button(t("✅ Accept"), press, "success")


def _authors_buttons(t: Locale, menu: str | None, cancel: str) -> list[Button]:
    return [*([button(t("⚙️ Rules"), menu)] if menu else []), button(t("✖️ Cancel"), cancel)]


def _levels(t: Locale, match: MatchView) -> list[Button]:
    return [
        button(f"{mark} {phrases.level(t, level)}", ComputerPress(match=match.id, level=level))
        for level, mark in _LEVEL_MARKS.items()
    ]
