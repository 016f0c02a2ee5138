"""The rules menu as the Mini App has it. The page shows what it is sent, and sends back a choice's code."""

import math
from collections.abc import Mapping
from dataclasses import fields
from typing import Any

from pydantic import RootModel

from bot.features.terms import words
from bot.features.terms.rules import CHOICES, TURN_CLOCKS, Terms, code, edited, steps
from bot.game import PRESETS, Rules
from bot.locale import Locale
from bot.phrases import duration
from bot.web.errors import BadRequest
from bot.web.gate import Json

Changes = Mapping[str, str | int | bool | None]
"""New values by the rule's name, or by `preset`, `clock` or `by_memory`."""

ChangesBody = RootModel[Changes]


def changed(terms: Terms, changes: Changes) -> Terms:
    # A preset would undo the rules that came before it.
    for rule in sorted(changes, key=lambda rule: rule not in ("preset", "variant")):
        try:
            terms = edited(terms, rule, code(changes[rule]))
        except ValueError:
            raise BadRequest(f"terms: {rule} can't be {changes[rule]}") from None
    return terms


def menu(t: Locale, terms: Terms) -> Json:
    presets = {name: words.preset_title(t, name) for name in PRESETS}
    clocks = {
        clock: duration(t, clock) if clock else t("No clock")
        for clock in sorted(TURN_CLOCKS, key=lambda clock: clock or math.inf)
    }
    return {
        "preset": _choice(presets, words.preset_of(terms.rules)),
        "clock": _choice(clocks, terms.clock),
        "by_memory": terms.by_memory,
        "rules": [_rule(t, terms.rules, rule.name) for rule in fields(Rules)],
    }


def _rule(t: Locale, rules: Rules, rule: str) -> Json:
    now = getattr(rules, rule)
    return _choice({value: words.value_name(t, rule, value) for value in CHOICES[rule]}, now) | {
        "name": rule,
        "title": words.rule_title(t, rule),
        "value": words.value_name(t, rule, now),
        "steps": [[code(value), label] for label, value in steps(rules, rule).items()],
    }


def _choice(labels: Mapping[Any, str], chosen: object) -> Json:
    # Pairs, since JavaScript would put an object's numeric keys first.
    return {"options": [[code(value), label] for value, label in labels.items()], "chosen": code(chosen)}
