"""What an operator can set, in the environment or in a .env file."""

import hmac
import io
import logging
import os
import re
from functools import cache
from pathlib import Path
from typing import Any, Literal, NamedTuple, Self
from zoneinfo import available_timezones

import webencodings
from dotenv import dotenv_values
from platformdirs import user_data_path
from pydantic import Field, SecretStr, ValidationError, ValidationInfo, field_validator, model_validator
from pydantic_settings import BaseSettings, EnvSettingsSource, PydanticBaseSettingsSource, SettingsConfigDict

from bot import urls
from bot.errors import StartupError

_QUOTES = ('""', "''", "“”", "‘’", "«»")
_IN_QUOTES = "|".join(f"{pair[0]}(.*?){pair[1]}" for pair in _QUOTES)
_QUOTED = re.compile(rf"(?:{_IN_QUOTES})\s*(?:#.*)?")
_COMMENT = re.compile(r"(\s#|^#(?!\S)).*")
_FREE_TEXT = ("data_dir", "support_contact")
"""A # can be part of these. No other setting's check lets one pass."""
_ENTRY = re.compile(
    r"""(?: \#.* | (?=\S) [^=\n]* (?: = [^\S\n]* (?P<quoted> (["']) (?s: \\. | [^\\] )*? \2 )? )? .* )""",
    re.VERBOSE,
)
"""A line of .env, or several if a value in quotes runs over them."""


@cache
def _zones() -> dict[str, str]:
    """Listing them opens every file of the tz database."""
    return {zone.lower(): zone for zone in available_timezones()}


