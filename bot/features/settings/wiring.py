from bot.features.match.service.matches import Matches
from bot.features.match.service.tables import Tables
from bot.features.people.service import Chats
from bot.features.people.web import Callers
from bot.features.settings import chat, web
from bot.features.settings.service import Preferences
from bot.registry import Registry


def register(bot: Registry) -> None:
    preferences = Preferences(bot.store, bot.get(Chats), bot.get(Matches))
    bot.provide(preferences=preferences)
    chat.register(bot.chat)
    if bot.site:
        web.register(bot.site, bot.get(Callers), bot.get(Tables), preferences)
