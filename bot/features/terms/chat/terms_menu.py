"""The «Правила» menu, for a challenge and for defaults alike: presets first, details one level down."""

import math
from collections.abc import Sequence
from dataclasses import fields
from typing import Annotated, Literal

from aiogram import F
from aiogram.filters.callback_data import CallbackData
from aiogram.utils.magic_filter import MagicFilter
from pydantic import Field

from bot.features.terms.rules import CHOICES, TURN_CLOCKS, Terms, code, edited, has_own_target, steps
from bot.features.terms.words import preset_of, preset_title, rule_title, value_name
from bot.game import PRESETS, OutOfRange, Rules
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


def prompt(t: Locale, terms: Terms, page: str) -> str:
    if page in CHOICES:
        return f"⚙️ <b>{_setting(t, terms.rules, page)}</b>"
    if page == _DETAILS_PAGE:
        return t("⚙️ Choose a rule to change.")
    return t("⚙️ Choose the rules and the time for a turn.")


def keyboard(
    t: Locale,
    subject: str,
    terms: Terms,
    page: str,
    kind: type[TermsPress] = TermsPress,
    offered: Sequence[int | None] = TURN_CLOCKS,
    back: Button | None = None,
) -> Keyboard:
    """`back` leads from the presets to a page above them, if there is one."""

    def press(label: str, to: str, rule: str = "", value: object = "") -> Button:
        return button(label, kind(subject=subject, page=to, rule=rule, value=code(value)))

    rules, done = terms.rules, press(t("👌 Done"), "")
    if page == _DETAILS_PAGE:
        settings = ([press(_setting(t, rules, rule.name), rule.name)] for rule in fields(Rules))
        return [*settings, [press(t("← Back"), PRESETS_PAGE), done]]
    if page in CHOICES:
        now = getattr(rules, page)
        choices = [
            press(ticked(value_name(t, page, value), value == now), _DETAILS_PAGE, page, value)
            for value in CHOICES[page]
        ]
        nearby = [press(label, page, page, value) for label, value in steps(rules, page).items()]
        return [
            *rows(choices, 2 if page == "shutout" else 3),
            nearby,
            [press(t("← Back"), _DETAILS_PAGE), done],
        ]
    kept = page == _OWN_TARGET_PAGE or has_own_target(rules)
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
    details = press(t("🔧 Details"), _DETAILS_PAGE)
    bottom = [[memory, details], [back, done]] if back else [[memory], [details, done]]
    return [*rows(presets, 2), *rows(clocks, 3), *bottom]


def _setting(t: Locale, rules: Rules, rule: str) -> str:
    return f"{rule_title(t, rule)}: {value_name(t, rule, getattr(rules, rule))}"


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
