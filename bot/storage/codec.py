"""Stored values are JSON objects that start with their format version."""

import json
import logging
from collections.abc import Callable, Mapping
from typing import Any, Generic, TypeVar

from pydantic import TypeAdapter, ValidationError

from bot.errors import Damaged, NewerFormat

log = logging.getLogger(__name__)

FORMAT = 2
_OPENING = f'{{"format":{FORMAT},'

T = TypeVar("T")

Converter = Callable[[dict[str, Any]], dict[str, Any]]
"""Turns the JSON of one format into that of the next."""


class Codec(Generic[T]):
    def __init__(
        self, kind: type[T], converters: Mapping[int, Converter] | None = None, *, is_sparse: bool = False
    ) -> None:
        """`converters` are listed by the format that each reads. Where there is none, nothing changed.

        A sparse value leaves out its fields that have their defaults, so those defaults must never change.
        """
        self.kind = kind
        self._converters = converters or {}
        self._adapter = TypeAdapter(kind)
        self._is_sparse = is_sparse

    def dump(self, value: T) -> str:
        fields = self._adapter.dump_json(value, by_alias=True, exclude_defaults=self._is_sparse).decode()[1:]
        return _OPENING + fields if fields != "}" else _OPENING[:-1] + fields

    def load(self, text: str, name: str) -> T:
        """Parse a value. Raises `Unreadable`, whose message calls the value `name`."""
        if not text.startswith(_OPENING):
            text = self._converted(text, name)
        try:
            return self._adapter.validate_json(text)
        except ValidationError:
            # The cause quotes the value, and a record holds the seed of every hand.
            raise Damaged(name) from None

    def load_or(self, default: T, text: str | None, name: str) -> T:
        """Load a value, or give the default if it is missing or damaged. A newer format is still refused."""
        try:
            return default if text is None else self.load(text, name)
        except Damaged as error:
            log.error("%s: starting it afresh", error)
            return default

    def _converted(self, text: str, name: str) -> str:
        try:
            value = json.loads(text)
            version = int(value["format"])
            if version > FORMAT:
                raise NewerFormat(name, version, FORMAT)
            if version < 1:
                raise Damaged(name)
            for older in range(version, FORMAT):
                value = self._converters.get(older, dict)(value)
            return json.dumps(value)
        except (ValueError, TypeError, KeyError, OverflowError, RecursionError):
            raise Damaged(name) from None
