"""A table as it goes to the page, in an answer or a push."""

from typing import Any

from bot.service.tables import Table
from bot.web.payloads import table as payloads
from bot.words.locale import Locale


def as_json(t: Locale, table: Table, now: float) -> dict[str, Any]:
    return {
        **payloads.table(t, table.match),
        "id": table.match.id,
        "rev": table.rev,
        "now": now,
        "rematch": table.rematch and table.rematch._asdict(),
    }
