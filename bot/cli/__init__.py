"""The `gin-rummy-bot` command. aiogram takes seconds to import, so only the commands that need it do."""

import argparse
import asyncio
import gc
import signal
import sys
from collections.abc import Awaitable, Callable, Coroutine, Iterator, Sequence
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from bot import __version__
from bot.cli import verify
from bot.errors import StartupError

if TYPE_CHECKING:
    from bot.settings import Settings


def main(argv: Sequence[str] | None = None) -> int:
    args = _parser().parse_args(argv)
    try:
        status: int = args.run(args)
    except StartupError as error:
        print(f"gin-rummy-bot: {_redacted(str(error))}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return status


def _redacted(refusal: str) -> str:
    """Hide the secrets in a refusal, which may quote a server that quotes what it was sent."""
    from bot.logs import RedactingFormatter
    from bot.settings import read_settings

    try:
        settings, _ = read_settings()
    except StartupError:  # so no secret has been sent anywhere
        return refusal
    return RedactingFormatter(settings).redact(refusal)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="gin-rummy-bot",
        description="Gin rummy in Telegram. With no command it runs the bot, with settings from the "
        "environment or .env.",
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    parser.set_defaults(run=_bot, port=None, pace=False)
    commands = parser.add_subparsers(title="commands")
    demo = commands.add_parser("demo", help="play in a browser, with no token")
    demo.set_defaults(run=_demo)
    auto = commands.add_parser("auto", help="run the bot if BOT_TOKEN is set, and otherwise the demo")
    auto.set_defaults(run=_auto)
    for command in demo, auto:
        command.add_argument("--port", type=_port, metavar="N", help="the demo's port on 127.0.0.1")
        command.add_argument("--pace", action="store_true", help="give the demo Telegram's delays and limits")
    check = commands.add_parser("check", help="try the set-up, and change nothing")
    check.set_defaults(run=_check)
    check.add_argument("--chat", type=int, metavar="ID", help="also send every kind of screen to this chat")
    check.add_argument(
        "--pace", action="store_true", help="instead, play in it for two minutes and report Telegram's limits"
    )
    verifier = commands.add_parser("verify", help="check a match's seed and print its deals, offline")
    verifier.set_defaults(run=verify.run)
    verify.add_arguments(verifier)
    backup = commands.add_parser("backup", help="copy all data into a file, whether or not the bot runs")
    backup.set_defaults(run=_backup)
    restore = commands.add_parser("restore", help="load a backup, with the bot stopped")
    restore.set_defaults(run=_restore)
    restore.add_argument("--force", action="store_true", help="replace the data that is there")
    restore.add_argument(
        "--move",
        action="store_true",
        help="nothing has been played since the backup: keep matches as they are",
    )
    for command, stream in (backup, "output"), (restore, "input"):
        command.add_argument("file", type=_file, metavar="FILE", help=f"a path, or - for standard {stream}")
    stats = commands.add_parser("stats", help="print the numbers of players, groups and matches")
    stats.set_defaults(run=_stats)
    stats.add_argument("--recount", action="store_true", help="also count matches played during a rollback")
    return parser


def _port(text: str) -> int:
    if not (text.isascii() and text.isdigit() and int(text) < 65536):
        raise argparse.ArgumentTypeError("should be a number from 0 to 65535")
    return int(text)


def _file(text: str) -> Path | None:
    """None for `-`. `./-` is a file, and `Path` can't tell them apart."""
    return None if text == "-" else Path(text)


def _bot(args: argparse.Namespace) -> int:
    settings = _settings()
    with _quick_imports():
        from bot import app

    return _until_signalled(settings, lambda stop: app.run(settings, stop))


def _check(args: argparse.Namespace) -> int:
    with _quick_imports():
        from bot.cli import check

    return check.run(args.chat, pace=args.pace)


def _demo(args: argparse.Namespace) -> int:
    with _quick_imports():
        from bot.demo.run import DEFAULT_PORT, run_demo
        from bot.settings import Settings

    port = DEFAULT_PORT if args.port is None else args.port
    return _until_signalled(
        Settings.isolated(log_level="WARNING"), lambda stop: run_demo(port, stop, paced=args.pace)
    )


def _auto(args: argparse.Namespace) -> int:
    if _settings().bot_token:
        return _bot(args)
    print(
        "BOT_TOKEN is not set, so this is the demo. To run the real bot, put its token in .env.", flush=True
    )
    return _demo(args)


def _backup(args: argparse.Namespace) -> int:
    from bot.cli.backup import back_up

    _run_stoppable(back_up(_settings(), args.file, is_by_hand=sys.stderr.isatty()))
    if args.file:
        print(f"Backed up to {args.file}: {args.file.stat().st_size:,} bytes")
    return 0


def _restore(args: argparse.Namespace) -> int:
    from bot.cli.backup import restore, standard_input

    settings = _settings()
    with nullcontext(args.file) if args.file else standard_input() as source:
        _run_stoppable(restore(settings, source, force=args.force, is_move=args.move))
    return 0


def _stats(args: argparse.Namespace) -> int:
    from bot.cli import stats

    settings = _settings()
    print(stats.report(asyncio.run(stats.read(settings, recount=args.recount)), settings.timezone))
    return 0


def _settings() -> "Settings":
    from bot.settings import load_settings

    return load_settings()


@contextmanager
def _quick_imports() -> Iterator[None]:
    """Keep the garbage collector off what is imported in the block, since that stays for good."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


def _until_signalled(settings: "Settings", run: Callable[[asyncio.Event], Awaitable[None]]) -> int:
    from bot.logs import configure_logging
    from bot.memory import collect_rarely

    async def serve() -> None:
        stop = asyncio.Event()
        for number in signal.SIGINT, signal.SIGTERM:
            with suppress(NotImplementedError):  # on Windows, Ctrl-C cancels the task instead
                asyncio.get_running_loop().add_signal_handler(number, stop.set)
        await run(stop)

    configure_logging(settings)
    collect_rarely()
    asyncio.run(serve())
    return 0


def _run_stoppable(work: Coroutine[Any, Any, None]) -> None:
    """Run a long command. SIGTERM and a closed terminal unwind it as Ctrl-C does, by `KeyboardInterrupt`."""

    async def main() -> None:
        task = asyncio.create_task(work)
        for number in signal.SIGTERM, signal.SIGHUP:
            if signal.getsignal(number) is not signal.SIG_IGN:  # as under nohup
                asyncio.get_running_loop().add_signal_handler(number, task.cancel)
        await task

    try:
        asyncio.run(main())
    except asyncio.CancelledError:
        raise KeyboardInterrupt from None
