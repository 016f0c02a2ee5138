"""The «Правила» menu, for a challenge and for defaults alike: presets first, details one level down."""

import math
from collections.abc import Sequence
from dataclasses import fields, replace
from typing import Annotated, Any, Literal

from aiogram import F
from aiogram.filters.callback_data import CallbackData
from aiogram.utils.magic_filter import MagicFilter
from pydantic import Field

from bot.features.terms.rules import TURN_CLOCKS, Terms
from bot.features.terms.words import preset_of, preset_title
from bot.game import PRESETS, OutOfRange, Rules, Shutout
from bot.game.rules import RANGES
from bot.locale import Locale
from bot.phrases import duration
from bot.refusals import Refused, Why
from bot.telegram.inbound.routes import Callback, Pace, Routes
from bot.telegram.screen import Button, Keyboard, ShortId, button, rows, ticked


class TermsPress(CallbackData, prefix="terms"):
    """A press in the menu. It stays in people's chats, so its prefix and fields never change."""

    subject: ShortId | Literal["defaults"]
    page: Annotated[str, Field(pattern="^[a-z_]*$")]
    """The page to show next. Empty: close the menu."""
    rule: str = ""
    value: str = ""


PRESETS_PAGE = "presets"
_OWN_TARGET_PAGE = "kept"
"""The presets' page once a target was chosen. It remembers that, even if a preset has that very target."""
_DETAILS_PAGE = "details"

Value = int | Shutout | None

_CHOICES: dict[str, tuple[Value, ...]] = {
    "target": (None, 50, 100, 150, 250, 500),
    "knock_limit": (0, None, *range(1, 11)),
    "gin_bonus": (0, 10, 20, 25, 30, 50),
    "undercut_bonus": (0, 10, 20, 25, 30, 50),
    "undercut_penalty": (0, 5, 10, 20, 25, 50),
    "big_gin_bonus": (None, 25, 31, 40, 50, 100),
    "wall": (0, 2),
    "spades_double": (False, True),
    "box_bonus": (0, 10, 20, 25, 30, 50),
    "game_bonus": (0, 25, 50, 100, 150, 200),
    "shutout": tuple(Shutout),
}


def edited(terms: Terms, rule: str, value: str) -> Terms:
    """The terms with one rule changed. Raises `ValueError` for what no button sends."""
    if not rule:
        return terms
    # A variant is a preset without its target.
    if rule in ("preset", "variant") and value in PRESETS:
        kept = rule == "variant" or _has_own_target(terms.rules)
        target = terms.rules.target if kept else PRESETS[value].target
        return replace(terms, rules=replace(PRESETS[value], target=target))
    if rule == "by_memory" and value in ("true", "false"):
        return replace(terms, by_memory=value == "true")
    if rule == "clock" and value in (clocks := {_code(clock): clock for clock in TURN_CLOCKS}):
        return replace(terms, clock=clocks[value])
    if rule not in _CHOICES:
        raise ValueError(rule)
    choices = {_code(choice): choice for choice in _CHOICES[rule]}
    if value not in choices and rule not in RANGES:
        raise ValueError(value)
    change: dict[str, Any] = {rule: choices[value] if value in choices else int(value)}
    return replace(terms, rules=replace(terms.rules, **change))


def title(t: Locale, rule: str) -> str:
    # None starts with a word that a move's button starts with.
    return {
        "target": t("Target"),
        "knock_limit": t("Limit for a knock"),
        "gin_bonus": t("Bonus for gin"),
        "undercut_bonus": t("Bonus for an undercut"),
        "undercut_penalty": t("Penalty for an undercut"),
        "big_gin_bonus": t("Bonus for big gin"),
        "wall": t("Cards left at a new deal"),
        "spades_double": t("A spade upcard doubles"),
        "box_bonus": t("At the end, per round won"),
        "game_bonus": t("At the end, to the winner"),
        "shutout": t("For a shutout"),
    }[rule]


