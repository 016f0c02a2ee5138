"""A player's table. Its first line is what a notification shows."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from bot.art import draw_hand
from bot.features.match.chat.screens import other_matches, rich
from bot.features.match.chat.screens.table_buttons import keyboard
from bot.features.match.rules import hands
from bot.features.match.rules.view import MatchView
from bot.features.match.words import contests, first_use, phrases, play
from bot.features.people.chat import names
from bot.features.people.rules.players import Look, Prefs
from bot.game import Layout, Sheet, View
from bot.locale import Locale
from bot.phrases import lines
from bot.telegram.screen import Picture, Screen, paragraphs

_CARDS_BESIDE_DEADWOOD = 5
"""More would wrap on a phone."""


@dataclass(frozen=True, kw_only=True)
class _Watched(Screen):
    """A table that counts its onlookers. They come and go, which is worth no edit."""

    unwatched: Screen

    @property
    def fingerprint(self) -> str:
        return self.unwatched.fingerprint


def table(
    t: Locale, match: MatchView, waiting: Sequence[MatchView] = (), *, is_newcomer: bool = False
) -> Screen:
    """A seat's table. `waiting` are the player's other matches that need them."""
    assert match.round
    view, shown = match.round, names.shown(t, match.players)
    prefs, opponent = match.players[view.seat].prefs, shown[1 - view.seat]
    layout, reaction = hands.ordered(view.layout(), prefs), match.reactions[view.seat]
    deadline, warn = rich.deadline(t, match), play.knock_warning if match.slip_knocks else play.warning
    about_deadwood = first_use.deadwood(t, match, view) if is_newcomer else None
    about_knock = first_use.knock(t, match, view) if is_newcomer else None
    heading = _heading(t, match, shown)
    text = paragraphs(
        lines(*(other_matches.line(t, other) for other in waiting)),
        lines(
            play.truce(t, match, opponent, "<b>{}</b>"),
            play.prompt(t, match, view, opponent, "<b>{}</b>"),
            heading,
            contests.title(t, match),
            None if match.sheet.lines else contests.standing(t, match, shown),
            _last_round(t, match.sheet, view, shown),
            play.house_rules(t, view),
            play.their_move(t, view, shown),
            reaction and f"💬 {opponent}: {reaction}",
            play.own_card(t, view),
        ),
        lines(hand(t, view, layout), _italic(about_deadwood)),
        lines(
            None if match.terms.by_memory else memory(t, view),
            phrases.piles(t, view),
            deadline and t("Deadline: {when}", when=deadline),
            play.clock(t, match),
            warn(t, view, match.slip) if match.slip else _italic(about_knock),
        ),
    )
    buttons = keyboard(t, match, view, layout, waiting, is_newcomer=is_newcomer)
    screen = Screen(text, buttons, picture(t, view, prefs, layout))
    if not match.onlookers:
        return screen
    counted = text.replace(heading, f"{heading} · 👀 {match.onlookers}", 1)
    return _Watched(counted, buttons, screen.picture, unwatched=screen)


def _italic(words: str | None) -> str | None:
    return words and f"<i>{words}</i>"


def _heading(t: Locale, match: MatchView, shown: Sequence[str]) -> str:
    number = t("Round {number}", number=len(match.sheet.lines) + 1)
    return f"{phrases.mark(match)} {number} · {phrases.standing(t, shown, match.sheet)}"


def _last_round(t: Locale, sheet: Sheet, view: View, shown: Sequence[str]) -> str | None:
    """The last round's result, until the player's first discard."""
    if not sheet.lines or first_use.has_discarded(view):
        return None
    return _italic(phrases.round_result(t, len(sheet.lines), sheet.lines[-1], shown, sheet.rounds))


def hand(t: Locale, view: View, layout: Layout) -> str:
    return lines(*map(t.cards, layout.melds), _loose(t, view, layout))


def _loose(t: Locale, view: View, layout: Layout) -> str:
    points = hands.least_deadwood(view)
    if view.new_card and points:
        deadwood = t("best deadwood: {points}", points=points)
    elif view.new_card:
        deadwood = t("no deadwood after the discard")
    else:
        deadwood = t("deadwood {points}", points=points)
    cards = t.cards(layout.loose)
    fits = 0 < len(layout.loose) <= _CARDS_BESIDE_DEADWOOD and not view.new_card
    return f"{cards} · {deadwood}" if fits else lines(cards, deadwood.capitalize())


def memory(t: Locale, view: View) -> str:
    taken = hands.taken_by_opponent(view)
    return lines(t("Your opponent took: {cards}", cards=t.cards(taken)) if taken else None, discards(t, view))


def discards(t: Locale, view: View) -> str | None:
    # A lone upcard is named in a line of its own.
    pile = view.discards if view.new_card or len(view.discards) > 1 else ()
    return t("Discards: {cards}", cards=t.cards(reversed(pile))) if pile else None


def picture(t: Locale, view: View, prefs: Prefs, layout: Layout) -> Picture | None:
    if prefs.look is Look.TEXT:
        return None
    new_card, deadwood = view.new_card, hands.least_deadwood(view)
    upcard = None if new_card else view.upcard
    four_colours = prefs.look is Look.FOUR_COLOURS
    draw = partial(
        draw_hand,
        layout,
        new_card=new_card,
        upcard=upcard,
        four_colours=four_colours,
        lettering=t.lettering,
        deadwood=deadwood,
    )
    return Picture(f"{layout} {new_card} {upcard} {deadwood} {four_colours} {t.language}", draw)
