"""What the bot says of itself: its command menus, descriptions and avatar."""

import re

from bot.local_telegram.accounts import Account
from bot.local_telegram.chats import Chat
from bot.local_telegram.groups import Group
from bot.local_telegram.photos import Album, Photo
from bot.local_telegram.wire import Json, Params, bad_request

MAX_COMMANDS = 100
MAX_COMMAND_DESCRIPTION = 256
MAX_DESCRIPTION = 512
MAX_SHORT_DESCRIPTION = 120

_GENERAL_SCOPES = ("default", "all_private_chats", "all_group_chats", "all_chat_administrators")
_CHAT_SCOPES = ("chat", "chat_administrators", "chat_member")


class Profile:
    """Everything is kept by language, where "" stands for any."""

    def __init__(self) -> None:
        self.commands: dict[tuple[str, str], list[Json]] = {}  # By ("all_group_chats" or "chat:123", "ru").
        self.descriptions: dict[str, str] = {}
        self.short_descriptions: dict[str, str] = {}
        self.avatars: list[Photo] = []  # The newest first.
        self.has_inline_mode = True
        self.can_join_groups = True
        self.has_topics = False  # In private chats. Only getMe shows it.

    def menu(self, user: Account, chat: Chat) -> list[Json]:
        """The commands that a person's client offers in a chat: the narrowest list that applies."""
        scopes = [f"chat:{chat.id}", "all_private_chats"]
        if isinstance(chat, Group):
            scopes = [f"chat_member:{chat.id}:{user.id}", f"chat_administrators:{chat.id}", f"chat:{chat.id}"]
            scopes += ["all_chat_administrators", "all_group_chats"]
            scopes = [scope for scope in scopes if "administrators" not in scope or chat.is_admin(user)]
        keys = ((scope, language) for scope in [*scopes, "default"] for language in (user.language or "", ""))
        return next(filter(None, map(self.commands.get, keys)), [])

    def set_commands(self, params: Params) -> bool:
        commands = params.array("commands")
        if len(commands) > MAX_COMMANDS:
            raise bad_request("BOT_COMMANDS_TOO_MUCH")
        for command in commands:
            if not re.fullmatch(r"[a-z0-9_]{1,32}", command.get("command", "")):
                raise bad_request("BOT_COMMAND_INVALID")
            if not 0 < len(command.get("description", "")) <= MAX_COMMAND_DESCRIPTION:
                raise bad_request("BOT_COMMAND_DESCRIPTION_INVALID")
        self.commands[_scope(params), _language(params)] = commands
        return True

    def delete_commands(self, params: Params) -> bool:
        self.commands.pop((_scope(params), _language(params)), None)
        return True

    def get_commands(self, params: Params) -> list[Json]:
        return self.commands.get((_scope(params), _language(params)), [])

    def set_description(self, params: Params) -> bool:
        if len(text := params.text("description")) > MAX_DESCRIPTION:
            raise bad_request("BOT_DESC_INVALID")
        self.descriptions[_language(params)] = text
        return True

    def set_short_description(self, params: Params) -> bool:
        if len(text := params.text("short_description")) > MAX_SHORT_DESCRIPTION:
            raise bad_request("BOT_SHARETEXT_INVALID")
        self.short_descriptions[_language(params)] = text
        return True

    def get_description(self, params: Params) -> Json:
        return {"description": self.descriptions.get(_language(params), "")}

    def get_short_description(self, params: Params) -> Json:
        return {"short_description": self.short_descriptions.get(_language(params), "")}

    def set_avatar(self, params: Params) -> bool:
        """Only a JPEG, and only as a new upload: no file id is known to a fresh album."""
        given = params.nested("photo")
        if given.text("type") != "static":
            raise bad_request("can't parse InputProfilePhoto: this local server knows static ones only")
        photo = Album().resolve(given.text("photo"), params.files)
        if photo.mime != "image/jpeg":
            raise bad_request("PHOTO_EXT_INVALID")
        self.avatars.insert(0, photo)
        return True


def _scope(params: Params) -> str:
    scope = params.nested("scope")
    kind = scope.text("type") or "default"
    if kind not in _GENERAL_SCOPES + _CHAT_SCOPES:
        raise bad_request("can't parse BotCommandScope: Unsupported type specified")
    return ":".join(filter(None, (kind, scope.text("chat_id"), scope.text("user_id"))))


def _language(params: Params) -> str:
    if not re.fullmatch(r"([a-z]{2})?", language := params.text("language_code")):
        raise bad_request("invalid language code specified")
    return language
