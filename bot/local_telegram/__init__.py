"""A local Bot API server, as strict as Telegram, and the people who chat on it.

The bot speaks real HTTP to `telegram.url`. A test, a benchmark or the browser demo plays the people:

    async with LocalTelegram() as telegram:             # give the bot telegram.url and telegram.token
        anya, boris = telegram.user("Аня", username="anya"), telegram.user("Борис")
        club = telegram.group("Клуб", anya, boris)      # Аня owns it and adds the bot; forum=True, ...
        await club.wait_for("Сыграть")                  # until the bot posts, it hears only /play@its_name
        challenge = await anya.ask("/play", club)       # say(), then wait for the bot's next message
        answer = await boris.press("Принять", club)     # .text, .alert, .url; a deep link is followed
        table = await boris.chat.wait_for("Раунд 1")    # .text, .html, .labels, .buttons, .photo, .edits
        print(club.transcript())

Only what waits for the bot is a coroutine. It gives up after `telegram.patience` seconds, or `within=`,
with a TimeoutError that shows the chat. Where no place is named, it is the person's private chat.

People      say(text, where, mention=user, anonymously=True, channel="News"); `where` is a chat, a topic,
            comments, or a message to reply to. ask(...). start(payload). follow(url). delete(message).
            press(label | regex | Button, where) waits for the button, then for the answer. A kept
            `message.button("Пас")` is an old button, `message.forge("data")` a forged one.
            tap(button) doesn't wait; `await tap(...).answer()` does.
            An answer that has a text loses its url, as in Telegram's apps.
            block(), unblock(), clear_chat(), delete_account().
            `found = await inline("query", chat)`, then post(found.results[0], chat), any number of times.
Mini Apps   A `web_app` button needs a private chat, and https or this machine's http. Pressing one gives the
            address to load as the answer's url. launch(button | url, age=0, start_param=..., version=...,
            theme=...) gives it too, and init_data(age=0) only the signed initData.
            launch_menu() is the menu button, and telegram.menu_buttons.of(chat_id) what it is set to.
            launch_link(url), or a press, follows a `startapp` link, once telegram.main_app has an address.
            allow_writing() grants write access. share(id, group) sends one of telegram.prepared; a group
            without the bot stands in for a chat with a friend.
Chats       messages, bot_messages, last, find(text), transcript(edits=True); and to await:
            wait_for(text | regex, after=message), wait_for_button(label), until(lambda: ...), changed().
            `sounds` lists the bot's messages that notified, deleted ones too.
Messages    text, html, silent, reply_to, buttons (label, data, url, copy_text), content.text.entities.
            Anyone's plain @name, t.me/x, Аня.рф or /resign is a live entity, but not inside code or with
            U+2060 after the sign. /play! is a command and /игра is not. <tg-time> is a date_time entity.
            A reply to a message that is gone is refused, unless it has allow_sending_without_reply.
Quizzes     message.poll has question, options, correct, explanation and counts; wait_for("(quiz)") finds one.
            vote(message, place | text) is final, and gives .is_right and .explanation. The bot gets `poll`,
            and `poll_answer` unless the quiz is anonymous. Other kinds of poll are refused.
Groups      add(user), remove(user), leave(user), promote(user), demote(user); add_bot(), kick_bot(),
            promote_bot(), restrict_bot(text=False, photos=False, polls=False) (no arguments lift it);
            `new = migrate()`; disband();
            `comments = supergroup.channel_post("Text")`, which reads like a chat of the replies under
            `comments.post`: say("/play", comments), then see comments.bot_messages;
            `topic = forum.topic("Name")`, which reads like a chat, with close(), reopen(), delete().
Updates     telegram.updates: push(raw), repeat(update), recent, pending, webhook, `await confirmed()`.
            An unconfirmed press expires after 150 s, an inline query after 30 s, a message after a day.
            After a week's silence the ids start anew, lower than before.
Calls       telegram.counts["sendMessage"], .calls (the latest: method, params, status, error, at),
            .refused (the latest that failed with no fault or limit to blame), .album.uploads, .profile;
            `await telegram.until(lambda: ...)` is checked after every call and change.
BotFather   telegram.rename_bot(username); telegram.profile: descriptions, short_descriptions, avatars,
            has_inline_mode, has_topics, can_join_groups; telegram.main_app.
Pace        LocalTelegram(pace=Pace()), or set telegram.pace. The default, None, is instant and unlimited.
            latency=(0.1, 0.4): a call's seconds, part before it takes effect and part after.
            limits=True: 1 message a second in a chat, in bursts of 5; 20 in any minute in a group.
            Sends and edits count, unchanged ones too; an inline message is a chat of its own.
            per_second=30 adds a limit for all chats together, and per_minute_in_private=20 one for each.
            A chat over a limit refuses until the limit has room, or with retry_after=(5, 40) for so long.
            telegram.floods counts these 429s.
            At any pace, a poll that repeats an offset within 0.5 s gets one update, and within 3 s a
            timeout of at least 3.
            LocalTelegram(clock=...) measures limits, repeats and expiry, so that a test can skip time.
Faults      telegram.faults.add(Fault.FLOOD, method="sendMessage", chat=club, times=3, seconds=1)
            telegram.faults.add(*TRANSIENT, share=0.2, seed=1); flood(chat, seconds); clear().
            `seconds` is the retry_after, or the length of a hang. faults.py lists the kinds.

Memory is bounded: a chat keeps its last `history` messages, and every log keeps only its tail.
"""

from bot.local_telegram.chats import Chat
from bot.local_telegram.faults import TRANSIENT, Fault
from bot.local_telegram.groups import Comments, Group, Topic
from bot.local_telegram.messages import Button, Message
from bot.local_telegram.pace import Pace
from bot.local_telegram.people import User
from bot.local_telegram.queries import Answer
from bot.local_telegram.server import LocalTelegram

__all__ = [
    "TRANSIENT",
    "Answer",
    "Button",
    "Chat",
    "Comments",
    "Fault",
    "Group",
    "LocalTelegram",
    "Message",
    "Pace",
    "Topic",
    "User",
]
