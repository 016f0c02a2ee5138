"""Measurements, each run as `python -m benchmarks.NAME`."""

import bot  # noqa: F401  # it forwards `benchmarks.fitting` to `training`
