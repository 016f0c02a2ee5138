"""The Bot API methods that the local server knows."""

import re
import time
from collections.abc import Callable
from dataclasses import replace

import aiohttp

from bot.local_telegram.keyboards import parse_keyboard
from bot.local_telegram.messages import Content
from bot.local_telegram.mini_apps import Prepared
from bot.local_telegram.people import User, start_payload
from bot.local_telegram.posting import Posting
from bot.local_telegram.queries import Answer, InlineAnswer, InlineResult
from bot.local_telegram.text import utf16_length
from bot.local_telegram.updates import MAX_BATCH
from bot.local_telegram.webhook import Webhook
from bot.local_telegram.wire import Json, Params, bad_request, present
from bot.local_telegram.world import World

MAX_TOAST = 200
MAX_RESULTS = 50
MAX_RESULT_ID_BYTES = 64
DEFAULT_CACHE_SECONDS = 300
DEFAULT_CONNECTIONS = 40
PREPARED_SECONDS = 24 * 3600  # The real lifetime is unpublished.

TOO_OLD = "query is too old and response timeout expired or query ID is invalid"


class Methods:
    def __init__(self, world: World, session: aiohttp.ClientSession) -> None:
        self._world = world
        self._session = session
        self._posting = posting = Posting(world)
        self.by_name: dict[str, Callable[[Params], object]] = {
            "getMe": self._get_me,
            "getUpdates": self._get_updates,
            "setWebhook": self._set_webhook,
            "deleteWebhook": self._delete_webhook,
            "getWebhookInfo": self._get_webhook_info,
            "sendMessage": posting.send_message,
            "sendPhoto": posting.send_photo,
            "sendPoll": posting.send_poll,
            "editMessageText": posting.edit_text,
            "editMessageCaption": posting.edit_caption,
            "editMessageMedia": posting.edit_media,
            "editMessageReplyMarkup": posting.edit_reply_markup,
            "deleteMessage": posting.delete_message,
            "answerCallbackQuery": self._answer_callback_query,
            "answerInlineQuery": self._answer_inline_query,
            "savePreparedInlineMessage": self._save_prepared_inline_message,
            "setChatMenuButton": self._set_chat_menu_button,
            "getChatMenuButton": self._get_chat_menu_button,
            "getChatMember": self._get_chat_member,
            "setMyCommands": world.profile.set_commands,
            "deleteMyCommands": world.profile.delete_commands,
            "getMyCommands": world.profile.get_commands,
            "setMyDescription": world.profile.set_description,
            "setMyShortDescription": world.profile.set_short_description,
            "getMyDescription": world.profile.get_description,
            "getMyShortDescription": world.profile.get_short_description,
            "setMyProfilePhoto": world.profile.set_avatar,
            "getUserProfilePhotos": self._get_user_profile_photos,
        }

    def _get_me(self, params: Params) -> Json:
        return self._world.bot.wire() | {
            "can_join_groups": self._world.profile.can_join_groups,
            "can_read_all_group_messages": not self._world.privacy_mode,
            "supports_inline_queries": self._world.profile.has_inline_mode,
            "has_topics_enabled": self._world.profile.has_topics,
            "has_main_web_app": self._world.main_app is not None,
        }

    def _get_user_profile_photos(self, params: Params) -> Json:
        if not (user := self._world.users.get(params.number("user_id"))):
            raise bad_request("user not found")
        photos = self._world.profile.avatars if user is self._world.bot else []
        shown = photos[params.number("offset") :][: params.number("limit", 100)]
        return {"total_count": len(photos), "photos": [photo.wire() for photo in shown]}

    async def _get_updates(self, params: Params) -> list[Json]:
        if not self._world.updates.webhook:
            self._allow_updates(params)
        return await self._world.updates.poll(
            params.number("offset"), params.number("limit", MAX_BATCH), params.number("timeout")
        )

    def _set_webhook(self, params: Params) -> bool:
        if "url" not in params:
            return self._delete_webhook(params)
        updates = self._world.updates
        connections = params.number("max_connections", DEFAULT_CONNECTIONS)
        webhook = Webhook(
            params.text("url"),
            params.text("secret_token"),
            connections,
            self._session,
            updates.confirm,
            updates.expired,
        )
        self._allow_updates(params)
        updates.switch_to(webhook, drop_pending=params.flag("drop_pending_updates"))
        return True

    def _delete_webhook(self, params: Params) -> bool:
        self._world.updates.switch_to(None, drop_pending=params.flag("drop_pending_updates"))
        return True

    def _get_webhook_info(self, params: Params) -> Json:
        updates = self._world.updates
        info = present(
            url="",
            has_custom_certificate=False,
            pending_update_count=updates.pending,
            allowed_updates=updates.allowed or None,
        )
        if webhook := updates.webhook:
            info |= {"url": webhook.url, "max_connections": webhook.max_connections} | webhook.last_error
        return info

    def _allow_updates(self, params: Params) -> None:
        if "allowed_updates" in params:
            self._world.updates.allowed = params.array("allowed_updates")

    def _answer_callback_query(self, params: Params) -> bool:
        answer = Answer(params.text("text"), params.flag("show_alert"), params.text("url") or None)
        if not (press := self._world.presses.get(params.text("callback_query_id"))):
            raise bad_request(TOO_OLD)
        if utf16_length(answer.text) > MAX_TOAST:
            raise bad_request("MESSAGE_TOO_LONG")
        if answer.url and not start_payload(answer.url, self._world.username):
            raise bad_request("URL_INVALID")
        del self._world.presses[press.id]
        # Telegram's apps show the text, and then don't open the link.
        press.resolve(replace(answer, url=None) if answer.text else answer)
        return True

    def _answer_inline_query(self, params: Params) -> bool:
        if not (query := self._world.inline_queries.get(params.text("inline_query_id"))):
            raise bad_request(TOO_OLD)
        results = [self._inline_result(Params(result, {})) for result in params.array("results")]
        if len(results) > MAX_RESULTS:
            raise bad_request("RESULTS_TOO_MUCH")
        if len({result.id for result in results}) < len(results):
            raise bad_request("RESULT_ID_DUPLICATE")
        button = params.object("button") or None
        if button and not re.fullmatch(r"[A-Za-z0-9_-]{1,64}", button.get("start_parameter", "")):
            raise bad_request("START_PARAM_INVALID")
        fresh_until = time.monotonic() + params.number("cache_time", DEFAULT_CACHE_SECONDS)
        del self._world.inline_queries[query.id]
        query.resolve(InlineAnswer(results, button, params.flag("is_personal"), fresh_until))
        return True

    def _save_prepared_inline_message(self, params: Params) -> Json:
        world, user = self._world, self._known_user(params.number("user_id"))
        result = self._inline_result(params.nested("result"))
        kinds = {kind for kind in ("user", "bot", "group", "channel") if params.flag(f"allow_{kind}_chats")}
        if not kinds:
            raise bad_request("at least one chat type must be allowed")
        prepared_id = f"prepared-{next(world.ids)}"
        world.prepared[prepared_id] = Prepared(
            user.id, result, frozenset(kinds), world.clock() + PREPARED_SECONDS
        )
        return {"id": prepared_id, "expiration_date": int(time.time()) + PREPARED_SECONDS}

    def _set_chat_menu_button(self, params: Params) -> bool:
        self._world.menu_buttons.set(self._menu_owner(params), params.nested("menu_button"))
        return True

    def _get_chat_menu_button(self, params: Params) -> Json:
        return self._world.menu_buttons.of(self._menu_owner(params))

    def _menu_owner(self, params: Params) -> int:
        return self._known_user(params.number("chat_id")).id if "chat_id" in params else 0

    def _known_user(self, user_id: int) -> User:
        user = self._world.users.get(user_id)
        if not user or not user.known_to_bot:
            raise bad_request("user not found")
        return user

    def _inline_result(self, result: Params) -> InlineResult:
        if result.text("type") != "article":
            raise bad_request("can't parse inline query result: this local server knows articles only")
        if not 0 < len(result.text("id").encode()) <= MAX_RESULT_ID_BYTES:
            raise bad_request("RESULT_ID_INVALID")
        if "title" not in result:
            raise bad_request("ARTICLE_TITLE_EMPTY")
        text = self._posting.text(result.nested("input_message_content"), "message_text")
        content = Content(text, parse_keyboard(result.object("reply_markup")))
        return InlineResult(result.text("id"), result.text("title"), result.text("description"), content)

    def _get_chat_member(self, params: Params) -> Json:
        chat = self._posting.chat(params)
        if not (user := self._world.users.get(params.number("user_id"))):
            raise bad_request("member not found")
        return chat.member(user)
