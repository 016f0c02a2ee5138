"""What crosses the wire: a call's parameters, and its refusal."""

import json
from abc import ABC, abstractmethod
from typing import Any

Json = dict[str, Any]


class ApiError(Exception):
    """A call that Telegram refuses, in Telegram's words."""

    def __init__(self, code: int, description: str, **parameters: int) -> None:
        super().__init__(description)
        self.code = code
        self.description = description
        self.parameters = parameters

    def body(self) -> Json:
        return present(
            ok=False, error_code=self.code, description=self.description, parameters=self.parameters or None
        )


def bad_request(reason: str, **parameters: int) -> ApiError:
    return ApiError(400, f"Bad Request: {reason}", **parameters)


def forbidden(reason: str) -> ApiError:
    return ApiError(403, f"Forbidden: {reason}")


def conflict(reason: str) -> ApiError:
    return ApiError(409, f"Conflict: {reason}")


def too_many_requests(seconds: int) -> ApiError:
    return ApiError(429, f"Too Many Requests: retry after {seconds}", retry_after=seconds)


def present(**fields: Any) -> Json:
    """The Bot API leaves out what is absent; it never sends a null."""
    return {name: value for name, value in fields.items() if value is not None}


class Params:
    """A call's parameters. A form gives every value as a string; a JSON body gives them their types."""

    def __init__(self, values: Json, files: dict[str, bytes]) -> None:
        self.values = values
        self.files = files

    def __contains__(self, name: str) -> bool:
        return self.values.get(name) not in (None, "")

    def text(self, name: str) -> str:
        return str(self.values[name]) if name in self else ""

    def flag(self, name: str) -> bool:
        return self.text(name).lower() in ("true", "yes", "1")

    def number(self, name: str, default: int = 0) -> int:
        try:
            return int(self.text(name))
        except ValueError:
            return default

    def object(self, name: str) -> Json:
        return dict(self._parsed(name, dict))

    def array(self, name: str) -> list[Any]:
        return list(self._parsed(name, list))

    def nested(self, name: str) -> "Params":
        return Params(self.object(name), self.files)

    def _parsed(self, name: str, kind: type) -> Any:
        if name not in self:
            return kind()
        value = self.values[name]
        try:
            value = json.loads(value) if isinstance(value, str) else value
        except ValueError:
            value = None
        if not isinstance(value, kind):
            raise bad_request(f"can't parse {name.replace('_', ' ')} JSON object")
        return value


class Peer(ABC):
    """A user or a chat, as the Bot API names it."""

    id: int
    type: str  # "user", "private", "group" or "supergroup"

    @abstractmethod
    def wire(self) -> Json: ...
