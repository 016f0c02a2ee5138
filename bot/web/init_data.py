"""Who opened the page, by Telegram's signed `initData`."""

import hmac
from dataclasses import dataclass
from urllib.parse import parse_qsl

from pydantic import BaseModel, Field

from bot.durations import DAY
from bot.web.errors import Expired, Unauthorized

LIFETIME_SECONDS = 2 * DAY
_MOST_FIELDS = 32


class User(BaseModel, strict=True, frozen=True):
    id: int = Field(gt=0)
    first_name: str | None = None
    last_name: str | None = None
    username: str | None = None

    @property
    def names(self) -> tuple[str | None, ...]:
        return self.first_name, self.last_name, self.username


@dataclass(frozen=True, slots=True)
class Launch:
    user: User
    at: int

    def check_age(self, now: float) -> None:
        if self.at < now - LIFETIME_SECONDS:
            raise Expired


def verify(init_data: str, token: str, now: float) -> Launch:
    """Check the signature. Raises `Unauthorized`, or `Expired` for a true one that is too old."""
    try:
        # An empty value is signed like any other, and so is `signature`.
        pairs = parse_qsl(init_data, keep_blank_values=True, strict_parsing=True, max_num_fields=_MOST_FIELDS)
        signed = "\n".join(f"{key}={value}" for key, value in sorted(pairs) if key != "hash")
        secret, fields = hmac.digest(b"WebAppData", token.encode(), "sha256"), dict(pairs)
        expected = hmac.digest(secret, signed.encode(), "sha256").hex()
        if len(fields) < len(pairs) or not hmac.compare_digest(expected.encode(), fields["hash"].encode()):
            raise Unauthorized
        launch = Launch(User.model_validate_json(fields["user"]), int(fields["auth_date"]))
    except (KeyError, ValueError):
        raise Unauthorized from None  # the cause would quote the data
    launch.check_age(now)
    return launch
