"""The Makefile's choice of a Python, among stubs that claim a version and make a venv of themselves."""

import os
import shutil
import subprocess
import sys

import pytest

STUB = """#!/bin/sh
if [ "$1" = -c ]; then exec {python} -IS -c "import sys; sys.version_info = {version}; $2"; fi
for folder; do :; done
if [ "$3" = --clear ]; then rm -r "$folder"; fi
mkdir -p "$folder/bin" && touch "$folder/pyvenv.cfg" && ln -s "$0" "$folder/bin/python"
"""


@pytest.fixture
def make(tmp_path, pytestconfig):
    stubs = tmp_path / "stubs"
    stubs.mkdir()
    for name, minor in {"python3": 15, "python3.14": 14, "python3.12": 12, "python3.10": 10}.items():
        (stubs / name).write_text(STUB.format(python=sys.executable, version=(3, minor, 0)))
        (stubs / name).chmod(0o755)

    def run(*words):
        command = ["make", "-f", pytestconfig.rootpath / "Makefile", ".venv/.created", *words]
        path = {"PATH": f"{stubs}{os.pathsep}{os.environ['PATH']}"}
        return subprocess.run(command, cwd=tmp_path, env=path, capture_output=True, text=True)

    return run


def chosen(folder):
    return (folder / ".venv/bin/python").readlink().name


def test_a_python_that_is_too_new_is_passed_over_and_a_good_venv_is_kept(make, tmp_path):
    assert make().returncode == 0
    assert chosen(tmp_path) == "python3.14"
    (tmp_path / ".venv/.run").touch()
    assert make().returncode == 0
    assert (tmp_path / ".venv/.run").exists()


@pytest.mark.parametrize("python", ["python3", "python3.10"])
def test_an_unsuitable_venv_is_rebuilt_once_there_is_a_python_for_it(make, tmp_path, python):
    subprocess.run([tmp_path / "stubs" / python, "-m", "venv", tmp_path / ".venv"], check=True)
    (tmp_path / ".venv/.created").touch()

    assert "Python 3.11 to 3.14 is needed" in make(f"PYTHON={python}").stderr
    assert chosen(tmp_path) == python
    assert make("PYTHON=python3.12").returncode == 0
    assert chosen(tmp_path) == "python3.12"


def test_a_folder_that_is_no_venv_is_not_emptied(make, tmp_path):
    (tmp_path / ".venv").mkdir()
    shutil.copy(__file__, tmp_path / ".venv/mine")
    assert make().returncode == 0
    assert (tmp_path / ".venv/mine").exists()
