from functools import partial

from bot.features.guide import web
from bot.features.guide.chat import handlers, pages, profile
from bot.features.guide.service import Learners
from bot.features.match.service.matches import Matches
from bot.features.people.web import Callers
from bot.features.settings.service import Preferences
from bot.registry import Registry
from bot.storage.erasure import ForgetPart
from bot.telegram.inbound.guards import Guards


def register(bot: Registry) -> None:
    learners = Learners(bot.get(Matches))
    bot.provide(greeting=pages.private_greeting, guards=bot.store.of(Guards), learners=learners)
    bot.on_start.append(partial(profile.publish, bot.api, bot.replies, bot.locales.default))
    # Telegram keeps a chat's language too, as its command menu.
    bot.get(Preferences).on_language.append(partial(profile.translate, bot.api, bot.replies, bot.locales))
    bot.on_forget.append(ForgetPart(erase=partial(profile.reset, bot.api, bot.replies)))
    handlers.register(bot.chat)
    if bot.site:
        web.register(bot.site, learners, bot.get(Callers))
