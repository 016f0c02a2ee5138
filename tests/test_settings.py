import codecs
import re
from pathlib import Path

import pytest

from bot.errors import StartupError
from bot.settings import Settings, load_settings

TOKEN = "123456:hush-Token_1"
REDIS = "redis://:pa${s}s@127.0.0.1:6379/0"
PLAIN = f"BOT_TOKEN={TOKEN}\nREDIS_URL={REDIS}\nDATA_DIR=/srv/джин рамми\nDEFAULT_LANGUAGE=en\n"
EXPECTED = Settings.isolated(
    bot_token=TOKEN, redis_url=REDIS, data_dir="/srv/джин рамми", default_language="en"
)


@pytest.fixture
def env_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path / ".env"


def refusal():
    with pytest.raises(StartupError) as caught:
        load_settings()
    message = str(caught.value)
    assert "hush" not in message
    assert "\n" not in message
    return message


def test_nothing_needs_setting():
    settings = load_settings()
    assert (settings.bot_token, settings.redis_url, settings.http_port) == (None, None, None)
    assert (settings.default_language, settings.log_level, settings.http_host) == ("ru", "INFO", "127.0.0.1")
    assert settings.data_dir.name == "gin-rummy-bot"
    assert (settings.flood_limits, settings.timezone) == ("on", "Europe/Moscow")


def test_a_switch_and_a_time_zone_take_any_letter_case(env_file):
    env_file.write_text("FLOOD_LIMITS=Off\nTIMEZONE=america/new_york\n")
    assert load_settings() == Settings.isolated().model_copy(
        update={"flood_limits": "off", "timezone": "America/New_York"}
    )


def test_the_environment_wins_unless_it_is_empty(env_file, monkeypatch):
    env_file.write_bytes(PLAIN.encode())
    monkeypatch.setenv("DEFAULT_LANGUAGE", '"RU"\r')
    monkeypatch.setenv("BOT_TOKEN", "")
    assert load_settings() == EXPECTED.model_copy(update={"default_language": "ru"})


def test_isolated_settings_see_neither(env_file, monkeypatch):
    env_file.write_bytes(PLAIN.encode())
    monkeypatch.setenv("HTTP_PORT", "80")
    settings = Settings.isolated(log_level="debug")
    assert (settings.bot_token, settings.http_port, settings.log_level) == (None, None, "DEBUG")


SAVED = {
    "plain": PLAIN.encode(),
    "bom": PLAIN.encode("utf-8-sig"),
    "crlf": PLAIN.replace("\n", "\r\n").encode(),
    "cr": PLAIN.replace("\n", "\r").encode(),
    "utf-16": PLAIN.replace("\n", "\r\n").encode("utf-16"),
    "utf-16-be": codecs.BOM_UTF16_BE + PLAIN.encode("utf-16-be"),
    "cp1251 comment": "# Настройки\n".encode("cp1251") + PLAIN.encode(),
    "double quotes": re.sub("=(.*)", r'="\1"', PLAIN).encode(),
    "single quotes": re.sub("=(.*)", r"='\1'", PLAIN).encode(),
    "typographic quotes": re.sub("=(.*)", r"=«\1»", PLAIN).encode(),
    "spaces": re.sub("(.*)=(.*)", "  \\1 = \\2\xa0 ", PLAIN).encode(),
    "export and comments": re.sub("(.+)", r"export \1 # why", PLAIN).encode(),
    "lower case": re.sub(".*=", lambda name: name[0].lower(), PLAIN).encode(),
    "empty values": f'{PLAIN}HTTP_PORT=\nWEBHOOK_URL=""\nLOG_LEVEL= # later\nBOT_TOKEN=\n'.encode(),
    "a value of several lines": f'{PLAIN}KEY="-----BEGIN\n\nHTTP_PORT=1\n-----END"\n'.encode(),
    "unrelated keys": f"EDITOR=vi\n{PLAIN}POSTGRES_PORT=5432".encode(),
}


@pytest.mark.parametrize("way", SAVED)
def test_a_file_means_the_same_however_it_is_saved(env_file, way):
    env_file.write_bytes(SAVED[way])
    assert load_settings() == EXPECTED


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (f"# a note\n\nBOT_TOKEN: {TOKEN}\n".encode(), "line 3: expected NAME=value"),
        (f"{TOKEN}\n".encode(), "line 1: expected NAME=value"),
        (f'BOT_TOKEN="{TOKEN}\n'.encode(), "line 1: expected NAME=value, with any quote closed"),
        (PLAIN.encode("cp1251"), "line 3: can't read DATA_DIR; save the file as UTF-8"),
        (PLAIN.encode("utf-16-le"), "UTF-16 with no byte-order mark: save the file as UTF-8"),
        (PLAIN.encode("utf-32"), "UTF-32"),
        (PLAIN.encode() + f"BOT_TOKEN={TOKEN}\r\n".encode("utf-16-le"), "mixed encodings"),
        (PLAIN.encode() + "LOG_LEVEL=info\r\n".encode("utf-16"), "mixed encodings"),
        (f"A=1\r\n\u200bBOT_TOKEN={TOKEN}".encode(), "line 2: has an invisible character"),
        ("\xa0DATA_DIR=/srv".encode("cp1251"), "line 1: can't read the name"),
        (rb'DATA_DIR="C:\new\bot"', "single quotes"),
    ],
)
def test_an_unreadable_file_is_refused_with_the_cause(env_file, content, cause):
    env_file.write_bytes(content)
    assert cause in refusal()


