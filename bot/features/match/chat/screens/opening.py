"""The first message of a match."""

from collections.abc import Sequence

from bot.features.match.chat.screens import rich
from bot.features.match.rules.view import MatchView
from bot.features.match.words import contests, phrases
from bot.features.people.chat import names
from bot.features.people.chat.screens import in_private
from bot.features.terms import words as terms_words
from bot.game import Seat
from bot.locale import Locale
from bot.phrases import dotted, lines
from bot.telegram.screen import Button, Screen, copying, link


def opening(t: Locale, match: MatchView, *, private: bool = False) -> Screen:
    """Announce a match in one line. The terms, the cut and what the seal is for are a tap away."""
    level = match.players[1].level
    where = rich.chat(t, match) if private else None
    text = dotted(
        _line(t, match),
        contests.title(t, match),
        level and t("level: {level}", level=phrases.level(t, level)),
        where,
    )
    about = link(t("ℹ️ Terms"), t.deep_link(f"i_{match.id}"))
    return Screen(text, [[about, copying(t("🔒 Fair deal"), match.seal)]])


def mention_challenger(t: Locale, match: MatchView) -> Screen:
    """Mention in the group a challenger whom the bot may not write to, and who would miss an edit."""
    first, second = names.shown(t, match.players)
    text = t(
        "{name}, your challenge is accepted! Open the bot for your cards.\n{mark} Your opponent: {opponent}",
        name=names.mention(match.players[0], first),
        mark=phrases.mark(match),
        opponent=second,
    )
    return Screen(text, [my_cards(t, match)])


def my_cards(t: Locale, match: MatchView) -> list[Button]:
    return _ways_to_cards(t, f"m_{match.id}")


def where_cards_are(t: Locale, own: Sequence[MatchView]) -> Screen:
    """The answer to /hand in a group, where the player has these matches."""
    payload = f"m_{own[0].id}" if len(own) == 1 else "hand"
    if t.way_in(payload) == t.deep_link(payload):
        return in_private(t, t("Cards are shown only in the private chat."), payload)
    return Screen(t("Cards are shown only in the app and in the private chat."), [_ways_to_cards(t, payload)])


def _ways_to_cards(t: Locale, payload: str) -> list[Button]:
    """A group's way to the table. Where that opens the Mini App, the way to the chat's table is beside it."""
    nearest, in_chat = t.way_in(payload), t.deep_link(payload)
    beside = [] if nearest == in_chat else [link(t("💬 In the chat"), in_chat)]
    return [link(t("My cards"), nearest), *beside]


def heading(t: Locale, match: MatchView, *, private: bool = False) -> str:
    """Who plays, on what terms, who deals, and the commitment to the decks."""
    first, second = shown = names.shown(t, match.players)
    level = match.players[1].level
    *ties, (cut_0, cut_1) = match.cuts
    cut = t(
        "The cut: {first} {first_card}, {second} {second_card}. {dealer} deals.",
        first=first,
        first_card=cut_0,
        second=second,
        second_card=cut_1,
        dealer=shown[match.first_dealer],
    )
    seal = t(
        "🔒 <b>A fair deal.</b> The decks are shuffled already, and any change would show in their code: "
        "<code>{commitment}</code>",
        commitment=match.seal,
    )
    key = t("The key to them comes at the end of the match, so that anyone can check the deals.")
    return lines(
        _line(t, match),
        rich.chat(t, match) if private else None,
        level and t("The computer's level: {level}", level=phrases.level(t, level)),
        terms_words.brief(t, match.terms),
        " ".join([*(t("Equal ranks, {cards}: they cut again.", cards=t.cards(tie)) for tie in ties), cut]),
        f"\n{seal}",
        key if match.origin.shows_seed else None,
        rich.conditions(t, match),
    )


def absentees(t: Locale, match: MatchView, absent: Sequence[Seat]) -> str:
    shown = names.shown(t, match.players)
    return lines(
        *(
            t(
                "⏳ {name}, open the bot with the button below to get your cards.",
                name=names.mention(match.players[seat], shown[seat]),
            )
            for seat in absent
        )
    )


def _line(t: Locale, match: MatchView) -> str:
    first, second = names.shown(t, match.players)
    target = terms_words.target(t, match.terms.rules, match.terms.rounds)
    line = t("{first} and {second} are playing {target}", first=first, second=second, target=target)
    return f"{phrases.mark(match)} <b>{line}</b>"
