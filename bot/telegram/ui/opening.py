"""The first message of a match."""

from collections.abc import Sequence

from bot.game import Seat
from bot.match.view import MatchView
from bot.telegram.ui import names, phrases, terms
from bot.telegram.ui.locale import Locale
from bot.telegram.ui.screen import lines


def heading(t: Locale, match: MatchView, *, private: bool = False) -> str:
    """Who plays, on what terms, who deals, and the commitment to the decks."""
    first, second = shown = names.shown(t, match.players)
    level = match.players[1].level
    *ties, (cut_0, cut_1) = match.cuts
    cut = t(
        "The cut: {first} {first_card}, {second} {second_card}. {dealer} deals.",
        first=first,
        first_card=t.card(cut_0),
        second=second,
        second_card=t.card(cut_1),
        dealer=shown[match.first_dealer],
    )
    seal = t(
        "🔒 The decks are shuffled and sealed.\n"
        "The key to them comes at the end of the match, so that anyone can check the deals.\n"
        "Seal: <code>{commitment}</code>",
        commitment=match.seal,
    )
    return lines(
        t(
            "🃏 <b>{first} and {second} are playing {target}</b>",
            first=first,
            second=second,
            target=phrases.target(t, match.terms.rules),
        ),
        phrases.chat(t, match) if private else None,
        level and t("The computer's level: {level}", level=phrases.level(t, level)),
        terms.brief(t, match.terms),
        " ".join([*(t("Equal ranks, {cards}: they cut again.", cards=t.cards(tie)) for tie in ties), cut]),
        f"<blockquote expandable>{seal}</blockquote>",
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
