from bot.features.privacy import chat
from bot.features.privacy.service import Erasure
from bot.registry import Registry
from bot.storage.queue import JobKind


def register(bot: Registry) -> None:
    erasure = Erasure(bot.store, bot.on_forget, owns_files=not bot.settings.redis_url)
    bot.provide(erasure=erasure)
    bot.jobs |= {"forget": {JobKind.ERASE: erasure.run}, "rewrite": {JobKind.ERASE: erasure.run_rewrite}}
    chat.register(bot.chat)
