"""How the backups have gone: one record, which the commands write and the bot watches."""

from bot.features.admin.rules import BackupState
from bot.storage.codec import Codec
from bot.storage.repository import Schema

BACKUPS = Schema("backups", Codec(BackupState))
