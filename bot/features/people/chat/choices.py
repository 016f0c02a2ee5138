"""The choices of how a hand is shown, which /settings and the table's menu share."""

from collections.abc import Mapping
from dataclasses import replace

from bot.features.people.rules.players import Look, Prefs
from bot.i18n import LANGUAGES
from bot.locale import Locale
from bot.refusals import Refused, Why
from bot.telegram.screen import ticked

_BY_RANK, _BY_SUIT, _BY_PAIRS = "0", "1", "2"

Choice = tuple[str, str, str]
"""A label, ticked if it is in force, and the setting's name and value that choosing it sends."""


def changed(prefs: Prefs, name: str, value: str) -> Prefs:
    """What a choice makes of the preferences. One that no button sends is refused."""
    match name:
        case "language" if value in LANGUAGES:
            return replace(prefs, language=value)
        case "by_suit" if value in (_BY_RANK, _BY_SUIT, _BY_PAIRS):
            return replace(prefs, by_rank=value == _BY_RANK, by_suit=value == _BY_SUIT)
        case "look" if value in list(Look):
            return replace(prefs, look=Look(value))
        case "muted" if value in ("0", "1"):
            return replace(prefs, muted=value == "1")
        case "results_only" if value in ("0", "1"):
            return replace(prefs, results_only=value == "1")
    raise Refused(Why.OLD_BUTTON)


def order_choices(t: Locale, prefs: Prefs) -> list[Choice]:
    chosen = _BY_SUIT if prefs.by_suit else _BY_RANK if prefs.by_rank else _BY_PAIRS
    labels = {_BY_PAIRS: t("By pairs"), _BY_RANK: t("By rank"), _BY_SUIT: t("By suit")}
    return choices("by_suit", chosen, labels)


def look_choices(t: Locale, prefs: Prefs) -> list[Choice]:
    labels = {
        Look.TEXT.value: t("As text"),
        Look.TWO_COLOURS.value: t("🖼 2 colours"),
        Look.FOUR_COLOURS.value: t("🖼 4 colours"),
    }
    return choices("look", prefs.look, labels)


def choices(name: str, chosen: str, labels: Mapping[str, str]) -> list[Choice]:
    return [(ticked(label, value == chosen), name, value) for value, label in labels.items()]
