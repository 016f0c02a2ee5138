"""The demo's cast and chats, and what the page is told about them."""

from bot.demo.guests import Guests
from bot.local_telegram.accounts import Account
from bot.local_telegram.chats import Chat
from bot.local_telegram.groups import Group
from bot.local_telegram.messages import Message
from bot.local_telegram.people import User
from bot.local_telegram.polls import Poll
from bot.local_telegram.wire import Json
from bot.local_telegram.world import World

SHOWN_MESSAGES = 200


class Scene:
    def __init__(self, world: World) -> None:
        self.world = world
        anya, boris = world.user("Аня", username="anya"), world.user("Борис", username="boris")
        self.club = world.group("Карточный клуб", anya, boris)
        elsewhere = world.group("Соседи", anya, boris, with_bot=False)
        # The page names people and chats by these keys. A private chat has its owner's.
        self.people = {"anya": anya, "boris": boris}
        self.chats: dict[str, Chat] = {
            "anya": anya.chat,
            "club": self.club,
            "elsewhere": elsewhere,
            "boris": boris.chat,
        }
        self._keys: dict[Account, str] = {person: key for key, person in self.people.items()}
        self._keys[world.bot] = "bot"
        self.guests = Guests(world, self.club)
        self._keys |= {guest: f"guest{number}" for number, guest in enumerate(self.guests.people)}

    def snapshot(self) -> Json:
        descriptions = self.world.profile.descriptions
        return {
            "bot": {
                "username": self.world.username,
                "description": descriptions.get("ru") or descriptions.get("", ""),
            },
            "names": {key: person.name for person, key in self._keys.items()},
            "chats": {key: self._chat(chat) for key, chat in self.chats.items()},
            "hint": self._hint(),
        }

    def _chat(self, chat: Chat) -> Json:
        with_bot = not isinstance(chat, Group) or chat.has(self.world.bot)
        return {
            "title": chat.title if isinstance(chat, Group) else self.world.bot.name,
            "messages": [self._message(message) for message in chat.messages[-SHOWN_MESSAGES:]],
            "appButton": None if isinstance(chat, Group) else self.world.menu_buttons.of(chat.id).get("text"),
            "menus": {
                key: self.world.profile.menu(person, chat) if with_bot else []
                for key, person in self.people.items()
            },
        }

    def _message(self, message: Message) -> Json:
        content, replied = message.content, message.reply_to
        photo = content.photo
        return {
            "id": message.id,
            "edits": message.edits,
            "date": message.date,
            "sender": self._keys[message.sender],
            "silent": message.silent,
            "viaBot": message.via_bot,
            "notice": self._notice(message),
            "text": content.text.plain,
            "entities": content.text.entities,
            "keyboard": content.keyboard,
            "photo": photo and {"id": photo.file_id, "width": photo.width, "height": photo.height},
            "quiz": content.poll and self._quiz(content.poll),
            "replyTo": replied
            and {"id": replied.id, "sender": self._keys[replied.sender], "text": replied.text},
        }

    def _quiz(self, poll: Poll) -> Json:
        return {
            "question": poll.question,
            "options": poll.options,
            "correct": poll.correct,
            "explanation": poll.explanation.plain,
            "isAnonymous": poll.is_anonymous,
            "votes": {self._keys[voter]: place for voter, place in poll.votes.items()},
        }

    def _notice(self, message: Message) -> str | None:
        if not message.service:
            return None
        if "write_access_allowed" in message.service:
            return "Вы разрешили боту писать вам"
        [member] = message.service["new_chat_members"]
        return f"{message.author} добавляет в группу: {member['first_name']}"

    def _hint(self) -> Json:
        """The next step for a newcomer: its words, and what a click on it prepares."""
        return self._tournament_hint() or self._match_hint()

    def _tournament_hint(self) -> Json | None:
        if sign_up := self.guests.sign_up:
            if not self.guests.invited[sign_up]:
                return {"text": "Не хватает игроков? Нажмите вверху группы «Позвать гостей»", "chat": "club"}
            if sign_up.find_button("Начать сейчас"):
                text = "Турнир начнётся сам. Позовите гостей три раза, и он примет опоздавших"
                return {"text": text, "chat": "club"}
            text = "Нажмите «Участвовать», если хотите играть, а потом «Начать» за Аню"
            return {"text": text, "chat": "club", "person": "anya"}
        podium = self.club.find("выигрывает турнир")
        if self.guests.late_entry:
            text = "Ещё можно войти: «Участвовать» или «Позвать гостей». «Смотреть» покажет матч"
            return {"text": text, "chat": "club"}
        if self.club.find("Управление]", after=podium):
            text = "Гости ходят сами, вы — в личном чате. «Смотреть» покажет матч. Таблица:"
            return {"text": text, "chat": "club", "draft": "/tournament"}
        if podium is self.club.last:
            return {"text": "Турнир окончен. Попробуйте раздачу дня:", "chat": "anya", "draft": "/daily"}
        return None

    def _match_hint(self) -> Json:
        accept = self.club.find_button("Принять")
        if accept:
            guest = self._guest(accept.message)
            text = f"Теперь за соперника: выберите внизу «{guest.name}» и нажмите «Принять»"
            return {"text": text, "chat": "club", "person": self._keys[guest]}
        if not self.club.find_button("Мои карты"):
            text = "Турнир: «Позвать гостей». Раздача дня: /daily. Матч:"
            return {"text": text, "chat": "club", "draft": "/play"}
        for key, person in self.people.items():
            if not person.chat.started:
                text = f"{person.name} ещё не видит своих карт: нажмите «Запустить» в личном чате"
                return {"text": text, "chat": key, "person": key}
        text = "Ходите кнопками в личных чатах или нажмите «За стол». Счёт покажет"
        return {"text": text, "chat": "club", "draft": "/score"}

    def _guest(self, challenge: Message) -> User:
        """Whoever is not the author. A challenge names its author first."""
        text = challenge.text
        return max(self.people.values(), key=lambda person: len(text.partition(person.name)[0]))
