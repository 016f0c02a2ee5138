"""`backup` and `restore` as commands: their streams, signals and words."""

import asyncio
import os
import pty
import signal
import sys
from contextlib import suppress

import pytest

from bot.cli import backup, main
from bot.storage.redis.pieces import Piece
from tests.support.backups import everything

pytestmark = pytest.mark.usefixtures("short_probe")


@pytest.fixture
def command(raw, redis_url, monkeypatch, capsys):
    """Run the command with other standard streams. Gives its status, and what it says on stderr."""
    monkeypatch.setenv("REDIS_URL", redis_url)

    def run(*words, **streams):
        with monkeypatch.context() as patch:
            for name, stream in streams.items():
                patch.setattr(sys, name, stream)
            return main(list(map(str, words))), capsys.readouterr().err

    return run


def test_a_dash_is_the_standard_stream_and_half_a_stream_loses_nothing(command, raw, tmp_path):
    with (tmp_path / "copy").open("w") as stdout:
        assert command("backup", "-", stdout=stdout) == (0, "")
    whole = (tmp_path / "copy").read_bytes()
    raw.set("gin:{0}:score", 65)

    def restore(data):
        reading, writing = os.pipe()
        os.write(writing, data)
        os.close(writing)
        with os.fdopen(reading) as stdin:
            return command("restore", "--force", "-", stdin=stdin)

    for part, cause in (whole[:-1], "Standard input is cut short"), (b"", "Standard input is empty"):
        status, said = restore(part)
        assert (status, cause in said, everything(raw)) == (1, True, {b"gin:{0}:score": (b"65", -1)})
    assert restore(whole) == (0, "")
    assert everything(raw) == {b"gin:{0}:score": (b"46", -1)}
    assert not os.path.lexists("-")


def test_streams_that_are_refused_or_fail(command, small_disk):
    with suppress(OSError):
        (small_disk / "filler").write_bytes(bytes(4 * 2**20))
    (screen, terminal), (reading, writing) = pty.openpty(), os.pipe()
    os.close(reading)
    with (
        os.fdopen(screen),
        os.fdopen(terminal, "w") as tty,
        os.fdopen(writing, "w") as pipe,
        (small_disk / "copy").open("w") as full,
    ):
        for stdout, cause in (tty, "not for a terminal"), (pipe, "Broken pipe"), (full, "No space left"):
            status, said = command("backup", "-", stdout=stdout)
            assert (status, cause in said) == (1, True), said
        assert "can't be typed" in command("restore", "-", stdin=tty)[1]


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_backup_that_is_stopped_leaves_the_older_one(command, tmp_path, monkeypatch, number):
    file = tmp_path / "backup.gz"
    assert command("backup", file) == (0, "")
    older = file.read_bytes()

    async def stopped(*args):
        yield Piece(b"gin:new", "string", [b"1"])
        assert list(tmp_path.glob(".*.part"))
        signal.raise_signal(number)
        await asyncio.Event().wait()

    monkeypatch.setattr(backup, "snapshot", stopped)
    before = signal.signal(signal.SIGINT, signal.default_int_handler)  # a shell's background job ignores it
    try:
        assert command("backup", file) == (130, "")
    finally:
        signal.signal(signal.SIGINT, before)
    assert list(tmp_path.iterdir()) == [file]
    assert file.read_bytes() == older


def test_the_commands_need_no_token_and_show_progress_only_on_a_terminal(
    raw, redis_url, tmp_path, monkeypatch, capsys
):
    monkeypatch.setenv("REDIS_URL", redis_url)
    assert main(["backup", path := str(tmp_path / "backup.gz")]) == 0
    out, err = capsys.readouterr()
    assert (out.startswith("Backed up to"), err) == (True, "")

    screen, terminal = pty.openpty()
    with os.fdopen(screen, "rb", buffering=0) as shown, os.fdopen(terminal, "w") as stderr:
        monkeypatch.setattr(sys, "stderr", stderr)
        assert main(["restore", "--force", path]) == 0
        assert b"Checking: 100%" in shown.read(1000)
    assert "Restored the backup of" in capsys.readouterr().out
