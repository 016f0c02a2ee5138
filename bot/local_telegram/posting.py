"""The Bot API methods that send, edit and delete messages."""

import time
from dataclasses import replace

from bot.local_telegram.chats import Chat, chat_of
from bot.local_telegram.keyboards import parse_keyboard
from bot.local_telegram.markup import parse_html
from bot.local_telegram.messages import Content, Message
from bot.local_telegram.polls import parse_poll
from bot.local_telegram.text import Text, utf16_length
from bot.local_telegram.wire import Json, Params, bad_request
from bot.local_telegram.world import World

MAX_TEXT = 4096
MAX_CAPTION = 1024
DELETABLE_SECONDS = 48 * 3600

_NOT_MODIFIED = (
    "message is not modified: specified new message content and reply markup "
    "are exactly the same as a current content and reply markup of the message"
)


class Posting:
    def __init__(self, world: World) -> None:
        self._world = world

    def send_message(self, params: Params) -> Json:
        return self._send(params, self.chat(params), Content(self.text(params)))

    def send_photo(self, params: Params) -> Json:
        chat, caption = self.chat(params), self._caption(params)
        chat.check_rights("photos")
        reference = "photo" if "photo" in params.files else params.text("photo")
        return self._send(
            params, chat, Content(caption, photo=self._world.album.resolve(reference, params.files))
        )

    def send_poll(self, params: Params) -> Json:
        chat = self.chat(params)
        explanation = self._formatted(params, "explanation", "explanation_entities", "explanation_parse_mode")
        poll = parse_poll(str(next(self._world.ids)), params, explanation)
        return self._send(params, chat, Content(Text("", []), poll=poll))

    def edit_text(self, params: Params) -> Json | bool:
        text, message = self.text(params), self._editable(params)
        if message.content.photo or message.poll:
            raise bad_request("there is no text in the message to edit")
        return self._edit(params, message, Content(text))

    def edit_caption(self, params: Params) -> Json | bool:
        caption, message = self._caption(params), self._editable(params)
        if not message.content.photo:
            raise bad_request("there is no caption in the message to edit")
        return self._edit(params, message, replace(message.content, text=caption))

    def edit_media(self, params: Params) -> Json | bool:
        media = params.nested("media")
        if media.text("type") != "photo":
            raise bad_request("can't parse InputMedia: this local server knows photos only")
        caption, message = self._caption(media), self._editable(params)
        if message.poll:
            raise bad_request("there is no media in the message to edit")
        chat_of(message).check_rights("photos")
        uploads = {} if message.inline_id else params.files
        photo = self._world.album.resolve(media.text("media"), uploads)
        return self._edit(params, message, Content(caption, photo=photo))

    def edit_reply_markup(self, params: Params) -> Json | bool:
        message = self._editable(params)
        return self._edit(params, message, message.content)

    def delete_message(self, params: Params) -> bool:
        chat = self.chat(params)
        if not (message := chat.by_id.get(params.number("message_id"))):
            raise bad_request("message to delete not found")
        if not chat.bot_may_delete(message):
            raise bad_request("message can't be deleted")
        if time.time() - message.date > DELETABLE_SECONDS:
            raise bad_request("message can't be deleted for everyone")
        chat.delete(message)
        return True

    def chat(self, params: Params) -> Chat:
        """The chat that a call names, if the bot can act there."""
        if "chat_id" not in params:
            raise bad_request("chat_id is empty")
        chat_id = params.number("chat_id")
        user = self._world.users.get(chat_id)
        chat = user.chat if user else self._world.chats.get(chat_id)
        if not isinstance(chat, Chat):
            raise bad_request("chat not found")
        chat.check_access()
        return chat

    def text(self, params: Params, field: str = "text") -> Text:
        text = self._formatted(params, field, "entities")
        if not text.plain:
            raise bad_request("message text is empty")
        if utf16_length(text.plain) > MAX_TEXT:
            raise bad_request("message is too long")
        return text

    def _caption(self, params: Params) -> Text:
        caption = self._formatted(params, "caption", "caption_entities")
        if utf16_length(caption.plain) > MAX_CAPTION:
            raise bad_request("message caption is too long")
        return caption

    def _formatted(
        self, params: Params, field: str, entities_field: str, mode_field: str = "parse_mode"
    ) -> Text:
        match params.text(mode_field).lower():
            case "":
                return Text.of(params.text(field), params.array(entities_field))
            case "html":
                return parse_html(params.text(field), self._known_user)
            case _:
                raise bad_request("unsupported parse_mode")

    def _known_user(self, user_id: int) -> Json | None:
        user = self._world.users.get(user_id)
        return user.wire() if user and user.known_to_bot else None

    def _send(self, params: Params, chat: Chat, content: Content) -> Json:
        keyboard = parse_keyboard(params.object("reply_markup"), private=chat.type == "private")
        content = replace(content, keyboard=keyboard)
        chat.check_rights("photos" if content.photo else "polls" if content.poll else "text messages")
        reply_to = _replied(params, chat)
        topic = chat.topic_for(params.number("message_thread_id"), reply_to)
        message = Message(chat, self._world.bot, content, topic, reply_to)
        message.silent = params.flag("disable_notification")
        message.link_preview = params.object("link_preview_options") or None
        return chat.append(message).wire()

    def _editable(self, params: Params) -> Message:
        if "inline_message_id" in params:
            message = self._world.inline_messages.get(params.text("inline_message_id"))
            if not message or message.deleted:
                raise bad_request("MESSAGE_ID_INVALID")
            return message
        if not (message := self.chat(params).by_id.get(params.number("message_id"))):
            raise bad_request("message to edit not found")
        if message.sender is not self._world.bot:
            raise bad_request("message can't be edited")
        return message

    def _edit(self, params: Params, message: Message, content: Content) -> Json | bool:
        private = message.chat.type == "private" and not message.inline_id
        # An edit that names no keyboard removes the one there was.
        content = replace(content, keyboard=parse_keyboard(params.object("reply_markup"), private=private))
        if content == message.content:
            raise bad_request(_NOT_MODIFIED)
        chat_of(message).edit(message, content)
        return True if message.inline_id else message.wire()


def _replied(params: Params, chat: Chat) -> Message | None:
    if "reply_parameters" in params:
        params = params.nested("reply_parameters")
        message_id = params.number("message_id")
        if params.number("chat_id", chat.id) != chat.id:
            raise bad_request("this local server knows replies within one chat only")
    else:
        message_id = params.number("reply_to_message_id")
    message = chat.by_id.get(message_id)
    if message_id and not message and not params.flag("allow_sending_without_reply"):
        raise bad_request("message to be replied not found")
    return message
