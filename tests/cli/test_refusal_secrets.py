"""A command's last line holds no secret, whatever a server has said."""

import pytest

from bot.cli import main, stats
from bot.errors import StartupError
from tests.support.servers.redis_servers import RedisServer


@pytest.fixture(autouse=True)
def _no_env_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_a_refusal_that_quotes_the_secrets(monkeypatch, capsys):
    def refuse(*_, **__):
        raise StartupError("It said: hunter2, letters")

    monkeypatch.setenv("BOT_TOKEN", "1:letters")
    monkeypatch.setenv("REDIS_URL", "unix://:hunter2@/nowhere")
    monkeypatch.setattr(stats, "read", refuse)
    assert main(["stats"]) == 1
    assert capsys.readouterr().err == "gin-rummy-bot: It said: ***, ***\n"


def test_a_redis_that_echoes_the_start_of_a_long_password(tmp_path, monkeypatch, capsys):
    (tmp_path / "no-auth.conf").write_text('rename-command AUTH ""')
    with RedisServer(tmp_path, include="no-auth.conf") as server:
        monkeypatch.setenv("REDIS_URL", server.url.replace("://", f"://:{'hunter2' * 30}@"))
        assert main(["stats"]) == 1
    said = capsys.readouterr().err
    assert "unknown command 'AUTH'" in said
    assert "hunter2" not in said
