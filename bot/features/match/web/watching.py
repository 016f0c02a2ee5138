"""An onlooker's requests, and the messages that a table's onlookers share."""

from functools import cached_property
from weakref import WeakKeyDictionary

from bot.features.match.service.onlookers import Onlookers, Scene, WrongTicket
from bot.features.match.service.tables import Tables
from bot.features.match.web.payloads import watching
from bot.features.match.web.payloads.reveal import reveal
from bot.locale import Locale
from bot.web.errors import Refusal
from bot.web.gate import Call, Json, dumps
from bot.web.site import Site

_PATH = "watch/{ticket}"
_ROUND = "{round:[0-9]{1,6}}"


class Messages:
    """A scene in one language, built and serialised once for all who read it."""

    def __init__(self, t: Locale, scene: Scene) -> None:
        self.table = watching.onlookers_table(t, scene)
        self._t, self._ticket, self._last_round = t, scene.match.ticket, scene.last_round
        self._unclosed = dumps({"type": "table", "table": self.table}).removesuffix("}}")

    def table_text(self, now: float) -> str:
        """The time is the sending's own, since a page sets its countdown by it."""
        return f'{self._unclosed},"now":{now}}}}}'

    @cached_property
    def reveal_text(self) -> str:
        assert self._last_round
        return dumps({"type": "reveal", "ticket": self._ticket, "reveal": reveal(self._t, *self._last_round)})


_MESSAGES: WeakKeyDictionary[Scene, dict[str, Messages]] = WeakKeyDictionary()


def messages(t: Locale, scene: Scene) -> Messages:
    by_language = _MESSAGES.setdefault(scene, {})
    if t.language not in by_language:
        by_language[t.language] = Messages(t, scene)
    return by_language[t.language]


def register(site: Site, onlookers: Onlookers, tables: Tables) -> None:
    async def give_table(call: Call) -> Json:
        scene = await onlookers.scene(call.request.match_info["ticket"])
        return watching.onlookers_table(call.t, scene) | {"now": tables.now()}

    async def give_reveal(call: Call) -> Json:
        return reveal(call.t, *await onlookers.round_end(*_ticket_and_round(call)))

    async def give_replay(call: Call) -> Json:
        return watching.replay(call.t, *await onlookers.replay(*_ticket_and_round(call)))

    site.route("GET", _PATH, give_table)
    site.route("GET", f"{_PATH}/rounds/{_ROUND}", give_reveal)
    site.route("GET", f"{_PATH}/replay/{_ROUND}", give_replay)
    site.gate.errors.own.append(_refusal_for)


def _ticket_and_round(call: Call) -> tuple[str, int]:
    return call.request.match_info["ticket"], int(call.request.match_info["round"])


def _refusal_for(t: Locale, error: Exception) -> Refusal | None:
    if not isinstance(error, WrongTicket):
        return None
    return Refusal(404, "not_found", t("This link leads to no match that can be watched."))