def test_notepads_extension_is_pointed_out(env_file):
    env_file.with_name(".env.txt").write_bytes(PLAIN.encode())
    assert "rename it to .env" in refusal()


def test_a_virtual_environment_named_env_is_no_settings_file(env_file):
    env_file.mkdir()
    assert load_settings() == Settings.isolated()


@pytest.mark.parametrize(
    ("name", "value", "cause"),
    [
        ("BOT_TOKEN", "hush", "BotFather"),
        ("BOT_TOKEN", f"bot{TOKEN}", "BotFather"),
        ("BOT_TOKEN", "123:hush hush", "BotFather"),
        ("TELEGRAM_API_URL", "127.0.0.1:8081", "http:// or https://"),
        ("TELEGRAM_PROXY", "ftp://me:hush@proxy:21", "socks5://"),
        ("TELEGRAM_PROXY", "socks5://me:hush@proxy", "port"),
        ("REDIS_URL", "redis://:hush/hush@host:6379", "%2F"),
        ("REDIS_URL", "redis://:hush#@host", "%23"),
        ("REDIS_URL", "redis://:hush@[::1", "bad host"),
        ("REDIS_URL", "redis://host/first", "database number"),
        ("REDIS_URL", "redis://ho st", "no spaces"),
        ("WEBHOOK_URL", "http://bot.example.com/hush", "https://"),
        ("WEBHOOK_SECRET", "hush!", "A-Z"),
        ("HTTP_HOST", "0.0.0.0:8080", "no scheme or port"),
        ("HTTP_PORT", "eighty", "integer"),
        ("HTTP_PORT", "80800", "65535"),
        ("DATA_DIR", "~no-such-user/bot", "home folder"),
        ("DEFAULT_LANGUAGE", "de", "'ru' or 'en'"),
        ("LOG_LEVEL", "loud", "'INFO'"),
        ("FLOOD_LIMITS", "no", "'on' or 'off'"),
        ("PREVIOUS_BOT_ID", TOKEN, "integer"),
        ("ADMIN_IDS", "12, @anna", "to find yours"),
        ("ADMIN_IDS", "-1001234", "people's numeric ids"),
        ("SUPPORT_CONTACT", "two\nlines", "one line"),
        ("TIMEZONE", "Moscow", "such as Europe/Moscow"),
        ("TIMEZONE", "Europe", "such as Europe/Moscow"),
        ("TIMEZONE", "UTC+3", "such as Europe/Moscow"),
    ],
)
def test_a_bad_value_is_named_with_its_cause(monkeypatch, name, value, cause):
    monkeypatch.setenv(name, value)
    message = refusal()
    assert message.startswith(f"{name} ")
    assert cause in message


@pytest.mark.parametrize("ids", ["12,345", "12 345", " 12, 345, ", "345,12,12"])
def test_admins_are_listed_with_commas_or_spaces(monkeypatch, ids):
    monkeypatch.setenv("ADMIN_IDS", ids)
    assert load_settings().admin_ids == {12, 345}


def test_ones_own_api_server_may_call_plain_http():
    settings = Settings.isolated(telegram_api_url="http://127.0.0.1:8081/", webhook_url="http://bot/hook")
    assert (settings.telegram_api_url, settings.webhook_url) == ("http://127.0.0.1:8081", "http://bot/hook")


@pytest.mark.parametrize("home", ["~", "$HOME", "${HOME}"])
def test_the_home_folder_is_expanded(home):
    assert Settings.isolated(data_dir=f"{home}/bot").data_dir == Path.home() / "bot"


def test_the_webhook_secret_follows_from_the_token_unless_set():
    derived = EXPECTED.effective_webhook_secret
    assert derived == Settings.isolated(bot_token=TOKEN).effective_webhook_secret
    assert derived != Settings.isolated(bot_token=TOKEN + "x").effective_webhook_secret
    assert re.fullmatch("[0-9a-f]{64}", derived)
    assert Settings.isolated(bot_token=TOKEN, webhook_secret="mine").effective_webhook_secret == "mine"


def test_a_repr_shows_no_secret():
    settings = Settings.isolated(bot_token=TOKEN, redis_url="redis://:hush@host", webhook_secret="hush")
    assert "hush" not in repr(settings)


def test_the_example_has_every_setting_and_is_valid(env_file, pytestconfig):
    example = (pytestconfig.rootpath / ".env.example").read_text()
    env_file.write_text(example)
    assert load_settings() == Settings.isolated()

    assert set(re.findall(r"^#?(\w+)=", example.lower(), re.MULTILINE)) == set(Settings.model_fields)
    env_file.write_text(re.sub(r"^#(?=\w+=)", "", example, flags=re.MULTILINE))
    assert load_settings().http_port == 8080