class Settings(BaseSettings):
    """The values, checked. `.env.example` explains each; `load_settings` finds them."""

    model_config = SettingsConfigDict(frozen=True, hide_input_in_errors=True, enable_decoding=False)

    bot_token: SecretStr | None = None
    # A URL may hold a password, so none is shown in a repr.
    telegram_api_url: str | None = Field(None, repr=False)
    telegram_proxy: str | None = Field(None, repr=False)
    redis_url: str | None = Field(None, repr=False)
    data_dir: Path = Field(default_factory=lambda: user_data_path("gin-rummy-bot", appauthor=False))
    https_domain: str | None = None
    webhook_url: str | None = Field(None, repr=False)
    webhook_secret: SecretStr | None = None
    http_host: str = "127.0.0.1"
    http_port: int | None = Field(None, ge=0, le=65535)
    default_language: Literal["ru", "en"] = "ru"
    log_level: Literal["DEBUG", "INFO", "WARNING", "ERROR", "CRITICAL"] = "INFO"
    flood_limits: Literal["on", "off"] = "on"
    timezone: str = "Europe/Moscow"
    previous_bot_id: int | None = Field(None, gt=0)
    admin_ids: frozenset[int] = frozenset()
    support_contact: str | None = None
    web_app_url: str | None = None

    @classmethod
    def isolated(cls, **values: Any) -> Self:
        """These values and the defaults, whatever the environment and .env hold."""
        return cls(**values)

    @classmethod
    def settings_customise_sources(
        cls,
        settings_cls: type[BaseSettings],
        init_settings: PydanticBaseSettingsSource,
        env_settings: PydanticBaseSettingsSource,
        dotenv_settings: PydanticBaseSettingsSource,
        file_secret_settings: PydanticBaseSettingsSource,
    ) -> tuple[PydanticBaseSettingsSource, ...]:
        # Only load_settings looks outside, so a demo or a test can't pick up a real token by accident.
        return (init_settings,)

    @property
    def effective_webhook_secret(self) -> str | None:
        """WEBHOOK_SECRET, or else one that follows from the token, so that all replicas agree on it."""
        if self.webhook_secret:
            return self.webhook_secret.get_secret_value()
        if self.bot_token:
            return hmac.new(self.bot_token.get_secret_value().encode(), b"webhook", "sha256").hexdigest()
        return None

    @field_validator("bot_token")
    @classmethod
    def _check_token(cls, token: SecretStr | None) -> SecretStr | None:
        if token is not None and not re.fullmatch(r"[0-9]+:[A-Za-z0-9_-]+", token.get_secret_value()):
            raise ValueError("should be the whole token from BotFather: digits, a colon, then Latin letters")
        return token

    @field_validator("webhook_secret")
    @classmethod
    def _check_secret(cls, secret: SecretStr | None) -> SecretStr | None:
        if secret is not None and not re.fullmatch(r"[A-Za-z0-9_-]{1,256}", secret.get_secret_value()):
            raise ValueError("should be 1 to 256 of the characters A-Z, a-z, 0-9, _ and -")
        return secret

    @field_validator("telegram_api_url")
    @classmethod
    def _check_api_url(cls, url: str | None) -> str | None:
        if url is None:
            return None
        urls.split(url, "http", "https")
        return url.rstrip("/")

    @field_validator("telegram_proxy")
    @classmethod
    def _check_proxy(cls, url: str | None) -> str | None:
        if url is not None and not urls.split(url, "http", "socks4", "socks4a", "socks5", "socks5h").port:
            raise ValueError("should name a port, as in socks5://127.0.0.1:1080")
        return url

    @field_validator("redis_url")
    @classmethod
    def _check_redis_url(cls, url: str | None) -> str | None:
        if url is not None:
            parts = urls.split(url, "redis", "rediss", "unix")
            # redis-py would quietly take database 0.
            if parts.scheme != "unix" and not re.fullmatch(r"/?[0-9]*/?", parts.path):
                raise ValueError("should have only a database number after the host, as in redis://host/0")
        return url

    @field_validator("https_domain")
    @classmethod
    def _check_domain(cls, name: str | None) -> str | None:
        return None if name is None else urls.domain(name)

    @field_validator("webhook_url")
    @classmethod
    def _check_webhook_url(cls, url: str | None, info: ValidationInfo) -> str | None:
        # Telegram calls only https; a Bot API server of one's own may call plain http.
        schemes = ("https", "http") if info.data.get("telegram_api_url") else ("https",)
        if url is not None:
            urls.check_webhook(url, schemes, info.data.get("https_domain"))
        return url

    @field_validator("web_app_url")
    @classmethod
    def _settle_web_app_url(cls, url: str | None, info: ValidationInfo) -> str | None:
        domain = info.data.get("https_domain")
        if url is not None:
            return urls.app(url, info.data.get("webhook_url"), domain)
        return urls.app_at(domain) if domain else None

    @field_validator("http_host")
    @classmethod
    def _check_host(cls, host: str) -> str:
        if not re.fullmatch(r"[A-Za-z0-9_.-]+|[0-9A-Fa-f]*:[0-9A-Fa-f]*:[0-9A-Fa-f:.]*", host):
            raise ValueError("should be an address such as 127.0.0.1, with no scheme or port")
        return host

    @field_validator("data_dir")
    @classmethod
    def _expand_home(cls, path: Path) -> Path:
        if not str(path).isprintable():
            raise ValueError("holds an invisible character; put a path with backslashes in single quotes")
        try:
            os.fsencode(path)
            return _with_tilde(str(path)).expanduser().absolute()
        except UnicodeEncodeError:
            raise ValueError("has letters that the system's locale lacks; set LANG=C.UTF-8") from None
        except RuntimeError:
            raise ValueError("starts with a home folder that doesn't exist") from None

    @field_validator("timezone")
    @classmethod
    def _spell_timezone(cls, name: str) -> str:
        zones = _zones()
        if name.lower() not in zones:
            raise ValueError("should be a name from the tz database, such as Europe/Moscow or UTC")
        return zones[name.lower()]

    @field_validator("admin_ids", mode="before")
    @classmethod
    def _split_ids(cls, ids: Any) -> Any:
        if not isinstance(ids, str):
            return ids
        words = ids.replace(",", " ").split()
        if not all(re.fullmatch(r"[1-9][0-9]{0,15}", word) for word in words):
            raise ValueError(
                "should be people's numeric ids, with commas or spaces between, and not usernames: "
                "to find yours, write to @userinfobot in Telegram"
            )
        return words

    @field_validator("support_contact")
    @classmethod
    def _check_contact(cls, contact: str | None) -> str | None:
        if contact is not None and not (contact.isprintable() and len(contact) <= 200):
            raise ValueError(
                "should be one line of up to 200 characters, such as @username or an address, "
                "with no invisible ones: a no-break space is one, and some emoji hold one"
            )
        return contact

    @model_validator(mode="before")
    @classmethod
    def _ignore_letter_case(cls, values: dict[str, Any]) -> dict[str, Any]:
        cases = {"default_language": str.lower, "log_level": str.upper, "flood_limits": str.lower}
        return values | {name: case(str(values[name])) for name, case in cases.items() if name in values}


def load_settings() -> Settings:
    """Read the settings. The environment wins over the .env file. An empty value counts as unset."""
    settings, faults = read_settings()
    if faults:
        raise StartupError("; ".join(faults.values()))
    return settings