def prompt(t: Locale, terms: Terms, page: str) -> str:
    if page in _CHOICES:
        return f"⚙️ <b>{_setting(t, terms.rules, page)}</b>"
    if page == _DETAILS_PAGE:
        return t("⚙️ Choose a rule to change.")
    return t("⚙️ Choose the rules and the time for a turn.")


def is_presets_page(page: str) -> bool:
    """Whether it is the page of the presets."""
    return page not in (_DETAILS_PAGE, *_CHOICES)


def keyboard(
    t: Locale,
    subject: str,
    terms: Terms,
    page: str,
    kind: type[TermsPress] = TermsPress,
    offered: Sequence[int | None] = TURN_CLOCKS,
) -> Keyboard:
    def press(label: str, to: str, rule: str = "", value: object = "") -> Button:
        return button(label, kind(subject=subject, page=to, rule=rule, value=_code(value)))

    rules, done = terms.rules, press(t("👌 Done"), "")
    if page == _DETAILS_PAGE:
        settings = ([press(_setting(t, rules, rule.name), rule.name)] for rule in fields(Rules))
        return [*settings, [press(t("← Back"), PRESETS_PAGE), done]]
    if page in _CHOICES:
        now = getattr(rules, page)
        choices = [
            press(ticked(_value(t, page, value), value == now), _DETAILS_PAGE, page, value)
            for value in _CHOICES[page]
        ]
        stepped = now is not None and len(RANGES.get(page, ())) > len(choices)
        steps = [
            press(f"{step:+}".replace("-", "−"), page, page, now + step)
            for step in (-10, -1, 1, 10)
            if stepped and now + step in RANGES[page]
        ]
        return [
            *rows(choices, 2 if page == "shutout" else 3),
            steps,
            [press(t("← Back"), _DETAILS_PAGE), done],
        ]
    kept = page == _OWN_TARGET_PAGE or _has_own_target(rules)
    here, preset = (_OWN_TARGET_PAGE, "variant") if kept else (PRESETS_PAGE, "preset")
    presets = [
        press(ticked(preset_title(t, name), name == preset_of(rules)), here, preset, name) for name in PRESETS
    ]
    clocks = [
        press(
            ticked(duration(t, clock) if clock else t("No clock"), clock == terms.clock),
            here,
            "clock",
            clock,
        )
        for clock in sorted(offered, key=lambda clock: clock or math.inf)
    ]
    memory = press(ticked(t("By memory"), terms.by_memory), here, "by_memory", not terms.by_memory)
    return [*rows(presets, 2), *rows(clocks, 3), [memory], [press(t("🔧 Details"), _DETAILS_PAGE), done]]


def _has_own_target(rules: Rules) -> bool:
    """Whether someone chose the target, rather than got it with a preset."""
    return rules.target != PRESETS[preset_of(rules) or "standard"].target


def _setting(t: Locale, rules: Rules, rule: str) -> str:
    return f"{title(t, rule)}: {_value(t, rule, getattr(rules, rule))}"


def _value(t: Locale, rule: str, value: Value) -> str:
    match rule, value:
        case "target", None:
            return t("one round")
        case "knock_limit", None:
            return t("by the upcard")
        case "knock_limit", 0:
            return t("gin only")
        case _, None | False | Shutout.NONE:
            return t("off")
        case _, True:
            return t("on")
        case _, Shutout.DOUBLE:
            return t("double points")
        case _, Shutout.HUNDRED:
            return "+100"
    return str(value)


def _code(value: object) -> str:
    return str(value).lower()


def pressed(terms: Terms, press: TermsPress) -> Terms:
    """The terms after a press in the menu."""
    try:
        return edited(terms, press.rule, press.value)
    except OutOfRange:
        raise
    except ValueError:
        raise Refused(Why.OLD_BUTTON) from None


def route(routes: Routes, press: type[TermsPress], handler: Callback, when: MagicFilter) -> None:
    """Register a menu's handler. To close a menu counts against no limit."""
    routes.press(press, handler, when=when & ~F.page & ~F.rule)
    routes.press(press, handler, Pace.MENU, when)
