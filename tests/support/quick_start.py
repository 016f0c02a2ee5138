"""The suite starts the bot about a thousand times. What comes out the same each time is worked out once."""

import gzip
import inspect
import ssl
from functools import cache
from types import SimpleNamespace

from aiogram.filters import Filter

from bot.art.avatar import draw_avatar

_signatures = {}


def remember_start_up_work(patch):
    certificates = _like(ssl, create_default_context=cache(ssl.create_default_context))
    patch.setattr("aiogram.client.session.aiohttp.ssl", certificates)
    patch.setattr("bot.telegram.api.ssl", certificates)
    patch.setattr("aiogram.dispatcher.event.handler.inspect", _like(inspect, signature=_signature))
    patch.setattr("bot.web.assets.gzip", _like(gzip, compress=cache(gzip.compress)))
    patch.setattr("bot.features.guide.chat.profile.draw_avatar", cache(draw_avatar))


def _like(module, **changes):
    return SimpleNamespace(**vars(module) | changes)


def _signature(callback, **how):
    """aiogram reads only the names and kinds of a handler's parameters, which its code decides."""
    function = callback.__call__ if isinstance(callback, Filter) else callback
    if not hasattr(function, "__code__"):
        return inspect.signature(callback, **how)
    key = function.__code__, inspect.ismethod(function)
    if key not in _signatures:
        _signatures[key] = inspect.signature(callback, **how)
    return _signatures[key]
