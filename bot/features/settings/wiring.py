"""Registers this feature."""

from bot.features.match.service.matches import Matches
from bot.features.people.service import Chats
from bot.features.settings.chat import handlers
from bot.features.settings.service import Preferences
from bot.features.settings.web import SettingsRoutes
from bot.registry import Registry


def register(bot: Registry) -> None:
    preferences = Preferences(bot.store, bot.get(Chats), bot.get(Matches))
    bot.provide(preferences=preferences)
    handlers.register(bot.chat)
    if bot.site:
        SettingsRoutes(bot.site, bot.get(Chats), preferences)
