"""The Mini App's parts, put together."""

from aiohttp import web

from bot.service.services import Services
from bot.store.store import Store
from bot.web.address import Address
from bot.web.assets import Assets
from bot.web.gate import Gate
from bot.web.routes import Routes
from bot.web.sockets import Sockets
from bot.web.watchers import Watchers
from bot.words.locale import Locales


class Site:
    def __init__(self, url: str, token: str, store: Store, services: Services, locales: Locales) -> None:
        gate = Gate(store, locales, token)
        self.address = address = Address(url)
        self.watchers = Watchers(store)
        self.sockets = Sockets(store, services.tables, gate, self.watchers)
        self.routes = [
            *Assets(address).routes,
            *Routes(store, services, gate).under(address.path),
            web.get(f"{address.path}api/socket", self.sockets.serve, allow_head=False),
        ]
