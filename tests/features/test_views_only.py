"""No service that a handler or a route is given can hand it a record.

The import contracts can't see this, since a handler can hold a record without naming its type.
"""

import importlib
import inspect
import pkgutil
import re
import typing

import bot.features
from bot.features.daily.rules.record import Day
from bot.features.match.rules.record import Record
from bot.features.match.service.lobby import Lobby
from bot.features.match.service.matches import Matches
from bot.features.tournament.rules.record import Tournament
from bot.features.tournament.service.tournaments import Tournaments
from tests.support.type_hints import contents


def types_given_to_front_ends():
    for found in pkgutil.walk_packages(bot.features.__path__, "bot.features."):
        module = importlib.import_module(found.name)
        if re.search(r"\.(chat|web)\b", found.name) and hasattr(module, "register"):
            for _, function in inspect.getmembers(module, inspect.isfunction):
                if function.__module__ == found.name:
                    yield from typing.get_type_hints(function).values()


def public_results(service):
    """The result's type of each public method, here and in the services that this one shows."""
    for name in dir(service):
        if name.startswith("_"):
            continue
        member = getattr(service, name)
        if inspect.ismethod(member):
            yield f"{type(service).__name__}.{name}", typing.get_type_hints(member).get("return")
        elif type(member).__module__.startswith("bot.features."):
            yield from public_results(member)


async def test_front_ends_are_given_only_views(stage):
    given = {kind for kind in types_given_to_front_ends() if isinstance(kind, type)}
    services = [one for one in vars(stage.app.services).values() if type(one) in given]
    assert {Lobby, Matches, Tournaments} <= set(map(type, services))

    results = [result for service in services for result in public_results(service)]

    assert [name for name, kind in results if contents(kind, set()) & {Record, Tournament, Day}] == []
