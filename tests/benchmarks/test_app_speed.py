"""The Mini App's benchmark still runs. The figures that no machine changes are held here."""

import sys

import pytest

from benchmarks.speed import app

TINY = app.AppPlan(
    matches=2, rate=100, windows=1, window_moves=8, turns=1, tables=2, settle_seconds=0, idle_seconds=0.1
)


@pytest.mark.skipif(sys.platform != "linux", reason="the benchmark reads /proc")
async def test_a_tiny_run_fills_every_row(tmp_path):
    rows = [row async for row in app.measure(TINY, tmp_path)]

    table, home, taps, _, _, _, calls = (row for row in rows if row.met is not None)
    assert calls.measured == "0 in 8 moves"
    assert taps.measured == "1 tap"
    for load in table, home:
        assert load.met, load.measured
        assert int(load.measured.split()[0]) > 50
