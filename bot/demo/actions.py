"""What a visitor of the page can do, as one of the two friends."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from typing import Literal

from pydantic import BaseModel, Field

from bot.demo.scene import Scene
from bot.local_telegram.chats import Chat
from bot.local_telegram.messages import Message
from bot.local_telegram.mini_apps import app_parameter
from bot.local_telegram.people import User, start_payload
from bot.local_telegram.posting import MAX_TEXT
from bot.local_telegram.queries import Answer, InlineResult
from bot.local_telegram.wire import Json


class Impossible(Exception):
    """The action can't be done. The message is for the visitor."""


class Action(BaseModel):
    verb: Literal[
        "say", "press", "follow", "inline", "post", "delete", "launch", "menu", "allow", "share", "vote"
    ]
    person: Literal["anya", "boris"]
    chat: Literal["anya", "club", "elsewhere", "boris"]
    message: int | None = None  # The one replied to, pressed, answered or deleted.
    option: int = 0  # Of a quiz.
    text: str = Field("", max_length=MAX_TEXT)  # Or a button's data, a link, a query, an id.


class Actions:
    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._offered: dict[User, dict[str, InlineResult]] = {}

    async def perform(self, action: Action) -> Json:
        person, chat = self._scene.people[action.person], self._scene.chats[action.chat]
        if chat.type == "private" and chat is not person.chat:
            raise Impossible("Это чужой личный чат")
        match action.verb:
            case "say":
                if not action.text.strip():
                    raise Impossible("Сообщение пустое")
                person.say(action.text, chat.by_id.get(action.message or 0, chat))
            case "press":
                button = _message(chat, action).forge(action.text)
                return asdict(await person.tap(button).answer() or Answer())
            case "follow" if app_parameter(action.text, person.world.username) is not None:
                with _or_else("У бота нет приложения"):
                    return {"url": person.launch_link(action.text)}
            case "follow":
                if start_payload(action.text, person.world.username) is None:
                    raise Impossible("В демо открываются только ссылки на этого бота")
                person.follow(action.text)
            case "inline":
                return await self._offer(person, chat, action.text)
            case "post":
                if not (result := self._offered.get(person, {}).get(action.text)):
                    raise Impossible("Список устарел: наберите запрос ещё раз")
                person.post(result, chat)
            case "launch":
                if not any(button.web_app == action.text for button in _message(chat, action).buttons):
                    raise Impossible("Этой кнопки уже нет")
                return {"url": person.launch(action.text)}
            case "menu":
                with _or_else("У бота нет приложения"):
                    return {"url": person.launch_menu()}
            case "allow":
                person.allow_writing()
            case "share":
                with _or_else("Это сообщение сюда не отправить"):
                    person.share(action.text, chat)
            case "vote":
                with _or_else("Этот ответ уже не принять"):
                    person.vote(_message(chat, action), action.option)
            case "delete":
                person.delete(_message(chat, action))
        return {}

    async def _offer(self, person: User, chat: Chat, query: str) -> Json:
        answer = await person.inline(query, chat)
        self._offered[person] = {result.id: result for result in answer.results}
        results = [
            {"id": each.id, "title": each.title, "description": each.description} for each in answer.results
        ]
        return {"results": results, "button": answer.button}


@contextmanager
def _or_else(words: str) -> Iterator[None]:
    """Tell the visitor of what the local Telegram's client won't do."""
    try:
        yield
    except ValueError:
        raise Impossible(words) from None


def _message(chat: Chat, action: Action) -> Message:
    if not (message := chat.by_id.get(action.message or 0)):
        raise Impossible("Этого сообщения уже нет")
    return message
