"""The rules menu as the Mini App has it. The page shows what it is sent, and sends back a choice's code."""

from collections.abc import Mapping

from bot.features.terms.rules import Terms, code, edited
from bot.web.errors import BadRequest

Changes = Mapping[str, str | int | bool | None]
"""New values by the rule's name, or by `preset`, `clock` or `by_memory`."""


def changed(terms: Terms, changes: Changes) -> Terms:
    # A preset would undo the rules that came before it.
    for rule in sorted(changes, key=lambda rule: rule not in ("preset", "variant")):
        try:
            terms = edited(terms, rule, code(changes[rule]))
        except ValueError:
            raise BadRequest(f"terms: {rule} can't be {changes[rule]}") from None
    return terms
