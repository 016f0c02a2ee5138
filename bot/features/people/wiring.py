from bot.features.people.chat import handlers
from bot.features.people.chat.middleware import Middleware
from bot.features.people.service import Chats
from bot.features.people.store.people import People
from bot.features.people.store.roster import Roster
from bot.features.people.web import Callers
from bot.registry import Registry
from bot.storage.erasure import ForgetPart
from bot.telegram.inbound.guards import Guards
from bot.web.errors import Banned


def register(bot: Registry) -> None:
    chats, people = Chats(bot.store), bot.store.of(People)
    bot.provide(chats=chats)
    router, middleware = bot.chat.router, Middleware(bot, chats)
    for observer in router.message, router.callback_query, router.inline_query, router.my_chat_member:
        observer.middleware(middleware)
    handlers.register(bot.chat)
    bot.on_forget += ForgetPart(erase=people.erase), ForgetPart(erase=bot.store.of(Roster).erase)

    async def language_of(user_id: int) -> str | None:
        if profile := await people.profile_unless_banned(user_id):
            return profile.prefs.language
        raise Banned

    if bot.site:
        bot.site.gate.language_of = language_of
        bot.provide(callers=Callers(chats, bot.store.of(Guards), bot.signer))
