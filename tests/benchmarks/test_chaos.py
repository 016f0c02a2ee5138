"""A small chaos run. It also reads the whole log, at DEBUG, for the token, a seed or a card."""

import pytest

from benchmarks import chaos, chaos_audit


@pytest.mark.timeout(400)
async def test_matches_survive_faults_and_kills(tmp_path):
    report = await chaos.run(tmp_path, matches=5, kills=3, seed=1, target=10, daily=1, clock=120)

    assert not report.problems, report
    assert report.counts["matches"] >= 6
    assert set(report.recoveries) == set(chaos.VICTIMS)
    assert report.counts["failed calls"] > chaos.FAILING_CALLS / 2 * report.counts["calls"]  # dice vary
    assert report.counts["repeated updates"]
    assert len(report.waits) == report.counts["moves"] - report.counts["matches"]
    assert report.counts["moves pressed twice or more"]
    assert report.counts["daily attempts among the matches"]
    assert report.counts["moves made on a page"]


@pytest.mark.parametrize("line", ["bot1:secret/getMe", "0f" * 32, "7♦️ 8♦️", "discard Ks", "x ERROR bot: oops"])
def test_the_audit_of_the_log_sees_a_leak(line):
    assert list(chaos_audit.check_log(f"x INFO bot.app: {line}", token="1:secret"))
