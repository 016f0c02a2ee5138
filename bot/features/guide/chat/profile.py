"""Set at a start: the command menus, and unless the operator's own, descriptions, avatar and menu button."""

import asyncio
from dataclasses import replace
from functools import partial
from typing import Any

from bot.art.avatar import draw_avatar
from bot.features.guide.chat import pages
from bot.i18n import LANGUAGES
from bot.locale import Locale, Locales
from bot.telegram import menu_button
from bot.telegram.api import Api, File
from bot.telegram.outbound.replies import Replies

_SCOPES = {"all_private_chats": False, "all_group_chats": True}


async def publish(api: Api, replies: Replies, t: Locale) -> None:
    """Set the menus, descriptions and avatar in the default language, which people read in any client."""
    for scope, in_group in _SCOPES.items():
        replies.put(partial(api.call, "setMyCommands", commands=_menu(t, in_group), scope={"type": scope}))
    replies.put(partial(_describe, api, t, "MyDescription", "description"))
    replies.put(partial(_describe, api, t, "MyShortDescription", "short_description"))
    replies.put(partial(_give_avatar, api, t))
    replies.put(partial(menu_button.keep, api, t("Play now"), t.app_url))


def translate(api: Api, replies: Replies, locales: Locales, chat_id: int, language: str | None) -> None:
    """Give one chat its menu in the language that it has chosen."""
    scope = {"type": "chat", "chat_id": chat_id}
    replies.put(
        partial(api.call, "setMyCommands", commands=_menu(locales.of(language), chat_id < 0), scope=scope)
    )


async def reset(api: Api, replies: Replies, chat_id: int) -> None:
    """Take a chat's own menu away, so that it has the default one again."""
    replies.put(partial(api.call, "deleteMyCommands", scope={"type": "chat", "chat_id": chat_id}))


async def _describe(api: Api, t: Locale, method: str, field: str) -> None:
    """Set a description, unless it is the operator's. If `about` is reworded, add its old wordings here."""
    ours = {"", *(pages.about(replace(t, language=language)) for language in LANGUAGES)}
    if (await api.call(f"get{method}"))[field] in ours - {pages.about(t)}:
        params: dict[str, Any] = {field: pages.about(t)}
        await api.call(f"set{method}", **params)


async def _give_avatar(api: Api, t: Locale) -> None:
    if not (await api.call("getUserProfilePhotos", user_id=api.bot.id, limit=1))["total_count"]:
        picture = File("avatar.jpg", await asyncio.to_thread(draw_avatar, t.lettering.ranks))
        await api.call("setMyProfilePhoto", photo={"type": "static", "photo": picture})


def _menu(t: Locale, in_group: bool) -> list[dict[str, str]]:
    return [
        {"command": name, "description": text} for name, text in pages.commands(t, in_group=in_group).items()
    ]
