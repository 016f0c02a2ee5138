"""Comments after values, which Docker's --env-file and systemd pass on in the environment."""

from pathlib import Path

import pytest

from bot.errors import StartupError
from bot.settings import Settings, load_settings

VALUES = {
    "bot_token": "123456:hush",
    "telegram_api_url": "http://127.0.0.1:8081",
    "telegram_proxy": "socks5h://me:hush@127.0.0.1:1080",
    "redis_url": "redis://:hush@127.0.0.1/1",
    "data_dir": "/srv/gin",
    "https_domain": "bot.example.com",
    "webhook_url": "https://bot.example.com/hook",
    "webhook_secret": "hush",
    "http_host": "0.0.0.0",
    "http_port": "8081",
    "default_language": "en",
    "log_level": "DEBUG",
    "flood_limits": "off",
    "timezone": "UTC",
    "previous_bot_id": "12",
    "admin_ids": "12, 34",
    "support_contact": "@anya",
    "web_app_url": "https://bot.example.com/app/",
}
FREE_TEXT = ("data_dir", "support_contact")


@pytest.fixture(params=["environment", "file"])
def give(request, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    if request.param == "environment":
        return lambda name, text: monkeypatch.setenv(name.upper(), text)
    return lambda name, text: Path(".env").write_text(f"{name.upper()}={text}\n")


def outcome(name):
    try:
        return getattr(load_settings(), name)
    except StartupError as error:
        message = str(error)
    assert message.startswith(f"{name.upper()} ")
    assert "hush" not in message
    return "refused"


@pytest.mark.parametrize("name", Settings.model_fields)
def test_a_comment_gives_the_clean_value_or_a_message_that_names_the_setting(give, name):
    value = VALUES.get(name) or pytest.fail(f"add a sample of {name} to VALUES")
    clean, unset = getattr(Settings.isolated(**{name: value}), name), getattr(Settings.isolated(), name)
    unclear = ["refused"] if name in FREE_TEXT else []
    for form, allowed in {
        '"{}"  # "матчи"': [clean],
        "'{}'# it's so": [clean],
        "{}  # матчи": [clean, *unclear],
        "{}\t#матчи": [clean, *unclear],
        "{}# матчи": [clean, "refused"],
        " # later": [unset, *unclear],
    }.items():
        give(name, form.format(value))
        assert outcome(name) in allowed, form


@pytest.mark.parametrize(
    ("name", "text", "value"),
    [
        ("data_dir", "/srv/gin#2", Path("/srv/gin#2")),
        ("data_dir", '"/srv/gin # 2" # матчи', Path("/srv/gin # 2")),
        ("support_contact", "https://example.com/#help", "https://example.com/#help"),
        ("support_contact", "'в чате, с тегом #джин'", "в чате, с тегом #джин"),
        ("support_contact", "«Клуб» и «Джин», @anya", "«Клуб» и «Джин», @anya"),
    ],
)
def test_a_value_that_really_holds_the_sign_is_kept(give, name, text, value):
    give(name, text)
    assert outcome(name) == value


def test_a_folder_that_exists_under_such_a_name_keeps_its_matches(monkeypatch, tmp_path):
    folder = tmp_path / "gin  # матчи"
    monkeypatch.setenv("DATA_DIR", str(folder))
    assert outcome("data_dir") == "refused"
    folder.mkdir()
    assert outcome("data_dir") == folder
