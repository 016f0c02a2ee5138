"""The tests' own servers never share a port, however many workers start them."""

import json
import subprocess
import sys
from pathlib import Path

from tests.support.servers.ports import free_port

OTHER_WORKER = "from tests.support.servers.ports import free_port; print([free_port() for _ in range(5000)])"


def test_no_port_is_given_twice_though_nothing_listens_on_it():
    ours = [free_port() for _ in range(1000)]
    printed = subprocess.check_output([sys.executable, "-c", OTHER_WORKER], cwd=Path(__file__).parents[1])
    theirs = json.loads(printed)
    assert len({*ours, *theirs}) == 6000
