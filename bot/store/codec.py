"""Stored values are JSON objects that start with their format version."""

import json
import logging
from typing import Generic, TypeVar

from pydantic import TypeAdapter, ValidationError

log = logging.getLogger(__name__)

FORMAT = 1
_OPENING = f'{{"format":{FORMAT},'

T = TypeVar("T")


class Unreadable(Exception):
    """A stored value that this version can't use. It is left as it is."""


class Damaged(Unreadable):
    def __init__(self, name: str) -> None:
        super().__init__(f"{name} is damaged")


class NewerFormat(Unreadable):
    def __init__(self, name: str, version: int) -> None:
        super().__init__(
            f"{name} has format {version}, and this version reads up to {FORMAT}: upgrade the bot"
        )


class Codec(Generic[T]):
    def __init__(self, kind: type[T]) -> None:
        self._adapter = TypeAdapter(kind)

    def dump(self, value: T) -> str:
        return _OPENING + self._adapter.dump_json(value).decode()[1:]

    def load(self, text: str, name: str) -> T:
        """Raises `Unreadable`, calling the value by `name`."""
        if not text.startswith(_OPENING):
            _check_version(text, name)
        try:
            return self._adapter.validate_json(text)
        except ValidationError:
            # The cause quotes the value, and a record holds the seed of every hand.
            raise Damaged(name) from None

    def load_or(self, default: T, text: str | None, name: str) -> T:
        """For values that play can go on without. One of a newer format is still refused."""
        try:
            return default if text is None else self.load(text, name)
        except Damaged as error:
            log.error("%s: starting it afresh", error)
            return default


def _check_version(text: str, name: str) -> None:
    try:
        version = int(json.loads(text)["format"])
    except (ValueError, TypeError, KeyError, OverflowError, RecursionError):
        raise Damaged(name) from None
    if version != FORMAT:
        raise NewerFormat(name, version) if version > FORMAT else Damaged(name)
