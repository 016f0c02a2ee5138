"""A program written against the first release keeps working."""

import dataclasses
import inspect
import subprocess
import sys
from importlib import import_module
from pathlib import Path
from types import SimpleNamespace

import pytest

from bot.compat import MOVES
from bot.match import turns
from bot.match.view import view
from bot.telegram.ui import boards, reveal, scores
from bot.words.locale import Locales
from tests.support.records import begun, played_out

ROOT = Path(__file__).parent.parent
LINES = (ROOT / "tests/fixtures/released-names.txt").read_text(encoding="utf-8").splitlines()
RELEASED = {module: names.strip() for module, _, names in (line.partition(":") for line in LINES)}
t = Locales("ru", "some_bot").default


def has_field(owner, name):
    return any(name in inspect.get_annotations(base) for base in getattr(owner, "__mro__", ()))


@pytest.mark.parametrize("old", RELEASED)
def test_every_released_name_is_there_and_takes_its_old_arguments(old):
    module = import_module(old)
    for entry in filter(None, RELEASED[old].split(", ")):
        path, called, arguments = entry.removesuffix(")").partition("(")
        holder, _, name = path.rpartition(".")
        owner = getattr(module, holder) if holder else module
        assert hasattr(owner, name) or has_field(owner, name), entry
        if not called:
            continue
        signature = inspect.signature(getattr(owner, name))
        now = [one for one in signature.parameters.values() if one.name != "self"]
        positional = [word for word in arguments.split() if not word.endswith("=")]
        by_name = [one.name for one in now if one.kind is not one.POSITIONAL_ONLY]
        assert by_name[: len(positional)] == positional, entry
        assert set(arguments.replace("=", "").split()) <= set(by_name), entry
        required = {one.name for one in now if one.default is one.empty and one.name in by_name}
        variadic = {one.name for one in now if one.kind in (one.VAR_POSITIONAL, one.VAR_KEYWORD)}
        assert required - variadic <= set(arguments.replace("=", "").split()), entry


@pytest.mark.parametrize("old", [old for old, names in RELEASED.items() if "." in names])
def test_released_fields_keep_their_places(old):
    entries = [entry.partition(".") for entry in RELEASED[old].split(", ") if "(" not in entry]
    for holder in {holder for holder, _, name in entries if name}:
        kind = getattr(import_module(old), holder)
        if dataclasses.is_dataclass(kind) or hasattr(kind, "_fields"):
            now = [
                one.name for one in inspect.signature(kind).parameters.values() if one.kind < one.KEYWORD_ONLY
            ]
            released = [name for owner, _, name in entries if owner == holder and name in now]
            assert now[: len(released)] == released, holder


def test_the_table_lists_only_released_modules_and_the_bot_uses_none_that_moved():
    moved = [old for old, move in MOVES.items() if old not in move.homes]
    check = f"import sys, bot.cli, bot.demo.run; print([name for name in {moved} if name in sys.modules])"

    assert MOVES.keys() <= RELEASED.keys()
    assert subprocess.check_output([sys.executable, "-c", check], text=True) == "[]\n"


def test_renamed_classes_are_the_same_classes_with_their_old_words():
    from bot.store.notes import Note
    from bot.telegram.visit import Visit

    from bot.store.deliveries import DeliveryState
    from bot.store.queue import JobKind, Lane, Lease, Task

    lease = Lease(Task(subject="match:a", lane=Lane.CLOCK), "token", {}, note=Note(announced=1))
    visit = Visit(None, None, None, voices="voices", post="post", outbox="outbox")

    assert (lease.task.lane, lease.state) == (JobKind.CLOCK, DeliveryState(announced=1))
    lease.note = lease.note_of(lane=Lane.CLOCK)
    assert lease.state == DeliveryState()
    assert (visit.sender, visit.outbox) == ("post", "outbox")


