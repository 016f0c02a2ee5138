"""A feature that stores a person has a part in /forget, and one with something going has a part in a ban.

Which features those are is read from their source, so a new one is checked without being listed here.
"""

import ast
import importlib
import pkgutil
from pathlib import Path

import pytest

import bot.features
from bot import app
from bot.features.people.rules.players import Group, Player
from tests.support.type_hints import contents

FEATURES = [one.name for one in pkgutil.iter_modules(bot.features.__path__)]
PERSONAL_KEYS = {"keys.user", "keys.of_user", "keys.handle"}
PERSONAL_FIELDS = {"user_id", "username"}


def modules_of(feature):
    package = importlib.import_module(f"bot.features.{feature}")
    found = pkgutil.walk_packages(package.__path__, f"{package.__name__}.")
    return [importlib.import_module(one.name) for one in found]


def calls_in(module):
    return [
        node for node in ast.walk(ast.parse(Path(module.__file__).read_text())) if isinstance(node, ast.Call)
    ]


def stored_contents(feature, *, subjects_only=False):
    """What the feature's codecs hold. A subject's codec is one that is given to a `Schema`."""
    seen = set()
    for module in modules_of(feature):
        names = vars(module)
        for call in calls_in(module):
            if ast.unparse(call.func) == "Codec" and not subjects_only:
                contents(eval(ast.unparse(call.args[0]), names), seen)
            elif ast.unparse(call.func) == "Schema":
                contents(eval(ast.unparse(call.args[1]), names).kind, seen)
    return seen


def stores_a_person(feature):
    stores = [module for module in modules_of(feature) if "store" in module.__name__.split(".")]
    has_keys = any(ast.unparse(call.func) in PERSONAL_KEYS for one in stores for call in calls_in(one))
    return has_keys or bool(stored_contents(feature) & {Player, *PERSONAL_FIELDS})


def has_something_going(feature):
    """Whether it has subjects, whose jobs run by themselves, that name a person or a group."""
    return bool(stored_contents(feature, subjects_only=True) & {Player, Group, *PERSONAL_FIELDS})


@pytest.fixture
async def parts(stage, monkeypatch):
    """The features that add to each of the registry's two lists, as the real app starts."""
    added = {"on_forget": set(), "on_ban": set()}

    def watch(wiring):
        register = wiring.register

        def watched(registry):
            before = {name: len(getattr(registry, name)) for name in added}
            register(registry)
            for name, features in added.items():
                if len(getattr(registry, name)) > before[name]:
                    features.add(wiring.__name__.split(".")[2])

        monkeypatch.setattr(wiring, "register", watched)

    for wiring in app.FEATURES:
        watch(wiring)
    await stage.stop()
    await stage.start()
    return added


async def test_a_feature_that_stores_a_person_has_a_part_in_forget(parts):
    storing = set(filter(stores_a_person, FEATURES))

    # The search itself works: coach is found only by its keys, and privacy only by a codec.
    assert {"coach", "privacy"} <= storing
    # What privacy stores is the request to be forgotten, which its job deletes after running the parts.
    assert storing - parts["on_forget"] == {"privacy"}


async def test_a_feature_with_something_going_has_a_part_in_a_ban(parts):
    going = set(filter(has_something_going, FEATURES))

    assert "match" in going
    assert going - parts["on_ban"] == set()
