import subprocess
import sys

import pytest

# In a process of its own, where nothing has used aiogram yet.
CHECK = """
from aiogram import methods, types
from pydantic import BaseModel

models = [getattr(package, name) for package in (methods, types) for name in package.__all__]
models = [model for model in models if isinstance(model, type) and issubclass(model, BaseModel)]
built = [model.__name__ for model in models if model.__pydantic_complete__]
assert len(models) > 400 and len(built) < 10, built

chat = {"id": 1, "type": "private"}
reply = {"message_id": 1, "date": 1, "chat": chat, "text": "/play"}
assert types.Message(message_id=2, date=1, chat=chat, reply_to_message=reply).reply_to_message.text == "/play"
call = methods.SendMessage(chat_id=1, text="a", reply_markup={"inline_keyboard": []})
assert isinstance(call.reply_markup, types.InlineKeyboardMarkup)

class Ours(BaseModel):
    number: int

assert Ours.__pydantic_complete__ and Ours.model_rebuild() is None, "pydantic was left patched"
"""


@pytest.mark.parametrize("entry", ["bot.app", "bot.cli.check"])
def test_aiograms_models_are_built_only_when_they_are_used(entry):
    script = f"import {entry}{CHECK}"
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
