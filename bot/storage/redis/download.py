"""A script that installs conda-forge's Redis into the folder given as its argument.

It runs as a process of its own, so that the solver's memory and threads don't stay with the bot.
"""

import asyncio
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import rattler


async def download(prefix: Path) -> None:
    with TemporaryDirectory(dir=prefix.parent, ignore_cleanup_errors=True) as scratch:
        records = await rattler.solve(
            ["conda-forge"],
            ["redis-server 8.*"],
            gateway=rattler.Gateway(cache_dir=Path(scratch, "index")),
            virtual_packages=rattler.VirtualPackage.detect(),
        )
        await rattler.install(records, prefix, cache_dir=Path(scratch, "packages"), show_progress=False)


if __name__ == "__main__":
    asyncio.run(download(Path(sys.argv[1])))
