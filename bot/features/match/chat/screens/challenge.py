"""A challenge, in each place where it can be seen.

A second tap lands as far from the bottom as the first. So the spot under «Сыграть», «Реванш», «Правила» and
«Готово» never cancels a challenge, calls a friend or starts a match.
"""

from collections.abc import Mapping
from dataclasses import replace

from bot.ai import LEVELS
from bot.features.match.chat.presses import (
    AcceptPress,
    CallPress,
    CancelPress,
    ComputerPress,
    JoinPress,
    MutePress,
    TicketPress,
)
from bot.features.match.chat.screens.table_buttons import how_to_play
from bot.features.match.rules.outline import Ending, Offer, Outline
from bot.features.match.rules.view import MatchView
from bot.features.match.words import phrases
from bot.features.people.chat import names
from bot.features.people.rules.names import plain
from bot.features.people.rules.players import Group, Player
from bot.features.terms import words as terms
from bot.features.terms.chat import terms_menu
from bot.features.terms.chat.terms_menu import TermsPress
from bot.features.terms.rules import Terms
from bot.locale import Locale
from bot.phrases import lines
from bot.telegram import text as telegram_text
from bot.telegram.screen import Button, Screen, button, link, paragraphs, sharing


def public(t: Locale, match: MatchView, offer: Offer) -> Screen:
    """A challenge in a group, or in an inline message."""
    if match.ending:
        return Screen(_why_closed(t, match, offer))
    text = lines(_proposal(t, match, offer), _last_match(t, match, offer), terms.brief(t, match.terms))
    accept, cancel = _accept(t, _accept_press(match, offer)), _cancel(t, match)
    if offer.rematch:
        return Screen(text, [[cancel], [accept]])
    if offer.page:
        menu = terms_menu.keyboard(t, match.id, match.terms, offer.page)
        keyboard = [_levels(t, match), *menu] if offer.solo else [*menu, [accept]]
        return Screen(paragraphs(text, terms_menu.prompt(t, match.terms, offer.page)), keyboard)
    rules = _rules(t, match)
    if offer.solo:
        return Screen(text, [_levels(t, match), [cancel], [rules]])
    return Screen(text, [[accept, _learn(t)], [rules, cancel]])


def own(t: Locale, match: MatchView, offer: Offer, recent: Mapping[str, Player] | None = None) -> Screen:
    """A challenge in its author's private chat. `recent` are past opponents, by the last match with each."""
    if match.ending:
        return Screen(_why_closed(t, match, offer))
    if offer.solo:
        return public(t, match, offer)
    if offer.invitee:
        return _waiting(t, match, offer)
    if offer.aside:
        text = t("🔗 If you have sent a friend the link, it still works.")
        return Screen(text, [[button(t("Withdraw the link"), CancelPress(match=match.id))]])
    text = lines(
        t("🃏 <b>Who will you play?</b>"),
        t("Invite a friend, or choose the level of the computer 🤖, which plays with no clock."),
        terms.brief(t, match.terms),
    )
    invite, levels = [_invite(t, match)], _levels(t, match)
    if offer.page:
        menu = terms_menu.keyboard(t, match.id, match.terms, offer.page)
        text = paragraphs(text, terms_menu.prompt(t, match.terms, offer.page))
        return Screen(text, [*menu, levels, invite])
    return Screen(
        text, [*_recent(t, match, recent or {}), invite, levels, [_rules(t, match), _cancel(t, match)]]
    )


def private(
    t: Locale, match: MatchView, offer: Offer, recent: Mapping[str, Player] | None, *, is_newcomer: bool
) -> Screen | None:
    """A challenge in the private chat of the view's seat, if it belongs there."""
    if match.seat == 1:
        return _with_lesson(t, match, _call(t, match, offer), is_newcomer)
    if (match.venue and not offer.rematch) or (offer.aside and match.ending is Ending.EXPIRED):
        return None
    is_choosing = not (offer.invitee or offer.aside or offer.page)
    return _with_lesson(t, match, own(t, match, offer, recent), is_newcomer and is_choosing)


def by_link(t: Locale, match: MatchView, offer: Offer, *, is_newcomer: bool = False) -> Screen:
    """A challenge for the friend who followed an invitation link."""
    accept = _accept(t, JoinPress(match=match.id, edition=offer.edition).pack())
    text = lines(_proposal(t, match, offer), _last_match(t, match, offer), terms.brief(t, match.terms))
    return _with_lesson(t, match, Screen(text, [[accept]]), is_newcomer)


def unposted(t: Locale, author: Player, offered: Terms, ticket: str) -> Screen:
    """The challenge in an inline result."""
    draft = Outline(id="", terms=offered, players=(author,))
    accept, menu, cancel = (TicketPress(action=action, ticket=ticket).pack() for action in "atc")
    return Screen(
        lines(_proposal(t, draft, Offer()), terms.brief(t, draft.terms)),
        [[_accept(t, accept), _learn(t)], [button(t("⚙️ Rules"), menu), button(t("✖️ Cancel"), cancel)]],
    )


def expired(t: Locale) -> str:
    return t("🃏 No one accepted the challenge within a day.")


def _with_lesson(t: Locale, match: MatchView, screen: Screen, is_wanted: bool) -> Screen:
    """Add «Как играть» to an open challenge. At the top it moves no other button."""
    if match.ending or not is_wanted:
        return screen
    return replace(screen, keyboard=[[how_to_play(t, match)], *screen.keyboard])


