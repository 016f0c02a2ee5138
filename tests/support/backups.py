"""Backups and restores of a stage."""

import pytest

from bot.cli import backup
from bot.cli.backup import restore
from bot.features.restore.store import keyspace
from bot.settings import Settings

NOTE = "восстановлен из резервной копии"


def settings_of(stage):
    return Settings.isolated(redis_url=stage.settings["redis_url"], data_dir=stage.settings["data_dir"])


async def back_up(stage):
    await backup.back_up(settings_of(stage), file_of(stage))


def file_of(stage):
    return stage.settings["data_dir"] / "backup.gz"


async def load(stage, **how):
    """Stop the bot, and restore."""
    await stage.stop()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(keyspace, "PROBE_SECONDS", 0)
        await restore(settings_of(stage), file_of(stage), force=True, **how)


async def go_back(stage, after=0, **how):
    """Restore, and start so many seconds later. Returns Аня's and Борис's new messages."""
    last = {user: len(user.chat.bot_messages) and user.chat.last.id for user in (stage.anya, stage.boris)}
    await load(stage, **how)
    await stage.advance(after)
    await stage.start()
    await stage.settle()
    return [[new for new in user.chat.bot_messages if new.id > old] for user, old in last.items()]


def notes(chat):
    return [message for message in chat.bot_messages if NOTE in message.text]


def everything(raw):
    """Each key's value and expiry."""
    read = {
        b"string": raw.get,
        b"hash": raw.hgetall,
        b"set": raw.smembers,
        b"zset": lambda key: raw.zrange(key, 0, -1, withscores=True),
        b"list": lambda key: raw.lrange(key, 0, -1),
        b"stream": raw.xrange,
    }
    return {key: (read[raw.type(key)](key), raw.pexpiretime(key)) for key in raw.scan_iter(count=1000)}