def test_a_copy_with_a_field_changed_under_its_old_name_has_the_change():
    from bot.telegram.visit import Visit

    from bot.store.queue import Lane, Lease, Task

    task = Task("match:a", Lane.CLOCK)

    assert dataclasses.replace(Visit(None, None, None, 1, 2, 3), post="other").sender == "other"
    assert dataclasses.replace(Lease(task, "token", {}), note="other").state == "other"
    assert task._replace(lane=Lane.PUBLIC).kind is Lane.PUBLIC


async def test_a_subclass_is_called_by_its_old_names_and_with_its_old_arguments():
    from bot.telegram.outbox import Outbox
    from bot.telegram.post import Post
    from bot.telegram.visit import Visit

    sent, outbox = [], Outbox(None)

    class OwnPost(Post):
        async def send(self, chat, screen, topic=None):
            sent.append((chat, screen))

    class OwnVisit(Visit):
        @property
        def own_voice(self):
            return "own", super().own_voice

    visit = OwnVisit(None, None, SimpleNamespace(id=7), Locales("ru", "some_bot"), OwnPost(None), outbox)
    visit.say("a screen")
    await outbox.finish(30)

    assert sent == [(7, "a screen")]
    assert visit.own_locale == ("own", visit.t)


# In a process of its own, since each old path that is imported changes today's classes for good.
OWN_HANDLER = """
import asyncio, sys
from bot import app
from bot.demo import LocalTelegram
from bot.settings import Settings
from bot.telegram.handlers import routes
from bot.telegram.screen import Screen

async def ping(message, visit, store):
    found = await store.records.load(match_id="none")
    visit.outbox.put(lambda: visit.post.send(message.chat.id, Screen(f"pong {found}")))

def command(self, name, handler, register=routes.Routes.command):
    register(self, name, ping if name == "help" else handler)

async def main():
    routes.Routes.command = command
    async with LocalTelegram(patience=30) as local:
        given = dict(bot_token=local.token, telegram_api_url=local.url, redis_url=sys.argv[1])
        async with app.running(Settings.isolated(**given)):
            print((await local.user("A").ask("/help")).text)

asyncio.run(main())
"""


def test_a_handler_of_ones_own_is_given_its_visit(redis_url):
    assert subprocess.check_output([sys.executable, "-c", OWN_HANDLER, redis_url], text=True) == "pong None\n"


def test_screens_still_take_records():
    from bot.telegram.screens import boards as old_boards
    from bot.telegram.screens import reveal as old_reveal
    from bot.telegram.screens import scores as old_scores
    from bot.telegram.screens.table import Table, table

    record, over = begun(), played_out()
    seen = view(record, 1)
    at = Table(
        record.id, 0, seen.round, record.sheet, ["Аня", "Борис"], record.players[1].prefs,
        record.terms.clock, record.alarm, None, False,
    )  # fmt: skip
    resigned = turns.resign(record, record.players[0].id)

    assert old_boards.private_board(t, record, 1) == boards.private_board(t, seen)
    assert table(t, at).keyboard == boards.private_board(t, seen).keyboard
    assert "Аня 0 : 0 Борис" in table(t, at).text
    assert old_scores.running(t, records=[record], by_round=True) == scores.running(t, [seen], by_round=True)
    assert old_reveal.early_end(t, record=resigned).text == reveal.early_end(t, view(resigned)).text
    first = old_reveal.reveal(t, over, 0, private=True)
    assert first.text == reveal.reveal(t, view(over, 0, 0), private=True).text
    assert old_boards.announcements(t, over, private=True)[1]().text == first.text


def test_a_constant_set_under_its_old_path_reaches_the_real_module(monkeypatch):
    monkeypatch.setattr("bot.telegram.webhook.CHECK_SECONDS", 123)

    assert import_module("bot.telegram.inbound.webhook").CHECK_SECONDS == 123


def test_a_star_import_gives_the_old_names():
    found = {}
    exec("from bot.telegram.voice import *\nfrom bot.demo import *", found)

    assert {"Voice", "Voices", "LocalTelegram"} <= found.keys()


def test_a_moved_command_runs_under_its_old_name():
    command = [sys.executable, "-m", "benchmarks.fitting", "--help"]

    assert "usage:" in subprocess.check_output(command, text=True)