def read_settings() -> tuple[Settings, dict[str, str]]:
    """The good values, and by field what is wrong with the others. Raises `StartupError` for a bad file."""
    found = _read_env_file(Path(".env")) | _tidy(EnvSettingsSource(Settings)())
    if "bot_token" not in found and Path(".env.txt").is_file():
        raise StartupError("BOT_TOKEN is not set, but there is a .env.txt: rename it to .env")
    faults = {
        name: f"{name.upper()} has a # that may start a comment: give the comment a line of its own, "
        "or if the # is meant, put quotes around the value"
        for name, value in found.items()
        if _may_have_comment(name, value)
    }
    while True:
        try:
            good = {name: value.text for name, value in found.items() if name not in faults}
            return Settings.isolated(**good), faults
        except ValidationError as error:
            for problem in error.errors():
                name = str(problem["loc"][0])
                faults[name] = f"{name.upper()} {re.sub('^(Value error,|Input) ', '', problem['msg'])}"


def _with_tilde(path: str) -> Path:
    return Path(re.sub(r"^\$(HOME|\{HOME\})(?=/|$)", "~", path))


class _Value(NamedTuple):
    text: str
    was_quoted: bool


def _tidy(values: dict[str, str], *, quoted: bool = False) -> dict[str, _Value]:
    """Drop the blanks, quotes and comments that `docker run --env-file` and systemd pass on."""
    tidied = {}
    for name, value in values.items():
        text = value.strip()
        if in_quotes := _QUOTED.fullmatch(text):
            text = "".join(in_quotes.groups(""))
        elif not quoted and name not in _FREE_TEXT:
            text = _COMMENT.sub("", text)
        if text.strip():
            tidied[name] = _Value(text.strip(), quoted or bool(in_quotes))
    return tidied


def _may_have_comment(name: str, value: _Value) -> bool:
    """Whether a # in a value may start a comment.

    A wrong guess at DATA_DIR would start an empty bot, so only a folder that exists is taken as it is.
    """
    if name not in _FREE_TEXT or value.was_quoted or not re.search(r"(^|\s)#|#\s", value.text):
        return False
    folder = os.path.expanduser(_with_tilde(value.text))  # noqa: PTH111, since pathlib's two can raise
    return not (name == "data_dir" and os.path.isdir(folder))  # noqa: PTH112


def _read_env_file(path: Path) -> dict[str, _Value]:
    if path.is_dir():  # a common name for a virtual environment
        return {}
    try:
        # UTF-8, or the UTF-16 that a mark announces. Bad bytes are replaced, which does a comment no harm.
        text, _ = webencodings.decode(path.read_bytes(), "utf-8")
    except FileNotFoundError:
        return {}
    except OSError as error:
        raise StartupError(f"Can't read {path}: {error.strerror}") from None

    if "\0" in text:
        raise StartupError(
            f"{path} has zero bytes, so it is in mixed encodings, UTF-32, or UTF-16 with no byte-order mark: "
            "save the file as UTF-8"
        )
    return _parse_env(re.sub("\r\n?", "\n", text), path)


def _parse_env(text: str, path: Path) -> dict[str, _Value]:
    """Parse each entry apart, or dotenv would skip a bad line, and let an empty value undo another."""
    logging.getLogger("dotenv").setLevel(logging.ERROR)  # its warning would call every line the first
    values: dict[str, _Value] = {}
    for entry in _ENTRY.finditer(text):
        if entry[0].startswith("#"):
            continue
        line = text.count("\n", 0, entry.start()) + 1
        parsed = dotenv_values(stream=io.StringIO(entry[0]), interpolate=False)
        name, value = next(iter(parsed.items()), ("", None))
        if not name.isprintable():
            raise StartupError(f"{path}, line {line}: has an invisible character; type the line anew")
        if value is None:
            raise StartupError(f"{path}, line {line}: expected NAME=value, with any quote closed")
        if "\N{REPLACEMENT CHARACTER}" in name:
            raise StartupError(f"{path}, line {line}: can't read the name; save the file as UTF-8")
        if name.lower() in Settings.model_fields:
            if "\N{REPLACEMENT CHARACTER}" in value:
                raise StartupError(f"{path}, line {line}: can't read {name.upper()}; save the file as UTF-8")
            values |= _tidy({name.lower(): value}, quoted=bool(entry["quoted"]))
    return values
