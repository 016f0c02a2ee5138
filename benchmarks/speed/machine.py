"""What Linux tells of a process and of the hardware."""

import os
import platform
import re
from pathlib import Path


def cpu_seconds(pid: int) -> float:
    """User and system time, of all the process's threads."""
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def resident_mib(pid: int, *, peak: bool = False) -> float:
    return int(_field(f"/proc/{pid}/status", "VmHWM" if peak else "VmRSS").split()[0]) / 1024


def hardware(data_dir: Path) -> str:
    """Names the file system too: on a tmpfs, Redis's fsync costs nothing."""
    mounts = (line.split() for line in Path("/proc/mounts").read_text().splitlines())
    kinds = {point: kind for _, point, kind, *_ in mounts if data_dir.resolve().is_relative_to(point)}
    memory = int(_field("/proc/meminfo", "MemTotal").split()[0]) / 2**20
    return (
        f"{_field('/proc/cpuinfo', 'model name') or platform.machine()}, "
        f"{len(os.sched_getaffinity(0))} cores, {memory:.0f} GiB, data on {kinds[max(kinds, key=len)]}, "
        f"Python {platform.python_version()}, load average {os.getloadavg()[0]:.1f} before the run"
    )


def _field(path: str, name: str) -> str:
    found = re.search(rf"^{name}\s*:\s*(.*)", Path(path).read_text(), re.MULTILINE)
    return found[1] if found else ""
