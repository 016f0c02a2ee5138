"""Registers this feature."""

from bot.features.privacy.chat import handlers
from bot.features.privacy.service import Erasure
from bot.registry import Registry
from bot.storage.queue import JobKind


def register(bot: Registry) -> None:
    erasure = Erasure(bot.store, bot.on_forget, owns_files=not bot.settings.redis_url)
    bot.provide(erasure=erasure)
    bot.jobs |= {"forget": {JobKind.ERASE: erasure.run}, "rewrite": {JobKind.ERASE: erasure.run_rewrite}}
    handlers.register(bot.chat)