def _learn(t: Locale) -> Button:
    """The way to the lesson from a challenge that anyone may be reading."""
    return link(t("📖 How to play"), t.way_in("learn"))


def _call(t: Locale, match: MatchView, offer: Offer) -> Screen:
    """A challenge in the invited friend's private chat."""
    if match.ending:
        return Screen(_why_closed(t, match, offer))
    author, _ = _names(t, match, offer)
    group = match.venue.title if isinstance(match.venue, Group) else ""
    text = lines(
        t("🔄 {author} offers you a rematch", author=author)
        if offer.rematch
        else t("🃏 {author} calls you to a game of gin rummy", author=author),
        _last_match(t, match, offer),
        t("In the group “{title}”", title=telegram_text.html(group)) if group else None,
        terms.brief(t, match.terms),
    )
    accept, cancel = _accept(t, _accept_press(match, offer)), _cancel(t, match)
    mute = [button(t("🔕 Stop calling me"), MutePress())] if offer.called else []
    return Screen(text, [mute, [cancel], [accept]] if offer.rematch else [[accept, cancel], mute])


def _waiting(t: Locale, match: MatchView, offer: Offer) -> Screen:
    """What the author of a rematch or of a private call sees until it is answered."""
    _, friend = _names(t, match, offer)
    brief, cancel = terms.brief(t, match.terms), [_cancel(t, match)]
    if offer.rematch:
        text = t("🔄 You offer a rematch. {friend} is yet to answer.", friend=friend)
        waiting = button(t("⏳ Waiting for an answer"), _accept_press(match, offer))
        return Screen(lines(text, _last_match(t, match, offer), brief), [cancel, [waiting]])
    if offer.called:
        text = t("🃏 The challenge is sent. {friend} is yet to answer.", friend=friend)
        return Screen(lines(text, brief), [cancel])
    text = t(
        "🃏 {friend} doesn't get my messages. Send the invitation yourself, with the button below.",
        friend=friend,
    )
    in_app = t.app_url and t("The challenge also waits for them in the app.")
    return Screen(lines(text, in_app, brief), [[_invite(t, match)], cancel])


def _names(t: Locale, match: Outline, offer: Offer) -> tuple[str, str]:
    """The author's name, and the invited friend's."""
    if offer.invitee:
        author, friend = names.shown(t, (match.players[0], offer.invitee))
        return author, friend
    return names.shown(t, match.players)[0], names.at(offer.username)


def _last_match(t: Locale, match: Outline, offer: Offer) -> str | None:
    return phrases.rematch_of(t, offer.last, *_names(t, match, offer)) if offer.last else None


def _proposal(t: Locale, match: Outline, offer: Offer) -> str:
    """Who challenges whom. The author comes first, so that two names never read as a list."""
    author, friend = _names(t, match, offer)
    if offer.solo:
        return t("🃏 {author}, choose the computer's level. It plays with no clock.", author=author)
    if offer.is_for_anyone:
        return t("🃏 {author} offers a game of gin rummy", author=author)
    friend = names.mention(offer.invitee, friend) if offer.invitee else friend
    if offer.rematch:
        return t("🔄 {author} offers a rematch. {friend}, do you accept?", friend=friend, author=author)
    return t("🃏 {author} offers a game. {friend}, do you accept?", friend=friend, author=author)


def _why_closed(t: Locale, match: MatchView, offer: Offer) -> str:
    if match.ending is Ending.EXPIRED:
        return expired(t)
    if offer.by_admin:
        return t("🃏 An admin has cancelled the challenge.")
    if match.ending is not Ending.DECLINED:
        return t("🃏 The challenge is cancelled.")
    _, friend = _names(t, match, offer)
    if offer.rematch:
        return t("🔄 {name} declines the rematch.", name=friend)
    return t("🃏 {name} declines the challenge.", name=friend)


def _accept_press(match: MatchView, offer: Offer) -> str:
    return AcceptPress(match=match.id, edition=offer.edition).pack()


def _accept(t: Locale, press: str) -> Button:
    return button(t("✅ Accept"), press, "success")


def _rules(t: Locale, match: MatchView) -> Button:
    return button(t("⚙️ Rules"), TermsPress(subject=match.id, page=terms_menu.PRESETS_PAGE))


def _cancel(t: Locale, match: MatchView) -> Button:
    return button(t("✖️ Cancel"), CancelPress(match=match.id))


def _invite(t: Locale, match: MatchView) -> Button:
    return sharing(t("📨 Invite a friend"), t.deep_link(f"j_{match.id}"), t("Shall we play gin rummy?"))


def _recent(t: Locale, match: MatchView, recent: Mapping[str, Player]) -> list[list[Button]]:
    # The word keeps a name such as «Пас» from passing for another button.
    return [
        [button(t("👤 Call: {name}", name=name), CallPress(match=match.id, past=past))]
        for past, name in zip(recent, plain(t, list(recent.values())), strict=True)
    ]


def _levels(t: Locale, match: MatchView) -> list[Button]:
    return [
        button(f"🤖 {phrases.level(t, level)}", ComputerPress(match=match.id, level=level))
        for level in LEVELS
    ]
