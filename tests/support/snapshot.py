"""All of Redis, and what the bot has put in people's chats, as JSON and back."""

import itertools

from bot.local_telegram import Message, User
from bot.local_telegram.messages import Content
from bot.local_telegram.text import Text
from tests.support.game import players


async def dump(redis):
    """Every key, with its type, its value and the seconds that it has left, if it expires."""
    read = {
        "string": redis.get,
        "hash": redis.hgetall,
        "set": lambda key: redis.sort(key, alpha=True),
        "zset": lambda key: redis.zrange(key, 0, -1, withscores=True),
    }
    found = {}
    for key in sorted(await redis.keys()):
        kind, ttl = await redis.type(key), await redis.ttl(key)
        value = await read[kind](key)
        found[key] = {"type": kind, "value": dict(value) if kind == "zset" else value}
        if ttl >= 0:
            found[key]["ttl"] = ttl
    return found


async def restore(redis, dumped):
    write = {
        "string": redis.set,
        "hash": lambda key, value: redis.hset(key, mapping=value),
        "set": lambda key, value: redis.sadd(key, *value),
        "zset": redis.zadd,
    }
    for key, entry in dumped.items():
        await write[entry["type"]](key, entry["value"])
        if "ttl" in entry:
            await redis.expire(key, entry["ttl"])


def dump_chat(chat):
    """The bot's messages that have buttons, or are tables."""
    kept = [one for one in chat.bot_messages if one.buttons or players.is_table(one)]
    return {
        "id": chat.id,
        "messages": [
            {"id": one.id, "inline_id": one.inline_id, "text": one.text, "keyboard": one.content.keyboard}
            for one in kept
        ],
    }


def dump_people(stage):
    people = (user for user in stage.telegram.users.values() if not user.is_bot)
    return {user.name: {"username": user.username, "chat": dump_chat(user.chat)} for user in people}


def restore_chat(chat, dumped):
    world = chat.world
    chat.id, world.chats[dumped["id"]] = dumped["id"], chat
    chat.message_ids = itertools.count(1_000_000)
    for one in dumped["messages"]:
        content = Content(Text.of(one["text"], []), one["keyboard"])
        message = chat.append(Message(chat, world.bot, content, id=one["id"], inline_id=one["inline_id"]))
        if message.inline_id:
            world.inline_messages[message.inline_id] = message


def restore_person(telegram, name, dumped):
    user = telegram.users[dumped["chat"]["id"]] = User(
        telegram, dumped["chat"]["id"], name, username=dumped["username"]
    )
    user.known_to_bot = user.chat.started = True
    restore_chat(user.chat, dumped["chat"])
    return user
