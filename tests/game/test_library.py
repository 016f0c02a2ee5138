"""What docs/library.md promises."""

import doctest
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]


def test_the_examples_run():
    failed, attempted = doctest.testfile(
        str(ROOT / "docs" / "library.md"), module_relative=False, encoding="utf-8"
    )
    assert (failed, attempted > 0) == (0, True)


def test_the_engine_and_the_checker_need_only_the_standard_library():
    # -S leaves every installed package out of reach.
    assert (
        subprocess.run([sys.executable, "-S", "-c", "import bot.game, bot.cli.verify"], cwd=ROOT).returncode
        == 0
    )
