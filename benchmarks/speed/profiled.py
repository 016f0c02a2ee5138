"""The bot under cProfile: SIGUSR1 starts recording, and SIGUSR2 pauses it. The argument names the output."""

import cProfile
import signal
import sys
import time

from bot.cli import main

if __name__ == "__main__":
    profile = cProfile.Profile(time.thread_time)
    signal.signal(signal.SIGUSR1, lambda *_: profile.enable())
    signal.signal(signal.SIGUSR2, lambda *_: profile.disable())
    try:
        sys.exit(main([]))
    finally:
        profile.dump_stats(sys.argv[1])
